//! `cargo xtask submit`.

use crate::site::calendar;
use crate::site::client::{Site, Unsent};
use crate::site::judgement::{Judgement, MINUTE};
use crate::site::throttle::Throttle;
use crate::site::token;
use crate::store::lockout::{self, in_words};
use crate::store::rejected::Rejected;
use crate::store::{account, answers};
use crate::tasks::solve;
use crate::workspace::days;
use anyhow::{Context, Result, bail, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::Puzzle;
use std::io::{self, Write};

pub(crate) fn run(name: Option<PuzzleName>, part: Option<u8>, typed: Option<String>) -> Result<()> {
    let day = typed.is_none().then(|| days::day(name)).transpose()?;
    let puzzle = day.map_or_else(|| days::puzzle(name), |day| Ok(day.puzzle))?;
    calendar::check_unlocked(puzzle)?;
    let inputs = Inputs::locate();
    plaintext::check_links(&inputs.input_path(puzzle))?;
    // Even the saved answers say nothing about another account, so this comes first.
    let site = Site::if_token()?;
    if let Some(site) = &site {
        account::check(&inputs, site, &mut Throttle::lock(&inputs)?)?;
    }
    let part = match part {
        Some(part) => part,
        None => {
            let Some(index) = inputs.answers(puzzle)?.iter().position(Option::is_none) else {
                let file = name_of(&inputs.answers_path(puzzle));
                let message = format!("{puzzle}: both parts are already accepted, as {file} says");
                return Ok(writeln!(io::stdout(), "{message}")?);
            };
            note!("part {} is the first that is not yet accepted", index + 1);
            index as u8 + 1
        }
    };
    let answer = match day {
        Some(day) => solve::answer(day, part, &inputs),
        None => Ok(typed.unwrap_or_default()),
    };
    let outcome = answer.and_then(|answer| send(site, &inputs, puzzle, part, &answer));
    let message = outcome.with_context(|| format!("{puzzle} part {part}"))?;
    Ok(writeln!(io::stdout(), "{puzzle} part {part}: {message}")?)
}

/// Sends the answer unless the outcome is known, and stores the site's judgement. Returns the
/// message for a right answer. There is no `site` if there is no token.
fn send(
    site: Option<Site>,
    inputs: &Inputs,
    puzzle: Puzzle,
    part: u8,
    answer: &str,
) -> Result<String> {
    // Held from the checks to the record, so that two commands can't both send one answer.
    let mut throttle = Throttle::lock(inputs)?;
    let mut accepted = inputs.answers(puzzle)?;
    let slot = &mut accepted[usize::from(part) - 1];
    let (quoted, saved_in) = (excerpt(answer), name_of(&inputs.answers_path(puzzle)));
    if let Some(known) = slot {
        ensure!(
            known == answer,
            "{quoted} is not sent: {saved_in} has {} as accepted",
            excerpt(known)
        );
        return Ok(format!("{answer} is already accepted, as {saved_in} says"));
    }
    let rejected = Rejected::load(inputs, puzzle)?;
    rejected.check(part, answer)?;
    lockout::check(inputs, puzzle)?;

    let site = site.context(token::HOW_TO_GET_ONE)?;
    let find_out = format!("run `cargo xtask fetch {puzzle} --answers` to see what is accepted");
    site.wait(&mut throttle)?;
    // If this process is killed or the reply is lost, the answer may have been wrong.
    lockout::save(inputs, puzzle, MINUTE).context("nothing is sent")?;
    let judgement = site.submit(&mut throttle, puzzle, part, answer);
    if judgement.as_ref().is_err_and(|error| error.is::<Unsent>()) {
        lockout::clear(inputs, puzzle);
    }
    match judgement? {
        Judgement::Right => {
            *slot = Some(answer.to_owned());
            answers::save(inputs, puzzle, &accepted)
                .with_context(|| format!("{quoted} is right"))?;
            lockout::clear(inputs, puzzle);
            let next = format!("\nNext:\n  cargo xtask read --part 2 {puzzle}");
            let next = if part == 1 { &next } else { "" };
            Ok(format!("{answer} is right, and is saved in {saved_in}{next}"))
        }
        Judgement::Wrong { hint, is_anothers, wait } => {
            let mut message = format!("{quoted} is {}", hint.words());
            let remembered = rejected.add(part, hint, answer);
            message += match remembered {
                Ok(()) => ", and won't be sent again",
                Err(_) => ", but that is not saved, so take care not to send it again",
            };
            if is_anothers {
                message +=
                    "; it is right for someone else, so check that the input is this account's";
            }
            match wait {
                Some(wait) => {
                    message += &format!("; wait {} before the next answer", in_words(wait))
                }
                None if remembered.is_ok() => lockout::clear(inputs, puzzle),
                None => {}
            }
            let paused = wait.map_or(Ok(()), |wait| lockout::save(inputs, puzzle, wait));
            remembered.and(paused).with_context(|| message.clone())?;
            bail!(message)
        }
        Judgement::TooSoon(wait) => {
            let message = format!(
                "the last answer was too recent; wait {}, then submit again",
                in_words(wait)
            );
            lockout::save(inputs, puzzle, wait).with_context(|| message.clone())?;
            bail!(message)
        }
        Judgement::WrongLevel => {
            lockout::clear(inputs, puzzle);
            let causes = match part {
                1 => "it may have been solved elsewhere",
                _ if puzzle == Puzzle::last_of(puzzle.year) => {
                    "it needs all the year's other stars, or was solved elsewhere"
                }
                _ => "either part 1 is unsolved, or both were solved elsewhere",
            };
            bail!("the site says that this is not the part to solve; {causes}; {find_out}")
        }
        Judgement::Unknown(text) => {
            bail!("the reply {} is not a known verdict; {find_out}", site.quote(&text))
        }
    }
}
