//! Which instructions ran, to guide the disassembler.

use crate::printer::BATCH;
use intcode::{Break, Fault, Instruction, Machine, Program, Stop, disassemble_with};

/// The instructions of a program that are known to be code.
pub(crate) struct Coverage<'a> {
    program: &'a Program,
    /// For each address, the first instruction that ran there.
    ran: Vec<Option<Instruction>>,
}

impl<'a> Coverage<'a> {
    /// Nothing has run yet.
    pub(crate) fn new(program: &'a Program) -> Self {
        Self { program, ran: vec![None; program.words().len()] }
    }

    /// Runs like [`Machine::run_into`], but discards the outputs and notes what runs.
    pub(crate) fn run(&mut self, machine: &mut Machine) -> Result<Stop, Fault> {
        let mut outputs = Vec::with_capacity(BATCH);
        loop {
            let pc = usize::try_from(machine.pc()).unwrap_or(usize::MAX);
            if let Some(first @ None) = self.ran.get_mut(pc) {
                *first = Instruction::decode(machine.peek(machine.pc()));
            }
            let is_new = |pc| usize::try_from(pc).is_ok_and(|pc| self.ran.get(pc) == Some(&None));
            outputs.clear();
            match machine.run_to_break(&mut outputs, BATCH, is_new, |_| false)? {
                Break::Stop(stop) if stop != Stop::Full => return Ok(stop),
                _ => {}
            }
        }
    }

    /// Disassembles the program, with what ran and what `entries` lead to as code.
    pub(crate) fn disassemble(&self, entries: &[u64]) -> String {
        let executed = (0..).zip(&self.ran).filter_map(|(address, &ran)| Some((address, ran?)));
        disassemble_with(self.program, entries, &executed.collect::<Vec<_>>())
    }
}
