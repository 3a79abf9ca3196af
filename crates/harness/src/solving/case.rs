//! Choosing what a day runs on: a file, or each of its samples.

use crate::puzzles::answers::Answers;
use crate::puzzles::inputs::Inputs;
use crate::report::{Report, Source};
use crate::settings::{InputChoice, Job};
use crate::solving::day::Day;
use anyhow::ensure;
use messages::note;
use solution::{Answer, Part, Puzzle, Sample};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// One input of a day.
pub(crate) struct Case {
    pub(crate) report: Report,
    /// `None` if there is nothing to solve, and the report is complete already.
    pub(crate) text: Option<String>,
}

/// The file that a puzzle runs on, unless its samples run.
pub(crate) fn file_for(puzzle: Puzzle, job: &Job, inputs: &Inputs) -> Option<PathBuf> {
    match &job.input {
        InputChoice::File(path) => Some(path.clone()),
        InputChoice::Own => Some(inputs.input_path(puzzle)),
        InputChoice::OwnOrSamples if inputs.has_input(puzzle) => Some(inputs.input_path(puzzle)),
        _ => None,
    }
}

pub(crate) fn source_of(file: Option<&Path>) -> Source {
    match file.map(plaintext::name_of) {
        // In JSON, the bare word means a sample.
        Some(name) if name == "sample" => Source::File("./sample".into()),
        name => name.map_or(Source::Sample(None), Source::File),
    }
}

impl Case {
    pub(crate) fn choose(day: &Day, job: &Job) -> Vec<Self> {
        let (puzzle, inputs, samples) = (day.puzzle, Inputs::locate(), (day.samples)());
        let (file, absence) = (file_for(puzzle, job, &inputs), inputs.missing_input_advice(puzzle));
        let mut report = Report::new(crate::Case::new(
            puzzle,
            day.title,
            source_of(file.as_deref()),
            job.parts(),
        ));
        if let Some(file) = file {
            let mut read = || {
                let is_own = !matches!(job.input, InputChoice::File(_));
                ensure!(!is_own || inputs.has_input(puzzle), "{absence}, or add --sample");
                let text = Inputs::read(&file)?;
                report.case.copies_sample =
                    samples.iter().any(|it| it.text().trim() == text.trim());
                report.case.known =
                    if is_own { inputs.answers(puzzle)? } else { Answers::default() };
                Ok(text)
            };
            let text = read()
                .map_err(|error| {
                    report.failure =
                        Some(crate::Failure { message: format!("{error:#}"), is_in_parsing: false })
                })
                .ok();
            return vec![Self { report, text }];
        }
        match samples.len() {
            _ if job.input == InputChoice::KnownSamples => {}
            0 if inputs.has_input(puzzle) => note!("note: {puzzle} has no sample"),
            0 => note!("note: {puzzle} has no sample, and {absence}"),
            _ if job.input == InputChoice::Samples => {}
            1 => note!("note: the sample runs, since {absence}"),
            _ => note!("note: the samples run, since {absence}"),
        }
        if !samples.is_empty() || job.input == InputChoice::KnownSamples {
            return Self::of_samples(day, &samples, job);
        }
        (report.case.source, report.parse_time) = (Source::NoSample, Some(Duration::ZERO));
        for part in job.parts() {
            report.record(part, Ok(Answer::UNSOLVED), Duration::ZERO);
        }
        vec![Self { report, text: None }]
    }

    /// An example is often valid for one part only. So a part runs on the samples that have its
    /// answer, or on all if none has and `--known` is not given.
    fn of_samples(day: &Day, samples: &[Sample], job: &Job) -> Vec<Self> {
        let wanted = job.parts();
        let answers = |sample: &Sample, part: Part| sample.answer(part).is_some();
        let runs_on_all = |part| {
            job.input != InputChoice::KnownSamples && !samples.iter().any(|it| answers(it, part))
        };
        let case = |(number, sample): (usize, &Sample)| {
            let runs = |&part: &Part| answers(sample, part) || runs_on_all(part);
            let parts: Vec<Part> = wanted.iter().copied().filter(runs).collect();
            let is_for_other_part = parts.is_empty() && wanted.len() == 1;
            let source = Source::Sample((samples.len() > 1).then_some(number));
            let mut report = Report::new(crate::Case::new(day.puzzle, day.title, source, parts));
            report.case.known = Answers::of_sample(sample);
            (!is_for_other_part).then(|| Self { report, text: Some(sample.text()) })
        };
        (1..).zip(samples).filter_map(case).collect()
    }
}
