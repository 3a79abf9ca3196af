//! A machine's memory. Low or densely used addresses are in one *flat* array, and the rest are in
//! pages. One limit covers both.
//!
//! Its layout depends only on the writes so far, so every engine allocates alike.

use super::fault::FaultKind;
use super::pages::{PAGE, Pages};
use super::spare;
use std::collections::TryReserveError;

const DEFAULT_LIMIT: usize = 1 << 24;
/// Flat memory always grows to reach a write that is this close to its end.
const NEAR: u64 = 256;
/// It also grows to reach one that is this low, where programs keep their stacks.
const LOW: usize = 8192;
// Costs are counted in words: one is the time that it takes to add a word to flat memory.
/// What a write costs because its word is in a page.
const COST_OF_PAGED_WRITE: u64 = 64;
/// What a new page costs. A heap with a page in every 512 words touches each of the system's 4 KiB
/// pages, so it would use no more real memory if it were flat.
const COST_OF_PAGE: u64 = 512;

pub(crate) struct Memory {
    /// Never shrinks.
    flat: Vec<i64>,
    /// Where a page overlaps flat memory, flat memory has the true value.
    pages: Pages,
    /// What pages have cost so far. Flat memory may grow across a gap of this many words.
    paging_cost: u64,
    pub(crate) limit: usize,
}

impl Memory {
    #[inline]
    pub(crate) fn new(words: &[i64]) -> Self {
        // Most programs keep a stack just past their end. With room for it, growing copies nothing.
        let mut flat = spare::take(words.len() + words.len() / 16 + 2 * PAGE);
        // A larger copy uses `rep movsb` on x86-64, which delays the first reads of a short run.
        words.chunks(256).for_each(|chunk| flat.extend_from_slice(chunk));
        Self { flat, pages: Pages::default(), paging_cost: 0, limit: DEFAULT_LIMIT }
    }

    /// The words from address 0 that the fast engines use directly.
    #[cfg(jit)]
    #[inline]
    pub(crate) fn flat(&self) -> &[i64] {
        &self.flat
    }

    /// Flat memory, and the pages that hold the rest.
    #[inline]
    pub(crate) fn split(&mut self) -> (&mut [i64], &Pages) {
        (&mut self.flat, &self.pages)
    }

    #[inline]
    fn is_flat(&self, address: u64) -> bool {
        address < self.flat.len() as u64
    }

    pub(crate) fn allocated(&self) -> usize {
        self.flat.len() + PAGE * self.pages.len()
    }

    #[inline]
    pub(crate) fn read(&self, address: u64) -> i64 {
        if self.is_flat(address) { self.flat[address as usize] } else { *self.paged_word(address) }
    }

    /// The word at an address that is not flat.
    #[inline]
    pub(crate) fn paged_word(&self, address: u64) -> &i64 {
        let (number, offset) = page_of(address);
        self.pages.get(number).map_or(&0, |page| &page[offset])
    }

    /// Four words in a row, with one look-up where they share a page.
    #[inline(always)]
    pub(crate) fn read_four(&self, address: u64) -> [i64; 4] {
        let (number, offset) = page_of(address);
        let words = match self.is_flat(address) {
            true => Some(&self.flat[address as usize..]),
            false => self.pages.get(number).map(|page| &page[offset..]),
        };
        let one_by_one = || [0, 1, 2, 3].map(|offset| self.read(address + offset));
        words.and_then(<[i64]>::first_chunk).copied().unwrap_or_else(one_by_one)
    }

    /// Returns the new length of flat memory, if the write made it grow.
    #[inline]
    pub(crate) fn write(&mut self, address: u64, value: i64) -> Result<Option<usize>, FaultKind> {
        let length = self.flat.len();
        if self.is_flat(address) {
            self.flat[address as usize] = value;
        } else if let Some(word) = self.paged_word_mut(address) {
            *word = value;
        } else {
            self.allocate_and_write(address, value)?;
        }
        Ok((self.flat.len() != length).then_some(self.flat.len()))
    }

    /// Counts a write to an address that is not flat, and returns its word. If the write would
    /// allocate, it returns `None` and changes nothing.
    #[inline]
    pub(crate) fn paged_word_mut(&mut self, address: u64) -> Option<&mut i64> {
        if self.should_become_flat(address) {
            return None;
        }
        let (number, offset) = page_of(address);
        let page = self.pages.get_mut(number)?;
        self.paging_cost = self.paging_cost.saturating_add(COST_OF_PAGED_WRITE);
        Some(&mut page[offset])
    }

    /// Whether a write beyond flat memory should extend it. A wide gap may never be used. So flat
    /// memory crosses one only in the lowest quarter of the limit, and only if the gap is small
    /// beside flat memory, or using pages has already cost as much as crossing it would.
    #[inline]
    fn should_become_flat(&self, address: u64) -> bool {
        let gap = address - self.flat.len() as u64;
        let is_cheap = gap < NEAR || address < LOW.min(self.limit / 8) as u64;
        let allowance = self.paging_cost.max(self.flat.len() as u64 / 8);
        let is_worthwhile = address < self.limit as u64 / 4 && gap < allowance;
        (is_cheap || is_worthwhile) && gap < self.spare() as u64
    }

