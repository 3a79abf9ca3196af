//! The encoder for aarch64. [`backend`](super::backend) has the table of its registers.
//!
//! It keeps to AAPCS64 and to Apple's rules: `x18` is never touched, `x29` always points at a frame
//! record, and the stack stays aligned to 16 bytes.
#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::abi::{Context, find_readable, find_writable};
use super::backend::{Backend, Condition, Label, Register, Value, Word};
use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use std::mem::offset_of;

macro_rules! a64 {
    ($encoder:ident $($code:tt)*) => {
        dynasm!($encoder.code
            ; .arch aarch64
            ; .alias context, x19
            ; .alias flat, x20
            ; .alias length, x21
            ; .alias base, x22
            ; .alias at_base, x23
            ; .alias fuel, x24
            ; .alias output, x25
            ; .alias output_end, x26
            ; .alias entries, x27
            ; .alias map, x28
            $($code)*
        )
    };
}

// The registers that are also chosen by number.
const SCRATCH: Register = 16;
const ADDRESS_SCRATCH: Register = 17;
const FLAT_REGISTER: Register = 20;
const BASE_REGISTER: Register = 22;
const AT_BASE_REGISTER: Register = 23;
/// `xzr`, except as an address or with an immediate to add, where this number means `sp`.
const ZERO: Register = 31;

const FLAT: u32 = offset_of!(Context, flat) as u32;
const LENGTH: u32 = offset_of!(Context, length) as u32;
const BASE: u32 = offset_of!(Context, base) as u32;
const FUEL: u32 = offset_of!(Context, fuel) as u32;
const INPUT: u32 = offset_of!(Context, input) as u32;
const INPUT_END: u32 = offset_of!(Context, input_end) as u32;
const OUTPUT: u32 = offset_of!(Context, output) as u32;
const OUTPUT_END: u32 = offset_of!(Context, output_end) as u32;
const ENTRIES: u32 = offset_of!(Context, entries) as u32;
const MAP: u32 = offset_of!(Context, map) as u32;
const MEMORY: u32 = offset_of!(Context, memory) as u32;

/// An immediate to add or compare, and the scaled offset of a load or a store, have 12 bits.
const IMMEDIATES: u32 = 1 << 12;

/// How conditional branches are encoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// As one instruction, which reaches 1 MiB.
    Near,
    /// As the opposite branch over a plain jump, which reaches 128 MiB.
    Far,
}

/// What a conditional branch tests.
#[derive(Clone, Copy)]
enum Test {
    Flags(Condition),
    Overflow,
    Zero(Register),
    NonZero(Register),
}

pub(super) struct Aarch64 {
    code: VecAssembler<Aarch64Relocation>,
    reach: Reach,
    /// The second half of the trampoline, which returns `w0`.
    leave: Label,
    /// Subroutines that turn the address in `x1` into a pointer or 0 in `x0`, and keep the cache.
    find_readable: Label,
    find_writable: Label,
}

impl Aarch64 {
    pub(super) fn new(steps: usize, reach: Reach) -> Self {
        let mut code =
            VecAssembler::new_with_capacity(0, 48 * steps, 0, 0, 2 * steps, 0, 3 * steps);
        let [leave, find_readable, find_writable] = [(); 3].map(|()| code.new_dynamic_label());
        Self { code, reach, leave, find_readable, find_writable }
    }

    fn call_into_rust(&mut self, start: Label, function: *const ()) {
        a64!(self
            ; =>start
            ; stp x29, x30, [sp, -128]!
            ; mov x29, sp
            ; stp x2, x3, [sp, 16] ; stp x4, x5, [sp, 32] ; stp x6, x7, [sp, 48]
            ; stp x8, x9, [sp, 64] ; stp x10, x11, [sp, 80] ; stp x12, x13, [sp, 96]
            ; stp x14, x15, [sp, 112]
            ; ldr x0, [context, MEMORY]
        );
        self.load_constant(SCRATCH, function.expose_provenance() as i64);
        a64!(self
            ; blr X(SCRATCH)
            ; ldp x2, x3, [sp, 16] ; ldp x4, x5, [sp, 32] ; ldp x6, x7, [sp, 48]
            ; ldp x8, x9, [sp, 64] ; ldp x10, x11, [sp, 80] ; ldp x12, x13, [sp, 96]
            ; ldp x14, x15, [sp, 112]
            ; ldp x29, x30, [sp], 128
            ; ret
        );
    }

