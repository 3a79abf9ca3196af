//! The command-line options that the runner, each day's program and xtask share.
//!
//! They are parsed and written here. The rest of the crate reads the [`Settings`] that they stand for.

use crate::settings::{Format, InputChoice, Job, Settings};
use solution::Part;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What to solve, and how to print it.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// Solves this file, or stdin for -, and leaves the answers unchecked
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    input: Option<PathBuf>,
    /// Solves the samples, even if there is an input
    #[arg(long)]
    sample: bool,
    /// With --sample: solves only the parts whose answers are known
    #[arg(long, requires = "sample")]
    known: bool,
    /// Carries [`InputChoice::SamplesAnswering`] to a worker.
    #[arg(long, hide = true)]
    samples_answering: Option<Part>,
    /// Solves one part only
    #[arg(long, value_name = "1|2")]
    part: Option<Part>,
    /// Prints the answers alone; a missing input is then an error
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,
    /// Prints a JSON object for each input or sample
    #[arg(long)]
    json: bool,
    /// Prints a table of the times, with no answers
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    markdown: bool,
    /// Solves N times, and reports the median times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeat: Option<u32>,
    /// Carries [`Job::budget`] to a worker.
    #[arg(long, hide = true, value_parser = parse_seconds)]
    budget: Option<Duration>,
    #[command(flatten)]
    timeout: TimeoutOption,
}

/// `--timeout`, which `cargo xtask bench` takes without the other options.
#[derive(clap::Args, Debug)]
pub struct TimeoutOption {
    /// Stops a day that takes longer, which has then failed [default: no limit]
    #[arg(long = "timeout", value_name = "SECONDS", value_parser = parse_seconds)]
    pub limit: Option<Duration>,
}

impl Options {
    /// What these options ask for.
    pub fn settings(&self) -> Settings {
        let job = Job {
            input: self.input_choice(),
            part: self.part,
            max_rounds: self.repeat.unwrap_or(1),
            budget: self.budget,
        };
        Settings { job, format: self.format(), timeout: self.timeout.limit }
    }

    fn input_choice(&self) -> InputChoice {
        if let Some(path) = &self.input {
            InputChoice::File(path.clone())
        } else if let Some(part) = self.samples_answering {
            InputChoice::SamplesAnswering(part)
        } else if self.known {
            InputChoice::KnownSamples
        } else if self.sample {
            InputChoice::Samples
        } else if self.quiet {
            // A script could not tell a sample's answer from the user's.
            InputChoice::Own
        } else {
            InputChoice::OwnOrSamples
        }
    }

    fn format(&self) -> Format {
        if self.quiet {
            Format::Quiet
        } else if self.json {
            Format::Json
        } else if self.markdown {
            Format::Markdown
        } else {
            Format::Text { has_total: false }
        }
    }
}

/// The options that ask a worker for this job: the reverse of [`Options::settings`].
pub(crate) fn arguments_for(job: &Job) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = match &job.input {
        InputChoice::OwnOrSamples => Vec::new(),
        // A worker prints no results, so all that `--quiet` does there is to rule out the samples.
        InputChoice::Own => vec!["--quiet".into()],
        InputChoice::File(path) => {
            // As one argument, since the path may start with a hyphen.
            let mut argument = OsString::from("--input=");
            argument.push(path);
            vec![argument]
        }
        InputChoice::Samples => vec!["--sample".into()],
        InputChoice::KnownSamples => vec!["--sample".into(), "--known".into()],
        InputChoice::SamplesAnswering(part) => vec![format!("--samples-answering={part}").into()],
    };
    if let Some(part) = job.part {
        arguments.push(format!("--part={part}").into());
    }
    arguments.push(format!("--repeat={}", job.max_rounds).into());
    if let Some(budget) = job.budget {
        arguments.push(format!("--budget={}", budget.as_secs_f64()).into());
    }
    arguments
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("give a number of seconds above 0, such as 10 or 0.5"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;
    use pretty_assertions::assert_eq;

    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct Worker {
        #[command(flatten)]
        options: Options,
    }

    #[test]
    fn a_job_reaches_a_worker_unchanged() {
        for input in [
            InputChoice::OwnOrSamples,
            InputChoice::Own,
            InputChoice::File("--my input".into()),
            InputChoice::Samples,
            InputChoice::KnownSamples,
            InputChoice::SamplesAnswering(Part::Two),
        ] {
            let plain = Job::once(input.clone());
            let budget = Some(Duration::from_millis(250));
            let full = Job { input, part: Some(Part::Two), max_rounds: 7, budget };
            for job in [plain, full] {
                let worker = Worker::try_parse_from(arguments_for(&job)).unwrap();
                assert_eq!(worker.options.settings().job, job);
            }
        }
    }
}