    #[cold]
    fn allocate_and_write(&mut self, address: u64, value: i64) -> Result<(), FaultKind> {
        if self.should_become_flat(address) {
            let needed = address as usize + 1;
            let roomy = (needed + (needed / 16).min(4096)).next_multiple_of(PAGE);
            let affordable = needed + (self.spare() - (needed - self.flat.len())).div_ceil(2);
            let gap = address - self.flat.len() as u64;
            self.grow_flat(roomy.min(affordable)).or(Err(FaultKind::OutOfMemory))?;
            self.paging_cost = self.paging_cost.saturating_sub(gap);
            self.flat[address as usize] = value;
        } else if self.spare() >= PAGE {
            let (number, offset) = page_of(address);
            self.pages.add(number).or(Err(FaultKind::OutOfMemory))?[offset] = value;
            self.paging_cost = self.paging_cost.saturating_add(COST_OF_PAGE);
            if self.pages.len() >= 16 && self.pages.len().is_power_of_two() {
                // This is only for speed, so the pages can stay if it fails.
                let _ = self.flatten_dense_pages();
            }
        } else {
            return Err(FaultKind::MemoryLimit);
        }
        Ok(())
    }

    fn spare(&self) -> usize {
        self.limit.saturating_sub(self.allocated())
    }

    fn grow_flat(&mut self, length: usize) -> Result<(), TryReserveError> {
        let old = self.flat.len();
        self.flat
            .try_reserve(length - old)
            .or_else(|_| self.flat.try_reserve_exact(length - old))?;
        self.flat.resize(length, 0);
        for number in old / PAGE..length.div_ceil(PAGE) {
            let Some(page) = self.pages.get(number as u64) else { continue };
            let start = number * PAGE;
            let (from, to) = (start.max(old), (start + PAGE).min(length));
            self.flat[from..to].copy_from_slice(&page[from - start..to - start]);
            if to == start + PAGE {
                self.pages.remove(number as u64);
            }
        }
        Ok(())
    }

    /// Extends flat memory to the highest page for which at least half of the gap below is pages.
    fn flatten_dense_pages(&mut self) -> Result<(), TryReserveError> {
        let mut ends = Vec::new();
        ends.try_reserve_exact(self.pages.len())?;
        ends.extend(self.pages.numbers().map(|number| (number + 1).saturating_mul(PAGE as u64)));
        ends.sort_unstable();
        let is_dense = |&(lower_pages, &end): &(usize, &u64)| {
            let gap = end - self.flat.len() as u64;
            gap <= self.spare().min(2 * PAGE * (lower_pages + 1)) as u64
        };
        match ends.iter().enumerate().rfind(is_dense) {
            Some((_, &end)) => self.grow_flat(end as usize),
            None => Ok(()),
        }
    }
}

impl Clone for Memory {
    #[inline]
    fn clone(&self) -> Self {
        let mut flat = spare::take(self.flat.len());
        flat.extend_from_slice(&self.flat);
        Self { flat, pages: self.pages.clone(), ..*self }
    }
}

impl Drop for Memory {
    #[inline]
    fn drop(&mut self) {
        spare::keep(std::mem::take(&mut self.flat));
    }
}

/// The number of an address's page, and the address's offset within that page.
#[inline]
fn page_of(address: u64) -> (u64, usize) {
    (address / PAGE as u64, (address % PAGE as u64) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn scattered_words_cost_a_page_each() {
        let mut memory = Memory::new(&[]);
        (14..64).for_each(|power| _ = memory.write(1 << power, 1).unwrap());
        assert_eq!(memory.allocated(), 50 * PAGE);
    }

    #[test]
    fn a_reused_array_keeps_nothing_of_the_last_machine() {
        drop(Memory::new(&[7; 1000]));
        let mut memory = Memory::new(&[1, 2]);
        assert_eq!((memory.allocated(), memory.flat.capacity() >= 1000), (2, true));
        memory.write(200, 3).unwrap();
        assert_eq!([1, 2, 199, 200, 201].map(|address| memory.read(address)), [2, 0, 0, 3, 0]);
    }

    #[test]
    fn a_busy_page_becomes_flat() {
        let mut memory = Memory::new(&[]);
        (0..100_000).for_each(|value| _ = memory.write(300_000, value).unwrap());
        assert_eq!(memory.flat[300_000], 99_999);
    }

    #[test]
    fn dense_writes_can_use_the_whole_limit() {
        let mut memory = Memory::new(&[]);
        memory.limit = 10_001;
        (0..10_001).for_each(|address| _ = memory.write(address, 1).unwrap());
        assert_eq!(memory.write(10_001, 1), Err(FaultKind::MemoryLimit));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_is_a_map_that_keeps_its_limit(
            limit in 3..60_000_usize,
            addresses in prop::collection::vec(prop_oneof![0..900_u64, 0..20_000_u64, u64::MAX - 200..], 0..3000),
        ) {
            let mut memory = Memory::new(&[0; 3]);
            memory.limit = limit;
            let mut model = std::collections::BTreeMap::new();
            for (value, &address) in (1..).zip(&addresses) {
                if memory.write(address, value).is_ok() {
                    model.insert(address, value);
                }
            }
            prop_assert!(memory.allocated() <= limit);
            for address in addresses.iter().flat_map(|&address| [address, address ^ 1]) {
                prop_assert_eq!(memory.read(address), model.get(&address).copied().unwrap_or(0));
            }
        }
    }
}
