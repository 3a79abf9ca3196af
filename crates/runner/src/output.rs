//! The three forms of output.

use crate::options::Options;
use crate::report::{Heading, Outcome, Part, PartOutcome, Report, Verdict};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
use std::io::{self, Write};
use std::time::Duration;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

pub(crate) fn heading(
    out: &mut impl Write,
    heading: &Heading,
    options: &Options,
) -> io::Result<()> {
    if options.json { json(out, heading) } else { writeln!(out, "{}", title(heading)) }
}

pub(crate) fn report(out: &mut impl Write, report: &Report, options: &Options) -> io::Result<()> {
    if options.json {
        return json(out, report);
    }
    if !options.quiet {
        writeln!(out, "{BOLD}{}{BOLD:#}  ({})", title(&report.heading), report.input)?;
    }
    match &report.outcome {
        Outcome::Ran { parts, .. } if options.quiet => {
            parts.iter().try_for_each(|it| answer_alone(out, it))
        }
        Outcome::Ran { parts, .. } => {
            parts.iter().try_for_each(|it| part(out, it, report.input == "sample"))
        }
        Outcome::Failed { .. } if options.quiet => {
            options.parts().iter().try_for_each(|_| writeln!(out))
        }
        Outcome::Failed { .. } => writeln!(out, "  {BAD}failed{BAD:#}"),
    }
}

pub(crate) fn total(out: &mut impl Write, nanos: u64) -> io::Result<()> {
    writeln!(out, "{BOLD}total{BOLD:#} {:.1?}", Duration::from_nanos(nanos))
}

fn title(Heading { year, day, title }: &Heading) -> String {
    format!("{year} day {day}: {title}")
}

fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}

fn answer_alone(out: &mut impl Write, part: &Part) -> io::Result<()> {
    match &part.outcome {
        // Some answers are pictures, and a script counts on one line for each part.
        PartOutcome::Ran { answer: Some(answer), .. } => {
            writeln!(out, "{}", answer.replace('\n', "\\n"))
        }
        _ => writeln!(out),
    }
}

fn part(out: &mut impl Write, Part { part, outcome }: &Part, is_sample: bool) -> io::Result<()> {
    let PartOutcome::Ran { answer, verdict, nanos } = outcome else {
        return writeln!(out, "  part {part}  {BAD}failed{BAD:#}");
    };
    let (style, verdict) = match verdict {
        Verdict::Correct => (GOOD, "correct"),
        Verdict::Wrong { .. } => (BAD, "wrong"),
        Verdict::Unchecked => (DIM, "unchecked"),
        Verdict::Unsolved => (DIM, "unsolved"),
    };
    let verdict = if is_sample { format!("{verdict} (sample)") } else { verdict.to_owned() };
    let (answer, time) = (answer.as_deref().unwrap_or("-"), Duration::from_nanos(*nanos));
    let (answer, picture) = if answer.contains('\n') { ("(below)", answer) } else { (answer, "") };
    writeln!(
        out,
        "  part {part}  {answer:14}  {style}{verdict:18}{style:#}  {DIM}{time:>8.1?}{DIM:#}"
    )?;
    picture.lines().try_for_each(|line| writeln!(out, "    {line}"))
}
