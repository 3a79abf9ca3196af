//! `--json`: an object on one line for each report.

use crate::output::reporter::Reporter;
use crate::report::{PartResult, Report, Source};
use itertools::Itertools;
use jzon::{JsonValue, object};
use solution::{Puzzle, letters};
use std::time::Duration;

pub(super) struct Json;

impl Reporter for Json {
    fn day_listed(&self, puzzle: Puzzle, title: &str) -> Vec<String> {
        vec![line(&day_object(puzzle, title))]
    }

    fn report_ended(&self, report: &Report) -> Vec<String> {
        vec![line(&report_object(report))]
    }
}

fn day_object(puzzle: Puzzle, title: &str) -> JsonValue {
    object! { year: puzzle.year, day: puzzle.day, title: title }
}

fn report_object(report: &Report) -> JsonValue {
    let mut object = day_object(report.case.puzzle, &report.case.title);
    object["input"] = match &report.case.source {
        Source::File(name) => name.as_str().into(),
        Source::Sample(_) | Source::NoSample => "sample".into(),
    };
    if let Source::Sample(Some(number)) = report.case.source {
        object["sample"] = number.into();
    }
    if let Some(parse_time) = report.parse_time {
        let parts = report.parts.iter().map(|result| part_object(report, result));
        object["nanos"] = nanos(report.time());
        object["parse_nanos"] = nanos(parse_time);
        object["parts"] = parts.collect_vec().into();
    }
    if let Some(failure) = &report.failure {
        object["error"] = failure.message.as_str().into();
    }
    object
}

fn part_object(report: &Report, result: &PartResult) -> JsonValue {
    let mut object = object! { part: result.part.number() };
    if let Err(error) = &result.outcome {
        object["error"] = error.as_str().into();
        return object;
    }
    if let Some(answer) = result.answer() {
        object["answer"] = answer.into();
        if let Some(letters) = letters(answer) {
            object["letters"] = letters.into();
        }
    }
    let verdict = report.verdict(result);
    object["verdict"] = verdict.to_string().into();
    if !verdict.passes() {
        object["expected"] = report.case.known.get(result.part).into();
    }
    object["nanos"] = nanos(result.time);
    object
}

fn nanos(time: Duration) -> JsonValue {
    (time.as_nanos() as u64).into()
}

/// JSON allows the control characters from DEL up, so jzon leaves them, but a terminal obeys them.
fn line(object: &JsonValue) -> String {
    let mut line = String::new();
    for character in object.dump().chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}