    fn find_paged(&mut self, subroutine: Label, address: Register, refused: Label) {
        a64!(self ; mov x1, X(address) ; bl =>subroutine);
        self.branch(Test::Zero(0), refused);
    }

    /// A register with the value, for an instruction that takes no immediate.
    fn in_register(&mut self, value: Value) -> Register {
        match value {
            Value::Register(register) => register,
            Value::Constant(0) => ZERO,
            Value::Constant(value) => {
                self.load_constant(SCRATCH, value.into());
                SCRATCH
            }
        }
    }

    /// A register and an offset in bytes that together reach `words` from `origin`. The offset is
    /// either negative and fits `ldur`, or fits `ldr`.
    fn near_address(&mut self, origin: Register, words: i32) -> (Register, i32) {
        if (-32..IMMEDIATES as i32).contains(&words) {
            return (origin, 8 * words);
        }
        let rest = words.rem_euclid(IMMEDIATES as i32);
        let whole = 8 * (words - rest);
        if (0..1 << 24).contains(&whole) {
            let shifted = whole.cast_unsigned() >> 12;
            a64!(self ; add XSP(ADDRESS_SCRATCH), XSP(origin), shifted, LSL 12);
        } else {
            self.load_constant(ADDRESS_SCRATCH, whole.into());
            a64!(self ; add X(ADDRESS_SCRATCH), X(origin), X(ADDRESS_SCRATCH));
        }
        (ADDRESS_SCRATCH, 8 * rest)
    }

    fn set_flags(&mut self, a: Register, b: Value) {
        match b {
            Value::Constant(b) if b.unsigned_abs() < IMMEDIATES => match b >= 0 {
                true => a64!(self ; cmp XSP(a), b.unsigned_abs()),
                false => a64!(self ; cmn XSP(a), b.unsigned_abs()),
            },
            _ => {
                let b = self.in_register(b);
                a64!(self ; cmp X(a), X(b));
            }
        }
    }

    fn branch(&mut self, test: Test, to: Label) {
        macro_rules! branch {
            ([$($taken:tt)*] else [$($opposite:tt)*]) => {
                match self.reach {
                    Reach::Near => a64!(self ; $($taken)* =>to),
                    // The offset is in bytes from the branch itself.
                    Reach::Far => a64!(self ; $($opposite)* 8 ; b =>to),
                }
            };
        }
        match test {
            Test::Flags(Condition::Equal) => branch!([b.eq] else [b.ne]),
            Test::Flags(Condition::NotEqual) => branch!([b.ne] else [b.eq]),
            Test::Flags(Condition::Less) => branch!([b.lt] else [b.ge]),
            Test::Flags(Condition::Greater) => branch!([b.gt] else [b.le]),
            Test::Flags(Condition::UnsignedAtLeast) => branch!([b.hs] else [b.lo]),
            Test::Flags(Condition::UnsignedBelow) => branch!([b.lo] else [b.hs]),
            Test::Overflow => branch!([b.vs] else [b.vc]),
            Test::Zero(register) => branch!([cbz X(register),] else [cbnz X(register),]),
            Test::NonZero(register) => branch!([cbnz X(register),] else [cbz X(register),]),
        }
    }
}

impl Backend for Aarch64 {
    type Relocation = Aarch64Relocation;

    const CACHE_REGISTERS: &[Register] = &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

    fn assembler(&mut self) -> &mut VecAssembler<Aarch64Relocation> {
        &mut self.code
    }

