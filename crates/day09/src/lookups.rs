//! Scoring short progressions turn by turn.
//!
//! Whether an entry is fresh or a copy is as good as random, and a branch on it would often be
//! mispredicted. So progressions wait in groups that start in the same slot, where one answer serves
//! the whole group. What a copy points at is looked up with no branch at all: each lookup adds to a
//! total, perhaps 0, and writes its follow-up to a queue that grows only if that is needed.

use crate::progressions::Progression;
use crate::seats::{Score, advance};
use crate::spacing::Spacing;
use crate::stream::{MARBLES_PER_ROW, ROW, Slot, TAKEN_PER_ROW, slot};

/// The stream, cut into blocks of 37 rows, repeats its pattern through two copies in a row.
const BLOCK: usize = ROW * ROW;
const GROUP: usize = 64;
const QUEUE: usize = 8 * GROUP;

/// Two steps of a lookup, for one position in a block.
#[derive(Clone, Copy)]
struct Hop {
    /// The marble is `scale * block + offset`; both are 0 if the entry is a copy of a copy.
    scale: u16,
    offset: i16,
    /// A copy of a copy has the entry at `16 * 16 * block + next`.
    next: u16,
    unresolved: u16,
}

static HOPS: [Hop; BLOCK] = {
    let mut hops = [hop(0); BLOCK];
    let mut position = 0;
    while position < BLOCK {
        hops[position] = hop(position);
        position += 1;
    }
    hops
};

const fn hop(position: usize) -> Hop {
    const fn marble(rows_per_block: u64, row: u64, offset: i64) -> Hop {
        let scale = (MARBLES_PER_ROW * rows_per_block) as u16;
        Hop {
            scale,
            offset: ((MARBLES_PER_ROW * row) as i64 + offset) as i16,
            next: 0,
            unresolved: 0,
        }
    }
    let row = (position / ROW) as u64;
    let source = match slot(position % ROW) {
        Slot::Fresh(offset) => return marble(ROW as u64, row, offset),
        Slot::Copy(offset) => (TAKEN_PER_ROW * row + offset) as usize,
    };
    let row = (source / ROW) as u64;
    match slot(source % ROW) {
        Slot::Fresh(offset) => marble(TAKEN_PER_ROW, row, offset),
        Slot::Copy(offset) => {
            Hop { scale: 0, offset: 0, next: (TAKEN_PER_ROW * row + offset) as u16, unresolved: 1 }
        }
    }
}

/// A place in the stream and the seat that it scores for. Even in the longest game, the indices
/// that progressions start at, and that their turns copy, are below 2^31.
type Entry = (u32, u32);

pub(crate) struct Lookups<S> {
    /// Two laps of the table, so that a seat plus a shift needs no wrapping.
    totals: Vec<S>,
    spacing: Spacing,
    /// The first rows of the waiting progressions, by twice the first slot plus the extra turn.
    groups: Box<[[Entry; GROUP]; 2 * ROW]>,
    sizes: [usize; 2 * ROW],
    /// Indices still to be looked up.
    queue: [Entry; QUEUE],
    queued: usize,
}

impl<S: Score> Lookups<S> {
    pub(crate) fn new(mut totals: Vec<S>, spacing: Spacing) -> Self {
        totals.resize(2 * totals.len(), S::from(0));
        Self {
            totals,
            spacing,
            groups: Box::new([[(0, 0); GROUP]; 2 * ROW]),
            sizes: [0; 2 * ROW],
            queue: [(0, 0); QUEUE],
            queued: 0,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, Progression { turn, seat, index }: Progression) {
        let (row, first_slot) = (index as u32 / ROW as u32, index as u32 % ROW as u32);
        let group = 2 * first_slot as usize + usize::from(turn < self.spacing.long_before);
        let size = self.sizes[group];
        (self.groups[group][size % GROUP], self.sizes[group]) = ((row, seat as u32), size + 1);
        if size + 1 == GROUP {
            self.score_group(group);
        }
    }

    /// Scores what is still waiting, and returns the highest total.
    pub(crate) fn best(&mut self) -> S {
        for group in 0..2 * ROW {
            if self.sizes[group] > 0 {
                self.score_group(group);
            }
        }
        while self.queued > 0 {
            self.work_off_queue();
        }
        let (first_lap, second_lap) = self.totals.split_at(self.totals.len() / 2);
        first_lap
            .iter()
            .zip(second_lap)
            .map(|(&first, &second)| first + second)
            .max()
            .unwrap_or(S::from(0))
    }

    #[inline(never)]
    fn score_group(&mut self, group: usize) {
        let (size, seats) = (std::mem::take(&mut self.sizes[group]), self.totals.len() / 2);
        let Spacing { indices, step, length, .. } = self.spacing;
        let (mut index, mut shift) = (group as u64 / 2, 0);
        for _ in 0..length + group as u64 % 2 {
            let (members, rows_on) = (&self.groups[group][..size], index / ROW as u64);
            match slot((index % ROW as u64) as usize) {
                Slot::Fresh(offset) => {
                    let offset = (MARBLES_PER_ROW * rows_on) as i64 + offset;
                    score_fresh(members, offset, &mut self.totals[shift..]);
                }
                Slot::Copy(offset) => {
                    let offset =
                        u32::try_from(TAKEN_PER_ROW * rows_on + offset).expect("see `Entry`");
                    for (entry, &(row, seat)) in self.queue[self.queued..].iter_mut().zip(members) {
                        *entry = (TAKEN_PER_ROW as u32 * row + offset, seat + shift as u32);
                    }
                    self.queued += size;
                    while self.queued + GROUP > QUEUE {
                        self.work_off_queue();
                    }
                }
            }
            (index, shift) = (index + indices, advance(shift, step, seats));
        }
    }

    #[inline(never)]
    fn work_off_queue(&mut self) {
        let (totals, mut kept) = (&mut self.totals[..], 0);
        for position in 0..self.queued.min(QUEUE) {
            let (index, seat) = self.queue[position];
            let (block, hop) = (index / BLOCK as u32, &HOPS[(index % BLOCK as u32) as usize]);
            totals[seat as usize] +=
                S::from(i64::from(hop.scale) * i64::from(block) + i64::from(hop.offset));
            self.queue[kept % QUEUE] =
                (TAKEN_PER_ROW.pow(2) as u32 * block + u32::from(hop.next), seat);
            kept += usize::from(hop.unresolved);
        }
        self.queued = kept;
    }
}

/// Apart, so that the loop gets the registers to itself.
#[inline(never)]
fn score_fresh<S: Score>(members: &[Entry], offset: i64, totals: &mut [S]) {
    for &(row, seat) in members {
        totals[seat as usize] += S::from(MARBLES_PER_ROW as i64 * i64::from(row) + offset);
    }
}
