//! Solving a day in this process.

pub(crate) mod cases;
pub(crate) mod day;
pub(crate) mod solve;
