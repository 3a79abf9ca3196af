//! The lowered code: what [`lower`](super::lower) hands to [`emit`](super::emit).
//!
//! A *superblock* is a run of instructions with one entry. It continues past a branch that is not
//! taken, through a call to a short function with no branches, and a few times round a short loop.
//! It ends where another superblock starts. It is found by reading the program, not by recording a
//! run.
//!
//! A *cell* is a word at a constant address. A *slot* is a word at a constant offset from the base,
//! and a superblock's *frame* is the range of its slots.

use crate::isa::Opcode;
use std::ops::Range;

/// Only code below this address is compiled, which bounds the tables.
pub(super) const CODE_SPAN: usize = 1 << 22;
/// The most steps in a superblock.
pub(super) const MAX_SUPERBLOCK: usize = 96;
/// Every cell is below this address.
pub(super) const CELL_SPAN: usize = 1 << 27;
/// How far a slot, or the base itself, may be from the base that its superblock started with.
pub(super) const MAX_SLOT: i32 = 1 << 11;

// These bounds are what make the JIT's narrowing casts exact.
const _: () = {
    let widest_frame = 2 * MAX_SLOT as usize + 1;
    // A count of steps is a `u8`, and is encoded as an `i8`.
    assert!(MAX_SUPERBLOCK <= i8::MAX as usize);
    // A patched word is read as a cell. The offset of a cell in bytes is an `i32`.
    assert!(CODE_SPAN + widest_frame <= CELL_SPAN && 8 * CELL_SPAN <= i32::MAX as usize);
    // A frame's width is compared with a `u16` from the code map.
    assert!(widest_frame + (CodeMap::PATCHED as usize) < u16::MAX as usize);
};

/// A whole compile.
pub(super) struct Lowered {
    pub(super) steps: Vec<Step>,
    /// In order of address. Every target has a superblock here, if only one with no steps.
    pub(super) superblocks: Vec<Superblock>,
    pub(super) map: CodeMap,
    /// Every cell is below this, so flat memory must be at least this long.
    pub(super) flat_length: usize,
    /// Whether the base was within the code map at compile time. Only speed depends on it.
    pub(super) has_stack_among_code: bool,
    /// Whether an overflow wraps. Otherwise the code exits before it.
    pub(super) wraps: bool,
}

pub(super) struct Superblock {
    pub(super) pc: usize,
    /// Its part of [`Lowered::steps`].
    pub(super) steps: Range<usize>,
    /// `None` if the superblock has no slots.
    pub(super) frame: Option<Frame>,
    pub(super) end: End,
}

/// What follows a superblock's last step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// Nothing, because that step is an [`Action::Jump`].
    Jumped,
    /// The superblock at this address.
    Superblock(usize),
    /// The instruction at this address, which is not compiled.
    Interpreter(usize),
}

/// One Intcode instruction.
pub(super) struct Step {
    pub(super) pc: usize,
    /// If the opcode word is patched: the value that was compiled, to check before the step.
    pub(super) guard: Option<i64>,
    pub(super) action: Action,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Two sources and a destination.
    Compute(Opcode, Operand, Operand, Operand),
    Input(Operand),
    Output(Operand),
    /// Moves the base by a small constant.
    Shift(i32),
    /// Moves the base by any amount, which ends the superblock.
    Rebase(Operand),
    /// A conditional jump, and its condition.
    Branch(Opcode, Operand, Target),
    /// A jump that is always taken, which ends the superblock.
    Jump(Target),
    /// A jump that is never taken, an inlined call, or the jump between two unrolled laps.
    Nothing,
    /// The return from an inlined call: the place must still hold this return address.
    Return(Place, i32),
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The superblock at this address.
    Superblock(usize),
    /// Looked up in the entry table at run time.
    Computed(Operand),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Direct(Direct),
    /// The word at an address, which is checked at each use.
    Checked(Direct, Origin),
}

/// What the address of a checked operand is counted from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Zero,
    Base,
}

/// A value that needs no check of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direct {
    Constant(i64),
    At(Place),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// The word at this address in flat memory. A cell that is stored to is never folded.
    Cell(i32),
    /// The word at this offset from the base that the superblock started with, within its frame.
    Slot(i32),
}

/// The slots from `low` to `high`, both included. One check at the start of a superblock shows that
/// they are all in flat memory, and that none is a word of compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) low: i32,
    pub(super) high: i32,
}

impl Frame {
    pub(super) fn of(slot: i32) -> Self {
        Self { low: slot, high: slot }
    }

    pub(super) fn width(self) -> usize {
        (self.high - self.low + 1) as usize
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn shifted(self, by: i32) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// The least frame that contains both.
    pub(super) fn union(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// For each address, what it is to the compiled code: [`FOLDED`](Self::FOLDED),
/// [`PATCHED`](Self::PATCHED), or `PATCHED + n` for the nth word in a run of data.
///
/// So one entry answers "may this word be written?", and also "is the frame that ends here clear of
/// code?", wherever the stack lies. The map continues past the end of the code for the width of the
/// widest frame, so a frame that ends beyond the map is clear as well.
pub(super) struct CodeMap(pub(super) Vec<u16>);

impl CodeMap {
    pub(super) const FOLDED: u16 = 0;
    pub(super) const PATCHED: u16 = 1;

    /// The least entry at which a run of `width` words of data can end.
    pub(super) fn entry_for_data(width: usize) -> u16 {
        Self::PATCHED + width as u16
    }

    #[inline]
    pub(super) fn is_folded(&self, address: usize) -> bool {
        self.0.get(address) == Some(&Self::FOLDED)
    }

    pub(super) fn is_code(&self, address: usize) -> bool {
        self.0.get(address).is_some_and(|&entry| entry <= Self::PATCHED)
    }
}

impl Lowered {
    /// The index of the superblock that starts at `pc`.
    pub(super) fn superblock_at(&self, pc: usize) -> usize {
        let index = self.superblocks.binary_search_by_key(&pc, |superblock| superblock.pc);
        index.expect("every target has a superblock")
    }
}

impl Operand {
    pub(super) fn constant(self) -> Option<i64> {
        match self {
            Self::Direct(Direct::Constant(value)) => Some(value),
            _ => None,
        }
    }
}
