//! Keeping an input's text, so that a day needs no lifetime parameter.

use std::cell::Cell;

/// A copy of the text that is never freed.
///
/// If the thread's last call had the same text, that copy is reused. So solving an input repeatedly
/// takes no more memory, but a day that keeps two texts copies both each time.
pub fn keep(text: &str) -> &'static str {
    thread_local!(static KEPT: Cell<&'static str> = const { Cell::new("") });
    if KEPT.get() != text {
        KEPT.set(text.to_owned().leak());
    }
    KEPT.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_text_is_copied() {
        let [first, again, other] = ["a", "a", "b"].map(keep);
        assert_eq!([first, other], ["a", "b"]);
        assert!(std::ptr::eq(first, again));
    }
}
