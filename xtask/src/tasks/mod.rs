//! A module for each task, with its command line in `Arguments` and its work in `run`. Only
//! [`example`] is no task: two of them share it.

pub(crate) mod bench;
pub(crate) mod ci;
mod example;
pub(crate) mod fetch;
pub(crate) mod new;
pub(crate) mod read;
pub(crate) mod remove;
pub(crate) mod run;
pub(crate) mod run_all;
pub(crate) mod submit;
