//! Scoring short progressions turn by turn.
//!
//! Whether an entry is fresh or a copy is as good as random, and a branch on it would often be
//! mispredicted. So progressions wait in groups that start in the same slot, where one answer serves
//! the whole group. What a copy points at is looked up with no branch at all: each lookup adds to a
//! total, perhaps 0, and writes its follow-up to a queue that grows only if that is needed.

use crate::progressions::{Progression, Spacing};
use crate::seats::{Score, advance};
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

pub(crate) struct Lookups<'a, S> {
    totals: &'a mut [S],
    spacing: Spacing,
    length: u64,
    /// A progression that starts before this turn has one turn more than `length`.
    long_before: u64,
    /// The first rows and seats of the waiting progressions, by twice the first slot plus the
    /// extra turn. The deepest progression of the longest game starts below 16^7, so these fit.
    groups: Box<[[(u32, u32); GROUP]; 2 * ROW]>,
    sizes: [usize; 2 * ROW],
    /// Indices still to be looked up, with their seats.
    queue: [(u64, usize); QUEUE],
    queued: usize,
}

impl<'a, S: Score> Lookups<'a, S> {
    pub(crate) fn new(totals: &'a mut [S], turns: u64, spacing: Spacing) -> Self {
        Self {
            totals,
            spacing,
            length: turns / spacing.turns,
            long_before: turns % spacing.turns,
            groups: Box::new([[(0, 0); GROUP]; 2 * ROW]),
            sizes: [0; 2 * ROW],
            queue: [(0, 0); QUEUE],
            queued: 0,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, Progression { turn, seat, index }: Progression) {
        let (row, first_slot) = (index / ROW as u64, (index % ROW as u64) as usize);
        let group = 2 * first_slot + usize::from(turn < self.long_before);
        let size = self.sizes[group];
        (self.groups[group][size % GROUP], self.sizes[group]) =
            ((row as u32, seat as u32), size + 1);
        if size + 1 == GROUP {
            self.score_group(group);
        }
    }

    pub(crate) fn finish(&mut self) {
        for group in 0..2 * ROW {
            self.score_group(group);
        }
        while self.queued > 0 {
            self.work_off_queue();
        }
    }

    #[inline(never)]
    fn score_group(&mut self, group: usize) {
        let (first_slot, extra, size) =
            (group / 2, group % 2, std::mem::take(&mut self.sizes[group]));
        if size == 0 {
            return;
        }
        let seats = self.totals.len();
        let step = (self.spacing.turns % seats as u64) as usize;
        let (mut index, mut shift) = (first_slot as u64, 0);
        for _ in 0..self.length + extra as u64 {
            while self.queued + GROUP >= QUEUE {
                self.work_off_queue();
            }
            let (totals, rows_on) = (&mut *self.totals, index / ROW as u64);
            let members = self.groups[group][..size].iter().map(|&(row, seat)| {
                (u64::from(row) + rows_on, advance(seat as usize, shift, seats))
            });
            match slot((index % ROW as u64) as usize) {
                Slot::Fresh(offset) => members.for_each(|(row, seat)| {
                    totals[seat] += S::from((MARBLES_PER_ROW * row) as i64 + offset);
                }),
                Slot::Copy(offset) => {
                    self.queued = members.fold(self.queued, |queued, (row, seat)| {
                        let next = &mut self.queue[queued % QUEUE];
                        queued + look_up(TAKEN_PER_ROW * row + offset, seat, totals, next)
                    });
                }
            }
            (index, shift) = (index + self.spacing.indices, advance(shift, step, seats));
        }
    }

    #[inline(never)]
    fn work_off_queue(&mut self) {
        let (totals, mut kept) = (&mut *self.totals, 0);
        for position in 0..self.queued.min(QUEUE) {
            let (index, seat) = self.queue[position];
            kept += look_up(index, seat, totals, &mut self.queue[kept % QUEUE]);
        }
        self.queued = kept;
    }
}

/// Returns 1 if the follow-up is needed, and otherwise 0.
#[inline(always)]
fn look_up<S: Score>(index: u64, seat: usize, totals: &mut [S], next: &mut (u64, usize)) -> usize {
    // A division by multiplying, in fewer steps than the compiler's: it is exact below 2^53.
    let block = ((u128::from(index) * u128::from(u64::MAX / BLOCK as u64 + 1)) >> 64) as u64;
    let hop = &HOPS[(index - block * BLOCK as u64) as usize];
    totals[seat] += S::from((u64::from(hop.scale) * block) as i64 + i64::from(hop.offset));
    *next = (TAKEN_PER_ROW * TAKEN_PER_ROW * block + u64::from(hop.next), seat);
    usize::from(hop.unresolved)
}
