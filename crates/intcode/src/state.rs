//! A machine's state, and the one-instruction step that defines its behaviour.
//!
//! The faster engines run only what is ordinary. They stop before anything else and leave it to
//! [`State::step`], so faults, growth and limits are the same whichever ran.

use crate::instruction::{Mode, Opcode};
use crate::memory::Memory;
use crate::{Event, Fault, FaultKind};
use std::collections::VecDeque;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) memory: Memory,
    pub(crate) pc: u64,
    pub(crate) base: i64,
    pub(crate) steps: u64,
    pub(crate) step_limit: u64,
    pub(crate) input: VecDeque<i64>,
    pub(crate) halted: bool,
}

impl State {
    pub(crate) fn new(words: &[i64]) -> Self {
        Self {
            memory: Memory::new(words),
            pc: 0,
            base: 0,
            steps: 0,
            step_limit: u64::MAX,
            input: VecDeque::new(),
            halted: false,
        }
    }

    /// How many more instructions may run.
    #[inline]
    pub(crate) fn fuel(&self) -> u64 {
        self.step_limit.saturating_sub(self.steps)
    }

    pub(crate) fn next_words(&self) -> [i64; 4] {
        [0, 1, 2, 3].map(|offset| self.memory.read(self.pc + offset))
    }

    #[cold]
    pub(crate) fn fault(&self, kind: FaultKind) -> Fault {
        Fault { kind, address: self.pc, words: self.next_words() }
    }

    /// Runs one instruction, and tells `wrote` where it wrote. A fault or a wait changes nothing.
    #[inline]
    pub(crate) fn step(&mut self, wrote: impl FnOnce(u64)) -> Result<Option<Event>, FaultKind> {
        if self.halted {
            return Ok(Some(Event::Halted));
        }
        if self.fuel() == 0 {
            return Err(FaultKind::StepLimit);
        }
        let word = self.memory.read(self.pc);
        let opcode = Opcode::of(word).ok_or(FaultKind::UnknownOpcode)?;
        let (mut next, mut event) = (self.pc + opcode.size() as u64, None);
        match opcode {
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => {
                let value = opcode.compute(self.load(word, 0)?, self.load(word, 1)?);
                wrote(self.store(word, 2, value)?);
            }
            Opcode::Input => {
                let Some(&value) = self.input.front() else { return Ok(Some(Event::NeedsInput)) };
                wrote(self.store(word, 0, value)?);
                self.input.pop_front();
            }
            Opcode::Output => event = Some(Event::Output(self.load(word, 0)?)),
            Opcode::JumpIfNonZero | Opcode::JumpIfZero => {
                if opcode.jumps_on(self.load(word, 0)?) {
                    next = non_negative(self.load(word, 1)?)?;
                }
            }
            Opcode::AdjustBase => self.base = self.base.wrapping_add(self.load(word, 0)?),
            Opcode::Halt => (next, event, self.halted) = (self.pc, Some(Event::Halted), true),
        }
        self.pc = next;
        self.steps += 1;
        Ok(event)
    }

    #[inline]
    pub(crate) fn load(&self, word: i64, operand: usize) -> Result<i64, FaultKind> {
        Ok(self.memory.read(self.address(word, operand)?))
    }

    #[inline]
    fn store(&mut self, word: i64, operand: usize, value: i64) -> Result<u64, FaultKind> {
        if Mode::of(word, operand) == Some(Mode::Immediate) {
            return Err(FaultKind::ImmediateDestination);
        }
        let address = self.address(word, operand)?;
        self.memory.write(address, value)?;
        Ok(address)
    }

    #[inline]
    fn address(&self, word: i64, operand: usize) -> Result<u64, FaultKind> {
        let own = self.pc + 1 + operand as u64;
        match Mode::of(word, operand).ok_or(FaultKind::UnknownMode)? {
            Mode::Position => non_negative(self.memory.read(own)),
            Mode::Immediate => Ok(own),
            Mode::Relative => non_negative(self.base.wrapping_add(self.memory.read(own))),
        }
    }
}

#[inline]
fn non_negative(address: i64) -> Result<u64, FaultKind> {
    u64::try_from(address).or(Err(FaultKind::NegativeAddress(address)))
}
