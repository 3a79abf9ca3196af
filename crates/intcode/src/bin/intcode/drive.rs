//! Running a machine to its end, with input from stdin.

use crate::input::Input;
use crate::printer::Printer;
use anyhow::Result;
use intcode::{Fault, FaultKind, Machine, Stop};
use std::io::Write;

/// Output is flushed at least this often, in steps, so that it shows while a program computes.
const FLUSH_STEPS: u64 = 1 << 24;

pub(crate) const WRAP_ADVICE: &str = "if the program overflows on purpose, add --wrap";

/// How a run ended.
pub(crate) enum Ending {
    Halted,
    Fault(Fault),
    /// Stdin could not be read as input.
    BadInput(anyhow::Error),
}

/// Calls `advance` until the program ends, and flushes `printer` before each wait for stdin.
/// `advance` runs the machine like [`Machine::run_into`], and prints its outputs.
pub(crate) fn drive<W: Write>(
    machine: &mut Machine,
    max_steps: u64,
    mut stdin: Option<Input>,
    printer: &mut Printer<W>,
    mut advance: impl FnMut(&mut Machine, &mut Printer<W>) -> Result<Result<Stop, Fault>>,
) -> Result<Ending> {
    machine.set_step_limit(max_steps.min(FLUSH_STEPS));
    loop {
        let stop = advance(machine, printer)?;
        if stop != Ok(Stop::Full) {
            printer.flush()?;
        }
        match stop {
            Ok(Stop::Full) => {}
            Ok(Stop::Halted) => return Ok(Ending::Halted),
            Ok(Stop::NeedsInput) => match stdin.as_mut().map(|stdin| stdin.feed(machine)) {
                Some(Err(error)) => return Ok(Ending::BadInput(error)),
                _ if !machine.has_input() => {
                    return Ok(Ending::Fault(machine.next_output().expect_err("it has no input")));
                }
                _ => {}
            },
            Err(fault) if fault.kind() == FaultKind::StepLimit && machine.steps() < max_steps => {
                machine.set_step_limit(max_steps.min(machine.steps() + FLUSH_STEPS));
            }
            Err(fault) => return Ok(Ending::Fault(fault)),
        }
    }
}

/// What to do about a fault.
pub(crate) fn advice(fault: &Fault) -> &'static str {
    match fault.kind() {
        FaultKind::OutOfInput => "give more with --input or on stdin",
        FaultKind::StepLimit => "raise --max-steps to go further",
        FaultKind::MemoryLimit => "raise --max-memory to go further",
        FaultKind::OutOfMemory => "lower --max-memory, or free some",
        FaultKind::Overflow { .. } => WRAP_ADVICE,
        _ => "check that the program is whole, or follow it with --trace or `intcode debug`",
    }
}
