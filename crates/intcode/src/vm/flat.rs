//! The array behind flat memory.
//!
//! A search makes and drops thousands of small machines, and could spend a tenth of its time in the
//! allocator. So each thread keeps the last small array that it dropped, for its next machine.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

/// A larger array is freed, so that a thread holds on to 64 KiB at most.
const MAX_SPARE: usize = 8192;

thread_local!(static SPARE: Cell<Vec<i64>> = const { Cell::new(Vec::new()) });

pub(super) struct Flat(Vec<i64>);

impl Flat {
    /// An empty array, with room for at least this many words.
    #[inline]
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut words = SPARE.try_with(Cell::take).unwrap_or_default();
        if words.capacity() < capacity {
            words = Vec::with_capacity(capacity);
        }
        words.clear();
        Self(words)
    }
}

impl Clone for Flat {
    #[inline]
    fn clone(&self) -> Self {
        let mut clone = Self::with_capacity(self.len());
        clone.extend_from_slice(self);
        clone
    }
}

impl Drop for Flat {
    #[inline]
    fn drop(&mut self) {
        if self.capacity() <= MAX_SPARE {
            // This fails only while the thread is ending. The array is then freed as usual.
            let _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.0)));
        }
    }
}

impl Deref for Flat {
    type Target = Vec<i64>;

    #[inline]
    fn deref(&self) -> &Vec<i64> {
        &self.0
    }
}

impl DerefMut for Flat {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<i64> {
        &mut self.0
    }
}
