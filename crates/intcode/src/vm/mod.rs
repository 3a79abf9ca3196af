//! A machine's registers, memory and input, and the single step that defines its behaviour. The
//! faster engines work on this state directly, so some of it is laid out for them.

mod fault;
mod input;
mod memory;
mod outputs;
mod pages;
mod spare;
mod state;

pub use fault::{Fault, FaultKind};
#[cfg(jit)]
pub(crate) use memory::Memory;
pub(crate) use outputs::Outputs;
pub(crate) use pages::Pages;
pub use state::Event;
pub(crate) use state::{Cpu, State};
