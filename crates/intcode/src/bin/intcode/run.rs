//! `intcode run`.

use crate::drive::{advice, drive};
use crate::input::Input;
use crate::load::{Loaded, Setup, resolve};
use crate::operation::trace;
use crate::printer::{BATCH, Printer};
use crate::symbols::Symbols;
use anyhow::{Context, Result, bail};
use intcode::{Engine, Fault, Machine};
use messages::note;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

/// Runs a program, with input from --input and then stdin, and prints each output on its own line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  intcode run program.txt --input 1,2
  intcode run program.txt --set 1=12 --set 2=2 --peek 0
  intcode run source.asm --trace --peek total --peek table..table+8
  intcode run adventure.txt --ascii")]
pub(crate) struct Options {
    /// The program, a .asm file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// Prints an address, a label or a range A..B after the halt, or on stderr after a failure
    #[arg(long, value_name = "RANGE")]
    peek: Vec<String>,
    /// Prints each instruction and its values on stderr as it runs
    #[arg(long)]
    trace: bool,
    /// Prints the steps, memory and time on stderr
    #[arg(long)]
    stats: bool,
    /// Lets exactly this many instructions run, the halt included
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// How to run the program; the results are the same
    #[arg(long, default_value = "auto")]
    engine: EngineName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    Auto,
    Interpreter,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let loaded = Loaded::read(&options.file)?;
    let peeks = resolve("--peek", &options.peek, |text| loaded.symbols.range(text, None));
    let mut machine = loaded.machine(&options.setup)?;
    let Loaded { name, symbols, .. } = loaded;
    if let EngineName::Interpreter = options.engine {
        machine.set_engine(Engine::Interpreter);
    }
    options.setup.input.iter().for_each(|&value| machine.push_input(value));

    let start = Instant::now();
    let ending = execute(&mut machine, options, &symbols, peeks);
    let steps = machine.steps();
    let compiled = machine.compiled_steps();
    let words = machine.allocated_words();
    let pc = machine.pc();
    // The machine may have used up the memory, so it is freed before a message is built.
    drop(machine);
    if options.stats {
        let time = start.elapsed();
        note!("{steps} steps ({compiled} compiled), {words} words of memory, {time:.2?}");
    }
    let label = symbols.label(pc).map(|label| format!(" (at {label})")).unwrap_or_default();
    let Err(error) = ending? else { return Ok(()) };
    let fault: Fault = error.downcast().with_context(|| name.clone())?;
    bail!("{name}: {fault}{label}; {}", advice(&fault))
}

/// Runs the machine, and prints its outputs and then the words to peek at.
fn execute(
    machine: &mut Machine,
    options: &Options,
    symbols: &Symbols,
    peeks: Vec<Range<u64>>,
) -> Result<Result<()>> {
    let mut printer = Printer::new(io::stdout().lock(), options.setup.ascii);
    let mut stderr = BufWriter::new(io::stderr().lock());
    let mut outputs = Vec::with_capacity(BATCH);
    let stdin = Some(Input::new(options.setup.ascii));
    let max_steps = options.max_steps.unwrap_or(u64::MAX);
    let ending = drive(machine, max_steps, stdin, &mut printer, |machine, printer| {
        outputs.clear();
        if !options.trace {
            let stop = machine.run_into(&mut outputs, BATCH);
            printer.outputs(&outputs)?;
            return Ok(stop);
        }
        // Both streams are flushed at each output, so that they stay in order.
        let stop = trace(machine, symbols, &mut outputs, &mut stderr)?;
        stderr.flush()?;
        printer.outputs(&outputs)?;
        printer.flush()?;
        Ok(stop)
    })?;
    for address in peeks.into_iter().flatten() {
        let value = machine.peek(address);
        match ending {
            Ok(()) => printer.line(value)?,
            // A closed stderr must not hide the failure.
            Err(_) => _ = writeln!(stderr, "[{address}] = {value}"),
        }
    }
    printer.flush()?;
    Ok(ending)
}
