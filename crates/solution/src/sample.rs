//! A puzzle's example.

use crate::part::Part;
use anyhow::{Result, ensure};

/// An input that may be published, with its answers.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The text to parse. If it is empty and no answer is known, there is no sample.
    pub input: &'static str,
    /// The answers to parts 1 and 2, where they are known.
    pub answers: [Option<&'static str>; 2],
}

impl Sample {
    /// For a puzzle that has no example.
    pub const NONE: Self = Self { input: "", answers: [None, None] };

    /// The known answer to a part.
    pub fn answer(&self, part: Part) -> Option<&'static str> {
        let [part1, part2] = self.answers;
        match part {
            Part::One => part1,
            Part::Two => part2,
        }
    }

    /// The text as `parse` would get it from a file: with `\n` between its lines and none at its
    /// end, and with no byte-order mark.
    pub fn text(&self) -> String {
        // `decode` refuses some texts, such as a web page, that are fine as a sample.
        let decoded = plaintext::decode(self.input.as_bytes());
        let text = decoded.as_deref().unwrap_or(self.input);
        text.trim_end_matches(['\n', '\r']).to_owned()
    }

    /// The [`text`](Self::text), for a check of the sample's answers.
    ///
    /// # Errors
    /// If it is empty, as when the example was never pasted into its file.
    pub fn text_to_solve(&self) -> Result<String> {
        ensure!(
            !self.is_empty(),
            "it is empty, although it has a known answer; put the example in it, or make its \
             answers `None`"
        );
        Ok(self.text())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.input.trim_matches(plaintext::is_blank).is_empty()
    }

    pub(crate) fn has_known_answer(&self) -> bool {
        self.answers.iter().any(Option::is_some)
    }
}
