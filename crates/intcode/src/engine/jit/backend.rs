//! What a processor's back end must encode. It makes no decisions: every check that keeps compiled
//! code safe is asked for by [`emit`](super::emit).
//!
//! | Role | x86-64 | aarch64 |
//! | --- | --- | --- |
//! | The [`Context`](super::abi::Context) | `r15` | `x19` |
//! | Flat memory, and its length | `rbx`, `r13` | `x20`, `x21` |
//! | The relative base | `rbp` | `x22`, and the word that it points at in `x23` |
//! | Fuel | `r12` | `x24` |
//! | The next output | `r14` | `x25` |
//! | The end of output, the entry table, the code map | in the context | `x26`, `x27`, `x28` |
//! | The register cache | `rcx`, `rdx`, `rsi`, `rdi`, `r8` to `r11` | `x2` to `x15` |
//! | Scratch, within one operation | `rax` | `x0`, `x1`, `x16`, `x17` |
//!
//! The fixed roles have callee-saved registers, so a call into Rust has only the cache to save.

use dynasmrt::relocations::Relocation;
use dynasmrt::{DynamicLabel, VecAssembler};

pub(super) type Label = DynamicLabel;

/// One of [`Backend::CACHE_REGISTERS`], by the processor's number for it.
pub(super) type Register = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Constant(i32),
    Register(Register),
}

/// A word of flat memory.
#[derive(Clone, Copy)]
pub(super) enum Word {
    At(i32),
    /// At this offset from the base register.
    FromBase(i32),
    AtRegister(Register),
}

/// How one 64-bit value compares with another.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Equal,
    NotEqual,
    Less,
    Greater,
    UnsignedAtLeast,
    UnsignedBelow,
}

pub(super) trait Backend {
    type Relocation: Relocation;

    const CACHE_REGISTERS: &[Register];

    fn assembler(&mut self) -> &mut VecAssembler<Self::Relocation>;

    /// Starts the code with the [`Trampoline`](super::abi::Trampoline), and with what the other
    /// operations share.
    fn trampoline(&mut self);
    /// Returns `index` from the trampoline.
    fn exit(&mut self, index: u32);

    fn load_constant(&mut self, to: Register, value: i64);
    fn load(&mut self, to: Register, from: Word);
    fn store(&mut self, to: Word, value: Value);
    /// Loads through [`find_readable`](super::abi::find_readable), or jumps if that refuses.
    fn load_paged(&mut self, to: Register, address: Register, refused: Label);
    /// Stores through [`find_writable`](super::abi::find_writable), or jumps if that refuses.
    fn store_paged(&mut self, address: Register, value: Value, refused: Label);

    /// If the sum overflows, it jumps to `overflow`, or wraps if there is no label. `to` differs
    /// from `b`.
    fn add(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>);
    /// The same for a product. `to` differs from `a` too.
    fn multiply(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>);
    /// Sets `to`, which differs from `a` and `b`, to 1 or 0.
    fn compare(&mut self, to: Register, a: Register, condition: Condition, b: Value);
    /// Sets `to` to the base register plus `offset`.
    fn add_to_base(&mut self, to: Register, offset: i32);

    fn move_base(&mut self, by: Value);
    /// Takes `steps` from the fuel. If there is a label, jumps to it if that leaves less than 0.
    fn charge(&mut self, steps: u8, exhausted: Option<Label>);

    /// Loads the next input without consuming it, or jumps if there is none.
    fn peek_input(&mut self, to: Register, empty: Label);
    fn consume_input(&mut self);
    /// Appends an output, or jumps if there is no room.
    fn output(&mut self, value: Value, full: Label);

    fn jump(&mut self, to: Label);
    fn jump_if(&mut self, a: Register, condition: Condition, b: Value, to: Label);
    /// Compares unsigned, so a negative address is not flat.
    fn jump_if_not_flat(&mut self, address: Register, to: Label);
    /// `address` must be within the code map.
    fn jump_if_map_is_below(&mut self, address: Register, least: u16, to: Label);
    /// Jumps to the superblock at `pc`, or to `missing`. `pc` must be within the entry table.
    fn jump_to_entry(&mut self, pc: Register, missing: Label);
}
