//! Solving one case, and judging its answers.

use crate::output::printer::Printer;
use crate::puzzles::inputs::Inputs;
use crate::report::{Outcome, Part, PartOutcome, Verdict};
use crate::solving::case::{Case, Source};
use crate::solving::day::Stage;
use anyhow::{Context, Result, bail};
use solution::{Answer, Comparison, Puzzle, compare, letters};
use std::time::Duration;

/// Prints each stage as it ends.
pub(crate) fn solve(
    case @ Case { day, source, parts }: &Case,
    repeat: usize,
    inputs: &Inputs,
    printer: &mut Printer,
) -> Result<Outcome> {
    let name = source.name();
    let (text, known) = match source {
        Source::Given(path) => (Inputs::read(path)?, [None, None]),
        Source::Own(_) if !inputs.has_input(day.puzzle) => {
            bail!("{}, or add --sample", inputs.absence(day.puzzle))
        }
        Source::Own(path) => (Inputs::read(path)?, inputs.answers(day.puzzle)?),
        Source::Sample(sample, _) => {
            (sample.text(), sample.answers.map(|it| it.map(str::to_owned)))
        }
        Source::NoSample => {
            let unsolved =
                |&part| Part { part, outcome: judge(&Answer::UNSOLVED, None, Duration::ZERO) };
            let parts: Vec<_> = parts.iter().map(unsolved).collect();
            parts.iter().for_each(|part| printer.part(case, part));
            return Ok(Outcome::Ran { nanos: 0, parse_nanos: 0, parts });
        }
    };
    let is_sample = matches!(source, Source::Sample(..));
    let is_own_last_day =
        matches!(source, Source::Own(_)) && day.puzzle == Puzzle::last_of(day.puzzle.year);
    let (mut parse_nanos, mut solved) = (0, Vec::new());
    let on_stage = &mut |stage, time: Duration| match stage {
        Stage::Parse => {
            parse_nanos = time.as_nanos() as u64;
            printer.parsed(time);
        }
        Stage::Part(part, answer) => {
            let known = known[usize::from(part) - 1].as_deref();
            let outcome = match (answer, known) {
                // The site takes any answer for this part, so only its being accepted counts.
                (Ok(_), Some(known)) if part == 2 && is_own_last_day => {
                    judge(&known.into(), Some(known), time)
                }
                (Ok(answer), _) => judge(&answer, known, time),
                (Err(error), _) => PartOutcome::Failed { error: format!("{name}: {error:#}") },
            };
            let part = Part { part, outcome };
            printer.part(case, &part);
            solved.push(part);
        }
    };
    let time =
        day.solve(&text, is_sample, parts, repeat, on_stage).with_context(|| name.clone())?;
    Ok(Outcome::Ran { nanos: time.as_nanos() as u64, parse_nanos, parts: solved })
}

fn judge(answer: &Answer, known: Option<&str>, time: Duration) -> PartOutcome {
    let answer = answer.text();
    let verdict = match (answer, known) {
        (None, _) => Verdict::Unsolved,
        (Some(_), None) => Verdict::Unchecked,
        (Some(answer), Some(known)) => match compare(answer, known) {
            Comparison::Same => Verdict::Correct,
            Comparison::Different => Verdict::Wrong { expected: known.to_owned() },
            Comparison::Unreadable => Verdict::Unchecked,
        },
    };
    PartOutcome::Ran {
        answer: answer.map(str::to_owned),
        letters: answer.and_then(letters),
        verdict,
        nanos: time.as_nanos() as u64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsolved_part_is_not_wrong() {
        let outcome = judge(&Answer::UNSOLVED, Some("1"), Duration::ZERO);
        assert!(matches!(outcome, PartOutcome::Ran { verdict: Verdict::Unsolved, .. }));
    }
}
