//! Running a machine to its end, with input from stdin.

use crate::input::Input;
use crate::printer::Printer;
use anyhow::Result;
use intcode::{Fault, FaultKind, Machine, Stop};
use std::io::Write;

/// Output is flushed at least this often, in steps, so that it shows while a program computes.
const FLUSH_STEPS: u64 = 1 << 24;

/// Calls `advance` until the program ends, and flushes `printer` before each wait for stdin.
/// `advance` runs the machine like [`Machine::run_into`], and prints its outputs. The inner
/// error is a [`Fault`] or bad input, and the outer one is a failure to print.
pub(crate) fn drive<W: Write>(
    machine: &mut Machine,
    max_steps: u64,
    mut stdin: Option<Input>,
    printer: &mut Printer<W>,
    mut advance: impl FnMut(&mut Machine, &mut Printer<W>) -> Result<Result<Stop, Fault>>,
) -> Result<Result<()>> {
    machine.set_step_limit(max_steps.min(FLUSH_STEPS));
    loop {
        let stop = advance(machine, printer)?;
        if stop != Ok(Stop::Full) {
            printer.flush()?;
        }
        match stop {
            Ok(Stop::Full) => {}
            Ok(Stop::Halted) => return Ok(Ok(())),
            Ok(Stop::NeedsInput) => match stdin.as_mut().map(|stdin| stdin.feed(machine)) {
                Some(Err(error)) => return Ok(Err(error)),
                _ if !machine.has_input() => {
                    return Ok(Err(machine.next_output().expect_err("it has no input").into()));
                }
                _ => {}
            },
            Err(fault) if fault.kind() == FaultKind::StepLimit && machine.steps() < max_steps => {
                machine.set_step_limit(max_steps.min(machine.steps() + FLUSH_STEPS));
            }
            Err(fault) => return Ok(Err(fault.into())),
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
        FaultKind::Overflow { .. } => "if the program overflows on purpose, add --wrap",
        _ => "check that the program is whole, or follow it with --trace or `intcode debug`",
    }
}
