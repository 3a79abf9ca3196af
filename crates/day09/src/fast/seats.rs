//! The seats, which are the players who ever score, and their totals.
//!
//! Which player has which seat doesn't matter to the highest score, so it is never worked out.

use std::num::Wrapping;
use std::ops::{Add, AddAssign, Mul, Shr, Sub};

/// A total: 64 bits where those are sure to hold it, which is faster, and otherwise 128.
pub(super) trait Score:
    Copy
    + Ord
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shr<usize, Output = Self>
    + AddAssign
{
    fn of(value: i64) -> Self;
}

impl Score for Wrapping<i64> {
    fn of(value: i64) -> Self {
        Self(value)
    }
}

impl Score for Wrapping<i128> {
    fn of(value: i64) -> Self {
        Self(value.into())
    }
}

/// How many players score, or 1 if none does.
pub(super) fn count(players: usize, rounds: u64) -> usize {
    // Every 23rd turn scores, so if 23 divides the number of players, only every 23rd player does.
    let reached = if players.is_multiple_of(23) { players / 23 } else { players };
    rounds.clamp(1, reached as u64) as usize
}

/// `(seat + shift) % seats` without dividing, for a shift of at most `seats`.
#[inline]
pub(super) fn advance(seat: usize, shift: usize, seats: usize) -> usize {
    let sum = seat.wrapping_add(shift);
    sum.min(sum.wrapping_sub(seats))
}

/// `0 + 1 + ... + (count - 1)`.
pub(super) fn triangle<S: Score>(count: u64) -> S {
    // This is `count * (count - 1) / 2`. One factor is even, and `count / 2` is its half. The other
    // is `(count - 1) | 1`. Halving first keeps the product within `S`.
    S::of((count / 2) as i64) * S::of((count as i64 - 1) | 1)
}
