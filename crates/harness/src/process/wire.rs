//! An event as a line of JSON, such as `{"event":"parsed","nanos":2400}`.

use crate::puzzles::answers::Answers;
use crate::puzzles::name::PuzzleName;
use crate::recording::event::{Event, Progress};
use crate::recording::times::Times;
use crate::report::{Case, Source};
use itertools::Itertools;
use jzon::{JsonValue, object};
use solution::{Answer, Part};
use std::time::Duration;

/// Whether the worker waits for the supervisor's reply to this event. The start of a later round
/// prints nothing, and a wait before each round would disturb the times.
pub(super) fn needs_acknowledgement(event: &Event) -> bool {
    !matches!(event, Event::Progress(Progress::RoundStarted(_)))
}

/// The line for an event, with its line break.
pub(super) fn encode(event: &Event) -> String {
    let object = match event {
        Event::Planned(cases) => {
            object! { event: "planned", cases: cases.iter().map(encode_case).collect_vec() }
        }
        Event::CaseStarted => object! { event: "case started" },
        Event::Progress(progress) => encode_progress(progress),
        Event::Finished => object! { event: "finished" },
    };
    format!("{object}\n")
}

fn encode_progress(progress: &Progress) -> JsonValue {
    match progress {
        Progress::ReadFailed(cause) => object! { event: "read failed", cause: cause.as_str() },
        Progress::Parsed(time) => object! { event: "parsed", nanos: nanos(*time) },
        Progress::PartSolved { answer, time } => {
            object! { event: "part solved", answer: answer.text(), nanos: nanos(*time) }
        }
        Progress::Failed(cause) => object! { event: "failed", cause: cause.as_str() },
        Progress::RoundStarted(number) => object! { event: "round started", number: *number },
        Progress::RoundsEnded(times) => object! {
            event: "rounds ended",
            parse: nanos(times.parse),
            part1: nanos(times.part1),
            part2: nanos(times.part2),
        },
    }
}

fn encode_case(case: &Case) -> JsonValue {
    let source = match &case.source {
        Source::File(name) => object! { kind: "file", name: name.as_str() },
        Source::Sample(number) => object! { kind: "sample", number: *number },
        Source::NoSample => object! { kind: "no sample" },
    };
    object! {
        puzzle: case.puzzle.to_string(),
        title: case.title.as_str(),
        source: source,
        parts: case.parts.iter().map(Part::to_string).collect_vec(),
        known1: case.known.get(Part::One),
        known2: case.known.get(Part::Two),
        copies_sample: case.copies_sample,
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}

/// `None` if the line is not one that [`encode`] makes.
pub(super) fn decode(line: &str) -> Option<Event> {
    let object = jzon::parse(line).ok()?;
    let event = match object["event"].as_str()? {
        "planned" => {
            let cases: Option<Vec<Case>> = object["cases"].members().map(decode_case).collect();
            Event::Planned(cases?)
        }
        "case started" => Event::CaseStarted,
        "finished" => Event::Finished,
        name => Event::Progress(decode_progress(name, &object)?),
    };
    Some(event)
}

fn decode_progress(name: &str, object: &JsonValue) -> Option<Progress> {
    let progress = match name {
        "read failed" => Progress::ReadFailed(text(&object["cause"])?),
        "parsed" => Progress::Parsed(duration(&object["nanos"])?),
        "part solved" => Progress::PartSolved {
            answer: object["answer"].as_str().map_or(Answer::UNSOLVED, Answer::from),
            time: duration(&object["nanos"])?,
        },
        "failed" => Progress::Failed(text(&object["cause"])?),
        "round started" => Progress::RoundStarted(object["number"].as_u32()?),
        "rounds ended" => Progress::RoundsEnded(Times {
            parse: duration(&object["parse"])?,
            part1: duration(&object["part1"])?,
            part2: duration(&object["part2"])?,
        }),
        _ => return None,
    };
    Some(progress)
}

fn decode_case(object: &JsonValue) -> Option<Case> {
    let parts: Option<Vec<Part>> = object["parts"].members().map(decode_part).collect();
    Some(Case {
        puzzle: PuzzleName::parse_exact(object["puzzle"].as_str()?)?,
        title: text(&object["title"])?,
        source: decode_source(&object["source"])?,
        parts: parts?,
        known: Answers::new(object["known1"].as_str(), object["known2"].as_str()),
        copies_sample: object["copies_sample"].as_bool()?,
    })
}

fn decode_source(object: &JsonValue) -> Option<Source> {
    match object["kind"].as_str()? {
        "file" => Some(Source::File(text(&object["name"])?)),
        "sample" => Some(Source::Sample(object["number"].as_usize())),
        "no sample" => Some(Source::NoSample),
        _ => None,
    }
}

fn decode_part(value: &JsonValue) -> Option<Part> {
    value.as_str()?.parse().ok()
}

fn text(value: &JsonValue) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn duration(nanos: &JsonValue) -> Option<Duration> {
    nanos.as_u64().map(Duration::from_nanos)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use solution::Puzzle;

    #[test]
    fn every_event_is_one_line_that_decodes_to_itself() {
        let puzzle = Puzzle { year: 2018, day: 9 };
        let case = |source| Case::new(puzzle, "A \"title\"\n", source, vec![Part::Two]);
        let copy = Case {
            known: Answers::new(Some("1"), Some("2")),
            copies_sample: true,
            ..case(Source::File("day09.txt".to_owned()))
        };
        let others = [Source::Sample(None), Source::Sample(Some(2)), Source::NoSample].map(case);
        let [parse, part1, part2] = [1, 2, 1 << 60].map(Duration::from_nanos);
        for event in [
            Event::Planned(vec![copy]),
            Event::Planned(others.to_vec()),
            Event::CaseStarted,
            Event::Progress(Progress::ReadFailed("it is\nmissing".to_owned())),
            Event::Progress(Progress::Parsed(parse)),
            Event::Progress(Progress::PartSolved { answer: "#.\n.#".into(), time: part1 }),
            Event::Progress(Progress::PartSolved { answer: Answer::UNSOLVED, time: part2 }),
            Event::Progress(Progress::Failed("no path".to_owned())),
            Event::Progress(Progress::RoundStarted(2)),
            Event::Progress(Progress::RoundsEnded(Times { parse, part1, part2 })),
            Event::Finished,
        ] {
            let line = encode(&event);
            assert_eq!(line.find('\n'), Some(line.len() - 1));
            assert_eq!(decode(&line), Some(event));
        }
    }

    #[test]
    fn the_start_of_a_later_round_alone_needs_no_acknowledgement() {
        assert!(!needs_acknowledgement(&Event::Progress(Progress::RoundStarted(2))));
        assert!(needs_acknowledgement(&Event::Progress(Progress::Parsed(Duration::ZERO))));
    }

    #[test]
    fn any_other_line_is_refused() {
        for line in ["", "{", r#"{"event":"solved"}"#, r#"{"event":"parsed"}"#] {
            assert_eq!(decode(line), None);
        }
    }
}
