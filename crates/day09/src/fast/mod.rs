//! Scoring the game without playing it.
//!
//! # The circle is a queue
//!
//! List the marbles clockwise, ending with the current one. An ordinary turn then moves the front
//! marble to the back, and adds the new marble behind it:
//!
//! ```text
//! marble 1    0 1
//! marble 2    1 0 2
//! marble 3    0 2 1 3
//! marble 4    2 1 3 0 4
//! ```
//!
//! A *round* is 22 ordinary turns and the turn that scores. Round `t`, counted from 0, scores the
//! marble `23(t + 1)` and one marble that it removes. Round 0 scores 23 + 9, and round 1 scores
//! 46 + 17:
//!
//! ```text
//! marble 23   2 20 10 21 5 22 11 1 12 6 13 3 14 7 15 0 16 8 17 4 18 19
//! marble 46   4 43 18 44 19 45 2 24 20 25 10 26 21 27 5 28 22 29 11 30 1 31 12 32 6 33 13 34
//!             3 35 14 36 7 37 15 38 0 39 16 40 8 41 42
//! ```
//!
//! The players who ever score are numbered in the order in which they first do. Such a number is a
//! *seat*, and round `t` goes to seat `t % seats`. The multiples of 23 are easy to add up for each
//! seat. The problem is to know the removed marbles.
//!
//! # Every round writes the same row
//!
//! Round 1 left 37 marbles at the back of the queue, from `2 24 20` to `8 41 42`. Every round does
//! so in the same pattern. (43, 44 and 45 went to the front, and join the back in the next round,
//! as 20, 21 and 22 did in this one.) Write these rows one after another, and number the entries
//! from 0. That list is the [`stream`], and this is its row 1, with the rule for any row `r`:
//!
//! ```text
//! slot             0   1   2   3   4   5   6   7   8   9  10  11  12  13  14 ...  34  35  36
//! row 1            2  24  20  25  10  26  21  27   5  28  22  29  11  30   1 ...   8  41  42
//! fresh: 23r +         1  -3   2       3  -2   4       5  -1   6       7     ...      18  19
//! copy of 16r +    2               3               4               5       6 ...  16
//! ```
//!
//! 22 slots hold a *fresh* marble, which is `23r` plus a constant. The other 15 hold a *copy*: an
//! older marble that came off the front, and so is the entry at index `16r` plus a constant. A
//! round takes 16 older marbles off the front, and the 16th is the one that it removes. So **round
//! `t` removes the entry at index `16t + 17`**. For example, round 2 removes entry 49. That is slot
//! 12 of row 1, a copy of entry 16 + 5 = 21, and slot 21 of row 0 is the fresh marble 11.
//!
//! (The rule gives -2 and -1 for marbles 0 and 1, so the two rounds that remove them score 2 more.)
//!
//! # Splitting the rounds by residue
//!
//! The removed marbles are at the indices 17, 33, 49, ..., an arithmetic *progression*. Split it
//! into 37 *residue classes*, by the round modulo 37. Within a class the index grows by 16 * 37,
//! which is 16 whole rows, so the class stays in one slot. Two of the 37 classes are:
//!
//! ```text
//! rounds        indices           slot   rows         which hold
//! 0, 37, 74     17, 609, 1201     17     0, 16, 32    the fresh marbles 9, 377, 745
//! 2, 39, 76     49, 641, 1233     12     1, 17, 33    copies of the entries 21, 277, 533
//! ```
//!
//! The 22 classes in fresh slots are *arithmetic runs* of marbles, here rising by 23 * 16, and
//! [`runs`] adds those to the players' totals without visiting each round. The 15 classes in copy
//! slots are progressions of indices again, 37 times shorter and with 16 times the stride, so they
//! are [`split`] in the same way, one *depth* down.
//!
//! Each depth has 15 times as many progressions as the one above. For `n` rounds the work therefore
//! grows as `n^(log 15 / log 37)`, about `n^0.75`.
//!
//! # Finishing
//!
//! Splitting stops when the progressions are short. [`prune`] then rules out the players who can't
//! win, and [`lookups`] follows the remaining entries from copy to copy, one round at a time.
//!
//! # Overflow
//!
//! Nothing here wraps. The innermost loops use wrapping arithmetic only to skip the overflow checks:
//! the limits on a game keep seats, rounds and indices far below 2^63, and [`high_score`] chooses a
//! type that holds the sums.

