//! `cargo xtask submit`.
//!
//! The answer is typed, or else the day has to [`compute`] it. We check that [`submission`] against
//! the stored files, [`send`] it, and [`record`] the site's judgement.

mod compute;
mod record;
mod send;
mod submission;

use crate::site::calendar;
use crate::site::client::Site;
use crate::site::throttle::Throttle;
use crate::store::account;
use crate::usage::Usage;
use crate::workspace::choice::Choice;
use anyhow::{Context, Result, bail, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::io::{self, Write};
use submission::{DuringLockout, Origin, Submission, is_sendable};

/// Solves your input and sends one part's answer, unless it is known to be wrong or accepted
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask submit
  cargo xtask submit --part 2 --wait
  cargo xtask submit 2021/13 2 HELP")]
pub(crate) struct Arguments {
    /// 9, day09 or 2018/9 [default: this folder's day, or else the last]
    puzzle: Option<PuzzleName>,
    /// 1 or 2 [default: the first part that is not yet accepted]
    #[arg(value_name = "PART", allow_negative_numbers = true)]
    part_or_answer: Option<String>,
    /// Sends this, and solves nothing; the puzzle then needs no crate or input
    #[arg(value_name = "ANSWER", allow_negative_numbers = true)]
    answer: Option<String>,
    /// Names the part, in place of PART
    #[arg(long, value_name = "1|2")]
    part: Option<Part>,
    /// If the last answer is too recent, counts down and then sends this one
    #[arg(long)]
    wait: bool,
}

/// What the command line has after the puzzle.
struct Typed {
    part: Option<Part>,
    answer: Option<String>,
}

impl Arguments {
    /// With `--part`, the word after the puzzle is the answer.
    fn typed(&self) -> Result<Typed> {
        let (part, answer) = match (self.part, &self.part_or_answer, &self.answer) {
            (part, None, _) => (part, None),
            (None, Some(part), answer) => (Some(parse_part(part)?), answer.as_deref()),
            (Some(part), Some(answer), None) if parse_part(answer).is_err() => {
                (Some(part), Some(answer.as_str()))
            }
            (Some(_), Some(_), _) => {
                bail!(
                    "the part is given twice; to send 1 or 2, write PUZZLE PART ANSWER with no --part"
                )
            }
        };
        Ok(Typed { part, answer: answer.map(parse_answer).transpose()? })
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let typed = arguments.typed().map_err(Usage)?;
    let choice = Choice::new(arguments.puzzle)?;
    let puzzle = choice.puzzle;
    calendar::check_unlocked(puzzle)?;
    let inputs = Inputs::locate();
    plaintext::check_links(&inputs.input_path(puzzle))?;
    // The account is checked first, since the saved answers may be another account's.
    let site = Site::if_token()?;
    if let Some(site) = &site {
        account::check(&inputs, site, &mut Throttle::lock(&inputs)?)?;
    }

    let Some(part) = choose_part(typed.part, &inputs, puzzle)? else {
        let file = name_of(&inputs.answers_path(puzzle));
        writeln!(io::stdout(), "{puzzle}: both parts are already accepted in {file}")?;
        return Ok(());
    };
    let subject = format!("{puzzle} part {part}");
    let (answer, origin) = match typed.answer {
        Some(answer) => (answer, Origin::Typed),
        None => {
            (compute::answer(&choice, part, &inputs).context(subject.clone())?, Origin::Computed)
        }
    };
    let during_lockout =
        if arguments.wait { DuringLockout::CountDown } else { DuringLockout::Refuse };
    let submission = Submission { inputs: &inputs, puzzle, part, answer, origin, during_lockout };
    let message = submission.submit(site.as_ref()).context(subject.clone())?;
    writeln!(io::stdout(), "{subject}: {message}")?;
    Ok(())
}

/// The part that was named, or else the first that is not yet accepted. `None` if both are.
fn choose_part(named: Option<Part>, inputs: &Inputs, puzzle: Puzzle) -> Result<Option<Part>> {
    if named.is_some() {
        return Ok(named);
    }
    let accepted = inputs.answers(puzzle)?;
    for part in Part::BOTH {
        if accepted.get(part).is_none() {
            note!("part {part} is the first that is not yet accepted");
            return Ok(Some(part));
        }
    }
    Ok(None)
}

fn parse_part(typed: &str) -> Result<Part> {
    typed
        .parse()
        .with_context(|| format!("{} is not a part; an ANSWER comes after one", excerpt(typed)))
}

fn parse_answer(typed: &str) -> Result<String> {
    let answer = typed.trim_matches(plaintext::is_blank);
    ensure!(is_sendable(answer), "the answer is not one line of text");
    Ok(answer.to_owned())
}
