//! Getting from a day the answer that `submit` sends.

use crate::workspace::build::{Executable, Profile};
use crate::workspace::days::DayCrate;
use anyhow::{Context, Result, bail, ensure};
use harness::{Format, InputChoice, Inputs, Job, Report, Settings, Verdict};
use messages::note;
use plaintext::excerpt;
use solution::{Comparison, Part, compare, letters};

const MEND: &str = "delete it, and run `cargo xtask fetch`";

/// The answer without the blanks around it, if it can be sent and stored.
pub(crate) fn one_line(answer: &str) -> Result<String> {
    let answer = answer.trim_matches(plaintext::is_blank);
    ensure!(!answer.is_empty() && !answer.contains(char::is_control), "it is not one line of text");
    Ok(answer.to_owned())
}

/// The day's answer for the user's input, unless there is a reason to doubt it.
pub(crate) fn answer(day: &DayCrate, part: Part, inputs: &Inputs) -> Result<String> {
    let puzzle = day.puzzle;
    let submit = format!("cargo xtask submit {puzzle} {part}");
    ensure!(
        inputs.has_input(puzzle),
        "a sample's answer is never sent, and {}",
        inputs.missing_input_advice(puzzle)
    );
    let accepted = inputs.answers(puzzle)?;
    // Nothing is sent for a part that is accepted, so it needs no checks.
    let is_open = accepted.get(part).is_none();
    let executable = Executable::build(day, Profile::Dev)?;
    let run = |input| {
        let job = Job { part: Some(part), ..Job::once(input) };
        let program = harness::DayProgram {
            puzzle,
            title: &day.package.name,
            command: Ok(executable.command()),
        };
        harness::supervise([program], &Settings { job, format: Format::Silent, timeout: None })
            .days
            .remove(0)
            .reports
    };
    let samples = if is_open { run(InputChoice::KnownSamples) } else { Vec::new() };
    if is_open && samples.is_empty() {
        note!("note: no sample has an answer for part {part}, so none is checked");
    }

    let reports = run(InputChoice::File(inputs.input_path(puzzle)));
    ensure!(!reports.iter().any(Report::has_failed), "the day failed; fix what it reports above");
    let answer =
        &reports.first().and_then(|report| answer_in(report, part)).with_context(|| {
            format!("it is unsolved; if you know the answer, type it: `{submit} ANSWER`")
        })?;
    let Some(answer) = one_line(answer).ok().filter(|it| it == answer.trim()) else {
        note!("{}", plaintext::escaped(answer.trim_end()));
        bail!(
            "the answer above is not one line of text, nor letters that are all known; read it, \
             and type it: `{submit} ANSWER`"
        );
    };

    let file = &reports[0].case.source;
    let mut known = samples.iter().filter_map(|sample| sample.case.known.get(part));
    // The known answer goes first, since it may be a picture of these letters.
    let is_samples = known.any(|known| compare(known, &answer) == Comparison::Same);
    let doubts = [
        reports[0].case.copies_sample.then(|| format!("{file} is a copy of a sample; {MEND}")),
        samples.iter().find_map(|sample| failure(sample, part)),
        is_samples
            .then(|| format!("a sample has that answer too; if {file} is the example, {MEND}")),
        (accepted.get(Part::One) == Some(&answer)).then(|| "it is part 1's answer".to_owned()),
    ];
    if let Some(doubt) = doubts.into_iter().flatten().next().filter(|_| is_open) {
        bail!(
            "your input gives {}, which is not sent, since {doubt}; to send it anyway:\n  {submit} {}",
            excerpt(&answer),
            shlex::try_quote(&answer)?
        );
    }
    Ok(answer)
}

/// Describes how a sample has failed, if it has.
fn failure(sample: &Report, part: Part) -> Option<String> {
    let (name, known) = (&sample.case.source, sample.case.known.get(part).unwrap_or_default());
    let Some(answer) = answer_in(sample, part).filter(|_| !sample.has_failed()) else {
        return Some(format!("the day gives no answer for its {name}"));
    };
    // An unchecked answer is a picture in another font, which may well be right.
    (sample.verdict(sample.part(part)?) == Verdict::Wrong)
        .then(|| format!("its {name} gives {} instead of {}", excerpt(&answer), excerpt(known)))
}

/// The answer of a report that has one part, or its letters if it is a picture.
fn answer_in(report: &Report, part: Part) -> Option<String> {
    let answer = report.part(part)?.answer()?;
    Some(letters(answer).unwrap_or_else(|| answer.to_owned()))
}
