//! The players who ever score, and their totals.

use std::ops::{Add, AddAssign, Mul, Shr, Sub};

/// A total: `i64` where that is sure to hold it, which is faster, and otherwise `i128`.
pub(crate) trait Score:
    Copy
    + Ord
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shr<u32, Output = Self>
    + AddAssign
{
}

impl Score for i64 {}
impl Score for i128 {}

/// How many players score. Scoring turn `t` falls to the one in seat `t % seats`; who that is
/// doesn't matter to the highest score.
pub(crate) fn count(players: usize, turns: u64) -> usize {
    // Every 23rd turn scores, so where 23 divides the table, only every 23rd player does.
    let reached = if players.is_multiple_of(23) { players / 23 } else { players };
    turns.clamp(1, reached as u64) as usize
}

/// `(seat + shift) % seats` without dividing, for a shift of at most one lap.
#[inline]
pub(crate) fn advance(seat: usize, shift: usize, seats: usize) -> usize {
    let sum = seat + shift;
    sum.min(sum.wrapping_sub(seats))
}

/// `0 + 1 + ... + (count - 1)`.
pub(crate) fn triangle<S: Score>(count: u64) -> S {
    // Halving the even factor first keeps the product within `S`.
    S::from((count / 2) as i64) * S::from((count as i64 - 1) | 1)
}
