//! The encoder for x86-64. [`backend`](super::backend) has the table of its registers.
#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::abi::{Context, find_readable, find_writable};
use super::backend::{Backend, Condition, Label, Register, Value, Word};
use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use std::mem::offset_of;

macro_rules! x64 {
    ($encoder:ident $($code:tt)*) => {
        dynasm!($encoder.code
            ; .arch x64
            ; .alias flat, rbx
            ; .alias base, rbp
            ; .alias fuel, r12
            ; .alias length, r13
            ; .alias output, r14
            ; .alias context, r15
            $($code)*
        )
    };
}

const FLAT: i8 = offset_of!(Context, flat) as i8;
const LENGTH: i8 = offset_of!(Context, length) as i8;
const BASE: i8 = offset_of!(Context, base) as i8;
const FUEL: i8 = offset_of!(Context, fuel) as i8;
const INPUT: i8 = offset_of!(Context, input) as i8;
const INPUT_END: i8 = offset_of!(Context, input_end) as i8;
const OUTPUT: i8 = offset_of!(Context, output) as i8;
const OUTPUT_END: i8 = offset_of!(Context, output_end) as i8;
const ENTRIES: i8 = offset_of!(Context, entries) as i8;
const MAP: i8 = offset_of!(Context, map) as i8;
const MEMORY: i8 = offset_of!(Context, memory) as i8;

pub(super) struct X86_64 {
    code: VecAssembler<X64Relocation>,
    /// The second half of the trampoline, which returns `eax`.
    leave: Label,
    /// Subroutines that turn the address in `rax` into a pointer or 0, and keep all other
    /// registers.
    find_readable: Label,
    find_writable: Label,
}

impl X86_64 {
    pub(super) fn new(steps: usize) -> Self {
        let mut code =
            VecAssembler::new_with_capacity(0, 48 * steps, 0, 0, 2 * steps, 0, 3 * steps);
        let [leave, find_readable, find_writable] = [(); 3].map(|()| code.new_dynamic_label());
        Self { code, leave, find_readable, find_writable }
    }

    /// Two return addresses and fourteen registers are on the stack at the call, so it is aligned.
    fn call_into_rust(&mut self, start: Label, function: *const ()) {
        x64!(self
            ; =>start
            ; push rcx ; push rdx ; push rsi ; push rdi ; push r8 ; push r9 ; push r10 ; push r11
            ; mov rdi, [BYTE context + MEMORY]
            ; mov rsi, rax
            ; mov rax, QWORD function.expose_provenance() as i64
            ; call rax
            ; pop r11 ; pop r10 ; pop r9 ; pop r8 ; pop rdi ; pop rsi ; pop rdx ; pop rcx
            ; ret
        );
    }

    fn find_paged(&mut self, subroutine: Label, address: Register, refused: Label) {
        x64!(self ; mov rax, Rq(address) ; call =>subroutine ; test rax, rax ; jz =>refused);
    }

    /// Sets the flags for any [`Condition`].
    fn set_flags(&mut self, a: Register, b: Value) {
        match b {
            Value::Constant(0) => x64!(self ; test Rq(a), Rq(a)),
            Value::Constant(b) => x64!(self ; cmp Rq(a), b),
            Value::Register(b) => x64!(self ; cmp Rq(a), Rq(b)),
        }
    }
}

impl Backend for X86_64 {
    type Relocation = X64Relocation;

    const CACHE_REGISTERS: &[Register] = &[1, 2, 6, 7, 8, 9, 10, 11];

    fn assembler(&mut self) -> &mut VecAssembler<X64Relocation> {
        &mut self.code
    }

    fn trampoline(&mut self) {
        x64!(self
            ; push rbx ; push rbp ; push r12 ; push r13 ; push r14 ; push r15
            ; mov context, rdi
            ; mov flat, [BYTE context + FLAT]
            ; mov length, [BYTE context + LENGTH]
            ; mov base, [BYTE context + BASE]
            ; mov fuel, [BYTE context + FUEL]
            ; mov output, [BYTE context + OUTPUT]
            ; jmp rsi
            ; =>self.leave
            ; mov [BYTE context + BASE], base
            ; mov [BYTE context + FUEL], fuel
            ; mov [BYTE context + OUTPUT], output
            ; pop r15 ; pop r14 ; pop r13 ; pop r12 ; pop rbp ; pop rbx
            ; ret
        );
        self.call_into_rust(self.find_readable, find_readable as *const ());
        self.call_into_rust(self.find_writable, find_writable as *const ());
    }

    fn exit(&mut self, index: u32) {
        x64!(self ; mov eax, index.cast_signed() ; jmp =>self.leave);
    }

    fn load_constant(&mut self, to: Register, value: i64) {
        match i32::try_from(value) {
            Ok(value) => x64!(self ; mov Rq(to), value),
            Err(_) => x64!(self ; mov Rq(to), QWORD value),
        }
    }

    fn load(&mut self, to: Register, from: Word) {
        match from {
            Word::At(cell) => x64!(self ; mov Rq(to), [flat + 8 * cell]),
            Word::FromBase(slot) => match i8::try_from(8 * slot) {
                Ok(offset) => x64!(self ; mov Rq(to), [BYTE flat + base * 8 + offset]),
                Err(_) => x64!(self ; mov Rq(to), [flat + base * 8 + 8 * slot]),
            },
            Word::AtRegister(address) => x64!(self ; mov Rq(to), [flat + Rq(address) * 8]),
        }
    }

