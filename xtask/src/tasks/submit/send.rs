//! Sending an answer, unless the stored files show that it would be of no use.

use crate::site::client::Site;
use crate::site::clock;
use crate::site::failure::is_unjudged;
use crate::site::judgement::SHORTEST_LOCKOUT;
use crate::site::throttle::Throttle;
use crate::site::token::HOW_TO_GET_ONE;
use crate::store::{account, lockout, rejected};
use crate::tasks::submit::record::record_judgement;
use crate::tasks::submit::submission::{Origin, Submission, held_back};
use anyhow::{Context, Error, Result, anyhow, ensure};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::{Part, is_same_answer};
use std::time::Duration;

/// What to do if the last answer is too recent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DuringLockout {
    Refuse,
    CountDown,
}

impl Submission<'_> {
    /// Sends the answer once at most. It returns a message if the answer is right, and fails
    /// otherwise. There is no `site` if there is no token.
    pub(super) fn submit(
        &self,
        site: Option<&Site>,
        during_lockout: DuringLockout,
    ) -> Result<String> {
        loop {
            // Held from the checks to the record, so that two commands can't both send one answer.
            let mut throttle = Throttle::lock(self.inputs)?;
            // The folder may have got its account while the day ran, or during a countdown.
            if let Some(site) = site {
                account::check(self.inputs, site, &mut throttle)?;
            }
            if self.is_already_accepted()? {
                let file = name_of(&self.inputs.answers_path(self.puzzle));
                return Ok(format!("{} is already accepted, as {file} says", self.answer));
            }
            self.check_differs_from_part_1()?;
            rejected::check(self.inputs, self.puzzle, self.part, &self.answer)?;

            match (lockout::end(self.inputs, self.puzzle)?, during_lockout) {
                (None, _) => return self.send(site.context(HOW_TO_GET_ONE)?, &mut throttle),
                (Some(end), DuringLockout::Refuse) => return Err(self.too_soon(end)),
                (Some(end), DuringLockout::CountDown) => {
                    ensure!(site.is_some(), HOW_TO_GET_ONE);
                    // Other commands may run meanwhile, and so the loop makes the checks again.
                    drop(throttle);
                    self.count_down(end);
                }
            }
        }
    }

    /// Fails if another answer is the accepted one.
    fn is_already_accepted(&self) -> Result<bool> {
        let answers = self.inputs.answers(self.puzzle)?;
        let Some(accepted) = answers.get(self.part) else { return Ok(false) };
        ensure!(
            is_same_answer(&self.answer, accepted),
            "{} is not sent: {} has {} as accepted",
            excerpt(&self.answer),
            name_of(&self.inputs.answers_path(self.puzzle)),
            excerpt(accepted)
        );
        Ok(true)
    }

    /// A part 2 whose code was copied from part 1 gives part 1's answer.
    fn check_differs_from_part_1(&self) -> Result<()> {
        let accepted = self.inputs.answers(self.puzzle)?;
        let is_computed_part_2 = self.origin == Origin::Computed && self.part == Part::Two;
        if is_computed_part_2
            && let Some(part_1) = accepted.get(Part::One)
            && is_same_answer(&self.answer, part_1)
        {
            let doubt = "it is part 1's answer";
            return Err(held_back(self.puzzle, self.part, &self.answer, doubt));
        }
        Ok(())
    }

    fn too_soon(&self, end: Duration) -> Error {
        anyhow!(
            "{} is not sent, since the last answer is too recent; wait {} and submit again, or add \
             --wait ({} holds the time); if you saw no verdict, first run `cargo xtask fetch {} \
             --answers`",
            excerpt(&self.answer),
            clock::in_words(clock::until(end)),
            name_of(&lockout::path(self.inputs, self.puzzle)),
            self.puzzle
        )
    }

    fn count_down(&self, end: Duration) {
        let wait = clock::in_words(clock::until(end));
        note!("the last answer is too recent; waiting {wait} to send {}", excerpt(&self.answer));
        clock::count_down(end);
    }

    fn send(&self, site: &Site, throttle: &mut Throttle) -> Result<String> {
        // The request would wait too, but Ctrl-C during that wait should leave no lockout.
        throttle.wait()?;
        // If this process is killed or the reply is lost, the answer may have been wrong.
        lockout::start(self.inputs, self.puzzle, SHORTEST_LOCKOUT).context("nothing is sent")?;
        match site.submit(throttle, self.puzzle, self.part, &self.answer) {
            Ok(judgement) => record_judgement(self, judgement, site),
            Err(error) => {
                if is_unjudged(&error) {
                    lockout::clear(self.inputs, self.puzzle);
                }
                Err(error)
            }
        }
    }
}
