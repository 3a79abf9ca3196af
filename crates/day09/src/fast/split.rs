//! Splitting a progression into its 37 residue classes, one for each slot of a row.

use super::progression::{Progression, Spacing};
use super::runs::Runs;
use super::seats::advance;
use super::stream::{self, COPY_SLOTS, FRESH_SLOTS, MARBLES_PER_ROW, READ_PER_ROW, ROW, Slot};

/// Visits every progression that is left after `splits`, which has one split for each depth.
///
/// Starting from depth 0 each time costs only about a fifteenth more than keeping the progressions
/// of the depth above, and needs no memory.
pub(super) fn for_each_progression(splits: &[Split], mut visit: impl FnMut(Progression)) {
    descend(splits, Progression::ALL_ROUNDS, &mut visit);
}

fn descend(splits: &[Split], from: Progression, visit: &mut impl FnMut(Progression)) {
    match splits {
        [] => visit(from),
        [last] => last.copies(from).for_each(visit),
        [first, rest @ ..] => first.copies(from).for_each(|copy| descend(rest, copy, visit)),
    }
}

/// The first term of a residue class.
#[derive(Clone, Copy, Default)]
struct Class {
    round: u64,
    seat: usize,
    row: u64,
}

/// How any progression of one depth splits.
pub(super) struct Split {
    /// How far each class starts from the start of its progression. The array's index is
    /// `ROW + the class's slot - the progression's first slot`.
    offsets: [Class; 2 * ROW],
    seats: usize,
}

impl Split {
    pub(super) fn new(spacing: Spacing, seats: usize) -> Self {
        let mut offsets = [Class::default(); 2 * ROW];
        // The stride is a power of 16 and 37 is prime, so the first 37 terms are in distinct slots.
        for term in 0..ROW as u64 {
            let (round, index) = (term * spacing.round_stride, term * spacing.index_stride);
            let seat = (round % seats as u64) as usize;
            let offset = Class { round, seat, row: index / ROW as u64 };
            let slots_ahead = (index % ROW as u64) as usize;
            offsets[ROW + slots_ahead] = offset;
            // If the class is in an earlier slot than the progression, it wrapped to the next row.
            offsets[slots_ahead] = Class { row: offset.row + 1, ..offset };
        }
        Self { offsets, seats }
    }

    /// Returns a function from a slot to the class of `from` that lies in that slot.
    #[inline]
    fn classes(&self, from: Progression) -> impl Fn(usize) -> Class {
        let (row, first_slot) = (from.index / ROW as u64, (from.index % ROW as u64) as usize);
        let offsets = &self.offsets[ROW - first_slot..][..ROW];
        let seats = self.seats;
        move |slot| Class {
            round: from.round.wrapping_add(offsets[slot].round),
            seat: advance(from.seat, offsets[slot].seat, seats),
            row: row.wrapping_add(offsets[slot].row),
        }
    }

    /// Adds the classes in fresh slots, which are arithmetic runs of marbles.
    #[inline]
    pub(super) fn add_runs(&self, from: Progression, runs: &mut Runs) {
        let class_in = self.classes(from);
        for &(slot, offset) in &SLOTS.fresh {
            let Class { round, seat, row } = class_in(slot);
            runs.add(round, seat, (MARBLES_PER_ROW.wrapping_mul(row) as i64).wrapping_add(offset));
        }
    }

    /// The entries that the classes in copy slots refer to: progressions of the next depth.
    #[inline]
    fn copies(&self, from: Progression) -> impl Iterator<Item = Progression> {
        let class_in = self.classes(from);
        SLOTS.copies.iter().map(move |&(slot, offset)| {
            let Class { round, seat, row } = class_in(slot);
            Progression { round, seat, index: READ_PER_ROW.wrapping_mul(row).wrapping_add(offset) }
        })
    }
}

/// Each slot's position and constant, sorted by kind so that no loop has to branch on the kind.
struct SlotsByKind {
    fresh: [(usize, i64); FRESH_SLOTS],
    copies: [(usize, u64); COPY_SLOTS],
}

const SLOTS: SlotsByKind = {
    let mut slots = SlotsByKind { fresh: [(0, 0); FRESH_SLOTS], copies: [(0, 0); COPY_SLOTS] };
    let mut position = 0;
    let mut copies = 0;
    while position < ROW {
        match stream::slot(position) {
            Slot::Fresh(offset) => slots.fresh[position - copies] = (position, offset),
            Slot::Copy(offset) => {
                slots.copies[copies] = (position, offset);
                copies += 1;
            }
        }
        position += 1;
    }
    slots
};
