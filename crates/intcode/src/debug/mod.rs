//! Looking inside a running program: traces, coverage and the debugger.

mod breakpoints;
mod coverage;
mod history;
mod operation;
mod printer;
mod session;
mod symbols;
#[cfg(test)]
mod tests;

pub use coverage::Coverage;
pub use operation::trace;
pub use printer::Printer;
pub use session::{Reply, Session};
pub use symbols::{Place, Symbols};

/// How many outputs are collected before they are passed on.
const BATCH: usize = 4096;
