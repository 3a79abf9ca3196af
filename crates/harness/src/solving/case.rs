//! Choosing what a day runs on: a file, or each of its samples.

use crate::options::Options;
use crate::puzzles::inputs::Inputs;
use crate::solving::day::Day;
use messages::note;
use plaintext::name_of;
use solution::Sample;
use std::path::PathBuf;

/// One input of a day, and the parts to solve on it. Each case gets a report.
pub(crate) struct Case<'a> {
    pub(crate) day: &'a Day,
    pub(crate) source: Source,
    pub(crate) parts: Vec<u8>,
}

pub(crate) enum Source {
    /// The file that `--input` names.
    Given(PathBuf),
    /// The user's file in the inputs folder.
    Own(PathBuf),
    /// A sample, with its number if the day has several.
    Sample(Sample, Option<usize>),
    /// A sample would run, but the day has none.
    NoSample,
}

impl<'a> Case<'a> {
    pub(crate) fn choose(day: &'a Day, options: &Options, inputs: &Inputs) -> Vec<Self> {
        let only = |source| vec![Self { day, source, parts: options.parts().to_vec() }];
        if let Some(path) = &options.input {
            return only(Source::Given(path.clone()));
        }
        let has_input = inputs.has_input(day.puzzle);
        if !options.sample && (options.quiet || has_input) {
            return only(Source::Own(inputs.input_path(day.puzzle)));
        }
        let samples = (day.samples)();
        if options.known {
            return Self::of_samples(day, &samples, options);
        }
        let (puzzle, absence) = (day.puzzle, inputs.absence(day.puzzle));
        match samples.len() {
            0 if has_input => note!("note: {puzzle} has no sample"),
            0 => note!("note: {puzzle} has no sample, and {absence}"),
            _ if options.sample => {}
            1 => note!("note: the sample runs, since {absence}"),
            _ => note!("note: the samples run, since {absence}"),
        }
        if samples.is_empty() {
            return only(Source::NoSample);
        }
        Self::of_samples(day, &samples, options)
    }

    /// An example is often valid for one part only. So a part runs on the samples that have its
    /// answer, or on all if none has and `--known` is not given.
    fn of_samples(day: &'a Day, samples: &[Sample], options: &Options) -> Vec<Self> {
        let wanted = options.parts();
        let answers = |sample: &Sample, part: u8| sample.answers[usize::from(part) - 1].is_some();
        let runs_on_all = |part| !options.known && !samples.iter().any(|it| answers(it, part));
        let case = |(number, sample): (usize, &Sample)| {
            let runs = |&part: &u8| answers(sample, part) || runs_on_all(part);
            let parts: Vec<u8> = wanted.iter().copied().filter(runs).collect();
            let is_for_other_part = parts.is_empty() && wanted.len() == 1;
            let source = Source::Sample(*sample, (samples.len() > 1).then_some(number));
            (!is_for_other_part).then_some(Self { day, source, parts })
        };
        (1..).zip(samples).filter_map(case).collect()
    }
}

impl Source {
    /// What headings and messages call it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Given(path) if path.as_os_str() == "sample" => "./sample".to_owned(),
            Self::Given(path) | Self::Own(path) => name_of(path),
            Self::Sample(_, Some(number)) => format!("sample {number}"),
            Self::Sample(_, None) => "sample".to_owned(),
            Self::NoSample => "no sample".to_owned(),
        }
    }
}
