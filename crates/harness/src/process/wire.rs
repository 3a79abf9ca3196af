//! An event as a line of JSON. A report is the object that `--json` prints, with what that omits.

use crate::output::json;
use crate::report::{Event, Part, Report, Source};
use jzon::{JsonValue, object};
use solution::{Answer, Puzzle};
use std::time::Duration;

pub(super) fn encode(event: &Event) -> String {
    let (name, report) = match event {
        Event::Progress(report) => ("progress", report),
        Event::End(report) => ("end", report),
        Event::Done => return format!("{}\n", object! { event: "done" }),
    };
    let mut object = json::report(report);
    object["event"] = name.into();
    object["wanted"] = report.wanted.as_slice().into();
    object["known"] = report.known.as_slice().into();
    object["copies_sample"] = report.copies_sample.into();
    object["no_sample"] = (report.source == Source::NoSample).into();
    format!("{object}\n")
}

pub(super) fn decode(line: &str) -> Option<Event> {
    let object = jzon::parse(line).ok()?;
    match object["event"].as_str()? {
        "progress" => report(&object).map(Event::Progress),
        "end" => report(&object).map(Event::End),
        "done" => Some(Event::Done),
        _ => None,
    }
}

fn report(object: &JsonValue) -> Option<Report> {
    let source = match object["input"].as_str()? {
        _ if object["no_sample"] == true => Source::NoSample,
        "sample" => Source::Sample(object["sample"].as_usize()),
        name => Source::File(name.to_owned()),
    };
    Some(Report {
        puzzle: Puzzle { year: object["year"].as_u16()?, day: object["day"].as_u8()? },
        title: text(&object["title"])?,
        source,
        copies_sample: object["copies_sample"] == true,
        wanted: object["wanted"].members().map(JsonValue::as_u8).collect::<Option<_>>()?,
        known: [0, 1].map(|index| text(&object["known"][index])),
        parse_time: time(&object["parse_nanos"]),
        parts: object["parts"].members().map(part).collect::<Option<_>>()?,
        error: text(&object["error"]),
    })
}

fn part(object: &JsonValue) -> Option<Part> {
    let answer = text(&object["answer"]).map_or(Answer::UNSOLVED, Answer::from);
    Some(Part {
        number: object["part"].as_u8()?,
        answer: text(&object["error"]).map_or(Ok(answer), Err),
        time: time(&object["nanos"]).unwrap_or_default(),
    })
}

fn text(value: &JsonValue) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn time(nanos: &JsonValue) -> Option<Duration> {
    nanos.as_u64().map(Duration::from_nanos)
}
