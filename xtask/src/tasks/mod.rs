//! A module for each task. `arguments` serves `run` and `run-all`, and `solve` serves `submit`.

pub(crate) mod arguments;
pub(crate) mod ci;
pub(crate) mod fetch;
pub(crate) mod new;
pub(crate) mod read;
pub(crate) mod run;
pub(crate) mod run_all;
pub(crate) mod solve;
pub(crate) mod submit;
