//! The site's reply to an answer. Messages call it a verdict.

use crate::site::html::{Document, text_on_one_line};
use std::time::Duration;

/// The shortest lockout that the site imposes. It stands in for one whose length can't be read.
pub(crate) const SHORTEST_LOCKOUT: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    Wrong(WrongAnswer),
    /// The last answer was too recent, and this is the time left to wait.
    TooSoon(Duration),
    /// The part is not the next one to solve.
    WrongLevel,
    /// A reply that we don't know, with its text.
    Unknown(String),
}

/// What the site says of a wrong answer.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct WrongAnswer {
    pub(crate) hint: Hint,
    pub(crate) is_right_for_someone_else: bool,
    /// How long to wait before the next answer.
    pub(crate) lockout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    None,
    TooHigh,
    TooLow,
}

impl Judgement {
    pub(super) fn parse(html: &str) -> Self {
        let document = Document::parse(html);
        let text = text_on_one_line(document.article(1));
        let says = |words| text.contains(words);
        if says("That's the right answer") || says("You've finished every puzzle") {
            Self::Right
        } else if says("That's not the right answer") {
            Self::Wrong(WrongAnswer::parse(&text))
        } else if says("You gave an answer too recently") {
            Self::TooSoon(time_left(&text).unwrap_or(SHORTEST_LOCKOUT))
        } else if says("You don't seem to be solving the right level") {
            Self::WrongLevel
        } else if text.is_empty() {
            Self::Unknown(text_on_one_line(&document.paragraphs))
        } else {
            Self::Unknown(text)
        }
    }
}

impl WrongAnswer {
    fn parse(text: &str) -> Self {
        let hint = if text.contains("too high") {
            Hint::TooHigh
        } else if text.contains("too low") {
            Hint::TooLow
        } else {
            Hint::None
        };
        let lockout = text
            .split_once("before trying again")
            .map(|(before, _)| duration_at_end_of(before).unwrap_or(SHORTEST_LOCKOUT));
        Self { hint, is_right_for_someone_else: text.contains("for someone else"), lockout }
    }
}

impl Hint {
    /// What a message calls an answer that got this hint.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::None => "wrong",
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

/// From a text that ends in `one minute` or `5 minutes`.
fn duration_at_end_of(text: &str) -> Option<Duration> {
    let mut words = text.split_whitespace();
    let unit = words.next_back()?;
    let count = words.next_back()?;
    duration(if count == "one" { "1" } else { count }, unit)
}

/// From `You have 3m 30s left to wait`.
fn time_left(text: &str) -> Option<Duration> {
    let (before, _) = text.split_once(" left to wait")?;
    let (_, terms) = before.rsplit_once("You have ")?;
    let mut total = Duration::ZERO;
    for term in terms.split(' ') {
        let (count, unit) = term.split_at(term.find(char::is_alphabetic)?);
        total += duration(count, unit)?;
    }
    Some(total)
}

fn duration(count: &str, unit: &str) -> Option<Duration> {
    let count: u16 = count.parse().ok()?;
    let seconds_per_unit = match unit.chars().next()? {
        's' => 1,
        'm' => 60,
        'h' => 60 * 60,
        _ => return None,
    };
    Some(Duration::from_secs(u64::from(count) * seconds_per_unit))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn waits_are_read_in_both_forms() {
        let wrong = "That&#x27;s not the right answer.";
        let early = "You gave an answer too recently; you have to wait before trying again.";
        for (start, rest, seconds) in [
            (wrong, "", None),
            (wrong, "Please wait one minute before trying again.", Some(60)),
            (wrong, "After 4 guesses, please wait 5 minutes\nbefore trying again.", Some(300)),
            (wrong, "Please wait a while before trying again.", Some(60)),
            (early, "You have 3m 30s left to wait.", Some(210)),
            (early, "You have 1h 2m left to wait.", Some(3720)),
            (early, "You have 5s left to wait.", Some(5)),
            (early, "You have 99999999999999999999m left to wait.", Some(60)),
        ] {
            let wait = match Judgement::parse(&format!("<article>{start} {rest}</article>")) {
                Judgement::Wrong(wrong) => wrong.lockout,
                Judgement::TooSoon(wait) => Some(wait),
                other => panic!("{other:?}"),
            };
            assert_eq!(wait, seconds.map(Duration::from_secs), "{rest}");
        }
    }
}
