//! The one opcode table, and the decoding and printing of instructions.

use itertools::Itertools;
use std::fmt::Display;

/// What an instruction does. Its operands are called `a`, `b` and `c` here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// `c = a + b`
    Add,
    /// `c = a * b`
    Multiply,
    /// Reads an input into `a`.
    Input,
    /// Outputs `a`.
    Output,
    /// Jumps to `b` if `a` is not 0.
    JumpIfNonZero,
    /// Jumps to `b` if `a` is 0.
    JumpIfZero,
    /// `c = a < b`, as 1 or 0.
    LessThan,
    /// `c = a == b`, as 1 or 0.
    Equals,
    /// Adds `a` to the relative base.
    AdjustBase,
    /// Ends the program.
    Halt,
}

/// A row of the opcode table.
pub(crate) struct Spec {
    pub(crate) opcode: Opcode,
    pub(crate) number: i64,
    pub(crate) mnemonic: &'static str,
    pub(crate) operands: usize,
    /// Whether the last operand is a destination.
    pub(crate) writes: bool,
}

/// In the order of [`Opcode`].
pub(crate) const TABLE: [Spec; 10] = {
    /// `roles` has a letter for each operand: `r` if it is read, and `w` if it is written.
    const fn row(opcode: Opcode, number: i64, mnemonic: &'static str, roles: &str) -> Spec {
        let writes = matches!(roles.as_bytes(), [.., b'w']);
        Spec { opcode, number, mnemonic, operands: roles.len(), writes }
    }
    [
        row(Opcode::Add, 1, "add", "rrw"),
        row(Opcode::Multiply, 2, "mul", "rrw"),
        row(Opcode::Input, 3, "in", "w"),
        row(Opcode::Output, 4, "out", "r"),
        row(Opcode::JumpIfNonZero, 5, "jnz", "rr"),
        row(Opcode::JumpIfZero, 6, "jz", "rr"),
        row(Opcode::LessThan, 7, "lt", "rrw"),
        row(Opcode::Equals, 8, "eq", "rrw"),
        row(Opcode::AdjustBase, 9, "arb", "r"),
        row(Opcode::Halt, 99, "hlt", ""),
    ]
};

impl Opcode {
    #[inline]
    pub(crate) const fn of(word: i64) -> Option<Self> {
        const BY_NUMBER: &[Option<Opcode>; 100] = &{
            let mut opcodes = [None; 100];
            let mut row = 0;
            while row < TABLE.len() {
                opcodes[TABLE[row].number as usize] = Some(TABLE[row].opcode);
                row += 1;
            }
            opcodes
        };
        if word < 0 { None } else { BY_NUMBER[(word % 100) as usize] }
    }

    #[inline]
    pub(crate) const fn spec(self) -> &'static Spec {
        &TABLE[self as usize]
    }

    /// The number of words in the instruction.
    #[inline]
    pub(crate) const fn size(self) -> usize {
        1 + self.spec().operands
    }

    /// Whether it is one of the two jumps.
    #[inline]
    pub const fn is_jump(self) -> bool {
        matches!(self, Self::JumpIfNonZero | Self::JumpIfZero)
    }

    pub(crate) const fn can_overflow(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }

    /// Whether a jump with this condition is taken.
    #[inline]
    pub fn jumps_on(self, condition: i64) -> bool {
        (condition == 0) == (self == Self::JumpIfZero)
    }

    /// The result of an instruction with three operands, wrapped to 64 bits, and whether it
    /// overflowed.
    #[inline]
    pub(crate) fn compute(self, a: i64, b: i64) -> (i64, bool) {
        match self {
            Self::Add => a.overflowing_add(b),
            Self::Multiply => a.overflowing_mul(b),
            Self::LessThan => (i64::from(a < b), false),
            _ => (i64::from(a == b), false),
        }
    }

    /// What `add`, `mul`, `lt` or `eq` stores. It is `None` for an overflow, unless the machine
    /// [wraps](crate::Machine::set_wrapping). The base and a relative address are sums as by `add`.
    #[inline(always)]
    pub fn result(self, a: i64, b: i64, wraps: bool) -> Option<i64> {
        let (value, has_overflowed) = self.compute(a, b);
        (!has_overflowed || wraps).then_some(value)
    }
}

/// What an operand's word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// An address.
    Position = 0,
    /// The value itself.
    Immediate = 1,
    /// An address that is counted from the relative base.
    Relative = 2,
}

