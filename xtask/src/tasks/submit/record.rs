//! Storing what the site has said of an answer, and putting it into words.

use crate::site::client::Site;
use crate::site::clock::in_words;
use crate::site::judgement::{Judgement, SHORTEST_LOCKOUT, WrongAnswer};
use crate::store::rejected::{self, RejectedLine};
use crate::store::{answers, lockout};
use crate::tasks::submit::submission::{DuringLockout, Submission};
use anyhow::{Context, Result, bail};
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::time::Duration;

/// The site has not accepted an answer.
struct NotAccepted {
    message: String,
    /// How long to wait before the next answer.
    lockout_length: Option<Duration>,
}

/// Returns the message for a right answer, and fails for any other.
pub(super) fn record_judgement(
    submission: &Submission,
    judgement: Judgement,
    site: &Site,
) -> Result<String> {
    let Submission { inputs, puzzle, part, .. } = *submission;
    let NotAccepted { message, lockout_length } = match judgement {
        Judgement::Right => return record_right(submission),
        Judgement::Wrong(wrong) => record_wrong(submission, &wrong),
        Judgement::TooSoon(left) => NotAccepted {
            message: "the last answer was too recent".to_owned(),
            lockout_length: Some(left),
        },
        Judgement::WrongLevel => {
            NotAccepted { message: explain_wrong_level(puzzle, part), lockout_length: None }
        }
        // The answer may have been wrong, so the lockout that was saved before sending stays.
        Judgement::Unknown(text) => {
            bail!(
                "the reply {} is not a known verdict; {}",
                site.quote(&text),
                how_to_check(puzzle)
            )
        }
    };
    let Some(length) = lockout_length else {
        lockout::clear(inputs, puzzle);
        bail!(message);
    };
    let mut message = format!("{message}; wait {} before the next answer", in_words(length));
    if submission.during_lockout == DuringLockout::Refuse {
        message += ", or submit the next one with --wait";
    }
    lockout::start(inputs, puzzle, length).context(message.clone())?;
    bail!(message)
}

fn record_right(submission: &Submission) -> Result<String> {
    let Submission { inputs, puzzle, part, ref answer, .. } = *submission;
    answers::add(inputs, puzzle, part, answer)
        .with_context(|| format!("{} is right", excerpt(answer)))?;
    lockout::clear(inputs, puzzle);

    let file = name_of(&inputs.answers_path(puzzle));
    let mut message = format!("{answer} is right, and is saved in {file}");
    if part == Part::One {
        message += &format!("\nNext:\n  cargo xtask read --part 2 {puzzle}");
    }
    Ok(message)
}

fn record_wrong(submission: &Submission, wrong: &WrongAnswer) -> NotAccepted {
    let Submission { inputs, puzzle, part, ref answer, .. } = *submission;
    let mut message = format!("{} is {}", excerpt(answer), wrong.hint.words());
    let mut lockout_length = wrong.lockout;
    match rejected::add(inputs, puzzle, &RejectedLine { part, hint: wrong.hint, answer }) {
        Ok(()) => message += ", and won't be sent again",
        Err(error) => {
            message +=
                &format!(", so take care not to send it again, since that is not saved: {error:#}");
            // A lockout is then all that keeps it from being sent again at once.
            lockout_length = lockout_length.or(Some(SHORTEST_LOCKOUT));
        }
    }
    if wrong.is_right_for_someone_else {
        message += "; it is right for someone else, so check that the input is this account's";
    }
    NotAccepted { message, lockout_length }
}

fn explain_wrong_level(puzzle: Puzzle, part: Part) -> String {
    let causes = match part {
        Part::One => "it may have been solved elsewhere",
        Part::Two if puzzle.is_last() => {
            "it needs all the year's other stars, or was solved elsewhere"
        }
        Part::Two => "either part 1 is unsolved, or both were solved elsewhere",
    };
    format!("the site says that this is not the part to solve; {causes}; {}", how_to_check(puzzle))
}

fn how_to_check(puzzle: Puzzle) -> String {
    format!("run `cargo xtask fetch {puzzle} --answers` to see what is accepted")
}
