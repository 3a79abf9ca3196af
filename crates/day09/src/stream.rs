//! The circle, unrolled into one endless list that can be read anywhere.
//!
//! Cut the circle open behind the current marble and it is a queue. A round of 23 turns takes 16
//! marbles off its front and puts 37 on its back: 22 that are new, and 15 of the 16 again. The one
//! left over is the one that scores. Write down all that ever joins the queue, 37 to a row:
//!
//! ```text
//! slot      0   1   2   3   4   5   6   7   8   9  10  11  12  13  14  15 ...  34  35  36
//! 23r +         1  -3   2       3  -2   4       5  -1   6       7       8 ...      18  19
//! [16r + ]  2               3               4               5       6     ...  16
//! ```
//!
//! In row `r`, a slot holds either a *fresh* marble, `23r` plus a constant, or a *copy* of the
//! entry at index `16r` plus a constant. Scoring turn `t`, counted from 0, takes the entry at
//! index `16t + 17`.

pub(crate) const ROW: usize = 37;
pub(crate) const MARBLES_PER_ROW: u64 = 23;
pub(crate) const TAKEN_PER_ROW: u64 = 16;
pub(crate) const FIRST_SCORING_INDEX: u64 = 17;

/// What a slot holds, as the constant to add.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Fresh(i64),
    Copy(u64),
}

pub(crate) const fn slot(position: usize) -> Slot {
    match position {
        0 | 4 | 8 => Slot::Copy(position as u64 / 4 + 2),
        2 | 6 | 10 => Slot::Fresh(position as i64 / 4 - 3),
        36 => Slot::Fresh(19),
        _ if position % 2 == 1 => Slot::Fresh(position as i64 / 2 + 1),
        _ => Slot::Copy(position as u64 / 2 - 1),
    }
}

/// Row 0 describes the opening of the game too, with one flaw: it has -2 for marble 0, in slot 6,
/// and -1 for marble 1, in slot 10. A marble scores only once, so two turns come out 2 short.
pub(crate) const SHORT_TURNS: [u64; 2] = [turn_that_takes(6), turn_that_takes(10)];
pub(crate) const SHORTFALL: i64 = 2;

/// Follows an entry from copy to copy, until it is the one that a round leaves over.
const fn turn_that_takes(index: u64) -> u64 {
    let row = (index - 2) / TAKEN_PER_ROW;
    let mut position = 0;
    while position < ROW {
        if matches!(slot(position), Slot::Copy(offset) if TAKEN_PER_ROW * row + offset == index) {
            return turn_that_takes(ROW as u64 * row + position as u64);
        }
        position += 1;
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(index: u64) -> i64 {
        let row = index / ROW as u64;
        match slot(index as usize % ROW) {
            Slot::Fresh(offset) => (MARBLES_PER_ROW * row) as i64 + offset,
            Slot::Copy(offset) => entry(TAKEN_PER_ROW * row + offset),
        }
    }

    #[test]
    fn no_entry_is_above_five_eighths_of_its_index_plus_one() {
        assert!((0..10_000).all(|index| 8 * entry(index) <= 5 * (index as i64 + 1)));
    }

    #[test]
    fn the_short_turns_take_marbles_0_and_1() {
        let taken = |turn| entry(TAKEN_PER_ROW * turn + FIRST_SCORING_INDEX) + SHORTFALL;
        assert_eq!(SHORT_TURNS.map(taken), [0, 1]);
    }
}
