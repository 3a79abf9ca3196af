//! A puzzle's example.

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

    /// The input, with `\n` for each line end and no byte-order mark, however its file was saved.
    pub fn text(&self) -> String {
        plaintext::decode(self.input.as_bytes()).unwrap_or_else(|_| self.input.to_owned())
    }
}
