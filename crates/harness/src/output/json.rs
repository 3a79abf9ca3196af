//! The objects that `--json` prints.

use crate::report::{Outcome, Part, PartOutcome, Verdict};
use crate::solving::case::{Case, Source};
use crate::solving::day::Day;
use jzon::{JsonValue, object};

pub(crate) fn heading(day: &Day) -> JsonValue {
    object! { year: day.puzzle.year, day: day.puzzle.day, title: day.title }
}

pub(crate) fn report(case: &Case, outcome: Outcome) -> JsonValue {
    let mut report = heading(case.day);
    report["input"] = match case.source {
        Source::Sample(..) | Source::NoSample => "sample".into(),
        Source::Given(_) | Source::Own(_) => case.source.name().into(),
    };
    if let Source::Sample(_, Some(number)) = case.source {
        report["sample"] = number.into();
    }
    match outcome {
        Outcome::Ran { nanos, parse_nanos, parts } => {
            report["nanos"] = nanos.into();
            report["parse_nanos"] = parse_nanos.into();
            report["parts"] = JsonValue::Array(parts.into_iter().map(part).collect());
        }
        Outcome::Failed { error } => report["error"] = error.into(),
    }
    report
}

fn part(Part { part, outcome }: Part) -> JsonValue {
    let mut object = object! { part: part };
    match outcome {
        PartOutcome::Ran { answer, letters, verdict, nanos } => {
            answer.into_iter().for_each(|answer| object["answer"] = answer.into());
            letters.into_iter().for_each(|letters| object["letters"] = letters.into());
            object["verdict"] = verdict.word().into();
            if let Verdict::Wrong { expected } = verdict {
                object["expected"] = expected.into();
            }
            object["nanos"] = nanos.into();
        }
        PartOutcome::Failed { error } => object["error"] = error.into(),
    }
    object
}
