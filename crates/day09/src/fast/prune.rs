//! Skipping the lookups of players who can't win.
//!
//! Only the highest total matters, and what a seat has still to score has an upper bound:
//!
//! **The entry at index `i` is at most `5/8 * (i + 1)`.** The proof is by induction on
//! `i = 37r + s`, for row `r` and slot `s`.
//!
//! - A fresh entry is `23r + c`, so the claim is `184r + 8c <= 185r + 5(s + 1)`. That holds if
//!   `8c <= 5(s + 1)`, and it does: `c` is `(s + 1) / 2` in an odd slot, 19 in slot 36, and negative
//!   in slots 2, 6 and 10.
//! - A copy equals the entry at index `16r + c`. If that index is below `i`, the entry meets a
//!   smaller bound already. It is below `i` in every slot but 0, because there `c < s`. In slot 0,
//!   `c` is 2, and `16r + 2 < 37r` from row 1 on. That leaves entry 0, which is -3.
//!
//! The indices of a progression are an arithmetic run, so [`Runs`] can add up this bound for every
//! seat. In a game of the usual size, few seats' bounds exceed the leader's likely total.

use super::progression::Spacing;
use super::runs::Runs;
use super::seats::{Score, advance};
use super::split::{Split, for_each_progression};

const UPPER_BOUND_EIGHTHS: i64 = 5;
/// Entries average about 3.6 eighths of their index, so the winner nearly always gets more than this.
const LOW_ESTIMATE_EIGHTHS: i64 = 3;

/// When a progression is looked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    /// Only if no candidate ends above the threshold. It scores for no candidate.
    Deferred,
    /// At once, because it may score for a candidate.
    Needed,
}

/// The seats whose upper bound is above a threshold. If one of them ends above the threshold, no
/// other seat can beat it. So a poor choice of threshold costs time, but never changes the result.
pub(super) struct Candidates<S> {
    pub(super) threshold: S,
    /// For each seat, the priority of the progressions that start there.
    pub(super) priorities: Vec<Priority>,
}

impl<S: Score> Candidates<S> {
    /// `totals` lacks only the progressions that are left after `splits`, which have this `spacing`.
    pub(super) fn new(totals: &[S], splits: &[Split], spacing: Spacing) -> Self {
        let seats = totals.len();
        let index_sums = index_sums::<S>(seats, splits, spacing);
        let totals_with = |eighths| {
            let seats = totals.iter().zip(&index_sums);
            seats.map(move |(&total, &sum)| total + ((sum * S::of(eighths)) >> 3))
        };
        let threshold = totals_with(LOW_ESTIMATE_EIGHTHS).max().unwrap_or(S::of(0));
        let bounds = totals_with(UPPER_BOUND_EIGHTHS).enumerate();

        let mut priorities = vec![Priority::Deferred; seats];
        let mut marks_left = 2 * seats as u64;
        for (mut seat, _) in bounds.filter(|&(_, bound)| bound > threshold) {
            let Some(left) = marks_left.checked_sub(spacing.length + 1) else {
                // There are so many candidates that nearly every seat would be marked.
                priorities.fill(Priority::Needed);
                break;
            };
            // Mark every seat from which a progression can reach this candidate.
            for _ in 0..=spacing.length {
                priorities[seat] = Priority::Needed;
                seat = advance(seat, seats - spacing.seat_stride, seats);
            }
            marks_left = left;
        }
        Self { threshold, priorities }
    }
}

/// Each seat's sum of `index + 1` over the entries that it has still to score.
fn index_sums<S: Score>(seats: usize, splits: &[Split], spacing: Spacing) -> Vec<S> {
    let mut runs = Runs::new(seats, spacing, spacing.index_stride as i64);
    for_each_progression(splits, |it| runs.add(it.round, it.seat, it.index as i64 + 1));
    let mut sums = vec![S::of(0); seats];
    runs.add_to(&mut sums);
    sums
}
