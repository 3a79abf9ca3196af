//! A module for each task.

pub(crate) mod arguments;
pub(crate) mod ci;
pub(crate) mod fetch;
pub(crate) mod new;
pub(crate) mod read;
pub(crate) mod run;
pub(crate) mod run_all;
pub(crate) mod submit;
