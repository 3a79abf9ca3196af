//! Scoring short progressions one round at a time.
//!
//! Whether an entry is fresh or a copy is unpredictable, so a branch on it would be slow. Two
//! things avoid that branch:
//!
//! - Progressions are batched in groups that start in the same slot. All members of a group then
//!   pass through the same slots, so one branch serves them all.
//! - Copies go to a work queue, and are followed with a table. Each lookup adds to a total (0 if it
//!   found only another copy), and always writes a follow-up, which stays in the queue only if
//!   needed.

use super::progression::{Progression, Spacing};
use super::seats::{Score, advance};
use super::stream::{MARBLES_PER_ROW, READ_PER_ROW, ROW, Slot, slot};

/// In blocks of 37 rows, an entry's position decides both its slot and the slot that it copies.
const BLOCK: usize = ROW * ROW;
const GROUP_CAPACITY: usize = 64;
const QUEUE_CAPACITY: usize = 8 * GROUP_CAPACITY;

/// Two steps of a lookup at once, for one position in a block.
#[derive(Clone, Copy)]
struct DoubleStep {
    /// The marble is `scale * block + offset`. Both are 0 if the entry is a copy of a copy.
    scale: u16,
    offset: i16,
    /// A copy of a copy equals the entry at `16 * 16 * block + next`.
    next: u16,
    /// 1 for a copy of a copy, and otherwise 0. It is added to the queue's length.
    follow_ups: u16,
}

static DOUBLE_STEPS: [DoubleStep; BLOCK] = {
    let mut steps = [double_step(0); BLOCK];
    let mut position = 0;
    while position < BLOCK {
        steps[position] = double_step(position);
        position += 1;
    }
    steps
};

const fn double_step(position: usize) -> DoubleStep {
    const fn marble(rows_per_block: u64, row: u64, offset: i64) -> DoubleStep {
        let scale = (MARBLES_PER_ROW * rows_per_block) as u16;
        let offset = ((MARBLES_PER_ROW * row) as i64 + offset) as i16;
        DoubleStep { scale, offset, next: 0, follow_ups: 0 }
    }
    let row = (position / ROW) as u64;
    let source = match slot(position % ROW) {
        Slot::Fresh(offset) => return marble(ROW as u64, row, offset),
        Slot::Copy(offset) => (READ_PER_ROW * row + offset) as usize,
    };
    let row = (source / ROW) as u64;
    match slot(source % ROW) {
        Slot::Fresh(offset) => marble(READ_PER_ROW, row, offset),
        Slot::Copy(offset) => {
            let next = (READ_PER_ROW * row + offset) as u16;
            DoubleStep { scale: 0, offset: 0, next, follow_ups: 1 }
        }
    }
}

/// A row or an index of the stream, and the seat that scores it. Even in the longest game, the
/// indices that progressions start at, and those that their terms copy, are below 2^31.
type Pending = (u32, u32);

pub(super) struct Lookups<S> {
    /// Two totals for each seat, at `seat` and `seat + seats`, so that adding a shift to a seat
    /// needs no remainder.
    totals: Vec<S>,
    spacing: Spacing,
    /// The first row of each waiting progression. Its group is `2 * first slot + extra terms`.
    groups: Box<[[Pending; GROUP_CAPACITY]; 2 * ROW]>,
    sizes: [usize; 2 * ROW],
    /// The indices that are still to be looked up.
    queue: [Pending; QUEUE_CAPACITY],
    queued: usize,
}

impl<S: Score> Lookups<S> {
    pub(super) fn new(mut totals: Vec<S>, spacing: Spacing) -> Self {
        totals.resize(2 * totals.len(), S::of(0));
        Self {
            totals,
            spacing,
            groups: Box::new([[(0, 0); GROUP_CAPACITY]; 2 * ROW]),
            sizes: [0; 2 * ROW],
            queue: [(0, 0); QUEUE_CAPACITY],
            queued: 0,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, Progression { round, seat, index }: Progression) {
        let (row, first_slot) = (index as u32 / ROW as u32, index as u32 % ROW as u32);
        let group = 2 * first_slot as usize + self.spacing.extra_terms(round);
        let size = self.sizes[group];
        // The size is always below the capacity. The `%` is only there to remove a bounds check.
        self.groups[group][size % GROUP_CAPACITY] = (row, seat as u32);
        self.sizes[group] = size + 1;
        if size + 1 == GROUP_CAPACITY {
            self.score_group(group);
        }
    }

    /// Scores what is still waiting, and returns the highest total.
    pub(super) fn best(&mut self) -> S {
        for group in 0..2 * ROW {
            if self.sizes[group] > 0 {
                self.score_group(group);
            }
        }
        while self.queued > 0 {
            self.step_queue();
        }
        let (low, high) = self.totals.split_at(self.totals.len() / 2);
        low.iter().zip(high).map(|(&low, &high)| low + high).max().unwrap_or(S::of(0))
    }

    /// Empties a group: scores its members' fresh terms, and queues their copies.
    #[inline(never)]
    fn score_group(&mut self, group: usize) {
        let size = std::mem::take(&mut self.sizes[group]);
        let seats = self.totals.len() / 2;
        let Spacing { index_stride, seat_stride, length, .. } = self.spacing;
        let (first_slot, extra_terms) = (group as u64 / 2, group as u64 % 2);
        // Both are relative to each member: to the start of its first row, and to its first seat.
        let mut index = first_slot;
        let mut shift = 0;
        for _ in 0..length + extra_terms {
            let members = &self.groups[group][..size];
            let rows_ahead = index / ROW as u64;
            match slot((index % ROW as u64) as usize) {
                Slot::Fresh(offset) => {
                    let offset = (MARBLES_PER_ROW * rows_ahead) as i64 + offset;
                    score_fresh(members, offset, &mut self.totals[shift..]);
                }
                Slot::Copy(offset) => {
                    let offset = u32::try_from(READ_PER_ROW * rows_ahead + offset)
                        .expect("copied indices are below 2^31");
                    for (free, &(row, seat)) in self.queue[self.queued..].iter_mut().zip(members) {
                        *free = (READ_PER_ROW as u32 * row + offset, seat + shift as u32);
                    }
                    self.queued += size;
                    while self.queued + GROUP_CAPACITY > QUEUE_CAPACITY {
                        self.step_queue();
                    }
                }
            }
            index += index_stride;
            shift = advance(shift, seat_stride, seats);
        }
    }

    /// Takes a double step for every queued index, and keeps those that are still copies.
    #[inline(never)]
    fn step_queue(&mut self) {
        let totals = &mut self.totals[..];
        let mut kept = 0;
        // The `min` and the remainder by the capacity only remove bounds checks.
        for position in 0..self.queued.min(QUEUE_CAPACITY) {
            let (index, seat) = self.queue[position];
            let block = index / BLOCK as u32;
            let step = &DOUBLE_STEPS[(index % BLOCK as u32) as usize];
            totals[seat as usize] +=
                S::of(i64::from(step.scale) * i64::from(block) + i64::from(step.offset));
            self.queue[kept % QUEUE_CAPACITY] =
                (READ_PER_ROW.pow(2) as u32 * block + u32::from(step.next), seat);
            kept += usize::from(step.follow_ups);
        }
        self.queued = kept;
    }
}

/// Not inlined, so that the caller's variables don't push this loop's out of the registers.
#[inline(never)]
fn score_fresh<S: Score>(members: &[Pending], offset: i64, totals: &mut [S]) {
    for &(row, seat) in members {
        totals[seat as usize] += S::of(MARBLES_PER_ROW as i64 * i64::from(row) + offset);
    }
}
