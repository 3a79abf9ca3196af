//! Adding up all the arithmetic runs of one depth, with a sliding window over the seats.
//!
//! The runs of a depth all rise by the same slope `d`, advance by the same number of seats, and have
//! `L` terms or `L + 1`. Number the seats in the order that a run visits them, cyclically. Let
//! `count(k)` runs start at seat `k`, and let their first terms add up to `first(k)`. Nothing else
//! about them matters.
//!
//! A run that starts at seat `k - j` gives seat `k` its term `j`, which is its first plus `j * d`.
//! So from their first `L` terms, seat `k` gets `visits(k)` terms that add up to `sum(k)`:
//!
//! ```text
//! visits(k) = Σ count(k - j)                              for j in 0..L
//! sum(k)    = Σ first(k - j) + j * d * count(k - j)       for j in 0..L
//! ```
//!
//! These are evaluated in full for one seat. From each seat to the next, every term in the window
//! grows by `d`, the runs that start at `k` enter, and those that started at `k - L` leave:
//!
//! ```text
//! term_L(k) = first(k) + L * d * count(k)
//! sum(k)    = sum(k - 1) + d * visits(k - 1) + first(k) - term_L(k - L)
//! visits(k) = visits(k - 1) + count(k) - count(k - L)
//! ```
//!
//! Seat `k` also gets `term_L(k - L)`, counted over just the runs that have the extra term.

use super::progression::Spacing;
use super::seats::{Score, advance, triangle};

/// The runs that start at one seat: how many there are, and the sum of their first terms.
#[derive(Clone, Copy, Default)]
struct Starts {
    count: i64,
    first: i64,
}

/// What one seat gets from the first `L` terms of all runs.
struct Window<S> {
    visits: S,
    sum: S,
}

pub(super) struct Runs {
    /// For each seat, the runs of `L` terms and the runs of `L + 1`.
    starts: Vec<[Starts; 2]>,
    spacing: Spacing,
    slope: i64,
}

impl Runs {
    /// For runs that rise by `slope` from each term to the next.
    pub(super) fn new(seats: usize, spacing: Spacing, slope: i64) -> Self {
        Self { starts: vec![Default::default(); seats], spacing, slope }
    }

    /// Records a run by its first round, seat and term.
    #[inline]
    pub(super) fn add(&mut self, round: u64, seat: usize, term: i64) {
        let starts = &mut self.starts[seat][self.spacing.extra_terms(round)];
        starts.count = starts.count.wrapping_add(1);
        starts.first = starts.first.wrapping_add(term);
    }

    /// Adds every term of every run to its seat's total.
    pub(super) fn add_to<S: Score>(&self, totals: &mut [S]) {
        // If the stride shares a factor with the number of seats, they form several separate cycles.
        let cycles = gcd(self.spacing.seat_stride, totals.len());
        for start in 0..cycles {
            self.slide(start, totals.len() / cycles, totals);
        }
    }

    /// Slides the window once around the cycle of `cycle` seats that includes `start`.
    fn slide<S: Score>(&self, start: usize, cycle: usize, totals: &mut [S]) {
        let seats = totals.len();
        let Spacing { length, seat_stride, .. } = self.spacing;
        let (slope, rise) = (S::of(self.slope), S::of(self.slope * length as i64));
        let term_l = |starts: Starts| S::of(starts.first) + rise * S::of(starts.count);
        let Window::<S> { mut visits, mut sum } = self.window(start, cycle);

        // `head` is seat `k`, and `tail` is seat `k - L`.
        let width = (length % seats as u64 * seat_stride as u64 % seats as u64) as usize;
        let mut head = start;
        let mut tail = advance(start, seats - width, seats);
        for _ in 0..cycle {
            head = advance(head, seat_stride, seats);
            tail = advance(tail, seat_stride, seats);
            let (entering, leaving) = (self.all_at(head), self.all_at(tail));
            sum += slope * visits + S::of(entering.first) - term_l(leaving);
            visits += S::of(entering.count.wrapping_sub(leaving.count));
            let [_, with_extra_term] = self.starts[tail];
            totals[head] += sum + term_l(with_extra_term);
        }
    }

    /// Evaluates the two sums in full. A run may go around the cycle many times, so the terms `j`,
    /// `j + cycle`, `j + 2 * cycle`, ..., which all come from one seat, are added up together.
    fn window<S: Score>(&self, mut seat: usize, cycle: usize) -> Window<S> {
        let seats = self.starts.len();
        let Spacing { length, seat_stride, .. } = self.spacing;
        let (laps, rest) = (length / cycle as u64, length % cycle as u64);
        let [mut visits, mut firsts, mut slopes] = [S::of(0); 3];
        for j in 0..length.min(cycle as u64) {
            let starts = self.all_at(seat);
            let terms = laps + u64::from(j < rest);
            let [count, j, times] = [starts.count, j as i64, terms as i64].map(S::of);
            visits += count * times;
            firsts += S::of(starts.first) * times;
            slopes += count * (j * times + S::of(cycle as i64) * triangle(terms));
            seat = advance(seat, seats - seat_stride, seats);
        }
        Window { visits, sum: firsts + slopes * S::of(self.slope) }
    }

    #[inline]
    fn all_at(&self, seat: usize) -> Starts {
        let [short, long] = self.starts[seat];
        Starts {
            count: short.count.wrapping_add(long.count),
            first: short.first.wrapping_add(long.first),
        }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if a == 0 { b } else { gcd(b % a, a) }
}
