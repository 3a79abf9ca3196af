//! A machine's state, and the one-instruction step that defines its behaviour.
//!
//! The faster engines run only ordinary instructions. They stop before anything else and leave it
//! to [`State::step`], so faults, growth and limits are the same on every engine.

use super::fault::{Fault, FaultKind};
use super::input::InputQueue;
use super::memory::Memory;
use crate::isa::{Mode, Opcode};

/// Why [`Machine::run`](crate::Machine::run) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The program wrote this value, and stands just after that instruction.
    Output(i64),
    /// The program stands at an input instruction, and the queue is empty.
    NeedsInput,
    /// The program has ended. Running it again gives this again.
    Halted,
}

/// The registers and the input. They are separate from memory, so that an engine can borrow both at
/// once.
#[derive(Clone, Default)]
pub(crate) struct Cpu {
    pub(crate) pc: u64,
    pub(crate) base: i64,
    pub(crate) steps: u64,
    pub(crate) input: InputQueue,
    /// Whether an overflow wraps, instead of being a fault.
    pub(crate) wraps: bool,
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) cpu: Cpu,
    pub(crate) memory: Memory,
    pub(crate) step_limit: u64,
    pub(crate) halted: bool,
}

impl State {
    #[inline]
    pub(crate) fn new(words: &[i64]) -> Self {
        Self {
            memory: Memory::new(words),
            cpu: Cpu::default(),
            step_limit: u64::MAX,
            halted: false,
        }
    }

    /// How many more instructions may run.
    #[inline]
    pub(crate) fn fuel(&self) -> u64 {
        self.step_limit.saturating_sub(self.cpu.steps)
    }

    #[inline]
    pub(crate) fn next_words(&self) -> [i64; 4] {
        self.memory.read_four(self.cpu.pc)
    }

    #[cold]
    pub(crate) fn fault(&self, kind: FaultKind) -> Fault {
        Fault { kind, address: self.cpu.pc, words: self.next_words() }
    }

    /// Runs one instruction, and tells `wrote` the address that it wrote and what
    /// [`Memory::write`] returned. A fault or a wait changes nothing.
    #[inline]
    pub(crate) fn step(
        &mut self,
        wrote: impl FnOnce(u64, Option<usize>),
    ) -> Result<Option<Event>, FaultKind> {
        if self.halted {
            return Ok(Some(Event::Halted));
        }
        if self.fuel() == 0 {
            return Err(FaultKind::StepLimit);
        }
        let words = &self.next_words();
        let opcode = Opcode::of(words[0]).ok_or(FaultKind::UnknownOpcode)?;
        let mut event = None;
        // Each arm adds its own size. A look-up would make every step wait for the last one's
        // decoding.
        self.cpu.pc = match opcode {
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => {
                let value = self.compute(opcode, self.load(words, 0)?, self.load(words, 1)?)?;
                self.store(words, 2, value, wrote)?;
                self.cpu.pc + 4
            }
            Opcode::Input => {
                let Some(&value) = self.cpu.input.unread().first() else {
                    return Ok(Some(Event::NeedsInput));
                };
                self.store(words, 0, value, wrote)?;
                self.cpu.input.consume(1);
                self.cpu.pc + 2
            }
            Opcode::Output => {
                event = Some(Event::Output(self.load(words, 0)?));
                self.cpu.pc + 2
            }
            Opcode::JumpIfNonZero | Opcode::JumpIfZero => {
                let is_taken = opcode.jumps_on(self.load(words, 0)?);
                if is_taken { non_negative(self.load(words, 1)?)? } else { self.cpu.pc + 3 }
            }
            Opcode::AdjustBase => {
                self.cpu.base = self.compute(Opcode::Add, self.cpu.base, self.load(words, 0)?)?;
                self.cpu.pc + 2
            }
            Opcode::Halt => {
                self.halted = true;
                event = Some(Event::Halted);
                self.cpu.pc
            }
        };
        self.cpu.steps += 1;
        Ok(event)
    }

    #[inline(always)]
    fn compute(&self, opcode: Opcode, left: i64, right: i64) -> Result<i64, FaultKind> {
        let operator = if opcode == Opcode::Add { '+' } else { '*' };
        let overflow = FaultKind::Overflow { left, operator, right };
        opcode.result(left, right, self.cpu.wraps).ok_or(overflow)
    }

    /// The value of an operand, counted from 0, of the instruction in `words`.
    #[inline(always)]
    fn load(&self, words: &[i64; 4], operand: usize) -> Result<i64, FaultKind> {
        Ok(match self.address(words, operand)? {
            Some(address) => self.memory.read(address),
            None => words[1 + operand],
        })
    }

    #[inline(always)]
    fn store(
        &mut self,
        words: &[i64; 4],
        operand: usize,
        value: i64,
        wrote: impl FnOnce(u64, Option<usize>),
    ) -> Result<(), FaultKind> {
        let address = self.address(words, operand)?.ok_or(FaultKind::ImmediateDestination)?;
        wrote(address, self.memory.write(address, value)?);
        Ok(())
    }

    /// `None` for an immediate operand.
    #[inline(always)]
    fn address(&self, words: &[i64; 4], operand: usize) -> Result<Option<u64>, FaultKind> {
        match Mode::of(words[0], operand).ok_or(FaultKind::UnknownMode)? {
            Mode::Position => non_negative(words[1 + operand]).map(Some),
            Mode::Immediate => Ok(None),
            Mode::Relative => {
                non_negative(self.compute(Opcode::Add, self.cpu.base, words[1 + operand])?)
                    .map(Some)
            }
        }
    }
}

#[inline]
fn non_negative(address: i64) -> Result<u64, FaultKind> {
    u64::try_from(address).or(Err(FaultKind::NegativeAddress(address)))
}