    fn trampoline(&mut self) {
        a64!(self
            ; stp x29, x30, [sp, -96]!
            ; mov x29, sp
            ; stp x19, x20, [sp, 16] ; stp x21, x22, [sp, 32] ; stp x23, x24, [sp, 48]
            ; stp x25, x26, [sp, 64] ; stp x27, x28, [sp, 80]
            ; mov context, x0
            ; ldr flat, [context, FLAT]
            ; ldr length, [context, LENGTH]
            ; ldr base, [context, BASE]
            ; add at_base, flat, base, LSL 3
            ; ldr fuel, [context, FUEL]
            ; ldr output, [context, OUTPUT]
            ; ldr output_end, [context, OUTPUT_END]
            ; ldr entries, [context, ENTRIES]
            ; ldr map, [context, MAP]
            ; br x1
            ; =>self.leave
            ; str base, [context, BASE]
            ; str fuel, [context, FUEL]
            ; str output, [context, OUTPUT]
            ; ldp x19, x20, [sp, 16] ; ldp x21, x22, [sp, 32] ; ldp x23, x24, [sp, 48]
            ; ldp x25, x26, [sp, 64] ; ldp x27, x28, [sp, 80]
            ; ldp x29, x30, [sp], 96
            ; ret
        );
        self.call_into_rust(self.find_readable, find_readable as *const ());
        self.call_into_rust(self.find_writable, find_writable as *const ());
    }

    fn exit(&mut self, index: u32) {
        self.load_constant(0, index.into());
        a64!(self ; b =>self.leave);
    }

    /// Starts from all zeros or all ones, and then sets each 16 bits that differ.
    fn load_constant(&mut self, to: Register, value: i64) {
        let part = |shift: u32| u32::from((value >> shift) as u16);
        let background = if value < 0 {
            a64!(self ; movn X(to), part(0) ^ 0xFFFF);
            0xFFFF
        } else {
            a64!(self ; movz X(to), part(0));
            0
        };
        for shift in [16, 32, 48] {
            if part(shift) != background {
                a64!(self ; movk X(to), part(shift), LSL shift);
            }
        }
    }

    fn load(&mut self, to: Register, from: Word) {
        let (origin, offset) = match from {
            Word::At(cell) => self.near_address(FLAT_REGISTER, cell),
            Word::FromBase(slot) => self.near_address(AT_BASE_REGISTER, slot),
            Word::AtRegister(address) => return a64!(self ; ldr X(to), [flat, X(address), LSL 3]),
        };
        match u32::try_from(offset) {
            Ok(offset) => a64!(self ; ldr X(to), [XSP(origin), offset]),
            Err(_) => a64!(self ; ldur X(to), [XSP(origin), offset]),
        }
    }

    fn store(&mut self, to: Word, value: Value) {
        let value = self.in_register(value);
        let (origin, offset) = match to {
            Word::At(cell) => self.near_address(FLAT_REGISTER, cell),
            Word::FromBase(slot) => self.near_address(AT_BASE_REGISTER, slot),
            Word::AtRegister(address) => {
                return a64!(self ; str X(value), [flat, X(address), LSL 3]);
            }
        };
        match u32::try_from(offset) {
            Ok(offset) => a64!(self ; str X(value), [XSP(origin), offset]),
            Err(_) => a64!(self ; stur X(value), [XSP(origin), offset]),
        }
    }

    fn load_paged(&mut self, to: Register, address: Register, refused: Label) {
        self.find_paged(self.find_readable, address, refused);
        a64!(self ; ldr X(to), [x0]);
    }

    fn store_paged(&mut self, address: Register, value: Value, refused: Label) {
        self.find_paged(self.find_writable, address, refused);
        let value = self.in_register(value);
        a64!(self ; str X(value), [x0]);
    }

    fn add(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>) {
        match b {
            Value::Constant(b) if b.unsigned_abs() < IMMEDIATES => match b >= 0 {
                true => a64!(self ; adds X(to), XSP(a), b.unsigned_abs()),
                false => a64!(self ; subs X(to), XSP(a), b.unsigned_abs()),
            },
            _ => {
                let b = self.in_register(b);
                a64!(self ; adds X(to), X(a), X(b));
            }
        }
        if let Some(overflow) = overflow {
            self.branch(Test::Overflow, overflow);
        }
    }

