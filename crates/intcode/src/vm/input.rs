//! The input that a machine has yet to read.

/// Unlike a `VecDeque`, it is always one slice, which compiled code reads directly.
#[derive(Clone, Default)]
pub(crate) struct InputQueue {
    /// Holds the values while they fit, so that a machine that reads one at a time never allocates.
    short: [i64; 2],
    /// Holds them otherwise.
    long: Vec<i64>,
    /// How many values there are, and how many of those have been read.
    length: usize,
    read: usize,
}

impl InputQueue {
    #[inline]
    pub(crate) fn push(&mut self, value: i64) {
        if self.read == self.length {
            (self.read, self.length) = (0, 0);
            self.long.clear();
        }
        match self.short.get_mut(self.length) {
            Some(slot) => *slot = value,
            None => self.push_long(value),
        }
        self.length += 1;
    }

    fn push_long(&mut self, value: i64) {
        if self.long.is_empty() {
            self.long.extend(self.short);
        } else if self.read > self.length / 2 + 1 {
            // Keeping one value that was read keeps the count too high for `short`, so the values
            // stay here.
            self.long.drain(..self.read - 1);
            (self.read, self.length) = (1, self.long.len());
        }
        self.long.push(value);
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[i64] {
        self.short.get(..self.length).unwrap_or(&self.long).get(self.read..).unwrap_or_default()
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
                assert!(queue.long.len() < 12);
            }
        }
    }
}
