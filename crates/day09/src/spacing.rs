//! What all the progressions of one depth have in common.

use crate::stream::{ROW, TAKEN_PER_ROW};

#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    /// The distance between neighbours in a progression: in turns, in indices and in seats.
    pub(crate) turns: u64,
    pub(crate) indices: u64,
    pub(crate) step: usize,
    /// The turns in a progression. One that starts before `long_before` has one more.
    pub(crate) length: u64,
    pub(crate) long_before: u64,
}

impl Spacing {
    pub(crate) fn at_depth(depth: usize, seats: usize, game_turns: u64) -> Self {
        let turns = (ROW as u64).pow(depth as u32);
        Self {
            turns,
            indices: TAKEN_PER_ROW.pow(depth as u32 + 1),
            step: (turns % seats as u64) as usize,
            length: game_turns / turns,
            long_before: game_turns % turns,
        }
    }
}
