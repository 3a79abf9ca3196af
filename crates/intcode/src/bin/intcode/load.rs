//! Loading a program, and setting up its machine with the options that the commands share.

use crate::input::number;
use crate::symbols::Symbols;
use anyhow::{Context, Result, anyhow, ensure};
use clap::error::ErrorKind;
use intcode::{Assembly, Machine, Program};
use messages::note;
use std::ops::Range;
use std::path::Path;

/// The options that set a machine up.
#[derive(clap::Args)]
pub(crate) struct Setup {
    /// Input to give first
    #[arg(long, value_name = "1,2", value_delimiter = ',', allow_hyphen_values = true, value_parser = number)]
    pub(crate) input: Vec<i64>,
    /// Sets a word, or each word of a range A..B, before the run
    #[arg(long, value_name = "RANGE=VALUE")]
    set: Vec<String>,
    /// Reads and writes bytes; an output outside 0 to 255 gets a line of its own
    #[arg(long)]
    pub(crate) ascii: bool,
    /// Wraps arithmetic at 64 bits; otherwise an overflow is a fault
    #[arg(long)]
    wrap: bool,
    /// Limits the allocated memory [default: 2^24]
    #[arg(long, value_name = "WORDS")]
    max_memory: Option<usize>,
}

/// A program as it was read.
pub(crate) struct Loaded {
    /// What messages call its file.
    pub(crate) name: String,
    pub(crate) program: Program,
    pub(crate) symbols: Symbols,
}

impl Loaded {
    /// Reads a program, or assembles it if the file's name ends in `.asm`.
    pub(crate) fn read(file: &Path) -> Result<Self> {
        if Assembly::is_source(file) {
            return Self::assemble(file);
        }
        let (name, text) = (plaintext::name_of(file), plaintext::read(file)?);
        match text.parse() {
            Ok(program) => Ok(Self { name, program, symbols: Symbols::default() }),
            Err(_) if intcode::assemble(&text).is_ok_and(|it| !it.words().is_empty()) => Err(
                anyhow!("{name}: it is assembly source; name it *.asm, or use `intcode asm` first"),
            ),
            Err(error) => Err(error).context(name),
        }
    }

    pub(crate) fn assemble(file: &Path) -> Result<Self> {
        let assembly = Assembly::read(file, |warning| note!("warning: {warning}"))?;
        let (name, program) = (plaintext::name_of(file), assembly.program().clone());
        Ok(Self { name, program, symbols: Symbols::new(assembly) })
    }

    /// A machine with the settings and the words of `setup`. Its input is not yet queued.
    pub(crate) fn machine(&self, setup: &Setup) -> Result<Machine> {
        let name = &self.name;
        let sets = resolve("--set", &setup.set, |text| self.symbols.assignment(text, None));
        let mut machine = Machine::new(&self.program);
        machine.set_wrapping(setup.wrap);
        if let Some(limit) = setup.max_memory {
            let words = machine.allocated_words();
            ensure!(
                words <= limit,
                "{name}: its {words} words exceed the memory limit; raise --max-memory"
            );
            machine.set_memory_limit(limit);
        }
        for (addresses, value) in sets {
            fill(&mut machine, addresses, value).with_context(|| name.clone())?;
        }
        Ok(machine)
    }
}

pub(crate) fn fill(machine: &mut Machine, mut addresses: Range<u64>, value: i64) -> Result<()> {
    addresses.try_for_each(|address| {
        machine.poke(address, value).with_context(|| format!("can't set word {address}"))
    })
}

/// Reads an option's values, which had to wait for the program's labels. A bad one ends the process
/// as any wrong command line does.
pub(crate) fn resolve<T>(flag: &str, texts: &[String], read: impl Fn(&str) -> Result<T>) -> Vec<T> {
    let read_or_exit = |text: &String| {
        read(text).unwrap_or_else(|error| {
            let message =
                format!("invalid value {} for {flag}: {error}\n", plaintext::excerpt(text));
            clap::Error::raw(ErrorKind::ValueValidation, message).exit()
        })
    };
    texts.iter().map(read_or_exit).collect()
}
