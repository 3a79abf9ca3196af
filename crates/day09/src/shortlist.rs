//! Sparing the lookups of players who can't win.
//!
//! Only the highest total matters. No entry of the stream is more than 5/8 of its index plus one,
//! and indices rise evenly, so [`Ramps`] can put a ceiling on what each seat has still to score. In
//! a game of the usual size, few ceilings reach what the leader is likely to end with.

use crate::ramps::Ramps;
use crate::seats::{Score, advance};
use crate::spacing::Spacing;

pub(crate) struct Shortlist<S> {
    /// No seat that is left off can end above this. It is a guess that some seat will.
    pub(crate) bar: S,
    /// For each seat, whether a progression that starts there visits a listed one.
    pub(crate) starts: Vec<bool>,
}

impl<S: Score> Shortlist<S> {
    /// `indices` has a ramp of indices plus one for each progression that is left.
    pub(crate) fn new(totals: &[S], indices: &Ramps, spacing: Spacing) -> Self {
        let seats = totals.len();
        let mut sums = vec![S::from(0); seats];
        indices.add_to(&mut sums);
        let with_eighths = |eighths| {
            totals
                .iter()
                .zip(&sums)
                .map(move |(&total, &sum)| total + ((sum * S::from(eighths)) >> 3))
        };
        // Entries average about 3.6 eighths of their index.
        let bar = with_eighths(3).max().unwrap_or(S::from(0));
        let (mut starts, mut marks_left) = (vec![false; seats], 2 * seats as u64);
        for (mut seat, _) in with_eighths(5).enumerate().filter(|&(_, ceiling)| ceiling > bar) {
            let Some(left) = marks_left.checked_sub(spacing.length + 1) else {
                // So many are in the running that nearly every progression would be marked.
                starts.fill(true);
                break;
            };
            for _ in 0..=spacing.length {
                starts[seat] = true;
                seat = advance(seat, seats - spacing.step, seats);
            }
            marks_left = left;
        }
        Self { bar, starts }
    }
}
