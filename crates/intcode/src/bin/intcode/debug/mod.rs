//! `intcode debug`: where the debugger's commands come from.

mod breakpoints;
mod history;
mod list;
mod session;
#[cfg(test)]
mod tests;

use crate::load::{Loaded, Setup};
use crate::printer::Printer;
use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use messages::note;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};
use session::{Reply, Session};
use signal_hook::consts::SIGINT;
use signal_hook::flag;
use std::io::{self, BufRead, IsTerminal, Read, Stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Steps through a program, forwards and backwards; type `help` at its prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  intcode debug source.asm --input 10
  intcode debug adventure.txt --ascii
  printf 'continue\\nwatch 12\\nreverse-continue\\n' | intcode debug program.txt")]
pub(crate) struct Options {
    /// The program, or a .asm file
    #[arg(value_parser = PathBufValueParser::new().try_map(not_stdin))]
    file: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

fn not_stdin(file: PathBuf) -> Result<PathBuf> {
    ensure!(file != Path::new("-"), "stdin is for the commands; give the program in a file");
    Ok(file)
}

pub(crate) fn debug(options: Options) -> Result<()> {
    let loaded = Loaded::read(&options.file)?;
    let machine = loaded.machine(&options.setup)?;
    let printer = Printer::new(io::stdout(), options.setup.ascii);
    let mut session =
        Session::new(machine, options.setup.input, loaded.program, loaded.symbols, printer);
    flag::register(SIGINT, session.interrupt()).context("can't handle Ctrl-C")?;
    if io::stdin().is_terminal() { prompt(&mut session) } else { script(&mut session) }
}

fn prompt(session: &mut Session<Stdout>) -> Result<()> {
    let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
    let mut editor = DefaultEditor::with_config(config)?;
    session.shows_values = true;
    note!("Type `help` for the commands.");
    session.execute("step 0")?;
    let mut last_move = String::new();
    loop {
        let typed = match editor.readline("(intcode) ") {
            Ok(line) if line.trim().is_empty() => last_move.clone(),
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error).context("can't read a command"),
        };
        // A paste can hold several lines.
        for line in typed.lines() {
            match session.execute(line)? {
                Reply::Moved => line.clone_into(&mut last_move),
                Reply::Done => {}
                Reply::Quit => return Ok(()),
            }
        }
    }
}

fn script(session: &mut Session<Stdout>) -> Result<()> {
    // Between commands there is nothing to interrupt, so Ctrl-C ends the process as usual.
    let is_waiting = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, Arc::clone(&is_waiting))
        .context("can't handle Ctrl-C")?;
    loop {
        let mut line = Vec::new();
        is_waiting.store(true, Ordering::SeqCst);
        let read = io::stdin().lock().take(plaintext::MAX_BYTES).read_until(b'\n', &mut line);
        is_waiting.store(false, Ordering::SeqCst);
        let length = read.context("can't read commands from stdin")? as u64;
        ensure!(
            length < plaintext::MAX_BYTES,
            "stdin has a line of 16 MiB; put each command on its own line"
        );
        let line = String::from_utf8_lossy(&line);
        if length == 0 || session.execute(line.trim_end_matches(['\r', '\n']))? == Reply::Quit {
            return Ok(());
        }
    }
}
