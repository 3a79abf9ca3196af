//! The known answers to a puzzle, and the text of the `.answers` file that holds them.

use anyhow::{Result, ensure};
use solution::{Part, Sample};
use std::fmt;
use std::str::FromStr;

/// The right answers for one input, where they are known.
///
/// As text, part 1 is on line 1 and part 2 on line 2. An empty or absent line is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    part1: Option<String>,
    part2: Option<String>,
}

impl Answers {
    pub(crate) fn new(part1: Option<&str>, part2: Option<&str>) -> Self {
        Self { part1: part1.map(str::to_owned), part2: part2.map(str::to_owned) }
    }

    pub(crate) fn of_sample(sample: &Sample) -> Self {
        Self::new(sample.answer(Part::One), sample.answer(Part::Two))
    }

    /// The answer to a part, if it is known.
    pub fn get(&self, part: Part) -> Option<&str> {
        match part {
            Part::One => self.part1.as_deref(),
            Part::Two => self.part2.as_deref(),
        }
    }

    /// Whether neither answer is known.
    pub fn is_empty(&self) -> bool {
        self.part1.is_none() && self.part2.is_none()
    }

    /// Makes this the known answer to a part.
    pub fn set(&mut self, part: Part, answer: &str) {
        match part {
            Part::One => self.part1 = Some(answer.to_owned()),
            Part::Two => self.part2 = Some(answer.to_owned()),
        }
    }
}

impl FromStr for Answers {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lines = text.lines().map(|line| line.trim_matches(plaintext::is_blank));
        let part1 = lines.next().filter(|line| !line.is_empty());
        let part2 = lines.next().filter(|line| !line.is_empty());
        ensure!(
            lines.all(str::is_empty),
            "it has more than two lines; keep part 1 on line 1 and part 2 on line 2"
        );
        Ok(Self::new(part1, part2))
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.get(Part::One).unwrap_or_default())?;
        if let Some(answer) = self.get(Part::Two) {
            writeln!(f, "{answer}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn each_part_has_its_line() {
        for (text, expected) in [
            ("", Answers::new(None, None)),
            ("12", Answers::new(Some("12"), None)),
            ("\n34\n", Answers::new(None, Some("34"))),
            (" 12 \r\n34\r\n\r\n", Answers::new(Some("12"), Some("34"))),
        ] {
            assert_eq!(text.parse::<Answers>().unwrap(), expected);
            assert_eq!(expected.to_string().parse::<Answers>().unwrap(), expected);
        }
    }

    #[test]
    fn a_third_line_is_refused() {
        let error = "\n12\n34\n".parse::<Answers>().unwrap_err();
        assert!(error.to_string().contains("two lines"), "{error}");
    }
}
