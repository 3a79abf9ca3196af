//! The options that the runner, each day's program and xtask share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// What to solve, and how to print it.
#[derive(clap::Args, Clone, Debug, Default)]
#[group(skip)]
pub struct Options {
    /// Solves this file, or stdin for -, and leaves the answers unchecked
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    pub input: Option<PathBuf>,
    /// Solves the samples, even if there is an input
    #[arg(long)]
    pub sample: bool,
    /// With --sample: solves only the parts whose answers are known
    #[arg(long, requires = "sample")]
    pub known: bool,
    /// Solves one part only
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    pub part: Option<u8>,
    /// Prints the answers alone; a missing input is then an error
    #[arg(long, short, conflicts_with = "json")]
    pub quiet: bool,
    /// Prints a JSON object for each input or sample
    #[arg(long)]
    pub json: bool,
    /// Prints a table of the times, with no answers
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    pub markdown: bool,
    /// Solves N times, and reports the median times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub repeat: Option<u32>,
    /// Stops repeating a day if another round would take it past this time
    #[arg(long, hide = true, value_parser = seconds)]
    pub budget: Option<Duration>,
    /// Stops a day that takes longer, which has then failed [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Whether the text format ends with the total time.
    #[arg(skip)]
    pub has_total: bool,
    /// Whether only failures are printed, for a caller that wants the reports themselves.
    #[arg(skip)]
    pub is_silent: bool,
}

/// Parses a length of time for an option.
///
/// # Errors
/// Unless it is a positive number.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|it| !it.is_zero()).ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

impl Options {
    /// The options that decide what is solved, as a command line.
    pub(crate) fn for_worker(&self) -> Vec<OsString> {
        let words = [
            self.sample.then(|| "--sample".to_owned()),
            self.known.then(|| "--known".to_owned()),
            self.quiet.then(|| "--quiet".to_owned()),
            self.part.map(|part| format!("--part={part}")),
            self.repeat.map(|rounds| format!("--repeat={rounds}")),
            self.budget.map(|time| format!("--budget={}", time.as_secs_f64())),
        ];
        let input = self.input.as_ref().map(|it| ["--input=".as_ref(), it.as_os_str()]);
        let input = input.map(OsString::from_iter);
        words.into_iter().flatten().map(OsString::from).chain(input).collect()
    }

    pub(crate) fn parts(&self) -> &[u8] {
        self.part.as_ref().map_or(&[1, 2], std::slice::from_ref)
    }

    /// Whether the format is the default, which alone has the day's own printing in it.
    pub(crate) fn is_text(&self) -> bool {
        !(self.quiet || self.json || self.markdown || self.is_silent)
    }
}
