//! What one instruction reads and writes, for traces and the debugger.

use crate::symbols::Symbols;
use intcode::{Event, Fault, Instruction, Machine, Mode, Opcode, Stop};
use itertools::Itertools;
use std::io::{self, Write};

/// Most instructions are narrower than this, so the comments of a trace line up.
const TRACE_WIDTH: usize = 30;

/// Steps to the next event, and writes a line for each instruction that runs. The outer error is
/// the writer's.
pub(crate) fn trace(
    machine: &mut Machine,
    symbols: &Symbols,
    outputs: &mut Vec<i64>,
    writer: &mut impl Write,
) -> io::Result<Result<Stop, Fault>> {
    loop {
        let operation = Operation::next(machine, symbols);
        let event = match machine.step() {
            Ok(Some(Event::NeedsInput)) => return Ok(Ok(Stop::NeedsInput)),
            Ok(event) => event,
            Err(fault) => return Ok(Err(fault)),
        };
        let input = operation.address(0).and_then(|address| peek(machine, address));
        writeln!(writer, "{:6}  {}", operation.pc, operation.explain(input, TRACE_WIDTH))?;
        if let Some(Event::Output(value)) = event {
            outputs.push(value);
            return Ok(Ok(Stop::Full));
        } else if machine.is_halted() {
            return Ok(Ok(Stop::Halted));
        }
    }
}

/// `None` for a negative address.
fn peek(machine: &Machine, address: i64) -> Option<i64> {
    Some(machine.peek(address.try_into().ok()?))
}

fn operands_at(machine: &Machine, address: u64) -> [i64; 3] {
    [1, 2, 3].map(|offset| machine.peek(address + offset))
}

/// The next instruction with labels, or as `data` if it is not a valid one.
pub(crate) fn show_next(machine: &Machine, symbols: &Symbols) -> String {
    show_at(machine, machine.pc(), symbols).unwrap_or_else(|| machine.next_instruction())
}

/// The instruction at an address, with labels.
pub(crate) fn show_at(machine: &Machine, address: u64, symbols: &Symbols) -> Option<String> {
    let instruction = Instruction::decode(machine.peek(address))?;
    let operands = operands_at(machine, address);
    Some(instruction.show((0..3).map(|operand| {
        let word = operands[operand];
        if let Some(name) = symbols.operand(address + 1 + operand as u64, word) {
            return name.to_owned();
        }
        match instruction.modes[operand] {
            Mode::Position => symbols.show(word),
            Mode::Immediate if instruction.opcode.is_jump() && operand == 1 => symbols.show(word),
            Mode::Immediate | Mode::Relative => word.to_string(),
        }
    })))
}

/// An instruction with its operands' values, taken before it runs.
pub(crate) struct Operation<'a> {
    symbols: &'a Symbols,
    pc: u64,
    base: i64,
    wraps: bool,
    text: String,
    instruction: Option<Instruction>,
    operands: [i64; 3],
    /// `None` for an operand whose address is negative or overflows.
    values: [Option<i64>; 3],
}

impl<'a> Operation<'a> {
    pub(crate) fn next(machine: &Machine, symbols: &'a Symbols) -> Self {
        let pc = machine.pc();
        let mut next = Self {
            symbols,
            pc,
            base: machine.base(),
            wraps: machine.is_wrapping(),
            text: show_next(machine, symbols),
            instruction: Instruction::decode(machine.peek(pc)),
            operands: operands_at(machine, pc),
            values: [None; 3],
        };
        next.values = [0, 1, 2].map(|operand| match next.instruction?.modes[operand] {
            Mode::Immediate => Some(next.operands[operand]),
            _ => peek(machine, next.address(operand)?),
        });
        next
    }

    /// The instruction, padded to `width`, and a comment with its label, what it reads and what it
    /// changes. `input` is the value that an input instruction reads.
    pub(crate) fn explain(&self, input: Option<i64>, width: usize) -> String {
        let mut comment = Vec::from_iter(self.symbols.label(self.pc).map(|label| label + ":"));
        if let Some(instruction) = self.instruction {
            comment.extend(self.reads(instruction));
            comment.extend(self.effect(instruction.opcode, input).map(|it| format!("-> {it}")));
        }
        match comment.join(" ").trim_end_matches(':') {
            "" => self.text.clone(),
            comment => format!("{:width$}  ; {comment}", self.text),
        }
    }

    fn reads(&self, instruction: Instruction) -> impl Iterator<Item = String> {
        let count = match instruction.opcode {
            opcode if opcode.is_jump() && !self.values[0].is_some_and(|a| opcode.jumps_on(a)) => 1,
            _ => instruction.destination().unwrap_or(instruction.size() - 1),
        };
        (0..count).filter_map(|operand| self.word(operand, self.values[operand])).dedup()
    }

    fn effect(&self, opcode: Opcode, input: Option<i64>) -> Option<String> {
        let [a, b, _] = self.values;
        match opcode {
            Opcode::Add | Opcode::Multiply | Opcode::LessThan | Opcode::Equals => {
                self.word(2, Some(opcode.result(a?, b?, self.wraps)?))
            }
            Opcode::Input => self.word(0, input),
            Opcode::AdjustBase if a != Some(0) => {
                let base = Opcode::Add.result(self.base, a?, self.wraps)?;
                let label = u64::try_from(base).ok().and_then(|base| self.symbols.label(base));
                Some(label.map_or_else(|| format!("rb={base}"), |it| format!("rb={base} ({it})")))
            }
            Opcode::JumpIfNonZero | Opcode::JumpIfZero if opcode.jumps_on(a?) => {
                Some(format!("pc={}", self.symbols.show(b?)))
            }
            _ => None,
        }
    }

    /// `None` for an immediate operand, and for an overflow that will be a fault.
    fn address(&self, operand: usize) -> Option<i64> {
        match self.instruction?.modes[operand] {
            Mode::Relative => Opcode::Add.result(self.base, self.operands[operand], self.wraps),
            mode => mode.address(self.operands[operand], self.base),
        }
    }

    /// An operand in memory as `[address]=value`.
    fn word(&self, operand: usize, value: Option<i64>) -> Option<String> {
        let value = value.map_or_else(|| "?".to_owned(), |value| value.to_string());
        Some(format!("[{}]={value}", self.symbols.show(self.address(operand)?)))
    }
}
