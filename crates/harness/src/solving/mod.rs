//! Solving a day in this process.

pub(crate) mod case;
pub(crate) mod day;
pub(crate) mod solve;
