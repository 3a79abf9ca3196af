//! The buffer for a running machine's outputs, and the callback that answers them with input.

/// A callback that gets the outputs when the program would wait for input, and may return that
/// input.
type Respond<'a> = &'a mut dyn FnMut(&mut Vec<i64>) -> Option<i64>;

/// A buffer that an engine fills without returning to its caller.
pub(crate) struct Outputs<'a> {
    pub(crate) values: &'a mut Vec<i64>,
    /// The run stops when `values` has this many.
    pub(crate) full: usize,
    /// `None` once it has refused, so that it is never asked twice for the same input.
    pub(crate) respond: Option<Respond<'a>>,
}

impl Outputs<'_> {
    /// How many more values an engine may add. It stops at the next output and returns that one, so
    /// a place is kept for it. An engine therefore never has to allocate.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.full.min(self.values.capacity()).saturating_sub(self.values.len() + 1)
    }

    #[inline]
    pub(crate) fn ask_for_input(&mut self) -> Option<i64> {
        let input = self.respond.as_mut()?(self.values);
        if input.is_none() {
            self.respond = None;
        }
        input
    }
}
