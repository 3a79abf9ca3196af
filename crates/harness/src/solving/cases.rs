//! Choosing what a day runs on: a file, or each of its samples.

use crate::puzzles::answers::Answers;
use crate::puzzles::inputs::Inputs;
use crate::report::{Case, Source};
use crate::settings::{InputChoice, Job};
use crate::solving::day::Day;
use anyhow::{Result, ensure};
use messages::note;
use solution::{Part, Puzzle, Sample};
use std::path::{Path, PathBuf};

/// A case, with what the day is to parse.
pub(super) struct LoadedCase {
    pub(super) case: Case,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(String),
    /// The file, or that of its answers, can't be read.
    Unreadable(anyhow::Error),
    NoSample,
}

/// Chooses a day's cases, and reads their text.
pub(super) fn load(day: &Day, job: &Job) -> Vec<LoadedCase> {
    let inputs = Inputs::locate();
    if let Some(file) = file_to_solve(day.puzzle, job, &inputs) {
        return vec![load_file(day, job, &inputs, &file)];
    }
    let samples = (day.samples)();
    if matches!(job.input, InputChoice::OwnOrSamples | InputChoice::Samples) {
        if samples.is_empty() {
            note_no_sample(day.puzzle, &inputs);
            let case = Case::new(day.puzzle, day.title, Source::NoSample, job.parts());
            return vec![LoadedCase { case, content: Content::NoSample }];
        }
        if job.input == InputChoice::OwnOrSamples {
            let subject = if samples.len() == 1 { "the sample runs" } else { "the samples run" };
            note!("note: {subject}, since {}", inputs.missing_input_advice(day.puzzle));
        }
    }
    load_samples(day, job, &samples)
}

/// The case to report for a day that has failed before it could name its own.
pub(crate) fn presumed_case(puzzle: Puzzle, title: &str, job: &Job) -> Case {
    let source = match file_to_solve(puzzle, job, &Inputs::locate()) {
        Some(file) => source_of(&file),
        None => Source::Sample(None),
    };
    Case::new(puzzle, title, source, job.parts())
}

/// `None` if the samples run instead.
fn file_to_solve(puzzle: Puzzle, job: &Job, inputs: &Inputs) -> Option<PathBuf> {
    match &job.input {
        InputChoice::File(path) => Some(path.clone()),
        InputChoice::Own => Some(inputs.input_path(puzzle)),
        InputChoice::OwnOrSamples if inputs.has_input(puzzle) => Some(inputs.input_path(puzzle)),
        _ => None,
    }
}

fn source_of(file: &Path) -> Source {
    let name = plaintext::name_of(file);
    // In JSON, the bare word means one of the day's samples.
    if name == "sample" { Source::File("./sample".to_owned()) } else { Source::File(name) }
}

fn load_file(day: &Day, job: &Job, inputs: &Inputs, file: &Path) -> LoadedCase {
    let mut case = Case::new(day.puzzle, day.title, source_of(file), job.parts());
    let read = match job.input {
        InputChoice::File(_) => Inputs::read(file).map(|text| (text, Answers::default())),
        _ => read_own_input(day.puzzle, inputs),
    };
    match read {
        Ok((text, known)) => {
            let samples = (day.samples)();
            case.copies_sample = samples.iter().any(|sample| sample.text().trim() == text.trim());
            case.known = known;
            LoadedCase { case, content: Content::Text(text) }
        }
        Err(error) => LoadedCase { case, content: Content::Unreadable(error) },
    }
}

/// The text of the user's input, and the answers that are saved beside it.
fn read_own_input(puzzle: Puzzle, inputs: &Inputs) -> Result<(String, Answers)> {
    ensure!(inputs.has_input(puzzle), "{}, or add --sample", inputs.missing_input_advice(puzzle));
    let text = Inputs::read(&inputs.input_path(puzzle))?;
    Ok((text, inputs.answers(puzzle)?))
}

fn note_no_sample(puzzle: Puzzle, inputs: &Inputs) {
    if inputs.has_input(puzzle) {
        note!("note: {puzzle} has no sample");
    } else {
        note!("note: {puzzle} has no sample, and {}", inputs.missing_input_advice(puzzle));
    }
}

fn load_samples(day: &Day, job: &Job, samples: &[Sample]) -> Vec<LoadedCase> {
    let mut cases = Vec::new();
    for (number, sample) in (1..).zip(samples) {
        let mut parts = job.parts();
        parts.retain(|&part| runs_on(part, sample, samples, job));
        let is_wanted = match job.input {
            InputChoice::KnownSamples => !parts.is_empty(),
            InputChoice::SamplesAnswering(part) => sample.answer(part).is_some(),
            // With no part to run, a sample is still parsed, unless one part alone is asked for.
            _ => !parts.is_empty() || job.part.is_none(),
        };
        if is_wanted {
            let source = Source::Sample((samples.len() > 1).then_some(number));
            let mut case = Case::new(day.puzzle, day.title, source, parts);
            case.known = Answers::of_sample(sample);
            cases.push(LoadedCase { case, content: Content::Text(sample.text()) });
        }
    }
    cases
}

/// An example is often valid for one part only. So a part runs on the samples that have its answer,
/// or on all of them if none has and `--known` is not given.
fn runs_on(part: Part, sample: &Sample, samples: &[Sample], job: &Job) -> bool {
    if sample.answer(part).is_some() {
        return true;
    }
    let none_has_answer = samples.iter().all(|sample| sample.answer(part).is_none());
    none_has_answer && job.input != InputChoice::KnownSamples
}
