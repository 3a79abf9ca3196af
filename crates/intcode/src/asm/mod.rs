//! The assembler and the disassembler.

mod assemble;
mod assembly;
mod disassemble;
mod file;
mod parse;

pub use assemble::{AssemblyErrors, assemble};
pub use assembly::Assembly;
pub use disassemble::{disassemble, disassemble_with};
pub use file::SourceError;
