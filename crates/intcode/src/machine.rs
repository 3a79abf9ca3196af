//! `Machine`, the public interface to a state and its engines.

use crate::engine::{Engine, FAST_BASES, Jit, Outcome};
use crate::isa::show_words;
use crate::program::Program;
use crate::vm::{Cpu, Event, Fault, FaultKind, Outputs, State};
use std::fmt;

/// An Intcode computer: memory, a queue of input and a program counter.
///
/// Words are `i64`, and an overflow is a fault. Every address exists and starts at 0. A clone is
/// independent of its original, and costs about as much as copying the memory.
pub struct Machine {
    pub(crate) state: State,
    pub(crate) jit: Jit,
}

/// Why [`Machine::run_into`] or [`Machine::run_with`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// As many outputs as were asked for are collected, and the program stands just after the last.
    Full,
    /// The program stands at an input instruction, and the queue is empty.
    NeedsInput,
    /// The program has ended.
    Halted,
}

/// What [`Machine::run_ascii`] collected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ascii {
    /// The outputs from 0 to 127.
    pub text: String,
    /// The other outputs, which is how these programs give their answers.
    pub numbers: Vec<i64>,
}

impl Machine {
    /// A machine at the start of a program, with no step limit and a memory limit of 2^24 words.
    #[inline]
    pub fn new(program: &Program) -> Self {
        Self { state: State::new(program.words()), jit: Jit::new() }
    }

    /// Queues a value for the program to read.
    #[inline]
    pub fn push_input(&mut self, value: i64) {
        self.state.cpu.input.push(value);
    }

