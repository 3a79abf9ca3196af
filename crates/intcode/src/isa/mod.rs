//! The instruction set: what a word means, without running it.

mod instruction;
pub(crate) mod reachability;

pub use instruction::{Instruction, Mode, Opcode};
pub(crate) use instruction::{Spec, TABLE, show_words};
