//! Solving a day in this process.
//!
//! [`solve`] takes each of the day's [`cases`] through its [`rounds`], which call the [`day`].

pub(crate) mod cases;
pub(crate) mod day;
mod panics;
mod rounds;
mod samples;
pub(crate) mod solve;
