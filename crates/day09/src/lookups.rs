//! Scoring short progressions turn by turn.
//!
//! Whether an entry is fresh or a copy is as good as random, so nothing here branches on it. Every
//! lookup adds to a total, perhaps 0, and writes its follow-up to a queue, which grows only if the
//! follow-up is needed.

use crate::progressions::{Progression, Spacing};
use crate::seats::{Score, advance};
use crate::stream::{MARBLES_PER_ROW, ROW, Slot, TAKEN_PER_ROW, slot};

/// The stream, cut into blocks of 37 rows, repeats its pattern through two copies in a row.
const BLOCK: usize = ROW * ROW;
const QUEUE: usize = 512;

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
    length: u64,
    long_before: u64,
    stride: u64,
    step: usize,
    /// Indices still to be looked up, with their seats.
    queue: [(u64, usize); QUEUE],
    queued: usize,
}

impl<'a, S: Score> Lookups<'a, S> {
    pub(crate) fn new(totals: &'a mut [S], turns: u64, spacing: Spacing) -> Self {
        Self {
            length: turns / spacing.turns,
            long_before: turns % spacing.turns,
            stride: spacing.indices,
            step: (spacing.turns % totals.len() as u64) as usize,
            queue: [(0, 0); QUEUE],
            queued: 0,
            totals,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, Progression { turn, mut seat, mut index }: Progression) {
        let mut left = self.length;
        loop {
            while self.queued >= QUEUE / 2 {
                self.work_off();
            }
            let (batch, mut queued) = (left.min(QUEUE as u64 / 2), self.queued);
            for _ in 0..batch {
                queued += look_up(index, seat, self.totals, &mut self.queue[queued % QUEUE]);
                (index, seat) = (index + self.stride, advance(seat, self.step, self.totals.len()));
            }
            (left, self.queued) = (left - batch, queued);
            if left == 0 {
                break;
            }
        }
        // The turn that only some progressions have is queued, to spare an unpredictable branch.
        self.queue[self.queued % QUEUE] = (index, seat);
        self.queued += usize::from(turn < self.long_before);
    }

    pub(crate) fn finish(&mut self) {
        while self.queued > 0 {
            self.work_off();
        }
    }

    #[inline(never)]
    fn work_off(&mut self) {
        let mut kept = 0;
        for position in 0..self.queued.min(QUEUE) {
            let (index, seat) = self.queue[position];
            kept += look_up(index, seat, self.totals, &mut self.queue[kept % QUEUE]);
        }
        self.queued = kept;
    }
}

/// Returns 1 if the follow-up is needed, and otherwise 0.
#[inline(always)]
fn look_up<S: Score>(index: u64, seat: usize, totals: &mut [S], next: &mut (u64, usize)) -> usize {
    let (block, hop) = (index / BLOCK as u64, &HOPS[(index % BLOCK as u64) as usize]);
    totals[seat] += S::from((u64::from(hop.scale) * block) as i64 + i64::from(hop.offset));
    *next = (TAKEN_PER_ROW * TAKEN_PER_ROW * block + u64::from(hop.next), seat);
    usize::from(hop.unresolved)
}
