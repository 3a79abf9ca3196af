//! A threaded interpreter for ordinary instructions on flat memory. It stops before anything else.
//!
//! Each combination of opcode and modes has its own *handler*, which ends by calling the handler of
//! the next instruction. Once optimised, that call is a jump, and the processor predicts each
//! handler's jump separately. Rust doesn't promise the optimisation, so a chain of handlers returns
//! after [`MAX_CHAIN`] calls, which bounds the stack.

use super::FAST_BASES;
use crate::isa::{Instruction, Mode, Opcode, TABLE};
use crate::vm::{Cpu, Outputs, Pages, State};

const MAX_CHAIN: u64 = 256;
/// The handlers get at most this much of flat memory, so that `pc` fits in 32 bits.
const MAX_LENGTH: usize = u32::MAX as usize;

/// Where the interpreter must stop early, for the JIT or the debugger. `()` has no traps.
pub(crate) trait Traps {
    /// Whether to stop before a write that replaces `old` with `new`, which may be equal.
    fn stops_before_write(&self, _address: usize, _old: i64, _new: i64) -> bool {
        false
    }

    /// Whether to stop before the instruction at this address, even if it is the first.
    fn stops_before(&self, _pc: usize) -> bool {
        false
    }

    /// Whether to stop after a jump that is taken to this address.
    fn stops_after_jump(&self, _target: usize) -> bool {
        false
    }
}

impl Traps for () {}

/// Why [`interpret`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The program wrote this value, and `outputs` has no room for it.
    Output(i64),
    NeedsInput,
    Halted,
    /// It ran [`MAX_CHAIN`] steps or reached the step limit, and can be called again.
    Paused,
    /// [`Traps::stops_after_jump`] said so.
    AfterJump,
    /// The next instruction is unusual, trapped, or beyond the step limit.
    Stuck,
}

/// Runs one chain of handlers. The program must not have halted.
#[inline(always)]
pub(crate) fn interpret(
    state: &mut State,
    outputs: Option<&mut Outputs>,
    traps: impl Traps,
) -> Outcome {
    let steps = state.fuel().min(MAX_CHAIN);
    let can_start = steps > 0 && FAST_BASES.contains(&state.cpu.base);
    let Some(pc) = usize::try_from(state.cpu.pc).ok().filter(|_| can_start) else {
        return Outcome::Stuck;
    };
    // The whole chain is counted in advance. Its end subtracts the steps that did not run.
    state.cpu.steps += steps;
    let base = state.cpu.base;
    let (flat, pages) = state.memory.split();
    let length = flat.len().min(MAX_LENGTH);
    let handlers = if state.cpu.wraps { &Chain::WRAPPING } else { &Chain::CHECKING };
    let mut chain =
        Chain { handlers, cpu: &mut state.cpu, pages, outputs, traps, outcome: Outcome::Stuck };
    chain.dispatch(&mut flat[..length], pc, base, steps);
    let outcome = chain.outcome;
    if outcome == Outcome::Halted {
        state.halted = true;
    }
    outcome
}

/// The instructions that have a handler: all that have no unused mode digits.
const HANDLED: [Instruction; 99] = {
    let mut handled = [Instruction { opcode: Opcode::Halt, modes: [Mode::Position; 3] }; 99];
    let (mut candidate, mut count, mut is_slot_taken) = (0, 0, [false; HANDLER_SLOTS]);
    // Each row of the table has 27 choices of modes.
    while candidate < 27 * TABLE.len() {
        let modes = candidate as i64 % 27;
        let word = TABLE[candidate / 27].number
            + modes % 3 * 100
            + modes / 3 % 3 * 1000
            + modes / 9 * 10_000;
        if let Some(instruction) = Instruction::decode(word)
            && instruction.encode() == word
        {
            assert!(!std::mem::replace(&mut is_slot_taken[handler_slot(word)], true));
            handled[count] = instruction;
            count += 1;
        }
        candidate += 1;
    }
    assert!(count == handled.len());
    handled
};

/// The handled words all differ in their low ten bits, so those choose the handler with one load.
/// The handler then checks the whole word.
const HANDLER_SLOTS: usize = 1024;

const fn handler_slot(word: i64) -> usize {
    word as usize % HANDLER_SLOTS
}

