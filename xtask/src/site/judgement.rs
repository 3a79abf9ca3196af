//! The site's reply to an answer.

use crate::site::html::{Document, one_line};
use std::time::Duration;

/// The shortest wait that the site imposes. It stands in for one whose length can't be read.
pub(crate) const MINUTE: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    Wrong {
        hint: Hint,
        is_anothers: bool,
        /// How long to wait before the next answer.
        wait: Option<Duration>,
    },
    /// The last answer was too recent, and this is the time left to wait.
    TooSoon(Duration),
    WrongLevel,
    /// A reply that we don't know, with its text.
    Unknown(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    None,
    TooHigh,
    TooLow,
}

impl Hint {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::None => "wrong",
            Self::TooHigh => "too high",
            Self::TooLow => "too low",
        }
    }
}

pub(crate) fn judgement(html: &str) -> Judgement {
    let document = Document::parse(html);
    let text = one_line(document.article(1));
    if text.contains("That's the right answer") || text.contains("You've finished every puzzle") {
        Judgement::Right
    } else if text.contains("That's not the right answer") {
        let hint =
            [Hint::TooHigh, Hint::TooLow].into_iter().find(|hint| text.contains(hint.words()));
        Judgement::Wrong {
            hint: hint.unwrap_or(Hint::None),
            is_anothers: text.contains("for someone else"),
            wait: text.contains("before trying again").then(|| lockout(&text).unwrap_or(MINUTE)),
        }
    } else if text.contains("You gave an answer too recently") {
        Judgement::TooSoon(time_left(&text).unwrap_or(MINUTE))
    } else if text.contains("You don't seem to be solving the right level") {
        Judgement::WrongLevel
    } else {
        Judgement::Unknown(if text.is_empty() { one_line(&document.paragraphs) } else { text })
    }
}

/// From `wait one minute before trying again`, or `wait 5 minutes before trying again`.
fn lockout(text: &str) -> Option<Duration> {
    let mut words = text.split_once("before trying again")?.0.split_whitespace().rev();
    let (unit, count) = (words.next()?, words.next()?);
    duration(if count == "one" { "1" } else { count }, unit)
}

/// From `You have 3m 30s left to wait`.
fn time_left(text: &str) -> Option<Duration> {
    let (_, terms) = text.split_once(" left to wait")?.0.rsplit_once("You have ")?;
    let term = |term: &str| {
        let (count, unit) = term.split_at(term.find(char::is_alphabetic)?);
        duration(count, unit)
    };
    terms.split(' ').map(term).sum()
}

fn duration(count: &str, unit: &str) -> Option<Duration> {
    let unit = match unit.chars().next()? {
        's' => Duration::from_secs(1),
        'm' => MINUTE,
        'h' => 60 * MINUTE,
        _ => return None,
    };
    Some(unit * count.parse::<u16>().ok()?.into())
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
            (early, "You have 5s left to wait.", Some(5)),
            (early, "You have 99999999999999999999m left to wait.", Some(60)),
        ] {
            let wait = match judgement(&format!("<article>{start} {rest}</article>")) {
                Judgement::Wrong { wait, .. } => wait,
                Judgement::TooSoon(wait) => Some(wait),
                other => panic!("{other:?}"),
            };
            assert_eq!(wait, seconds.map(Duration::from_secs), "{rest}");
        }
    }
}
