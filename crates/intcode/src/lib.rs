//! The Intcode machine of Advent of Code 2019, with an assembler and a disassembler.
//!
//! ```
//! use intcode::{Machine, Program};
//!
//! let doubler: Program = "3,9,1002,9,2,9,4,9,99".parse()?;
//! assert_eq!(Machine::new(&doubler).run_to_halt([21])?, [42]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A machine starts on a safe interpreter, and moves to a JIT once it has run long enough to repay
//! the compile time. The two differ only in speed; see [`Engine`].
//!
//! # A feedback loop
//!
//! [`Machine::run`] stops at each output, so machines can feed each other.
//!
//! ```
//! use intcode::{Event, Machine, assemble};
//!
//! let adder = assemble("
//!             in [amount]
//!     again:  in [value]
//!             add [value], [amount], [value]
//!             out [value]
//!             lt [value], 100, [more]
//!             jnz [more], again
//!             hlt
//!     amount: data 0
//!     value:  data 0
//!     more:   data 0
//! ")?;
//! let mut ring = [1, 10, 20].map(|amount| {
//!     let mut machine = Machine::new(&adder);
//!     machine.push_input(amount);
//!     machine
//! });
//! let mut signal = 0;
//! for position in (0..ring.len()).cycle() {
//!     ring[position].push_input(signal);
//!     match ring[position].run()? {
//!         Event::Output(value) => signal = value,
//!         Event::NeedsInput | Event::Halted => break,
//!     }
//! }
//! assert_eq!(signal, 125);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A search
//!
//! A clone carries on from where its original stands, so a search never has to backtrack.
//!
//! ```
//! use intcode::{Event, Machine, assemble};
//! use std::collections::VecDeque;
//!
//! let lock = assemble("
//!     again:  in [key]
//!             mul [dial], [key], [dial]
//!             add [dial], 1, [dial]
//!             out [dial]
//!             jz 0, again
//!     key:    data 0
//!     dial:   data 1
//! ")?;
//! let mut queue = VecDeque::from([(Machine::new(&lock), vec![])]);
//! let keys = 'search: loop {
//!     let (machine, keys) = queue.pop_front().unwrap();
//!     for key in [2, 3] {
//!         let (mut fork, keys) = (machine.clone(), [&keys[..], &[key]].concat());
//!         fork.push_input(key);
//!         if fork.run()? == Event::Output(28) {
//!             break 'search keys;
//!         }
//!         queue.push_back((fork, keys));
//!     }
//! };
//! assert_eq!(keys, [3, 2, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The differential tests name this crate as the fuzzer does, which shares them.
#[cfg(test)]
extern crate self as intcode;

mod asm;
mod breakpoints;
mod engine;
mod isa;
mod machine;
mod program;
mod vm;

pub use asm::{Assembly, AssemblyErrors, SourceError, assemble, disassemble, disassemble_with};
pub use breakpoints::Break;
pub use engine::Engine;
pub use isa::{Instruction, Mode, Opcode};
pub use machine::{Ascii, Machine, Stop};
pub use plaintext::SyntaxError;
pub use program::Program;
pub use vm::{Event, Fault, FaultKind};