    /// Queues the bytes of a text. Add the `\n` that ends a line yourself.
    pub fn push_ascii(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.push_input(byte.into()));
    }

    /// Whether any queued input is still unread.
    pub fn has_input(&self) -> bool {
        !self.state.cpu.input.unread().is_empty()
    }

    /// Runs until the program writes a value, needs input or halts.
    ///
    /// # Errors
    /// On a [`Fault`], as do all the ways to run.
    #[inline]
    pub fn run(&mut self) -> Result<Event, Fault> {
        self.advance(None)
    }

    /// Runs until the program writes a value, and returns it.
    ///
    /// ```
    /// # use intcode::{FaultKind, Machine};
    /// let mut machine = Machine::new(&"3,5,4,5,99,0".parse()?);
    /// assert_eq!(machine.next_output().unwrap_err().kind(), FaultKind::OutOfInput);
    /// machine.push_input(7);
    /// assert!(machine.has_input());
    /// assert_eq!(machine.next_output()?, 7);
    /// assert!(!machine.has_input());
    /// assert_eq!(machine.next_output().unwrap_err().kind(), FaultKind::NoOutput);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also if the program halts or runs out of input first.
    #[inline]
    pub fn next_output(&mut self) -> Result<i64, Fault> {
        match self.run()? {
            Event::Output(value) => Ok(value),
            Event::NeedsInput => Err(self.state.fault(FaultKind::OutOfInput)),
            Event::Halted => Err(self.state.fault(FaultKind::NoOutput)),
        }
    }

    /// Runs until the program needs input or halts, or has added `max` values to `outputs`. This is
    /// the fastest way to take many outputs. Those before a fault are kept.
    ///
    /// ```
    /// # use intcode::{Machine, Stop};
    /// let mut machine = Machine::new(&"104,7,1105,1,0".parse()?);
    /// let mut outputs = Vec::new();
    /// assert_eq!(machine.run_into(&mut outputs, 3)?, Stop::Full);
    /// assert_eq!(outputs, [7, 7, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_into(&mut self, outputs: &mut Vec<i64>, max: usize) -> Result<Stop, Fault> {
        self.run_with(outputs, outputs.len().saturating_add(max), |_| None)
    }

    /// Like [`run_into`](Self::run_into), but asks `respond` for input instead of stopping. This is
    /// the fastest way to drive a game or a robot.
    ///
    /// `respond` gets `outputs`, and may remove those that it has dealt with. The run stops when it
    /// returns `None`, when the program halts, or when `outputs` has `full` values.
    ///
    /// ```
    /// # use intcode::{Machine, Stop};
    /// let mut doubler = Machine::new(&"4,11,3,11,1002,11,2,11,1105,1,0,1".parse()?);
    /// let mut outputs = Vec::new();
    /// let add_one = |outputs: &mut Vec<i64>| outputs.pop_if(|last| *last < 20).map(|it| it + 1);
    /// assert_eq!(doubler.run_with(&mut outputs, 100, add_one)?, Stop::NeedsInput);
    /// assert_eq!(outputs, [22]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_with(
        &mut self,
        outputs: &mut Vec<i64>,
        full: usize,
        mut respond: impl FnMut(&mut Vec<i64>) -> Option<i64>,
    ) -> Result<Stop, Fault> {
        let mut outputs = Outputs { values: outputs, full, respond: Some(&mut respond) };
        while outputs.values.len() < full {
            outputs.values.try_reserve(1).map_err(|_| self.state.fault(FaultKind::OutOfMemory))?;
            match self.advance(Some(&mut outputs))? {
                Event::Output(value) => outputs.values.push(value),
                Event::NeedsInput => match outputs.ask_for_input() {
                    Some(value) => self.push_input(value),
                    None => return Ok(Stop::NeedsInput),
                },
                Event::Halted => return Ok(Stop::Halted),
            }
        }
        Ok(Stop::Full)
    }

    /// Queues `input`, runs to the halt and returns the outputs.
    ///
    /// # Errors
    /// Also if the input runs out, or the outputs fill as many words as the memory limit.
    pub fn run_to_halt(&mut self, input: impl IntoIterator<Item = i64>) -> Result<Vec<i64>, Fault> {
        input.into_iter().for_each(|value| self.push_input(value));
        let outputs = self.collect()?;
        if self.is_halted() { Ok(outputs) } else { Err(self.state.fault(FaultKind::OutOfInput)) }
    }

    /// Runs until the program needs input or halts, and returns its outputs as text.
    ///
    /// ```
    /// # use intcode::Machine;
    /// let mut machine = Machine::new(&"3,9,4,9,104,33,104,1000,99".parse()?);
    /// machine.push_ascii("A");
    /// let reply = machine.run_ascii()?;
    /// assert_eq!((reply.text.as_str(), reply.numbers), ("A!", vec![1000]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also if the outputs fill as many words as the memory limit.
    pub fn run_ascii(&mut self) -> Result<Ascii, Fault> {
        let (mut text, mut numbers) = (String::new(), self.collect()?);
        numbers.retain(|&value| {
            let byte = u8::try_from(value).ok().filter(u8::is_ascii);
            text.extend(byte.map(char::from));
            byte.is_none()
        });
        Ok(Ascii { text, numbers })
    }

    /// Runs one instruction, and returns its event if it has one.
    #[inline(never)]
    pub fn step(&mut self) -> Result<Option<Event>, Fault> {
        let now = self.steps();
        let stepped = self.state.step(|address, length| self.jit.note_write(address, length, now));
        stepped.map_err(|kind| self.state.fault(kind))
    }

    /// The word at an address. Reading allocates nothing.
    #[inline]
    pub fn peek(&self, address: u64) -> i64 {
        self.state.memory.read(address)
    }

    /// Sets the word at an address.
    ///
    /// # Errors
    /// If that needs more memory than the limit or the system allows.
    #[inline]
    pub fn poke(&mut self, address: u64, value: i64) -> Result<(), FaultKind> {
        let has_grown_to = self.state.memory.write(address, value)?;
        self.jit.note_write(address, has_grown_to, self.steps());
        Ok(())
    }

    /// Lets [`steps`](Self::steps) reach `limit` and no more. Raising it resumes a stopped machine.
    pub fn set_step_limit(&mut self, limit: u64) {
        self.state.step_limit = limit;
    }

    /// Lets [`allocated_words`](Self::allocated_words) grow to `limit` and no more.
    pub fn set_memory_limit(&mut self, limit: usize) {
        self.state.memory.limit = limit;
    }

    /// Makes sums, products, the base and relative addresses wrap at 64 bits, for a program that
    /// overflows on purpose. By default an overflow is a fault.
    ///
    /// ```
    /// # use intcode::{FaultKind, Machine};
    /// let mut machine = Machine::new(&"1102,4611686018427387904,2,0,4,0,99".parse()?);
    /// assert!(matches!(machine.run().unwrap_err().kind(), FaultKind::Overflow { .. }));
    /// machine.set_wrapping(true);
    /// assert_eq!(machine.next_output()?, i64::MIN);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_wrapping(&mut self, wraps: bool) {
        if std::mem::replace(&mut self.state.cpu.wraps, wraps) != wraps {
            self.jit.recompile(&self.state);
        }
    }

    /// Whether an overflow [wraps](Self::set_wrapping).
    pub fn is_wrapping(&self) -> bool {
        self.state.cpu.wraps
    }

    /// Chooses the engine, and drops any compiled code.
    pub fn set_engine(&mut self, engine: Engine) {
        self.jit.set_engine(engine, &self.state);
    }

    /// The address of the next instruction, or of the halt that ended the program.
    pub fn pc(&self) -> u64 {
        self.state.cpu.pc
    }

    /// The instruction at [`pc`](Self::pc), in assembly syntax.
    pub fn next_instruction(&self) -> String {
        show_words(self.state.next_words())
    }

    /// The relative base.
    pub fn base(&self) -> i64 {
        self.state.cpu.base
    }

    /// Whether the program has ended.
    pub fn is_halted(&self) -> bool {
        self.state.halted
    }

    /// How many instructions have run, the halt included.
    pub fn steps(&self) -> u64 {
        self.state.cpu.steps
    }

    /// How many of the [`steps`](Self::steps) ran as compiled code.
    pub fn compiled_steps(&self) -> u64 {
        self.jit.compiled_steps()
    }

    /// How many words of memory are allocated.
    pub fn allocated_words(&self) -> usize {
        self.state.memory.allocated()
    }

    /// Runs to an event, other than an output that `outputs` has room for.
    #[inline]
    fn advance(&mut self, mut outputs: Option<&mut Outputs>) -> Result<Event, Fault> {
        loop {
            match self.run_engine(outputs.as_deref_mut()) {
                Outcome::Output(value) => return Ok(Event::Output(value)),
                Outcome::NeedsInput => return Ok(Event::NeedsInput),
                Outcome::Halted => return Ok(Event::Halted),
                Outcome::Paused | Outcome::AfterJump => {}
                Outcome::Stuck => loop {
                    match self.step()? {
                        Some(event) => return Ok(event),
                        None if FAST_BASES.contains(&self.base()) => break,
                        None => {}
                    }
                },
            }
        }
    }

    /// This is never inlined, so that the engines are built with this crate's optimisation level.
    #[inline(never)]
    fn run_engine(&mut self, outputs: Option<&mut Outputs>) -> Outcome {
        if self.is_halted() { Outcome::Halted } else { self.jit.run(&mut self.state, outputs) }
    }

    fn collect(&mut self) -> Result<Vec<i64>, Fault> {
        let mut outputs = Vec::new();
        match self.run_into(&mut outputs, self.state.memory.limit)? {
            Stop::Full => Err(self.state.fault(FaultKind::MemoryLimit)),
            Stop::NeedsInput | Stop::Halted => Ok(outputs),
        }
    }
}

impl Clone for Machine {
    #[inline]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), jit: self.jit.fork(&self.state) }
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { cpu: Cpu { pc, base, steps, .. }, halted, .. } = &self.state;
        let mut machine = f.debug_struct("Machine");
        machine.field("pc", pc).field("base", base).field("steps", steps).field("halted", halted);
        machine.finish_non_exhaustive()
    }
}