/// The place value of each operand's mode digit.
const MODE_PLACES: [i64; 3] = [100, 1000, 10_000];

impl Mode {
    /// The mode of an operand, counted from 0.
    #[inline]
    pub(crate) const fn of(word: i64, operand: usize) -> Option<Self> {
        match word / MODE_PLACES[operand] % 10 {
            0 => Some(Self::Position),
            1 => Some(Self::Immediate),
            2 => Some(Self::Relative),
            _ => None,
        }
    }

    /// The address that an operand names, which may be negative, or may have wrapped. An immediate
    /// operand names none.
    #[inline]
    pub fn address(self, operand: i64, base: i64) -> Option<i64> {
        match self {
            Self::Position => Some(operand),
            Self::Immediate => None,
            Self::Relative => Some(base.wrapping_add(operand)),
        }
    }

    /// An operand in assembly syntax, around a number or a label.
    fn show(self, value: &str) -> String {
        match self {
            Self::Position => format!("[{value}]"),
            Self::Immediate => value.to_owned(),
            Self::Relative if value.starts_with('-') => format!("[rb{value}]"),
            Self::Relative => format!("[rb+{value}]"),
        }
    }
}

/// The first word of a valid instruction, decoded.
///
/// ```
/// use intcode::{Instruction, Mode, Opcode};
///
/// let instruction = Instruction::decode(1002).unwrap();
/// assert_eq!((instruction.opcode, instruction.modes[1]), (Opcode::Multiply, Mode::Immediate));
/// assert_eq!((instruction.size(), instruction.destination()), (4, Some(2)));
/// assert_eq!(instruction.show(["x", "3", "7"]), "mul [x], 3, [7]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// What it does.
    pub opcode: Opcode,
    /// The mode of each operand, and `Position` for those that the opcode lacks.
    pub modes: [Mode; 3],
}

impl Instruction {
    /// `None` for an unknown opcode or mode, or an immediate destination.
    #[inline]
    pub const fn decode(word: i64) -> Option<Self> {
        let Some(opcode) = Opcode::of(word) else { return None };
        let spec = opcode.spec();
        let mut modes = [Mode::Position; 3];
        let mut operand = 0;
        while operand < spec.operands {
            match Mode::of(word, operand) {
                Some(Mode::Immediate) if spec.writes && operand + 1 == spec.operands => {
                    return None;
                }
                Some(mode) => modes[operand] = mode,
                None => return None,
            }
            operand += 1;
        }
        Some(Self { opcode, modes })
    }

    /// How many words it takes up, with its operands.
    #[inline]
    pub const fn size(self) -> usize {
        self.opcode.size()
    }

    /// Which operand it writes to, counted from 0.
    pub fn destination(self) -> Option<usize> {
        let spec = self.opcode.spec();
        spec.writes.then(|| spec.operands - 1)
    }

    /// The instruction at `address` and its operand words, if it lies wholly within `words`.
    pub(crate) fn at(words: &[i64], address: usize) -> Option<(Self, &[i64])> {
        let instruction = Self::decode(*words.get(address)?)?;
        Some((instruction, words.get(address + 1..address + instruction.opcode.size())?))
    }

    /// The word for this instruction that has no unused digits.
    #[inline]
    pub(crate) const fn encode(self) -> i64 {
        let [a, b, c] = self.modes;
        let [first, second, third] = MODE_PLACES;
        self.opcode.spec().number + a as i64 * first + b as i64 * second + c as i64 * third
    }

    /// The instruction in assembly syntax, with the given numbers or labels as operands.
    pub fn show(self, values: impl IntoIterator<Item: Display>) -> String {
        let spec = self.opcode.spec();
        let operands = self.modes.iter().zip(values).take(spec.operands);
        let operands = operands.map(|(mode, value)| mode.show(&value.to_string())).join(", ");
        format!("{} {operands}", spec.mnemonic).trim_end().to_owned()
    }
}

/// The instruction that starts `words`, in assembly syntax: as `data` if it is not a valid one.
pub(crate) fn show_words(words: [i64; 4]) -> String {
    let [word, operands @ ..] = words;
    match Instruction::decode(word) {
        Some(instruction) => instruction.show(operands),
        None => {
            format!("data {}", words[..Opcode::of(word).map_or(1, Opcode::size)].iter().join(", "))
        }
    }
}