/// What the handlers share. The rest is in their arguments, so that it stays in registers.
struct Chain<'a, 'b, T> {
    handlers: &'a Handlers<Self>,
    /// Its `pc` and `base` are brought up to date when the chain ends.
    cpu: &'a mut Cpu,
    pages: &'a Pages,
    outputs: Option<&'a mut Outputs<'b>>,
    traps: T,
    /// The handlers store this here. If they returned it, the optimiser would not turn their calls
    /// into jumps.
    outcome: Outcome,
}

/// Takes the memory, `pc`, the base and the steps left. A 32-bit `pc` needs no overflow checks.
type Handler<C> = fn(&mut C, &mut [i64], u32, i64, u64);
type Handlers<C> = [Handler<C>; HANDLER_SLOTS];

/// Where an instruction leads.
enum Flow {
    Next { base: i64 },
    Jump { target: usize },
    Output(i64),
    NeedsInput,
    Halt,
}

impl<T: Traps> Chain<'_, '_, T> {
    const CHECKING: Handlers<Self> = Self::handlers(false);
    const WRAPPING: Handlers<Self> = Self::handlers(true);

    /// The two tables differ only in their sums and products. One table that tested the mode would
    /// be slower in both.
    const fn handlers(wraps: bool) -> Handlers<Self> {
        let unhandled: Handler<Self> =
            |chain, _, pc, base, left| chain.end(Outcome::Stuck, pc as usize, base, left);
        let mut handlers = [unhandled; HANDLER_SLOTS];
        macro_rules! fill {
            ($($index:literal)*) => {
                $(handlers[handler_slot(HANDLED[$index].encode())] = match wraps {
                    true => Self::handler::<$index, { HANDLED[$index].opcode.can_overflow() }>,
                    false => Self::handler::<$index, false>,
                };)*
            };
        }
        fill!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
            33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62
            63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92
            93 94 95 96 97 98
        );
        handlers
    }

    #[inline(always)]
    fn dispatch(&mut self, memory: &mut [i64], pc: usize, base: i64, left: u64) {
        match memory.get(pc) {
            Some(&word) if !self.traps.stops_before(pc) => {
                self.handlers[handler_slot(word)](self, memory, pc as u32, base, left)
            }
            _ => self.end_early(Outcome::Stuck, pc, base, left),
        }
    }

    /// The optimiser specialises [`step`](Self::step) for these constants. Making that generic
    /// instead would give the same code, but take much longer to build.
    fn handler<const INDEX: usize, const WRAPS: bool>(
        &mut self,
        memory: &mut [i64],
        pc: u32,
        base: i64,
        left: u64,
    ) {
        self.step(const { HANDLED[INDEX] }, WRAPS, memory, pc as usize, base, left);
    }

    #[inline(always)]
    fn step(
        &mut self,
        instruction: Instruction,
        wraps: bool,
        memory: &mut [i64],
        pc: usize,
        base: i64,
        left: u64,
    ) {
        let next = pc + instruction.size();
        // `left` is never 0 here, and an overflow check would slow every instruction.
        let left_after = left.wrapping_sub(1);
        match self.execute(instruction, wraps, memory, pc, base) {
            None => self.end_early(Outcome::Stuck, pc, base, left),
            Some(Flow::Next { base }) => self.proceed(memory, next, base, left_after),
            Some(Flow::Jump { target }) if self.traps.stops_after_jump(target) => {
                self.end(Outcome::AfterJump, target, base, left_after);
            }
            Some(Flow::Jump { target }) => self.proceed(memory, target, base, left_after),
            Some(Flow::Output(value)) => self.end(Outcome::Output(value), next, base, left_after),
            Some(Flow::NeedsInput) => self.end(Outcome::NeedsInput, pc, base, left),
            Some(Flow::Halt) => self.end(Outcome::Halted, pc, base, left_after),
        }
    }

    #[inline(always)]
    fn proceed(&mut self, memory: &mut [i64], pc: usize, base: i64, left: u64) {
        match left {
            0 => self.end_early(Outcome::Paused, pc, base, 0),
            _ => self.dispatch(memory, pc, base, left),
        }
    }

    #[inline(always)]
    fn end_early(&mut self, outcome: Outcome, pc: usize, base: i64, left: u64) {
        unlikely();
        self.end(outcome, pc, base, left);
    }

    #[inline(always)]
    fn end(&mut self, outcome: Outcome, pc: usize, base: i64, left: u64) {
        self.cpu.pc = pc as u64;
        self.cpu.base = base;
        self.cpu.steps = self.cpu.steps.wrapping_sub(left);
        self.outcome = outcome;
    }

    /// Runs the instruction, or returns `None` with nothing changed.
    #[inline(always)]
    fn execute(
        &mut self,
        instruction @ Instruction { opcode, modes }: Instruction,
        wraps: bool,
        memory: &mut [i64],
        pc: usize,
        base: i64,
    ) -> Option<Flow> {
        let next = pc + instruction.size();
        // The slice includes the next instruction's first word, so one bounds check covers both.
        // A jump or a halt may be the program's last instruction.
        if !opcode.is_jump() && opcode != Opcode::Halt {
            memory.get(next)?;
        }
        let words = memory.get(pc..next)?;
        if words[0] != instruction.encode() {
            return None;
        }
        let operand = |index: usize| Operand { mode: modes[index], word: words[1 + index], base };
        match opcode {
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => {
                let (a, b) = (self.load(memory, operand(0))?, self.load(memory, operand(1))?);
                let (value, has_overflowed) = opcode.compute(a, b);
                if has_overflowed && !wraps {
                    return None;
                }
                let destination = operand(2);
                self.store(memory, destination, value)?;
            }
            Opcode::Input => {
                let Some(&value) = self.cpu.input.unread().first() else {
                    return Some(Flow::NeedsInput);
                };
                let destination = operand(0);
                self.store(memory, destination, value)?;
                self.cpu.input.consume(1);
            }
            Opcode::Output => {
                let value = self.load(memory, operand(0))?;
                // Testing the capacity again keeps the code that grows a `Vec` out of this handler.
                match &mut self.outputs {
                    Some(it) if it.room() > 0 && it.values.len() != it.values.capacity() => {
                        it.values.push(value)
                    }
                    _ => return Some(Flow::Output(value)),
                }
            }
            Opcode::JumpIfNonZero | Opcode::JumpIfZero => {
                if opcode.jumps_on(self.load(memory, operand(0))?) {
                    let target = usize::try_from(self.load(memory, operand(1))?).ok()?;
                    return Some(Flow::Jump { target });
                }
            }
            Opcode::AdjustBase => {
                // A sum that wraps ends up outside the range too.
                let base = base.wrapping_add(self.load(memory, operand(0))?);
                return FAST_BASES.contains(&base).then_some(Flow::Next { base });
            }
            Opcode::Halt => return Some(Flow::Halt),
        }
        Some(Flow::Next { base })
    }

    /// `None` if the address is negative, may have overflowed, or may be in a page.
    #[inline(always)]
    fn load(&self, memory: &[i64], operand: Operand) -> Option<i64> {
        if operand.mode == Mode::Immediate {
            return Some(operand.word);
        }
        match memory.get(index(operand.address())) {
            Some(&word) => Some(word),
            None => {
                unlikely();
                let is_valid = (0..FAST_BASES.end).contains(&operand.address());
                (is_valid && memory.len() < MAX_LENGTH && self.pages.len() == 0).then_some(0)
            }
        }
    }

    /// `None` if the word is not flat, or is trapped.
    #[inline(always)]
    fn store(&self, memory: &mut [i64], operand: Operand, value: i64) -> Option<()> {
        let address = index(operand.address());
        let word = memory.get_mut(address)?;
        if self.traps.stops_before_write(address, *word, value) {
            return None;
        }
        *word = value;
        Some(())
    }
}

#[derive(Clone, Copy)]
struct Operand {
    mode: Mode,
    word: i64,
    base: i64,
}

impl Operand {
    #[inline(always)]
    fn address(self) -> i64 {
        if self.mode == Mode::Relative { self.base.wrapping_add(self.word) } else { self.word }
    }
}

/// A negative word comes out too large for any slice.
#[inline(always)]
fn index(word: i64) -> usize {
    usize::try_from(word as u64).unwrap_or(usize::MAX)
}

/// Calling this makes the optimiser move a branch out of the way.
#[cold]
#[inline]
fn unlikely() {}
