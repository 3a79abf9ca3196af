//! A machine's state, and the single step that defines its behaviour. Nothing here knows of the
//! faster engines.

mod fault;
mod input;
mod memory;
mod outputs;
mod state;

pub use fault::{Fault, FaultKind};
#[cfg(jit)]
pub(crate) use memory::Memory;
pub(crate) use memory::Pages;
pub(crate) use outputs::Outputs;
pub use state::Event;
pub(crate) use state::{Cpu, State};
