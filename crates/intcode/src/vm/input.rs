//! The input that a machine has yet to read.

/// Unlike a `VecDeque`, it is always one slice, which compiled code reads directly.
#[derive(Clone, Default)]
pub(crate) struct InputQueue {
    values: Vec<i64>,
    /// How many of the values have been read.
    read: usize,
}

impl InputQueue {
    #[inline]
    pub(crate) fn push(&mut self, value: i64) {
        if self.read == self.values.len() {
            self.values.clear();
            self.read = 0;
        } else if self.read > self.values.len() / 2 {
            // Otherwise a queue that never empties would grow without end.
            self.values.drain(..std::mem::take(&mut self.read));
        }
        self.values.push(value);
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[i64] {
        self.values.get(self.read..).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        self.read += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standing_backlog_keeps_its_order_and_its_size() {
        for backlog in 1..5 {
            let mut queue = InputQueue::default();
            (0..backlog).for_each(|value| queue.push(value));
            for value in backlog..1000 {
                queue.consume(1);
                queue.push(value);
                assert!(queue.unread().iter().copied().eq(value - backlog + 1..=value));
                assert!(queue.values.len() < 12);
            }
        }
    }
}
