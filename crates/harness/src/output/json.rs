//! The objects that `--json` prints.

use crate::report::{PartReport, Report, Source, Verdict};
use jzon::{JsonValue, object};
use solution::{Puzzle, letters};
use std::time::Duration;

/// JSON allows the control characters from DEL up, so jzon leaves them, but a terminal obeys them.
pub(crate) fn line(object: &JsonValue) -> String {
    let escape =
        |it: char| if it.is_control() { format!("\\u{:04x}", it as u32) } else { it.into() };
    object.dump().chars().map(escape).collect()
}

pub(crate) fn heading(Puzzle { year, day }: Puzzle, title: &str) -> JsonValue {
    object! { year: year, day: day, title: title }
}

pub(crate) fn report(report: &Report) -> JsonValue {
    let mut object = heading(report.case.puzzle, &report.case.title);
    object["input"] = "sample".into();
    match &report.case.source {
        Source::File(name) => object["input"] = name.as_str().into(),
        &Source::Sample(Some(number)) => object["sample"] = number.into(),
        Source::Sample(None) | Source::NoSample => {}
    }
    if let Some(parse_time) = report.parse_time {
        object["nanos"] = nanos(report.time());
        object["parse_nanos"] = nanos(parse_time);
        object["parts"] = report.parts.iter().map(|it| part(report, it)).collect::<Vec<_>>().into();
    }
    if let Some(error) = report.failure.as_ref().map(|failure| failure.message.as_str()) {
        object["error"] = error.into();
    }
    object
}

fn part(report: &Report, part: &PartReport) -> JsonValue {
    if let Err(error) = &part.outcome {
        return object! { part: part.number.number(), error: error.as_str() };
    }
    let (mut object, verdict) = (object! { part: part.number.number() }, report.verdict(part));
    for (key, text) in [
        ("answer", part.answer()),
        ("letters", part.answer().and_then(letters).as_deref()),
        ("verdict", Some(&verdict.to_string())),
        ("expected", report.case.known.get(part.number).filter(|_| verdict == Verdict::Wrong)),
    ] {
        text.into_iter().for_each(|text| object[key] = text.into());
    }
    object["nanos"] = nanos(part.time);
    object
}

fn nanos(time: Duration) -> JsonValue {
    (time.as_nanos() as u64).into()
}
