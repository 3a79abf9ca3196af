//! The engines that run ordinary instructions quickly, and the choice between them.

mod interpreter;
#[cfg(jit)]
mod jit;
#[cfg(not(jit))]
mod no_jit;
#[cfg(test)]
mod tests;

pub(crate) use interpreter::{Outcome, Traps, interpret};
#[cfg(jit)]
pub(crate) use jit::Jit;
#[cfg(not(jit))]
pub(crate) use no_jit::Jit;

use std::ops::Range;

/// The fast engines leave a base outside this range to the single step. Within it, a relative
/// address that overflows can't wrap round into flat memory, so flat accesses need no check for it.
pub(crate) const FAST_BASES: Range<i64> = -(1 << 62)..1 << 62;

/// How a machine runs. Every engine gives the same outputs, memory, step counts and faults.
///
/// The JIT needs the `compiled` feature, a system that grants executable memory, and either x86-64,
/// or aarch64 under Linux or macOS. Without it, they all interpret.
///
/// A macOS app that is signed for the Hardened Runtime may be killed when it runs compiled code.
/// Give it the `allow-unsigned-executable-memory` entitlement, or choose [`Engine::Interpreter`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Interprets, and compiles once the machine has run long enough to repay it.
    #[default]
    Auto,
    /// Only interprets, in safe Rust.
    Interpreter,
    /// Compiles at once, for a run that is known to be long, or for a machine that will be cloned
    /// many times: its clones share the code.
    Eager,
}
