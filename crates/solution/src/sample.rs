//! A puzzle's example.

use crate::part::Part;

/// An input that may be published, with its answers.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The text to parse. If it is empty, there is no sample.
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
}
