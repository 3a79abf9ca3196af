//! The debugger's commands, and what they print.

use super::breakpoints::{AddressSet, Breakpoints, Change, Pause};
use super::history::{History, Policy};
use super::list::Layout;
use crate::drive::advice;
use crate::input::number;
use crate::operation::{Operation, show_at, show_next};
use crate::printer::Printer;
use crate::symbols::Symbols;
use anyhow::{Context, Result, bail, ensure};
use intcode::{FaultKind, Machine, Program};
use itertools::Itertools;
use messages::note;
use plaintext::{excerpt, is_blank};
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const HELP: &str = "\
step [N]          s   go forward by N instructions
back [N]          rs  go back by N instructions
continue          c   run to a breakpoint, a watched change, a wait for input, a fault or the halt
reverse-continue  rc  go back to a breakpoint, to just before a watched change, or to the start
break ADDR        b   stop before the instruction there
watch RANGE       w   stop when an instruction changes a word there
delete [RANGE]    d   clear the breakpoints and watches there, or all of them
print RANGE       p   show the words there
set RANGE=VALUE       change the words there
input VALUES      in  queue numbers, or a line of text under --ascii
undo                  go back to just before the last input, and forget it
list [ADDR]       l   show the instructions around an address
info              i   show the base, queued input, breakpoints and watches
help              h   show this list
quit              q   leave
An ADDR is a sum such as 12, loop+4 or rb-1. A RANGE is an ADDR, or A..B, which excludes B.
At the prompt, Enter alone repeats the last move. Ctrl-C stops a running program.";

/// How many items of each list `info` shows.
const INFO_ITEMS: usize = 60;

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// It was a move that makes sense to repeat.
    Moved,
    /// It was any other command, or a mistake.
    Done,
    /// It ended the session.
    Quit,
}

/// A program under the debugger.
pub(crate) struct Session<W: Write> {
    history: History,
    breakpoints: Breakpoints,
    symbols: Symbols,
    layout: Layout,
    printer: Printer<W>,
    interrupt: Arc<AtomicBool>,
    /// Whether the line that ends a move has a comment with the next instruction's values.
    pub(crate) shows_values: bool,
}

impl<W: Write> Session<W> {
    /// `machine` must be at step 0, with its first input in `inputs` and not in its own queue.
    pub(crate) fn new(
        machine: Machine,
        inputs: Vec<i64>,
        program: Program,
        symbols: Symbols,
        printer: Printer<W>,
    ) -> Self {
        let interrupt = Arc::default();
        let history = History::new(machine, inputs, Policy::DEFAULT, Arc::clone(&interrupt));
        let breakpoints = Breakpoints::default();
        let layout = Layout::new(program, symbols.assembly.as_ref());
        Self { history, breakpoints, symbols, layout, printer, interrupt, shows_values: false }
    }