mod lookups;
mod progression;
mod prune;
mod runs;
mod seats;
mod split;
mod stream;

use lookups::Lookups;
use progression::Spacing;
use prune::{Candidates, Priority};
use runs::Runs;
use seats::{Score, triangle};
use split::{Split, for_each_progression};
use std::num::Wrapping;
use stream::{COPY_SLOTS, MARBLES_PER_ROW};

/// Progressions with fewer rounds than this are faster to look up than to split.
const MIN_SPLIT_LENGTH: u64 = 56;
/// A split also costs a pass over the seats, so it needs this many rounds left for each seat.
const MIN_ROUNDS_PER_SEAT: u64 = 4;

pub(crate) fn high_score(players: usize, last_marble: u64) -> u128 {
    let rounds = last_marble / MARBLES_PER_ROW;
    let seats = seats::count(players, rounds);
    // A round scores at most `2 * last_marble`. So if this product fits in 64 bits, a total fits in
    // 61, which leaves an `i64` room for intermediate sums.
    let rounds_per_seat = rounds / seats as u64 + 1;
    match rounds_per_seat.checked_mul(16 * last_marble) {
        Some(_) => best_total::<Wrapping<i64>>(seats, rounds).0.unsigned_abs().into(),
        None => best_total::<Wrapping<i128>>(seats, rounds).0.unsigned_abs(),
    }
}

fn best_total<S: Score>(seats: usize, rounds: u64) -> S {
    let mut totals = multiples_of_23::<S>(seats, rounds);
    for round in stream::CORRECTED_ROUNDS.into_iter().filter(|&round| round < rounds) {
        totals[(round % seats as u64) as usize] += S::of(stream::CORRECTION);
    }

    // Split depth by depth, and score each depth's arithmetic runs.
    let mut splits = Vec::new();
    let mut spacing = Spacing::at_depth(0, seats, rounds);
    let mut progressions = 1;
    while spacing.length >= MIN_SPLIT_LENGTH
        && spacing.length * progressions >= MIN_ROUNDS_PER_SEAT * seats as u64
    {
        let split = Split::new(spacing, seats);
        let slope = (MARBLES_PER_ROW * spacing.index_stride) as i64;
        spacing = Spacing::at_depth(splits.len() + 1, seats, rounds);
        let mut runs = Runs::new(seats, spacing, slope);
        for_each_progression(&splits, |progression| split.add_runs(progression, &mut runs));
        runs.add_to(&mut totals);
        splits.push(split);
        progressions *= COPY_SLOTS as u64;
    }

    // Look up what is left, for the likely winners first.
    let candidates = Candidates::new(&totals, &splits, spacing);
    let mut lookups = Lookups::new(totals, spacing);
    let mut best_after_looking_up = |priority| {
        for_each_progression(&splits, |progression| {
            if candidates.priorities[progression.seat] == priority {
                lookups.add(progression);
            }
        });
        lookups.best()
    };
    match best_after_looking_up(Priority::Needed) {
        best if best > candidates.threshold => best,
        _ => best_after_looking_up(Priority::Deferred),
    }
}

/// Each seat's sum of `23(t + 1)` over its rounds `t = seat, seat + seats, ...`.
fn multiples_of_23<S: Score>(seats: usize, rounds: u64) -> Vec<S> {
    let (laps, rest) = (rounds / seats as u64, rounds % seats as u64);
    let total = |seat: u64| {
        let count = laps + u64::from(seat < rest);
        let [seat, seats, times] = [seat, seats as u64, count].map(|it| S::of(it as i64));
        (times * seat + times + seats * triangle(count)) * S::of(MARBLES_PER_ROW as i64)
    };
    (0..seats as u64).map(total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    /// Only huge games choose 128 bits, so this forces both widths on games where 64 are enough.
    #[test]
    fn both_widths_agree() {
        for seats in [1, 2, 37, 431, 444, 37 * 37, 65_536, 999_983] {
            for rounds in [seats as u64, 31_000, 308_478, 30_000_001] {
                let seats = seats.min(rounds as usize);
                let narrow = best_total::<Wrapping<i64>>(seats, rounds).0;
                assert_eq!(
                    best_total::<Wrapping<i128>>(seats, rounds).0,
                    narrow.into(),
                    "{seats}, {rounds}"
                );
            }
        }
    }
}
