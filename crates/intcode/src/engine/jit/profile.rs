//! The profile: facts that only running the program reveals, kept for the next compile.

use super::ir::CODE_SPAN;
use itertools::Itertools;

/// Something known about an address.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    /// Execution has arrived here, so lowering starts from here too.
    Root = 1,
    /// This word was folded, and then written.
    Patched = 2,
    /// The frame of the superblock here keeps overlapping code, so its slots are checked one by
    /// one.
    FrameOverlapsCode = 4,
    /// The same, for a frame that reaches past the end of flat memory. That may stop once flat
    /// memory grows.
    FrameLeavesFlat = 8,
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    /// A set of [`Fact`]s for each address, up to the highest that has one.
    facts: Vec<u8>,
}

impl Profile {
    #[inline]
    pub(super) fn has(&self, address: usize, fact: Fact) -> bool {
        self.facts.get(address).is_some_and(|facts| facts & fact as u8 != 0)
    }

    pub(super) fn has_any(&self, fact: Fact) -> bool {
        // Unlike `any`, a fold has no early exit, so it is vectorised.
        self.facts.iter().fold(0, |all, facts| all | facts) & fact as u8 != 0
    }

    /// Whether [`add`](Self::add) would change anything.
    #[inline]
    pub(super) fn lacks(&self, address: usize, fact: Fact) -> bool {
        !self.has(address, fact) && address < CODE_SPAN
    }

    pub(super) fn add(&mut self, address: usize, fact: Fact) {
        if self.lacks(address, fact) {
            self.facts.resize(self.facts.len().max(address + 1), 0);
            self.facts[address] |= fact as u8;
        }
    }

    pub(super) fn forget_where(&mut self, fact: Fact, is_chosen: impl Fn(usize) -> bool) {
        for (address, facts) in self.facts.iter_mut().enumerate() {
            if *facts & fact as u8 != 0 && is_chosen(address) {
                *facts &= !(fact as u8);
            }
        }
    }

    pub(super) fn addresses_with(&self, fact: Fact) -> impl Iterator<Item = usize> {
        self.facts.iter().positions(move |facts| facts & fact as u8 != 0)
    }

    /// No address from here on has a fact.
    pub(super) fn end(&self) -> usize {
        self.facts.len()
    }
}
