//! `cargo xtask submit`.

use crate::site::calendar;
use crate::site::client::Site;
use crate::site::clock::in_words;
use crate::site::failure::Unsent;
use crate::site::judgement::{Judgement, Rejection, SHORTEST_WAIT};
use crate::site::throttle::Throttle;
use crate::site::token;
use crate::store::lockout;
use crate::store::{account, answers, rejected};
use crate::tasks::solve;
use crate::workspace::choice::Choice;
use anyhow::{Context, Result, bail, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::io::{self, Write};

const UNSAVED: &str = "take care not to send it again, since that is not saved";
const ANOTHERS: &str = "; it is right for someone else, so check that the input is this account's";

pub(crate) fn run(
    name: Option<PuzzleName>,
    part: Option<Part>,
    typed: Option<String>,
) -> Result<()> {
    let choice = Choice::new(name)?;
    let puzzle = choice.puzzle;
    let day = typed.is_none().then(|| choice.day()).transpose()?;
    calendar::check_unlocked(puzzle)?;
    let inputs = Inputs::locate();
    plaintext::check_links(&inputs.input_path(puzzle))?;
    // Even the saved answers say nothing about another account, so this comes first.
    let site = Site::if_token()?;
    if let Some(site) = &site {
        account::check(&inputs, site, &mut Throttle::lock(&inputs)?)?;
    }
    let accepted = inputs.answers(puzzle)?;
    let first_open = Part::BOTH.into_iter().find(|&part| accepted.get(part).is_none());
    let tell = |part: &Part| note!("part {part} is the first that is not yet accepted");
    let Some(part) = part.or_else(|| first_open.inspect(tell)) else {
        let file = name_of(&inputs.beside(puzzle, "answers"));
        return Ok(writeln!(io::stdout(), "{puzzle}: both parts are already accepted in {file}")?);
    };
    let answer = day.map_or(Ok(typed.unwrap_or_default()), |it| solve::answer(it, part, &inputs));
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
    part: Part,
    answer: &str,
) -> Result<String> {
    // Held from the checks to the record, so that two commands can't both send one answer.
    let mut throttle = Throttle::lock(inputs)?;
    let mut accepted = inputs.answers(puzzle)?;
    let slot = accepted.get(part);
    let (quoted, saved_in) = (excerpt(answer), name_of(&inputs.beside(puzzle, "answers")));
    if let Some(known) = slot {
        ensure!(
            known == answer,
            "{quoted} is not sent: {saved_in} has {} as accepted",
            excerpt(known)
        );
        return Ok(format!("{answer} is already accepted, as {saved_in} says"));
    }
    rejected::check(inputs, puzzle, part, answer)?;
    if let Some(end) = lockout::end(inputs, puzzle)? {
        bail!(
            "nothing is sent, since the last answer is too recent; wait {}, then submit again ({} \
         holds the time); if you saw no verdict, first run `cargo xtask fetch {puzzle} --answers`",
            in_words(crate::site::clock::until(end)),
            name_of(&lockout::path(inputs, puzzle))
        );
    }

    let site = site.context(token::HOW_TO_GET_ONE)?;
    let find_out = format!("run `cargo xtask fetch {puzzle} --answers` to see what is accepted");
    throttle.wait()?;
    // If this process is killed or the reply is lost, the answer may have been wrong.
    lockout::save(inputs, puzzle, SHORTEST_WAIT).context("nothing is sent")?;
    let judgement = site.submit(&mut throttle, puzzle, part, answer);
    if judgement.as_ref().is_err_and(|error| error.is::<Unsent>()) {
        lockout::clear(inputs, puzzle);
    }
    let (message, wait) = match judgement? {
        Judgement::Right => {
            accepted.set(part, answer);
            answers::save(inputs, puzzle, &accepted).context(format!("{quoted} is right"))?;
            lockout::clear(inputs, puzzle);
            let next = format!("\nNext:\n  cargo xtask read --part 2 {puzzle}");
            let next = if part == Part::One { &next } else { "" };
            return Ok(format!("{answer} is right, and is saved in {saved_in}{next}"));
        }
        Judgement::Wrong(Rejection { hint, is_right_for_someone_else: is_anothers, wait }) => {
            let (memory, wait) =
                match rejected::add(inputs, puzzle, &rejected::Rejected { part, hint, answer }) {
                    Ok(()) => ("and won't be sent again".to_owned(), wait),
                    Err(error) => {
                        (format!("so {UNSAVED}: {error:#}"), wait.or(Some(SHORTEST_WAIT)))
                    }
                };
            let other = if is_anothers { ANOTHERS } else { "" };
            (format!("{quoted} is {}, {memory}{other}", hint.words()), wait)
        }
        Judgement::TooSoon(wait) => ("the last answer was too recent".to_owned(), Some(wait)),
        Judgement::WrongLevel => {
            let causes = match (part, puzzle == Puzzle::last_of(puzzle.year)) {
                (Part::One, _) => "it may have been solved elsewhere",
                (_, true) => "it needs all the year's other stars, or was solved elsewhere",
                (_, false) => "either part 1 is unsolved, or both were solved elsewhere",
            };
            let reply = "the site says that this is not the part to solve";
            (format!("{reply}; {causes}; {find_out}"), None)
        }
        Judgement::Unknown(text) => {
            bail!("the reply {} is not a known verdict; {find_out}", site.quote(&text))
        }
    };
    let Some(wait) = wait else {
        lockout::clear(inputs, puzzle);
        bail!(message);
    };
    let message = format!("{message}; wait {} before the next answer", in_words(wait));
    lockout::save(inputs, puzzle, wait).context(message.clone())?;
    bail!(message)
}
