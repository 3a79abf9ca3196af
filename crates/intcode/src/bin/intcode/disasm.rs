//! `intcode disasm`.

use crate::coverage::Coverage;
use crate::drive::{advice, drive};
use crate::input::Input;
use crate::load::{Loaded, Setup, resolve};
use crate::printer::Printer;
use anyhow::{Context, Result, ensure};
use intcode::Fault;
use messages::note;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

/// Prints source that assembles to a program
#[derive(clap::Args)]
#[command(
    mut_group("Setup", |setup| setup.requires("run")),
    after_help = "Examples:
  echo 104,7,99 | intcode disasm -
  intcode disasm program.txt --entry 238
  intcode disasm program.txt --run --input 5
  intcode disasm adventure.txt --run --ascii < moves.txt"
)]
pub(crate) struct Options {
    /// The program, a .asm file, or - for stdin
    file: PathBuf,
    /// Lists what this address leads to as code too
    #[arg(long, value_name = "ADDR")]
    entry: Vec<String>,
    /// Runs the program first, with input from --input and then a pipe, and lists what ran as code
    #[arg(long)]
    run: bool,
    #[command(flatten)]
    setup: Setup,
    /// Ends the run after this many instructions
    #[arg(long, value_name = "N", default_value_t = 100_000_000, requires = "run")]
    max_steps: u64,
}

pub(crate) fn disassemble(options: &Options) -> Result<()> {
    let loaded = Loaded::read(&options.file)?;
    let length = loaded.program.words().len();
    let entries = resolve("--entry", &options.entry, |text| {
        let address = loaded.symbols.address(text, None)?;
        ensure!(address < length as u64, "the program has only {length} words");
        Ok(address)
    });
    let mut coverage = Coverage::new(&loaded.program);
    if options.run {
        run(&loaded, options, &mut coverage)?;
    }
    Ok(io::stdout().write_all(coverage.disassemble(&entries).as_bytes())?)
}

fn run(loaded: &Loaded, options: &Options, coverage: &mut Coverage) -> Result<()> {
    let mut machine = loaded.machine(&options.setup)?;
    options.setup.input.iter().for_each(|&value| machine.push_input(value));
    // The program's prompts are not shown, so a wait for the keyboard would look like a hang.
    let stdin = (!io::stdin().is_terminal()).then(|| Input::new(options.setup.ascii));
    let printer = &mut Printer::new(io::sink(), options.setup.ascii);
    let ending = drive(&mut machine, options.max_steps, stdin, printer, |machine, _| {
        Ok(coverage.run(machine))
    })?;
    let Err(error) = ending else { return Ok(()) };
    let fault: Fault = error.downcast().with_context(|| loaded.name.clone())?;
    let (name, steps) = (&loaded.name, machine.steps());
    note!("note: {name}: the run ended at step {steps}: {fault}; {}", advice(&fault));
    Ok(())
}
