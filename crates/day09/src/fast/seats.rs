//! The seats, which are the players who ever score, and their totals.
//!
//! Which player has which seat doesn't matter to the highest score, so it is never worked out.

use std::ops::{Add, AddAssign, Mul, Shr, Sub};

/// A total: `i64` where that is sure to hold it, which is faster, and otherwise `i128`.
pub(super) trait Score:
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
    /// `self + a * b`, with no overflow check.
    fn plus_product(self, a: Self, b: Self) -> Self;
}

impl Score for i64 {
    fn plus_product(self, a: Self, b: Self) -> Self {
        self.wrapping_add(a.wrapping_mul(b))
    }
}

impl Score for i128 {
    fn plus_product(self, a: Self, b: Self) -> Self {
        self.wrapping_add(a.wrapping_mul(b))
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
    S::from((count / 2) as i64) * S::from((count as i64 - 1) | 1)
}
