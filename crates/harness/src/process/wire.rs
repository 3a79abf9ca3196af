//! An event as a line: the object that `--json` prints, with what that omits, or nothing for `Done`.

use crate::output::json;
use crate::report::{Event, PartReport, Report, Source};
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use solution::{Answer, Puzzle};
use std::time::Duration;

pub(super) fn encode(event: &Event) -> String {
    let (Event::Progress(report) | Event::End(report)) = event else { return "\n".to_owned() };
    let mut object = json::report_object(report);
    object["is_end"] = matches!(event, Event::End(_)).into();
    object["is_in_parsing"] = report.failure.as_ref().map(|failure| failure.is_in_parsing).into();
    object["wanted"] =
        report.case.parts.iter().map(|part| part.number()).collect::<Vec<_>>().into();
    object["known"] =
        solution::Part::BOTH.map(|part| report.case.known.get(part)).as_slice().into();
    object["copies_sample"] = report.case.copies_sample.into();
    object["no_sample"] = (report.case.source == Source::NoSample).into();
    format!("{object}\n")
}

/// Fails if the event is not about this puzzle.
pub(super) fn decode(line: &str, puzzle: Puzzle) -> Result<Event> {
    if line.is_empty() {
        return Ok(Event::Done);
    }
    let object = jzon::parse(line).unwrap_or(JsonValue::Null);
    let report = report(&object).context("its process sent a result that is cut short")?;
    ensure!(
        report.case.puzzle == puzzle,
        "this day solves {}; make `PUZZLE` in its source and `puzzle` in its Cargo.toml agree",
        report.case.puzzle
    );
    Ok(if object["is_end"] == true { Event::End(report) } else { Event::Progress(report) })
}

fn report(object: &JsonValue) -> Option<Report> {
    let source = match object["input"].as_str()? {
        _ if object["no_sample"] == true => Source::NoSample,
        "sample" => Source::Sample(object["sample"].as_usize()),
        name => Source::File(name.to_owned()),
    };
    Some(Report {
        case: crate::Case {
            puzzle: Puzzle { year: object["year"].as_u16()?, day: object["day"].as_u8()? },
            title: text(&object["title"])?,
            source,
            copies_sample: object["copies_sample"] == true,
            parts: object["wanted"]
                .members()
                .filter_map(|part| part.to_string().parse().ok())
                .collect(),
            known: crate::Answers::new(object["known"][0].as_str(), object["known"][1].as_str()),
        },
        parse_time: object["parse_nanos"].as_u64().map(Duration::from_nanos),
        parts: object["parts"].members().map(part).collect::<Option<_>>()?,
        failure: text(&object["error"]).map(|message| crate::Failure {
            message,
            is_in_parsing: object["is_in_parsing"] == true,
        }),
    })
}

fn part(object: &JsonValue) -> Option<PartReport> {
    let answer = text(&object["answer"]).map_or(Answer::UNSOLVED, Answer::from);
    Some(PartReport {
        number: object["part"].to_string().parse().ok()?,
        outcome: text(&object["error"]).map_or(Ok(answer), Err),
        time: Duration::from_nanos(object["nanos"].as_u64().unwrap_or(0)),
    })
}

fn text(value: &JsonValue) -> Option<String> {
    value.as_str().map(str::to_owned)
}