    fn multiply(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>) {
        let b = self.in_register(b);
        a64!(self ; mul X(to), X(a), X(b));
        if let Some(overflow) = overflow {
            // The product fits if its high half only repeats the sign of its low half.
            a64!(self ; smulh x0, X(a), X(b) ; cmp x0, X(to), ASR 63);
            self.branch(Test::Flags(Condition::NotEqual), overflow);
        }
    }

    fn compare(&mut self, to: Register, a: Register, condition: Condition, b: Value) {
        self.set_flags(a, b);
        match condition {
            Condition::Equal => a64!(self ; cset X(to), eq),
            Condition::NotEqual => a64!(self ; cset X(to), ne),
            Condition::Less => a64!(self ; cset X(to), lt),
            Condition::Greater => a64!(self ; cset X(to), gt),
            Condition::UnsignedAtLeast => a64!(self ; cset X(to), hs),
            Condition::UnsignedBelow => a64!(self ; cset X(to), lo),
        }
    }

    fn add_to_base(&mut self, to: Register, offset: i32) {
        self.add(to, BASE_REGISTER, Value::Constant(offset), None);
    }

    fn move_base(&mut self, by: Value) {
        self.add(BASE_REGISTER, BASE_REGISTER, by, None);
        a64!(self ; add at_base, flat, base, LSL 3);
    }

    fn charge(&mut self, steps: u8, exhausted: Option<Label>) {
        a64!(self ; subs fuel, fuel, u32::from(steps));
        if let Some(exhausted) = exhausted {
            self.branch(Test::Flags(Condition::Less), exhausted);
        }
    }

    fn peek_input(&mut self, to: Register, empty: Label) {
        a64!(self ; ldr x16, [context, INPUT] ; ldr x17, [context, INPUT_END] ; cmp x16, x17);
        self.branch(Test::Flags(Condition::Equal), empty);
        a64!(self ; ldr X(to), [x16]);
    }

    fn consume_input(&mut self) {
        a64!(self ; ldr x16, [context, INPUT] ; add x16, x16, 8 ; str x16, [context, INPUT]);
    }

    fn output(&mut self, value: Value, full: Label) {
        a64!(self ; cmp output, output_end);
        self.branch(Test::Flags(Condition::Equal), full);
        let value = self.in_register(value);
        a64!(self ; str X(value), [output], 8);
    }

    fn jump(&mut self, to: Label) {
        a64!(self ; b =>to);
    }

    fn jump_if(&mut self, a: Register, condition: Condition, b: Value, to: Label) {
        match (condition, b) {
            (Condition::Equal, Value::Constant(0)) => self.branch(Test::Zero(a), to),
            (Condition::NotEqual, Value::Constant(0)) => self.branch(Test::NonZero(a), to),
            _ => {
                self.set_flags(a, b);
                self.branch(Test::Flags(condition), to);
            }
        }
    }

    fn jump_if_not_flat(&mut self, address: Register, to: Label) {
        a64!(self ; cmp X(address), length);
        self.branch(Test::Flags(Condition::UnsignedAtLeast), to);
    }

    fn jump_if_map_is_below(&mut self, address: Register, least: u16, to: Label) {
        a64!(self ; ldrh W(ADDRESS_SCRATCH), [map, X(address), LSL 1]);
        self.set_flags(ADDRESS_SCRATCH, Value::Constant(least.into()));
        self.branch(Test::Flags(Condition::UnsignedBelow), to);
    }

    fn jump_to_entry(&mut self, pc: Register, missing: Label) {
        a64!(self ; ldr X(SCRATCH), [entries, X(pc), LSL 3]);
        self.branch(Test::Zero(SCRATCH), missing);
        a64!(self ; br X(SCRATCH));
    }
}
