//! Why a machine can't go on.

use crate::isa::show_words;

/// An instruction that could not run. The machine is left just before it, to inspect or resume.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}, at address {address}: {}", show_words(*words))]
pub struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) address: u64,
    pub(crate) words: [i64; 4],
}

impl Fault {
    /// The cause.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The instruction's address.
    pub fn address(&self) -> u64 {
        self.address
    }
}

/// The cause of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// The instruction's last two digits are not an opcode.
    #[error("unknown opcode")]
    UnknownOpcode,
    /// An operand's mode is not 0, 1 or 2.
    #[error("unknown mode")]
    UnknownMode,
    /// A destination is in immediate mode.
    #[error("immediate destination")]
    ImmediateDestination,
    /// An operand's address or a jump's target is this negative number.
    #[error("negative address {0}")]
    NegativeAddress(i64),
    /// A sum, a product, a new base or a relative address doesn't fit in an `i64`, and the machine
    /// is not [set to wrap](crate::Machine::set_wrapping).
    #[error("64-bit overflow in {left} {operator} {right}")]
    Overflow {
        /// The first operand, or the base.
        left: i64,
        /// `+` or `*`.
        operator: char,
        /// The second operand, or what is added to the base.
        right: i64,
    },
    /// The machine has run as many instructions as its limit allows.
    #[error("step limit reached")]
    StepLimit,
    /// A write, or collected output, needs more words than the memory limit allows.
    #[error("memory limit reached")]
    MemoryLimit,
    /// The system refused memory that the limit allows.
    #[error("the system is out of memory")]
    OutOfMemory,
    /// A program that had to give an output, or run to its halt, asked for more input than it was
    /// given.
    #[error("out of input")]
    OutOfInput,
    /// A program that had to give an output halted instead.
    #[error("halted without an output")]
    NoOutput,
}
