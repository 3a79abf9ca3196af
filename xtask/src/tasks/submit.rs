//! `cargo xtask submit`.

use crate::site::address::setting;
use crate::site::client::Site;
use crate::site::judgement::Judgement;
use crate::site::throttle::Throttle;
use crate::site::{calendar, clock};
use crate::store::answers;
use crate::store::lockout::{Lockout, in_words};
use crate::store::rejected::Rejected;
use crate::usage::Usage;
use crate::workspace::days::{self, Workspace};
use anyhow::{Context, Result, bail, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::Puzzle;
use std::ffi::OsStr;
use std::io::{self, Write};

struct Submission {
    inputs: Inputs,
    puzzle: Puzzle,
    part: u8,
}

pub(crate) fn run(name: PuzzleName, part: Option<u8>, typed: Option<String>) -> Result<()> {
    let puzzle = puzzle_to_submit(name, typed.is_some())?;
    let inputs = Inputs::locate();
    let part = match part {
        Some(part) => part,
        None => {
            let Some(index) = inputs.answers(puzzle)?.iter().position(Option::is_none) else {
                return Ok(writeln!(io::stdout(), "{puzzle}: both parts are already accepted")?);
            };
            note!("part {} is the first that is not yet accepted", index + 1);
            index as u8 + 1
        }
    };
    let submission = Submission { inputs, puzzle, part };
    let outcome = calendar::check_unlocked(puzzle)
        .and_then(|()| typed.map_or_else(|| submission.solve(), Ok))
        .and_then(|answer| submission.send(&answer));
    let message = outcome.with_context(|| format!("{puzzle} part {part}"))?;
    Ok(writeln!(io::stdout(), "{puzzle} part {part}: {message}")?)
}

/// Unlike the other tasks, this never takes another year than `$AOC_YEAR` for a bare day: an answer
/// that goes to the wrong puzzle can't be taken back.
fn puzzle_to_submit(mut name: PuzzleName, is_typed: bool) -> Result<Puzzle> {
    if setting("AOC_YEAR").is_some() {
        let puzzle = name.with_default_year().context("$AOC_YEAR is not a year; fix or unset it");
        name = puzzle.map_err(Usage)?.into();
    }
    if is_typed {
        days::resolve(Some(name))
    } else {
        Ok(Workspace::read()?.find(Some(name))?.puzzle)
    }
}

/// The answer without the blanks around it, if it can be sent and stored.
pub(crate) fn one_line(answer: &str) -> Result<String> {
    let answer = answer.trim_matches(plaintext::is_blank);
    ensure!(!answer.is_empty() && !answer.contains(char::is_control), "it is not one line of text");
    Ok(answer.to_owned())
}

impl Submission {
    /// The runner's answer for the user's input, or its letters if it is a picture.
    fn solve(&self) -> Result<String> {
        let Self { inputs, puzzle, part } = self;
        let type_it = format!("type it: `cargo xtask submit {puzzle} {part} ANSWER`");
        ensure!(
            inputs.has_input(*puzzle),
            "a sample's answer is never sent, and {}",
            inputs.absence(*puzzle)
        );
        let day = Workspace::read()?.find(Some((*puzzle).into()))?;
        let (options, input) =
            (format!("{puzzle} --part {part} --input"), inputs.input_path(*puzzle));
        let arguments = options.split(' ').map(OsStr::new).chain([input.as_os_str()]);
        let (status, reports) = day.program(false).reports(arguments)?;
        ensure!(status.success(), "the day failed ({status}); fix what it reports above");
        let solved = &reports.last().context("the day exited early; let it return")?["parts"][0];
        let answer =
            solved["letters"].as_str().or(solved["answer"].as_str()).with_context(|| {
                format!(
                    "it is unsolved, so there is nothing to send; if you know the answer, {type_it}"
                )
            })?;
        let Ok(answer) = one_line(answer) else {
            note!("{}", answer.replace(|it: char| it.is_control() && it != '\n', " ").trim_end());
            bail!(
                "the answer above is not one line of text, nor letters that are all known; read it, and {type_it}"
            );
        };
        let [accepted_1, accepted_2] = inputs.answers(*puzzle)?;
        ensure!(
            *part == 1 || accepted_2.is_some() || accepted_1.as_ref() != Some(&answer),
            "{} is not sent, since it is part 1's answer; if it is part 2's as well, {type_it}",
            excerpt(&answer)
        );
        Ok(answer)
    }

    /// Sends the answer unless the outcome is known, and stores the verdict. Returns the message
    /// for a right answer.
    fn send(&self, answer: &str) -> Result<String> {
        let Self { ref inputs, puzzle, part } = *self;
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
            return Ok(format!("{answer} is already accepted"));
        }
        let rejected = Rejected::load(inputs, puzzle)?;
        rejected.check(part, answer)?;
        let lockout = Lockout::of(inputs, puzzle);
        lockout.check(clock::now())?;

        let site = Site::logged_in()?;
        let find_out =
            format!("run `cargo xtask fetch {puzzle} --answers` to see what is accepted");
        match site.submit(&mut throttle, puzzle, part, answer)? {
            Judgement::Right => {
                *slot = Some(answer.to_owned());
                answers::save(inputs, puzzle, &accepted)
                    .with_context(|| format!("{quoted} is right"))?;
                Ok(format!("{answer} is right, and is saved in {saved_in}"))
            }
            Judgement::Wrong { hint, is_anothers, wait } => {
                let mut verdict = format!("{quoted} is {}", hint.words());
                let remembered = rejected.add(part, hint, answer);
                verdict += match remembered {
                    Ok(()) => ", and won't be sent again",
                    Err(_) => ", but that is not saved, so take care not to send it again",
                };
                if is_anothers {
                    verdict +=
                        "; it is right for someone else, so check that the input is this account's";
                }
                if let Some(wait) = wait {
                    verdict += &format!("; wait {} before the next answer", in_words(wait));
                }
                let paused = wait.map_or(Ok(()), |wait| lockout.save(clock::now() + wait));
                remembered.and(paused).with_context(|| verdict.clone())?;
                bail!(verdict)
            }
            Judgement::TooSoon(wait) => {
                let verdict = format!(
                    "the last answer was too recent; wait {}, then submit again",
                    in_words(wait)
                );
                lockout.save(clock::now() + wait).with_context(|| verdict.clone())?;
                bail!(verdict)
            }
            Judgement::WrongLevel if part == 2 && accepted[0].is_none() => bail!(
                "part 1 is not accepted yet, and the site takes part 2 only after it; submit part 1 \
                 first, or if you solved it elsewhere, {find_out}"
            ),
            Judgement::WrongLevel => {
                bail!("the site says that this part is solved already; {find_out}")
            }
            Judgement::Unknown(text) => {
                bail!("the reply {} is not a known verdict; {find_out}", site.quote(&text))
            }
        }
    }
}
