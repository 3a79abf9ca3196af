//! The debugger's `list`: which words around an address are instructions.

use intcode::{Assembly, Instruction, Machine, Program, disassemble_with};
use itertools::Itertools;
use std::iter::successors;

/// How many rows are shown before the address, and from there on.
const BEFORE: usize = 4;
const AFTER: usize = 6;

/// Where a program's instructions start: as its source says, or else as `disasm` finds.
pub(super) struct Layout {
    program: Program,
    has_source: bool,
    /// In order. With no source, it is empty until the first `list`.
    starts: Vec<u64>,
    /// Where the machine stood at a `list`, in code that the disassembler had not found.
    executed: Vec<(u64, Instruction)>,
}

impl Layout {
    pub(super) fn new(program: Program, assembly: Option<&Assembly>) -> Self {
        let starts = assembly.map(|it| it.instruction_starts().to_vec()).unwrap_or_default();
        Self { program, has_source: assembly.is_some(), starts, executed: Vec::new() }
    }

    /// The address of each row around `address`, and whether it is an instruction or a word of
    /// data.
    pub(super) fn rows(&mut self, machine: &Machine, address: u64) -> Vec<(u64, bool)> {
        self.learn(machine);
        let size = |at| self.size(machine, at);
        // The start of the row that holds a word.
        let start_of = |word: u64| {
            let mut nearest_first = (word.saturating_sub(3)..=word).rev();
            nearest_first.find(|&at| size(at).is_some_and(|size| at + size > word)).unwrap_or(word)
        };
        let first = start_of(address);
        let before = successors(Some(first), |at| at.checked_sub(1).map(start_of));
        let before = before.skip(1).take(BEFORE).collect_vec();
        let after = successors(Some(first), |&at| Some(at + size(at).unwrap_or(1)));
        let rows = before.into_iter().rev().chain(after.take(AFTER));
        rows.map(|at| (at, size(at).is_some())).collect()
    }

    /// `None` unless an instruction starts here. Beyond the program, any valid one counts.
    fn size(&self, machine: &Machine, address: u64) -> Option<u64> {
        let may_be_code = address == machine.pc()
            || address >= self.program.words().len() as u64
            || self.starts.binary_search(&address).is_ok();
        let instruction = Instruction::decode(machine.peek(address)).filter(|_| may_be_code)?;
        Some(instruction.size() as u64)
    }

    /// Disassembles the program again if the machine stands in code that is not yet known.
    fn learn(&mut self, machine: &Machine) {
        let pc = machine.pc();
        if self.has_source || self.starts.binary_search(&pc).is_ok() {
            return;
        }
        self.executed.extend(Instruction::decode(machine.peek(pc)).map(|it| (pc, it)));
        let listing = Assembly::new(&disassemble_with(&self.program, &[], &self.executed));
        self.starts = listing.expect("a listing assembles").instruction_starts().to_vec();
    }
}
