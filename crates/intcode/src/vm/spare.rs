//! Reusing the array behind flat memory.
//!
//! A search makes and drops thousands of small machines, and could spend a tenth of its time in the
//! allocator. So each thread keeps the last small array that it dropped, for its next machine.

use std::cell::Cell;

/// A larger array is freed, so that a thread holds on to 64 KiB at most.
const MAX_SPARE: usize = 8192;

thread_local!(static SPARE: Cell<Vec<i64>> = const { Cell::new(Vec::new()) });

/// An empty array, with room for at least this many words.
#[inline]
pub(super) fn take(capacity: usize) -> Vec<i64> {
    let mut words = SPARE.try_with(Cell::take).unwrap_or_default();
    words.clear();
    if words.capacity() < capacity { Vec::with_capacity(capacity) } else { words }
}

#[inline]
pub(super) fn keep(words: Vec<i64>) {
    if words.capacity() <= MAX_SPARE {
        // This fails only while the thread is ending. The array is then freed as usual.
        let _ = SPARE.try_with(|spare| spare.set(words));
    }
}
