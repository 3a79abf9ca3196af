//! The arguments of `run` and `run-all`, most of which are passed on.

use std::ffi::OsString;

/// The runner's options that are followed by a value.
const WITH_VALUE: [&str; 3] = ["--input", "--part", "--repeat"];

#[derive(Default)]
pub(crate) struct Arguments {
    /// The puzzles and years, which may stand anywhere among the options.
    pub(crate) names: Vec<String>,
    pub(crate) is_release: bool,
    /// The runner's options, with their values.
    pub(crate) options: Vec<OsString>,
}

impl Arguments {
    pub(crate) fn sort(words: Vec<OsString>) -> Self {
        let (mut sorted, mut words) = (Self::default(), words.into_iter());
        while let Some(word) = words.next() {
            match &*word.to_string_lossy() {
                "--release" => sorted.is_release = true,
                option if option.starts_with('-') => {
                    sorted.options.push(word.clone());
                    sorted.options.extend(words.by_ref().take(WITH_VALUE.contains(&option).into()));
                }
                name => sorted.names.push(name.to_owned()),
            }
        }
        sorted
    }

    /// Whether an option is given, alone or as `--option=value`.
    pub(crate) fn has(&self, option: &str) -> bool {
        self.options.iter().any(|it| it.to_string_lossy().split('=').next() == Some(option))
    }

    /// The command line for a program: these names, and the options.
    pub(crate) fn naming(&self, names: impl IntoIterator<Item: ToString>) -> Vec<OsString> {
        names.into_iter().map(|name| name.to_string().into()).chain(self.options.clone()).collect()
    }
}
