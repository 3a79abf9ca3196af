//! Choosing what a day runs on: a file, or each of its samples.

use crate::puzzles::answers::Answers;
use crate::puzzles::inputs::Inputs;
use crate::report::{Case, Source};
use crate::settings::{InputChoice, Job};
use crate::solving::day::Day;
use crate::solving::samples::parts_to_run;
use anyhow::{Context, Result, bail};
use messages::note;
use solution::Puzzle;
use std::path::Path;

/// A case, with what the day is to parse.
pub(super) struct LoadedCase {
    pub(super) case: Case,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(String),
    /// The file, or that of its answers, can't be read, or the sample is empty.
    Unreadable(anyhow::Error),
    NoSample,
}

/// What a job comes down to, once it is known whether the user has an input.
enum Subject<'a> {
    GivenFile(&'a Path),
    OwnInput,
    Samples,
}

/// Chooses a day's cases, and reads their text.
pub(super) fn load(day: &Day, job: &Job) -> Vec<LoadedCase> {
    let inputs = Inputs::locate();
    match subject_of(job, day.puzzle, &inputs) {
        Subject::GivenFile(path) => {
            let text = Inputs::read(path);
            vec![file_case(day, job, path, text, Answers::default())]
        }
        Subject::OwnInput => vec![load_own_input(day, job, &inputs)],
        Subject::Samples => load_samples(day, job, &inputs),
    }
}

/// The case to report for a day that has failed before it could name its own.
pub(crate) fn presumed_case(puzzle: Puzzle, title: &str, job: &Job) -> Case {
    let inputs = Inputs::locate();
    let source = match subject_of(job, puzzle, &inputs) {
        Subject::GivenFile(path) => source_of(path),
        Subject::OwnInput => source_of(&inputs.input_path(puzzle)),
        Subject::Samples => Source::Sample(None),
    };
    Case::new(puzzle, title, source, job.parts())
}

fn subject_of<'a>(job: &'a Job, puzzle: Puzzle, inputs: &Inputs) -> Subject<'a> {
    match &job.input {
        InputChoice::File(path) => Subject::GivenFile(path),
        InputChoice::Own => Subject::OwnInput,
        InputChoice::OwnOrSamples if inputs.has_input(puzzle) => Subject::OwnInput,
        // If the samples ran instead, the run would pass without giving the saved answers.
        InputChoice::OwnOrSamples if inputs.has_answers(puzzle) => Subject::OwnInput,
        InputChoice::OwnOrSamples
        | InputChoice::Samples
        | InputChoice::KnownSamples
        | InputChoice::SamplesAnswering(_) => Subject::Samples,
    }
}

fn source_of(file: &Path) -> Source {
    let name = plaintext::name_of(file);
    // `--json` calls a sample's input "sample", so a file of that name has to look different.
    if name == "sample" { Source::File("./sample".to_owned()) } else { Source::File(name) }
}

fn load_own_input(day: &Day, job: &Job, inputs: &Inputs) -> LoadedCase {
    let path = inputs.input_path(day.puzzle);
    match read_own_input(day.puzzle, inputs) {
        Ok((text, known)) => file_case(day, job, &path, Ok(text), known),
        Err(error) => file_case(day, job, &path, Err(error), Answers::default()),
    }
}

/// The text of the user's input, and the answers that are saved beside it.
fn read_own_input(puzzle: Puzzle, inputs: &Inputs) -> Result<(String, Answers)> {
    if !inputs.has_input(puzzle) {
        let reason = if inputs.has_answers(puzzle) { "its answers are saved, but " } else { "" };
        bail!("{reason}{}, or add --sample", inputs.missing_input_advice(puzzle));
    }
    let text = Inputs::read(&inputs.input_path(puzzle))?;
    Ok((text, inputs.answers(puzzle)?))
}

fn file_case(
    day: &Day,
    job: &Job,
    path: &Path,
    text: Result<String>,
    known: Answers,
) -> LoadedCase {
    let mut case = Case::new(day.puzzle, day.title, source_of(path), job.parts());
    case.known = known;
    match text {
        Ok(text) => {
            let samples = (day.samples)();
            case.copies_sample = samples.iter().any(|sample| sample.text().trim() == text.trim());
            LoadedCase { case, content: Content::Text(text) }
        }
        Err(error) => LoadedCase { case, content: Content::Unreadable(error) },
    }
}

fn load_samples(day: &Day, job: &Job, inputs: &Inputs) -> Vec<LoadedCase> {
    let samples = (day.samples)();
    // A check of the known answers may come to nothing, but any other run gives a report.
    let needs_report = matches!(job.input, InputChoice::OwnOrSamples | InputChoice::Samples);
    if samples.is_empty() && needs_report {
        note_no_sample(day.puzzle, inputs);
        let case = Case::new(day.puzzle, day.title, Source::NoSample, job.parts());
        return vec![LoadedCase { case, content: Content::NoSample }];
    }
    if job.input == InputChoice::OwnOrSamples {
        let what_runs = if samples.len() == 1 { "the sample runs" } else { "the samples run" };
        note!("note: {what_runs}, since {}", inputs.missing_input_advice(day.puzzle));
    }

    let mut cases = Vec::new();
    for (number, sample) in (1..).zip(&samples) {
        if let Some(parts) = parts_to_run(sample, &samples, job) {
            let source = Source::Sample((samples.len() > 1).then_some(number));
            let mut case = Case::new(day.puzzle, day.title, source, parts);
            case.known = Answers::of_sample(sample);
            let content = match sample.text_to_solve().with_context(|| case.source.to_string()) {
                Ok(text) => Content::Text(text),
                Err(error) => Content::Unreadable(error),
            };
            cases.push(LoadedCase { case, content });
        }
    }
    if cases.is_empty() && job.input == InputChoice::KnownSamples {
        note!("note: {} has no sample with an answer, so none is checked", day.puzzle);
    }
    cases
}

fn note_no_sample(puzzle: Puzzle, inputs: &Inputs) {
    if inputs.has_input(puzzle) {
        note!("note: {puzzle} has no sample");
    } else {
        note!("note: {puzzle} has no sample, and {}", inputs.missing_input_advice(puzzle));
    }
}
