//! Sending an answer, unless the stored files show that it would be of no use.

use crate::site::client::Site;
use crate::site::clock;
use crate::site::failure::is_unjudged;
use crate::site::judgement::{Judgement, SHORTEST_LOCKOUT};
use crate::site::throttle::Throttle;
use crate::site::token::HOW_TO_GET_ONE;
use crate::store::{account, lockout, rejected};
use crate::tasks::submit::record::record_judgement;
use crate::tasks::submit::submission::{DuringLockout, Origin, Submission, held_back};
use anyhow::{Context, Result, ensure};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::{Part, is_same_answer};
use std::time::Duration;

/// `--wait` gives up once the site has replied this often that it is too soon.
const MAX_EARLY_REPLIES: u32 = 3;

impl Submission<'_> {
    /// Has the site judge the answer, once at most. It returns a message if the answer is right, and
    /// fails otherwise. There is no `site` if there is no token.
    pub(super) fn submit(&self, site: Option<&Site>) -> Result<String> {
        let mut early_replies = 0;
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

            if let Some(end) = lockout::end(self.inputs, self.puzzle)? {
                ensure!(self.during_lockout == DuringLockout::CountDown, self.too_soon(end));
                ensure!(site.is_some(), HOW_TO_GET_ONE);
                if early_replies == 0 {
                    note!("note: {}", self.advice_on_lost_verdict());
                }
                // Other commands may run meanwhile, and so the loop makes the checks again.
                drop(throttle);
                self.count_down(end);
                continue;
            }

            let site = site.context(HOW_TO_GET_ONE)?;
            match self.send(site, &mut throttle)? {
                // The site has not judged the answer, so it may be sent again.
                Judgement::TooSoon(left) if self.during_lockout == DuringLockout::CountDown => {
                    lockout::start(self.inputs, self.puzzle, left)?;
                    early_replies += 1;
                    ensure!(early_replies < MAX_EARLY_REPLIES, self.given_up(left));
                }
                judgement => return record_judgement(self, judgement, site),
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

    fn too_soon(&self, end: Duration) -> String {
        format!(
            "{} is not sent, since the last answer is too recent; wait {} and submit again, or add \
             --wait ({} holds the time); {}",
            excerpt(&self.answer),
            clock::in_words(clock::until(end)),
            name_of(&lockout::path(self.inputs, self.puzzle)),
            self.advice_on_lost_verdict()
        )
    }

    /// The lockout's file doesn't say whether the last answer got a verdict.
    fn advice_on_lost_verdict(&self) -> String {
        format!("if you saw no verdict, first run `cargo xtask fetch {} --answers`", self.puzzle)
    }

    fn given_up(&self, left: Duration) -> String {
        format!(
            "{} is not judged: the site has said {MAX_EARLY_REPLIES} times that the last answer was \
             too recent; check that nothing else is sending answers, and submit again in {}",
            excerpt(&self.answer),
            clock::in_words(left)
        )
    }

    fn count_down(&self, end: Duration) {
        let wait = clock::in_words(clock::until(end));
        note!("the last answer is too recent; waiting {wait} to send {}", excerpt(&self.answer));
        clock::count_down(end);
    }

    fn send(&self, site: &Site, throttle: &mut Throttle) -> Result<Judgement> {
        // The request would wait too, but Ctrl-C during that wait should leave no lockout.
        throttle.wait()?;
        // If this process is killed or the reply is lost, the answer may have been wrong.
        lockout::start(self.inputs, self.puzzle, SHORTEST_LOCKOUT).context("nothing is sent")?;
        let judgement = site.submit(throttle, self.puzzle, self.part, &self.answer);
        if judgement.as_ref().is_err_and(is_unjudged) {
            lockout::clear(self.inputs, self.puzzle);
        }
        judgement
    }
}
