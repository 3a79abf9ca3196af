//! Getting from a day the answer that `submit` sends.

use crate::workspace::days::Day;
use anyhow::{Context, Result, bail, ensure};
use harness::Inputs;
use messages::note;
use plaintext::excerpt;
use serde_json::Value;
use std::ffi::OsStr;

/// The answer without the blanks around it, if it can be sent and stored.
pub(crate) fn one_line(answer: &str) -> Result<String> {
    let answer = answer.trim_matches(plaintext::is_blank);
    ensure!(!answer.is_empty() && !answer.contains(char::is_control), "it is not one line of text");
    Ok(answer.to_owned())
}

/// The day's answer for the user's input, unless there is a reason to doubt it.
pub(crate) fn answer(day: &Day, part: u8, inputs: &Inputs) -> Result<String> {
    let puzzle = day.puzzle;
    let submit = format!("cargo xtask submit {puzzle} {part}");
    ensure!(
        inputs.has_input(puzzle),
        "a sample's answer is never sent, and {}",
        inputs.absence(puzzle)
    );
    let accepted = inputs.answers(puzzle)?;
    // Nothing is sent for a part that is accepted, so it needs no checks.
    let is_open = accepted[usize::from(part) - 1].is_none();
    let failed_sample = if is_open { failed_sample(day, part)? } else { None };

    let (options, input) = (format!("{puzzle} --part {part} --input"), inputs.input_path(puzzle));
    let arguments = options.split(' ').map(OsStr::new).chain([input.as_os_str()]);
    let (status, reports) = day.program(false).reports(arguments)?;
    ensure!(status.success(), "the day failed ({status}); fix what it reports above");
    let report = reports.last().context("the day exited early; let it return")?;
    let answer = answer_in(report).with_context(|| {
        format!("it is unsolved; if you know the answer, type it: `{submit} ANSWER`")
    })?;
    let Ok(answer) = one_line(answer) else {
        note!("{}", answer.replace(|it: char| it.is_control() && it != '\n', " ").trim_end());
        bail!(
            "the answer above is not one line of text, nor letters that are all known; read it, \
             and type it: `{submit} ANSWER`"
        );
    };

    let is_part_1s = is_open && accepted[0].as_ref() == Some(&answer);
    if let Some(doubt) = failed_sample.or(is_part_1s.then(|| "it is part 1's answer".to_owned())) {
        bail!(
            "your input gives {}, which is not sent, since {doubt}; to send it anyway:\n  {submit} {}",
            excerpt(&answer),
            shlex::try_quote(&answer)?
        );
    }
    Ok(answer)
}

/// Runs the samples that have this part's answer, and describes the first that fails.
fn failed_sample(day: &Day, part: u8) -> Result<Option<String>> {
    let options = format!("{} --part {part} --sample --known", day.puzzle);
    let (status, reports) = day.program(false).reports(options.split(' '))?;
    let failure = reports.iter().find_map(|report| {
        let sample = report.get("sample").map_or("the sample".into(), |it| format!("sample {it}"));
        let solved = &report["parts"][0];
        match (solved["verdict"].as_str(), answer_in(report).zip(solved["expected"].as_str())) {
            // An unchecked answer is a picture in another font, which may well be right.
            (Some("correct" | "unchecked"), _) => None,
            (_, Some((answer, known))) => {
                Some(format!("{sample} gives {} instead of {}", excerpt(answer), excerpt(known)))
            }
            _ => Some(format!("{sample} gives no answer")),
        }
    });
    Ok(failure.or_else(|| (!status.success()).then(|| format!("a sample failed ({status})"))))
}

/// The answer of a report that has one part, or its letters if it is a picture.
fn answer_in(report: &Value) -> Option<&str> {
    let part = &report["parts"][0];
    part["letters"].as_str().or(part["answer"].as_str())
}
