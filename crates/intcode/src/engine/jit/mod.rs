//! The JIT: it compiles the program to machine code once interpreting has become the slower choice.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`tiering`] | Moves between the interpreter and compiled code. Start here. |
//! | [`costs`] | Weighs what compiling costs and gains, and so decides when to compile. |
//! | [`profile`] | Keeps what running has shown and reading the program could not. |
//! | [`lower`] | Turns the reachable instructions into the superblocks of [`ir`]. |
//! | [`verify`] | Checks the rules that the superblocks must keep. Only its result can be emitted. |
//! | [`emit`] | Adds every run-time check, with [`cache`] to keep words in registers. |
//! | [`backend`] | Encodes the result, for [`x86_64`] or [`aarch64`]. |
//! | [`code`] | Maps the machine code and calls it, as [`abi`] describes. The only `unsafe` is here. |
//!
//! A program may rewrite itself, so each word of a compiled instruction is one of two kinds:
//!
//! - A *folded* word became a constant in the machine code. Compiled code never writes to one, and
//!   a *write barrier* stops the interpreter from doing so. Only the single step or a poke can, and
//!   that makes the machine code stale, so it is not entered again until the next compile.
//! - A *patched* word is known to be written, so the machine code reads it from memory each time.
//!   That is how Intcode indexes an array.

mod aarch64;
mod abi;
mod backend;
mod cache;
mod code;
mod costs;
mod emit;
mod ir;
mod lower;
mod profile;
mod tiering;
mod verify;
mod x86_64;

pub(crate) use tiering::Jit;
