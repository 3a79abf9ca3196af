//! A module for each task, and `solve`, which serves `submit`.

pub(crate) mod bench;
pub(crate) mod ci;
pub(crate) mod fetch;
pub(crate) mod new;
pub(crate) mod read;
pub(crate) mod remove;
pub(crate) mod run;
pub(crate) mod run_all;
pub(crate) mod solve;
pub(crate) mod submit;
