//! Storing what the site has said of an answer, and putting it into words.

use crate::site::client::Site;
use crate::site::clock::in_words;
use crate::site::judgement::{Judgement, Rejection, SHORTEST_WAIT};
use crate::store::rejected::{self, Rejected};
use crate::store::{answers, lockout};
use crate::tasks::submit::submission::Submission;
use anyhow::{Context, Result, bail};
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::time::Duration;

/// The site has not accepted an answer.
struct Refusal {
    message: String,
    /// How long to wait before the next answer.
    wait: Option<Duration>,
}

/// Returns the message for a right answer, and fails for any other.
pub(super) fn record(submission: &Submission, judgement: Judgement, site: &Site) -> Result<String> {
    let Submission { inputs, puzzle, part, .. } = *submission;
    let Refusal { message, wait } = match judgement {
        Judgement::Right => return record_right(submission),
        Judgement::Wrong(rejection) => record_wrong(submission, &rejection),
        Judgement::TooSoon(wait) => {
            Refusal { message: "the last answer was too recent".to_owned(), wait: Some(wait) }
        }
        Judgement::WrongLevel => Refusal { message: explain_wrong_level(puzzle, part), wait: None },
        // The answer may have been wrong, so the wait that was saved before sending stays.
        Judgement::Unknown(text) => {
            bail!(
                "the reply {} is not a known verdict; {}",
                site.quote(&text),
                how_to_check(puzzle)
            )
        }
    };
    let Some(wait) = wait else {
        lockout::clear(inputs, puzzle);
        bail!(message);
    };
    let message = format!(
        "{message}; wait {} before the next answer, or send it with --wait",
        in_words(wait)
    );
    lockout::save(inputs, puzzle, wait).context(message.clone())?;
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

fn record_wrong(submission: &Submission, rejection: &Rejection) -> Refusal {
    let Submission { inputs, puzzle, part, ref answer, .. } = *submission;
    let mut message = format!("{} is {}", excerpt(answer), rejection.hint.words());
    let mut wait = rejection.wait;
    match rejected::add(inputs, puzzle, &Rejected { part, hint: rejection.hint, answer }) {
        Ok(()) => message += ", and won't be sent again",
        Err(error) => {
            message +=
                &format!(", so take care not to send it again, since that is not saved: {error:#}");
            // A wait is then all that keeps it from being sent again at once.
            wait = wait.or(Some(SHORTEST_WAIT));
        }
    }
    if rejection.is_right_for_someone_else {
        message += "; it is right for someone else, so check that the input is this account's";
    }
    Refusal { message, wait }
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
