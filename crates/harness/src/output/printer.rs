//! The forms of output, and the errors that go to stderr beside them.

use crate::options::Format;
use crate::output::json;
use crate::output::markdown::Table;
use crate::report::{Outcome, Part, PartOutcome, Verdict};
use crate::solving::case::{Case, Source};
use crate::solving::day::Day;
use anstream::StripStream;
use clap::builder::styling::{AnsiColor, Style};
use messages::note;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;
use stdio_override::StdoutOverride;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

/// Where the results go. In the formats that programs read, they get stdout to themselves, and for
/// the rest of the process whatever a day prints goes to stderr.
pub(crate) fn stream(format: Format) -> io::Result<Box<dyn Write + Send>> {
    if format == Format::Text {
        return Ok(Box::new(anstream::stdout()));
    }
    // Dropping it would undo the redirection, before a day's unfinished line is flushed.
    let stdout = Box::leak(Box::new(StdoutOverride::from_io_ref(&io::stderr())?));
    Ok(Box::new(StripStream::new(Box::new(stdout) as Box<dyn Write + Send>)))
}

/// Prints each thing as soon as it is known, so that a part that hangs or aborts hides nothing.
pub(crate) struct Printer {
    out: Box<dyn Write + Send>,
    format: Format,
    /// Only Markdown waits for the end, since a row may cover several samples.
    table: Table,
    /// A failure to print is kept until the case ends, so that a wrong answer still sets the exit
    /// status.
    write_error: Option<io::Error>,
    has_problems: bool,
}

impl Printer {
    pub(crate) fn new(out: Box<dyn Write + Send>, format: Format) -> Self {
        Self { out, format, table: Table::default(), write_error: None, has_problems: false }
    }

    /// Whether anything has failed, or any answer was wrong.
    pub(crate) fn has_problems(&self) -> bool {
        self.has_problems
    }

    pub(crate) fn listed(&mut self, day: &Day) -> io::Result<()> {
        match self.format {
            Format::Json => self.line(json::heading(day)),
            _ => self.line(title(day)),
        }
    }

    pub(crate) fn start(&mut self, case: &Case) {
        if self.format == Format::Text {
            let (title, input) = (title(case.day), case.source.name());
            self.print(&format!("{BOLD}{title}{BOLD:#}  ({input})\n"));
        }
    }

    pub(crate) fn parsed(&mut self, time: Duration) {
        if self.format == Format::Text {
            self.print(&format!("  {DIM}{:42}  {time:>8.1?}{DIM:#}\n", "parse"));
        }
    }

    pub(crate) fn part(&mut self, case: &Case, part: &Part) {
        match self.format {
            Format::Text => self.print(&in_full(part, &case.source)),
            Format::Quiet => self.print(&answer_alone(part)),
            Format::Json | Format::Markdown => {}
        }
        let subject = format!("{} part {}", case.day.puzzle, part.part);
        match &part.outcome {
            PartOutcome::Failed { error } => self.failure(subject, error),
            PartOutcome::Ran { verdict: Verdict::Wrong { expected }, .. } => {
                let (input, expected) = (case.source.name(), plaintext::excerpt(expected));
                self.failure(subject, &format!("{input}: the answer is not the saved {expected}"));
            }
            PartOutcome::Ran { .. } => {}
        }
    }

    pub(crate) fn end(&mut self, case: &Case, outcome: Outcome) -> io::Result<()> {
        if let Outcome::Failed { error } = &outcome {
            match self.format {
                Format::Text => self.print(&format!("  {BAD}failed{BAD:#}\n")),
                Format::Quiet => self.print(&"\n".repeat(case.parts.len())),
                Format::Json | Format::Markdown => {}
            }
            self.failure(case.day.puzzle, error);
        }
        match self.format {
            Format::Json => self.line(json::report(case, outcome))?,
            Format::Markdown => self.table.add(case, &outcome),
            Format::Text | Format::Quiet => {}
        }
        self.write_error.take().map_or(Ok(()), Err)
    }

    pub(crate) fn finish(&mut self, total_nanos: Option<u64>) -> io::Result<()> {
        match (self.format, total_nanos.map(Duration::from_nanos)) {
            (Format::Text, Some(total)) => writeln!(self.out, "{BOLD}total{BOLD:#} {total:.1?}"),
            (Format::Markdown, _) => write!(self.out, "{}", self.table),
            _ => Ok(()),
        }
    }

    fn print(&mut self, lines: &str) {
        if self.write_error.is_none() {
            self.write_error = self.out.write_all(lines.as_bytes()).err();
        }
    }

    fn line(&mut self, text: impl Display) -> io::Result<()> {
        self.out.write_all(format!("{text}\n").as_bytes())
    }

    fn failure(&mut self, subject: impl Display, error: &str) {
        // A day's `print!` panics with these words if stdout is closed or full. If we can't print
        // either, the day is not at fault, and `end` reports the cause.
        if !(self.write_error.is_some() && error.contains("failed printing to stdout")) {
            note!("error: {subject}: {error}");
            self.has_problems = true;
        }
    }
}

fn title(Day { puzzle, title, .. }: &Day) -> String {
    format!("{} day {}: {title}", puzzle.year, puzzle.day)
}

fn answer_alone(part: &Part) -> String {
    match &part.outcome {
        // Some answers are pictures, and a script counts on one line for each part.
        PartOutcome::Ran { answer: Some(answer), .. } => answer.replace('\n', "\\n") + "\n",
        _ => "\n".to_owned(),
    }
}

fn in_full(Part { part, outcome }: &Part, source: &Source) -> String {
    let PartOutcome::Ran { answer, letters, verdict, nanos } = outcome else {
        return format!("  part {part}  {BAD}failed{BAD:#}\n");
    };
    let style = match verdict {
        Verdict::Correct => GOOD,
        Verdict::Wrong { .. } => BAD,
        Verdict::Unchecked | Verdict::Unsolved => DIM,
    };
    let verdict = match source {
        Source::Sample(..) => format!("{} (sample)", verdict.word()),
        _ => verdict.word().to_owned(),
    };
    let (answer, picture) = match answer.as_deref().unwrap_or("-") {
        picture if picture.contains('\n') => (letters.as_deref().unwrap_or("(below)"), picture),
        answer => (answer, ""),
    };
    let time = Duration::from_nanos(*nanos);
    let line = format!(
        "  part {part}  {answer:14}  {style}{verdict:18}{style:#}  {DIM}{time:>8.1?}{DIM:#}\n"
    );
    picture.lines().fold(line, |lines, row| lines + "    " + row + "\n")
}
