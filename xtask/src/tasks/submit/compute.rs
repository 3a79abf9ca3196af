//! Getting from a day the answer that `submit` sends.

use crate::tasks::submit::submission::{command, held_back, is_sendable};
use crate::workspace::build::{Executable, Profile};
use crate::workspace::choice::Choice;
use crate::workspace::days::DayCrate;
use anyhow::{Result, bail, ensure};
use harness::{DayProgram, Format, InputChoice, Inputs, Job, Report, Settings};
use messages::note;
use plaintext::excerpt;
use solution::{Part, is_same_answer};

const FETCH_AGAIN: &str = "delete it, and run `cargo xtask fetch`";

/// A built day, and the part whose answer is wanted.
struct Solver<'a> {
    day: &'a DayCrate,
    executable: Executable,
    part: Part,
}

/// The day's answer for the user's input, unless there is a reason to doubt it.
pub(super) fn answer(choice: &Choice, part: Part, inputs: &Inputs) -> Result<String> {
    let puzzle = choice.puzzle;
    let accepted = inputs.answers(puzzle)?;
    if puzzle.is_last() && part == Part::Two {
        if let Some(answer) = accepted.get(part) {
            return Ok(answer.to_owned());
        }
        note!(
            "note: this part has no puzzle, so any typed answer will do: `{} 0`",
            command(puzzle, part)
        );
    }
    let day = choice.day()?;
    ensure!(
        inputs.has_input(puzzle),
        "a sample's answer is never sent, and {}",
        inputs.missing_input_advice(puzzle)
    );
    let solver = Solver { day, executable: Executable::build(day, Profile::Dev)?, part };
    if accepted.get(part).is_some() {
        // The answer is only compared with the accepted one, so the samples are skipped.
        return solver.sendable_answer(&solver.solve_input(inputs)?);
    }

    let samples = solver.solve(InputChoice::SamplesAnswering(part));
    if samples.is_empty() {
        note!("note: no sample has an answer for part {part}, so none is checked");
    }
    let report = solver.solve_input(inputs)?;
    let answer = solver.sendable_answer(&report)?;
    match solver.doubt(&answer, &report, &samples) {
        Some(doubt) => Err(held_back(puzzle, part, &answer, &doubt)),
        None => Ok(answer),
    }
}

impl Solver<'_> {
    /// Only the day's errors and its own printing are shown.
    fn solve(&self, input: InputChoice) -> Vec<Report> {
        let part = match self.part {
            Part::One => Some(Part::One),
            // Both run, as they do under `run`, since part 2 may read what part 1 has left.
            Part::Two => None,
        };
        let job = Job { part, ..Job::once(input) };
        let program = DayProgram {
            puzzle: self.day.puzzle,
            title: &self.day.package.name,
            command: Ok(self.executable.command()),
        };
        let settings = Settings { job, format: Format::Silent, timeout: None };
        let summary = harness::supervise([program], &settings);
        summary.day_reports.into_iter().flat_map(|day_report| day_report.reports).collect()
    }

    fn solve_input(&self, inputs: &Inputs) -> Result<Report> {
        let mut reports = self.solve(InputChoice::File(inputs.input_path(self.day.puzzle)));
        match reports.pop() {
            Some(report) if !self.has_failed(&report) => Ok(report),
            _ => bail!("the day failed; fix what it reports above"),
        }
    }

    /// An error in the other part doesn't count.
    fn has_failed(&self, report: &Report) -> bool {
        report.failure.is_some() || report.part(self.part).is_none_or(|result| result.has_failed())
    }

    fn answer_in(&self, report: &Report) -> Option<String> {
        report.part(self.part)?.spelled_answer()
    }

    fn sendable_answer(&self, report: &Report) -> Result<String> {
        let type_it = format!("type it: `{} ANSWER`", command(self.day.puzzle, self.part));
        let Some(answer) = self.answer_in(report) else {
            bail!("it is unsolved; if you know the answer, {type_it}");
        };
        if !is_sendable(answer.trim()) {
            note!("{}", plaintext::escaped(answer.trim_end()));
            bail!(
                "the answer above is not one line of text, nor letters that are all known; read \
                 it, and {type_it}"
            );
        }
        Ok(answer.trim().to_owned())
    }

    /// The first reason to think that the answer for the user's input is wrong.
    fn doubt(&self, answer: &str, report: &Report, samples: &[Report]) -> Option<String> {
        let file = &report.case.source;
        if report.case.copies_sample {
            return Some(format!("{file} is a copy of a sample; {FETCH_AGAIN}"));
        }
        for sample in samples {
            if let Some(doubt) = self.doubt_from_sample(sample) {
                return Some(doubt);
            }
        }
        for known in samples.iter().filter_map(|sample| sample.case.known.get(self.part)) {
            if is_same_answer(answer, known) {
                return Some(format!(
                    "a sample has that answer too; if {file} is the example, {FETCH_AGAIN}"
                ));
            }
        }
        None
    }

    fn doubt_from_sample(&self, sample: &Report) -> Option<String> {
        let name = &sample.case.source;
        let answer = match self.answer_in(sample) {
            Some(answer) if !self.has_failed(sample) => answer,
            _ => return Some(format!("the day gives no answer for its {name}")),
        };
        if sample.verdict(sample.part(self.part)?).passes() {
            return None;
        }
        let known = sample.case.known.get(self.part).unwrap_or_default();
        Some(format!("its {name} gives {} instead of {}", excerpt(&answer), excerpt(known)))
    }
}