    /// The flag that stops the running command when it is set.
    pub(crate) fn interrupt(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    /// Runs one line. A mistake is reported on stderr, so only a failure to print is an error.
    pub(crate) fn execute(&mut self, line: &str) -> io::Result<Reply> {
        self.interrupt.store(false, Ordering::Relaxed);
        let outcome = self.command(line);
        self.printer.flush()?;
        outcome.or_else(|error| match error.downcast::<io::Error>() {
            Ok(failure) => Err(failure),
            Err(mistake) => {
                note!("error: {mistake:#}");
                Ok(Reply::Done)
            }
        })
    }

    fn command(&mut self, line: &str) -> Result<Reply> {
        let line = line.trim_start_matches(is_blank);
        let (name, text) = line.split_once(is_blank).unwrap_or((line, ""));
        let argument = text.trim_matches(is_blank);
        match name.to_lowercase().as_str() {
            "step" | "s" | "stepi" | "si" => return self.step(count(argument)?),
            "back" | "rs" | "reverse-step" | "rsi" => return self.back(count(argument)?),
            "continue" | "c" | "cont" | "reverse-continue" | "rc" | "undo"
                if !argument.is_empty() =>
            {
                bail!("{} takes no argument", excerpt(name));
            }
            "continue" | "c" | "cont" => return self.resume(),
            "reverse-continue" | "rc" => return self.reverse(),
            "break" | "b" => {
                let address = self.address_or_pc(argument)?;
                self.breakpoints.instructions.add(address..address + 1)?;
            }
            "watch" | "w" => self.breakpoints.watches.add(self.range(argument)?)?,
            "delete" | "d" => self.delete(argument)?,
            "print" | "p" => self.print(argument)?,
            "set" => self.set(argument)?,
            "input" | "in" => self.input(text)?,
            "undo" => self.undo()?,
            "list" | "l" => self.list(self.address_or_pc(argument)?)?,
            "info" | "i" => self.info()?,
            "help" | "h" => self.printer.line(HELP)?,
            "quit" | "q" | "exit" => return Ok(Reply::Quit),
            _ if name.is_empty() || name.starts_with('#') => {}
            _ => bail!("unknown command {}; `help` lists the commands", excerpt(name)),
        }
        Ok(Reply::Done)
    }

    fn machine(&self) -> &Machine {
        self.history.machine()
    }

    fn range(&self, text: &str) -> Result<Range<u64>> {
        self.symbols.range(text, Some(self.machine().base()))
    }

    fn address_or_pc(&self, text: &str) -> Result<u64> {
        match text {
            "" => Ok(self.machine().pc()),
            _ => self.symbols.address(text, Some(self.machine().base())),
        }
    }

    fn step(&mut self, count: u64) -> Result<Reply> {
        let target = self.machine().steps().saturating_add(count);
        let pause = forward(&mut self.history, target, &Breakpoints::default(), &mut self.printer)?;
        self.report(&pause)
    }

    fn resume(&mut self) -> Result<Reply> {
        let pause = forward(&mut self.history, u64::MAX, &self.breakpoints, &mut self.printer)?;
        self.report(&pause)
    }

    fn back(&mut self, count: u64) -> Result<Reply> {
        let pause = self.history.seek(self.machine().steps().saturating_sub(count));
        self.report(&pause)
    }

    fn reverse(&mut self) -> Result<Reply> {
        let pause = self.history.reverse(&self.breakpoints);
        self.report(&pause)
    }

    fn undo(&mut self) -> Result<()> {
        let pause = self.history.undo()?;
        self.report(&pause).map(drop)
    }

    /// Says why and where a move ended.
    fn report(&mut self, pause: &Pause) -> Result<Reply> {
        let (steps, pc) = (self.machine().steps(), self.machine().pc());
        match *pause {
            Pause::Arrived if steps == 0 => self.printer.line("at the start")?,
            Pause::Arrived if !self.machine().is_halted() => {}
            Pause::Arrived | Pause::Halted => self.printer.line("halted")?,
            Pause::Breakpoint => self.printer.line(format_args!("breakpoint {}", self.name(pc)))?,
            Pause::AfterChange(Change { address, old, new }) => {
                let word = self.name(address);
                self.printer.line(format_args!("word {word} changed from {old} to {new}"))?;
            }
            Pause::BeforeChange(Change { address, old, new }) => {
                let word = self.name(address);
                self.printer.line(format_args!("word {word} will change from {old} to {new}"))?;
            }
            Pause::NeedsInput => self.printer.line("waiting for input")?,
            Pause::Interrupted => self.printer.line("interrupted")?,
            Pause::Fault(ref fault) => {
                self.printer.end_line()?;
                self.printer.flush()?;
                match fault.kind() {
                    kind @ FaultKind::Overflow { .. } => note!("fault: {kind}; {}", advice(fault)),
                    kind => note!("fault: {kind}"),
                }
            }
        }
        let instruction = match self.shows_values {
            true => self.next_with_values(),
            false => show_next(self.machine(), &self.symbols),
        };
        self.printer.line(format_args!("step {steps}, address {pc}: {instruction}"))?;
        Ok(Reply::Moved)
    }

    fn next_with_values(&self) -> String {
        let input = self.history.queued().first().copied();
        Operation::next(self.machine(), &self.symbols).explain(input, 0)
    }

    /// An address, with its label if it has one.
    fn name(&self, address: u64) -> String {
        let label = self.symbols.label(address);
        label.map_or_else(|| address.to_string(), |label| format!("{address} ({label})"))
    }

    fn delete(&mut self, argument: &str) -> Result<()> {
        if argument.is_empty() {
            self.breakpoints = Breakpoints::default();
            return Ok(());
        }
        let range = self.range(argument)?;
        let instructions = self.breakpoints.instructions.remove(range.clone());
        let watches = self.breakpoints.watches.remove(range);
        ensure!(instructions + watches > 0, "no breakpoint or watch is there; `info` lists them");
        Ok(())
    }

    fn print(&mut self, argument: &str) -> Result<()> {
        for address in self.range(argument)? {
            let value = self.machine().peek(address);
            self.printer.line(format_args!("[{address}] = {value}"))?;
        }
        Ok(())
    }

    fn set(&mut self, argument: &str) -> Result<()> {
        let (addresses, value) = self.symbols.assignment(argument, Some(self.machine().base()))?;
        let edits = self.history.edit_count();
        self.history.set(addresses, value)?;
        self.note_dropped(edits);
        Ok(())
    }

    fn input(&mut self, text: &str) -> Result<()> {
        let values: Vec<i64> = if self.printer.is_ascii {
            text.bytes().chain([b'\n']).map(i64::from).collect()
        } else {
            let words = text.split(|it| it == ',' || is_blank(it)).filter(|word| !word.is_empty());
            words.map(number).try_collect()?
        };
        ensure!(!values.is_empty(), "expected numbers, as in `input 1,2`");
        let edits = self.history.edit_count();
        let pause = self.history.input(&values)?;
        self.note_dropped(edits);
        if pause != Pause::Arrived {
            self.report(&pause)?;
        }
        Ok(())
    }

    /// Says how many edits a new one cost, given their number before it.
    fn note_dropped(&self, edits_before: usize) {
        let dropped = edits_before + 1 - self.history.edit_count();
        if dropped > 0 {
            note!("later inputs and sets dropped: {dropped}");
        }
    }

    fn list(&mut self, address: u64) -> io::Result<()> {
        let machine = self.history.machine();
        for (at, is_instruction) in self.layout.rows(machine, address) {
            let stop = if self.breakpoints.instructions.contains(at) { "*" } else { "" };
            let arrow = if at == machine.pc() { "=>" } else { "" };
            let label = self.symbols.label_at(at).map_or_else(String::new, |it| format!("{it}:"));
            let instruction = show_at(machine, at, &self.symbols).filter(|_| is_instruction);
            let instruction = instruction.unwrap_or_else(|| format!("data {}", machine.peek(at)));
            self.printer
                .line(format_args!("{stop:1}{arrow:2} {at:6}  {label:12} {instruction}"))?;
        }
        Ok(())
    }

    fn info(&mut self) -> io::Result<()> {
        let queued = self.history.queued();
        let input = if self.printer.is_ascii && !queued.is_empty() {
            let bytes: Option<Vec<u8>> = queued.iter().map(|&it| it.try_into().ok()).collect();
            bytes.map(|bytes| excerpt(&String::from_utf8_lossy(&bytes)))
        } else {
            None
        };
        let lines = [
            ("step", format!("{} of {} so far", self.machine().steps(), self.history.furthest())),
            ("next", self.next_with_values()),
            ("base", self.machine().base().to_string()),
            ("input", input.unwrap_or_else(|| first_few(queued.iter().map(i64::to_string)))),
            ("breakpoints", self.ranges(&self.breakpoints.instructions)),
            ("watches", self.ranges(&self.breakpoints.watches)),
        ];
        lines
            .iter()
            .try_for_each(|(name, value)| self.printer.line(format_args!("{name}: {value}")))
    }

    /// Lists a set, with its neighbouring addresses as ranges.
    fn ranges(&self, set: &AddressSet) -> String {
        let ranges = set.iter().map(|address| (address, address)).coalesce(|left, right| {
            if left.1 + 1 == right.0 { Ok((left.0, right.1)) } else { Err((left, right)) }
        });
        first_few(ranges.map(|(first, last)| match first == last {
            true => self.name(first),
            false => format!("{first}..{}", last + 1),
        }))
    }
}

/// Runs to step `target` or a pause. Only outputs that were not shown before are printed.
fn forward(
    history: &mut History,
    target: u64,
    breakpoints: &Breakpoints,
    printer: &mut Printer<impl Write>,
) -> io::Result<Pause> {
    let replay_end = target.min(history.furthest());
    let mut repeated = 0;
    let pause = loop {
        let pause = history.advance(replay_end, breakpoints);
        repeated += history.outputs().len();
        if let Some(pause) = pause {
            break pause;
        }
    };
    if repeated > 0 {
        note!("replayed outputs not shown again: {repeated}");
    }
    if pause != Pause::Arrived {
        return Ok(pause);
    }
    loop {
        let pause = history.advance(target, breakpoints);
        printer.outputs(history.outputs())?;
        printer.flush()?;
        if let Some(pause) = pause {
            return Ok(pause);
        }
    }
}

fn count(text: &str) -> Result<u64> {
    let count = if text.is_empty() { Ok(1) } else { text.parse() };
    count.ok().with_context(|| format!("expected a number of steps, found {}", excerpt(text)))
}

fn first_few(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(INFO_ITEMS).join(", ");
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