    fn store(&mut self, to: Word, value: Value) {
        macro_rules! store_to {
            ($($address:tt)*) => {
                match value {
                    Value::Constant(value) => x64!(self ; mov QWORD [$($address)*], value),
                    Value::Register(value) => x64!(self ; mov [$($address)*], Rq(value)),
                }
            };
        }
        match to {
            Word::At(cell) => store_to!(flat + 8 * cell),
            Word::FromBase(slot) => match i8::try_from(8 * slot) {
                Ok(offset) => store_to!(BYTE flat + base * 8 + offset),
                Err(_) => store_to!(flat + base * 8 + 8 * slot),
            },
            Word::AtRegister(address) => {
                // Stores complete in order, so without this their cache misses would not overlap.
                x64!(self ; prefetcht0 [flat + Rq(address) * 8]);
                store_to!(flat + Rq(address) * 8);
            }
        }
    }

    fn load_paged(&mut self, to: Register, address: Register, refused: Label) {
        self.find_paged(self.find_readable, address, refused);
        x64!(self ; mov Rq(to), [rax]);
    }

    fn store_paged(&mut self, address: Register, value: Value, refused: Label) {
        self.find_paged(self.find_writable, address, refused);
        match value {
            Value::Constant(value) => x64!(self ; mov QWORD [rax], value),
            Value::Register(value) => x64!(self ; mov [rax], Rq(value)),
        }
    }

    fn add(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>) {
        let Some(overflow) = overflow else {
            return match b {
                Value::Constant(b) => x64!(self ; lea Rq(to), [Rq(a) + b]),
                Value::Register(b) => x64!(self ; lea Rq(to), [Rq(a) + Rq(b)]),
            };
        };
        if to != a {
            x64!(self ; mov Rq(to), Rq(a));
        }
        match b {
            Value::Constant(b) => match i8::try_from(b) {
                Ok(b) => x64!(self ; add Rq(to), BYTE b),
                Err(_) => x64!(self ; add Rq(to), b),
            },
            Value::Register(b) => x64!(self ; add Rq(to), Rq(b)),
        }
        x64!(self ; jo =>overflow);
    }

    fn multiply(&mut self, to: Register, a: Register, b: Value, overflow: Option<Label>) {
        match b {
            Value::Constant(b) => x64!(self ; imul Rq(to), Rq(a), b),
            Value::Register(b) => x64!(self ; mov Rq(to), Rq(a) ; imul Rq(to), Rq(b)),
        }
        if let Some(overflow) = overflow {
            x64!(self ; jo =>overflow);
        }
    }

    fn compare(&mut self, to: Register, a: Register, condition: Condition, b: Value) {
        x64!(self ; xor Rd(to), Rd(to));
        self.set_flags(a, b);
        match condition {
            Condition::Equal => x64!(self ; sete Rb(to)),
            Condition::NotEqual => x64!(self ; setne Rb(to)),
            Condition::Less => x64!(self ; setl Rb(to)),
            Condition::Greater => x64!(self ; setg Rb(to)),
            Condition::UnsignedAtLeast => x64!(self ; setae Rb(to)),
            Condition::UnsignedBelow => x64!(self ; setb Rb(to)),
        }
    }

    fn add_to_base(&mut self, to: Register, offset: i32) {
        x64!(self ; lea Rq(to), [base + offset]);
    }

    fn move_base(&mut self, by: Value) {
        match by {
            Value::Constant(by) => x64!(self ; add base, by),
            Value::Register(by) => x64!(self ; add base, Rq(by)),
        }
    }

    fn charge(&mut self, steps: u8, exhausted: Option<Label>) {
        x64!(self ; sub fuel, BYTE steps.cast_signed());
        if let Some(exhausted) = exhausted {
            x64!(self ; jl =>exhausted);
        }
    }

    fn peek_input(&mut self, to: Register, empty: Label) {
        x64!(self
            ; mov rax, [BYTE context + INPUT]
            ; cmp rax, [BYTE context + INPUT_END]
            ; je =>empty
            ; mov Rq(to), [rax]
        );
    }

    fn consume_input(&mut self) {
        x64!(self ; add QWORD [BYTE context + INPUT], 8);
    }

    fn output(&mut self, value: Value, full: Label) {
        x64!(self ; cmp output, [BYTE context + OUTPUT_END] ; je =>full);
        match value {
            Value::Constant(value) => x64!(self ; mov QWORD [output], value),
            Value::Register(value) => x64!(self ; mov [output], Rq(value)),
        }
        x64!(self ; add output, 8);
    }

    fn jump(&mut self, to: Label) {
        x64!(self ; jmp =>to);
    }

    fn jump_if(&mut self, a: Register, condition: Condition, b: Value, to: Label) {
        self.set_flags(a, b);
        match condition {
            Condition::Equal => x64!(self ; je =>to),
            Condition::NotEqual => x64!(self ; jne =>to),
            Condition::Less => x64!(self ; jl =>to),
            Condition::Greater => x64!(self ; jg =>to),
            Condition::UnsignedAtLeast => x64!(self ; jae =>to),
            Condition::UnsignedBelow => x64!(self ; jb =>to),
        }
    }

    fn jump_if_not_flat(&mut self, address: Register, to: Label) {
        x64!(self ; cmp Rq(address), length ; jae =>to);
    }

    fn jump_if_map_is_below(&mut self, address: Register, least: u16, to: Label) {
        x64!(self
            ; mov rax, [BYTE context + MAP]
            ; movzx eax, WORD [rax + Rq(address) * 2]
            ; cmp eax, least.into()
            ; jb =>to
        );
    }

    fn jump_to_entry(&mut self, pc: Register, missing: Label) {
        x64!(self
            ; mov rax, [BYTE context + ENTRIES]
            ; mov rax, [rax + Rq(pc) * 8]
            ; test rax, rax
            ; jz =>missing
            ; jmp rax
        );
    }
}
