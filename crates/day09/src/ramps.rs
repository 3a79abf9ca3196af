//! Scoring all the evenly rising runs of one depth together.
//!
//! They share a slope and a step round the table, and all have `length` turns or one more. So all
//! that is kept of them is, for each seat, how many start there and the sum of their first marbles.
//! A seat's share then comes from the last `length` seats before it, counted in steps: a window
//! that slides round the table.

use crate::seats::{Score, advance, triangle};
use crate::spacing::Spacing;

/// The ramps that start at one seat.
#[derive(Clone, Copy, Default)]
struct Starts {
    count: i64,
    marbles: i64,
}

pub(crate) struct Ramps {
    /// For each seat, the ramps of `length` turns and those with one more.
    starts: Vec<[Starts; 2]>,
    spacing: Spacing,
    slope: i64,
}

impl Ramps {
    /// For ramps that rise by `slope` from each of their turns to the next.
    pub(crate) fn new(seats: usize, spacing: Spacing, slope: i64) -> Self {
        Self { starts: vec![Default::default(); seats], spacing, slope }
    }

    #[inline]
    pub(crate) fn add(&mut self, turn: u64, seat: usize, marble: i64) {
        let starts = &mut self.starts[seat][usize::from(turn < self.spacing.long_before)];
        starts.count += 1;
        starts.marbles += marble;
    }

    pub(crate) fn add_to<S: Score>(&self, totals: &mut [S]) {
        // A step that shares a factor with the table splits it into separate cycles of seats.
        let cycles = gcd(self.spacing.step, totals.len());
        for first in 0..cycles {
            self.slide(first, totals.len() / cycles, totals);
        }
    }

    fn slide<S: Score>(&self, first: usize, cycle: usize, totals: &mut [S]) {
        let seats = totals.len();
        let Spacing { length, step, .. } = self.spacing;
        let (slope, rise) = (S::from(self.slope), S::from(self.slope * length as i64));
        let (mut active, mut share) = self.window(first, cycle);
        let reach = (length % seats as u64 * step as u64 % seats as u64) as usize;
        let (mut head, mut tail) = (first, advance(first, seats - reach, seats));
        for _ in 0..cycle {
            (head, tail) = (advance(head, step, seats), advance(tail, step, seats));
            let (entering, leaving) = (self.all_at(head), self.all_at(tail));
            let next_marbles = |it: Starts| S::from(it.marbles) + rise * S::from(it.count);
            share += slope * active + S::from(entering.marbles) - next_marbles(leaving);
            active += S::from(entering.count - leaving.count);
            totals[head] += share + next_marbles(self.starts[tail][1]);
        }
    }

    /// How often ramps visit `seat` in their first `length` turns, and what they score there.
    fn window<S: Score>(&self, mut seat: usize, cycle: usize) -> (S, S) {
        let seats = self.starts.len();
        let Spacing { length, step, .. } = self.spacing;
        let (laps, rest) = (length / cycle as u64, length % cycle as u64);
        let [mut visits, mut first_marbles, mut climbs] = [S::from(0); 3];
        for lag in 0..length.min(cycle as u64) {
            let starts = self.all_at(seat);
            let times = laps + u64::from(lag < rest);
            let [count, lag, each] = [starts.count, lag as i64, times as i64].map(S::from);
            visits += count * each;
            first_marbles += S::from(starts.marbles) * each;
            climbs += count * (lag * each + S::from(cycle as i64) * triangle(times));
            seat = advance(seat, seats - step, seats);
        }
        (visits, first_marbles + climbs * S::from(self.slope))
    }

    #[inline]
    fn all_at(&self, seat: usize) -> Starts {
        let [short, long] = self.starts[seat];
        Starts { count: short.count + long.count, marbles: short.marbles + long.marbles }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if a == 0 { b } else { gcd(b % a, a) }
}
