//! The `intcode` command.

mod coverage;
mod debug;
mod disasm;
mod drive;
mod input;
mod load;
mod operation;
mod printer;
mod run;
mod symbols;

use anyhow::Result;
use clap::Parser;
use load::Loaded;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Runs, debugs, assembles and disassembles Intcode programs.
#[derive(Parser)]
#[command(
    name = "intcode",
    version,
    after_help = "Examples:
  intcode run program.txt --input 1
  intcode disasm program.txt --run --input 1 > program.asm
  intcode run program.asm --input 1 --trace
  intcode debug program.asm --input 1"
)]
enum Command {
    Run(run::Options),
    Debug(debug::Options),
    /// Prints the program that some source assembles to
    #[command(after_help = "Example:\n  echo 'out 7' | intcode asm -")]
    Asm {
        /// The source, or - for stdin
        file: PathBuf,
    },
    Disasm(disasm::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(options) => run::run(&options),
        Command::Debug(options) => debug::debug(options),
        Command::Asm { file } => assemble(&file),
        Command::Disasm(options) => disasm::disassemble(&options),
    };
    outcome.map_or_else(|error| messages::fail(error.as_ref()), |()| ExitCode::SUCCESS)
}

fn assemble(file: &Path) -> Result<()> {
    let program = Loaded::assemble(file)?.program;
    Ok(io::stdout().write_all(format!("{program}\n").as_bytes())?)
}
