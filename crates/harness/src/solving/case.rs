//! Choosing what a day runs on: a file, or each of its samples.

use crate::options::Options;
use crate::puzzles::inputs::Inputs;
use crate::report::{Report, Source};
use crate::solving::day::Day;
use anyhow::{Result, ensure};
use messages::note;
use solution::{Puzzle, Sample};
use std::path::{Path, PathBuf};

/// One input of a day, and its report, which has no results yet.
pub(crate) struct Case {
    pub(crate) report: Report,
    pub(crate) text: Result<String>,
}

/// The file that a puzzle runs on, unless its samples run.
pub(crate) fn file_for(puzzle: Puzzle, options: &Options, inputs: &Inputs) -> Option<PathBuf> {
    let wants_own = !options.sample && (options.quiet || inputs.has_input(puzzle));
    options.input.clone().or_else(|| wants_own.then(|| inputs.input_path(puzzle)))
}

pub(crate) fn source_of(file: &Path) -> Source {
    // In JSON, the bare word means a sample.
    let name = if file.as_os_str() == "sample" { Path::new("./sample") } else { file };
    Source::File(plaintext::name_of(name))
}

impl Case {
    pub(crate) fn choose(day: &Day, options: &Options, inputs: &Inputs) -> Vec<Self> {
        if let Some(file) = file_for(day.puzzle, options, inputs) {
            return vec![Self::of_file(day, &file, options, inputs)];
        }
        let samples = (day.samples)();
        if options.known {
            return Self::of_samples(day, &samples, options);
        }
        let (puzzle, absence) = (day.puzzle, inputs.absence(day.puzzle));
        match samples.len() {
            0 if inputs.has_input(puzzle) => note!("note: {puzzle} has no sample"),
            0 => note!("note: {puzzle} has no sample, and {absence}"),
            _ if options.sample => {}
            1 => note!("note: the sample runs, since {absence}"),
            _ => note!("note: the samples run, since {absence}"),
        }
        if samples.is_empty() {
            let report = Report::new(puzzle, day.title, Source::NoSample, options.parts());
            return vec![Self { report, text: Ok(String::new()) }];
        }
        Self::of_samples(day, &samples, options)
    }

    fn of_file(day: &Day, file: &Path, options: &Options, inputs: &Inputs) -> Self {
        let (puzzle, is_own) = (day.puzzle, options.input.is_none());
        let mut report = Report::new(puzzle, day.title, source_of(file), options.parts());
        let mut read = || {
            let is_missing = is_own && !inputs.has_input(puzzle);
            ensure!(!is_missing, "{}, or add --sample", inputs.absence(puzzle));
            let text = Inputs::read(file)?;
            report.copies_sample = (day.samples)().iter().any(|it| it.text().trim() == text.trim());
            if is_own {
                report.known = inputs.answers(puzzle)?;
            }
            Ok(text)
        };
        Self { text: read(), report }
    }

    /// An example is often valid for one part only. So a part runs on the samples that have its
    /// answer, or on all if none has and `--known` is not given.
    fn of_samples(day: &Day, samples: &[Sample], options: &Options) -> Vec<Self> {
        let wanted = options.parts();
        let answers = |sample: &Sample, part: u8| sample.answers[usize::from(part) - 1].is_some();
        let runs_on_all = |part| !options.known && !samples.iter().any(|it| answers(it, part));
        let case = |(number, sample): (usize, &Sample)| {
            let runs = |&part: &u8| answers(sample, part) || runs_on_all(part);
            let parts: Vec<u8> = wanted.iter().copied().filter(runs).collect();
            let is_for_other_part = parts.is_empty() && wanted.len() == 1;
            let source = Source::Sample((samples.len() > 1).then_some(number));
            let mut report = Report::new(day.puzzle, day.title, source, &parts);
            report.known = sample.answers.map(|it| it.map(str::to_owned));
            (!is_for_other_part).then(|| Self { report, text: Ok(sample.text()) })
        };
        (1..).zip(samples).filter_map(case).collect()
    }
}
