//! Solving one case: a first round for its answers, and any later rounds for its times.

use crate::recording::event::Progress;
use crate::recording::times::Times;
use crate::report::Case;
use crate::solving::day::{Day, Parsed, Timed};
use anyhow::{Context, Result};
use messages::note;
use solution::Answer;
use std::time::{Duration, Instant};

/// A stage is taken to have cached its work if its first round takes longer than this...
const CACHING_MIN_TIME: Duration = Duration::from_millis(1);
/// ...and over this many times as long as its later ones. Cold processor caches cost less than that.
const CACHING_MIN_FACTOR: u32 = 20;

/// A case to solve, and the limits on repeating it.
pub(super) struct Rounds<'a> {
    pub(super) day: &'a Day,
    pub(super) case: &'a Case,
    pub(super) text: &'a str,
    pub(super) max_rounds: u32,
    /// No round starts that would take the case past this time.
    pub(super) budget: Duration,
}

/// What a round gave, if nothing in it failed.
struct Round {
    answers: Vec<Answer>,
    times: Times,
}

impl Rounds<'_> {
    pub(super) fn run(&self, emit: &mut dyn FnMut(Progress)) {
        let start = Instant::now();
        let Some(first) = self.first_round(emit) else { return };
        let mut later_times = Vec::new();
        for number in 2..=self.max_rounds {
            if !self.has_time_for_round(number, start.elapsed()) {
                break;
            }
            emit(Progress::RoundStarted(number));
            match self.later_round() {
                Ok(round) if round.answers == first.answers => later_times.push(round.times),
                Ok(_) => {
                    self.note_kept_state(&format!("round {number} gave another answer"));
                    emit(Progress::RoundsEnded(first.times));
                    return;
                }
                Err(error) => {
                    emit(Progress::failed(&error));
                    return;
                }
            }
        }
        if !later_times.is_empty() {
            emit(Progress::RoundsEnded(self.times_to_report(first.times, later_times)));
        }
    }

    fn has_time_for_round(&self, number: u32, elapsed: Duration) -> bool {
        let time_per_round = elapsed / (number - 1);
        elapsed + time_per_round <= self.budget
    }

    /// Emits each result as soon as it is known. Part 2 runs even if part 1 has failed.
    fn first_round(&self, emit: &mut dyn FnMut(Progress)) -> Option<Round> {
        let parsed = match self.day.parse(self.text, &self.case.source) {
            Ok(parsed) => parsed,
            Err(error) => {
                emit(Progress::failed(&error));
                return None;
            }
        };
        emit(Progress::Parsed(parsed.time));

        let mut round = Round::after_parsing(parsed.time);
        let mut has_failed = false;
        for &part in &self.case.parts {
            match parsed.value.solve(part) {
                Ok(Timed { value: answer, time }) => {
                    round.answers.push(answer.clone());
                    round.times.set_part(part, time);
                    emit(Progress::PartSolved { answer, time });
                }
                Err(error) => {
                    has_failed = true;
                    emit(Progress::failed(&error));
                }
            }
        }
        if let Err(error) = parsed.value.discard() {
            has_failed = true;
            emit(Progress::failed(&error));
        }
        if has_failed { None } else { Some(round) }
    }

    /// Emits nothing, so that its stages follow each other closely, and stops at a failure.
    fn later_round(&self) -> Result<Round> {
        let parsed = self.day.parse(self.text, &self.case.source)?;
        let round = self.solve_parts(&parsed);
        // It is discarded even after a failure, since a plain drop would let a panic through.
        let discarded = parsed.value.discard();
        let round = round?;
        discarded?;
        Ok(round)
    }

    fn solve_parts(&self, parsed: &Timed<Parsed>) -> Result<Round> {
        let mut round = Round::after_parsing(parsed.time);
        for &part in &self.case.parts {
            let answer = parsed.value.solve(part).with_context(|| format!("part {part}"))?;
            round.answers.push(answer.value);
            round.times.set_part(part, answer.time);
        }
        Ok(round)
    }

    /// The medians, unless the later rounds have skipped some of the first one's work.
    fn times_to_report(&self, first: Times, later: Vec<Times>) -> Times {
        if let Some(stage) = cached_stage(first, Times::medians(&later)) {
            self.note_kept_state(&format!("{stage} was far quicker when repeated"));
            return first;
        }
        let mut all = later;
        all.push(first);
        Times::medians(&all)
    }

    fn note_kept_state(&self, evidence: &str) {
        let Case { puzzle, source, .. } = self.case;
        note!(
            "note: {puzzle}: {source}: {evidence}, as if the day keeps state; \
             the times are those of the first round"
        );
    }
}

impl Round {
    fn after_parsing(time: Duration) -> Self {
        Self { answers: Vec::new(), times: Times { parse: time, ..Times::default() } }
    }
}

/// The name of a stage that took far longer in the first round than in the later ones.
fn cached_stage(first: Times, later: Times) -> Option<&'static str> {
    let is_cached = |first: Duration, later: Duration| {
        first > CACHING_MIN_TIME && first > later * CACHING_MIN_FACTOR
    };
    if is_cached(first.parse, later.parse) {
        Some("parsing")
    } else if is_cached(first.part1, later.part1) {
        Some("part 1")
    } else if is_cached(first.part2, later.part2) {
        Some("part 2")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn micros(parse: u64, part1: u64, part2: u64) -> Times {
        let [parse, part1, part2] = [parse, part1, part2].map(Duration::from_micros);
        Times { parse, part1, part2 }
    }

    #[test]
    fn a_stage_is_cached_if_its_first_round_is_over_1_ms_and_over_20_times_the_later_ones() {
        let later = micros(1, 100, 100);
        assert_eq!(cached_stage(micros(1000, 2000, 2000), later), None);
        assert_eq!(cached_stage(micros(1001, 2000, 2000), later), Some("parsing"));
        assert_eq!(cached_stage(micros(1000, 2001, 2000), later), Some("part 1"));
        assert_eq!(cached_stage(micros(1000, 2000, 2001), later), Some("part 2"));
    }
}
