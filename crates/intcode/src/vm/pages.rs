//! The sparse part of memory: small pages, each found by its number.

use foldhash::HashMap;
use std::collections::TryReserveError;

/// The words in a page.
pub(super) const PAGE: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Pages {
    /// Each page with its number, roughly in the order in which they were allocated.
    pages: Vec<(u64, [i64; PAGE])>,
    /// Each page's position in `pages`, by its number.
    positions: HashMap<u64, usize>,
    /// The position of the page that was written or added last.
    recent: usize,
}

impl Pages {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u64> {
        self.positions.keys().copied()
    }

    #[inline]
    pub(super) fn get(&self, number: u64) -> Option<&[i64; PAGE]> {
        Some(&self.pages[self.position(number)?].1)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, number: u64) -> Option<&mut [i64; PAGE]> {
        self.recent = self.position(number)?;
        Some(&mut self.pages[self.recent].1)
    }

    /// A program tends to stay in a page, or to walk its heap in the order that it built it. Trying
    /// those two pages first avoids the hash table, where a look-up in a large heap misses the
    /// cache.
    #[inline]
    fn position(&self, number: u64) -> Option<usize> {
        let is_it = |&position: &usize| self.pages.get(position).is_some_and(|it| it.0 == number);
        let likely = [self.recent, self.recent + 1].into_iter().find(is_it);
        likely.or_else(|| self.positions.get(&number).copied())
    }

    /// Adds a page of zeros, with a number that is not in use.
    pub(super) fn add(&mut self, number: u64) -> Result<&mut [i64; PAGE], TryReserveError> {
        self.pages.try_reserve(1)?;
        self.positions.try_reserve(1)?;
        self.recent = self.pages.len();
        self.positions.insert(number, self.recent);
        self.pages.push((number, [0; PAGE]));
        Ok(&mut self.pages[self.recent].1)
    }

    pub(super) fn remove(&mut self, number: u64) {
        let Some(position) = self.positions.remove(&number) else { return };
        self.pages.swap_remove(position);
        if let Some(&(moved, _)) = self.pages.get(position) {
            self.positions.entry(moved).and_modify(|it| *it = position);
        }
    }
}
