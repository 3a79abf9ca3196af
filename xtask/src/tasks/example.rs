//! What `new` and `read` say of a puzzle's example. Both the block and its answer are guesses.

use crate::site::page::{Block, Page};
use messages::note;
use plaintext::excerpt;
use solution::{Part, Puzzle};

/// Enough to tell an input from a drawing.
const SHOWN_LINES: usize = 5;
const SHOWN_COLUMNS: usize = 90;

/// Shows the start of a block that has been saved, and says how to take another.
pub(super) fn show_saved(block: &Block, puzzle: Puzzle) {
    for line in block.text.lines().take(SHOWN_LINES) {
        let start: String = line.chars().take(SHOWN_COLUMNS).collect();
        let cut_mark = if start == line { "" } else { "..." };
        note!("    {start}{cut_mark}");
    }
    let line_count = block.text.lines().count();
    if line_count > SHOWN_LINES {
        note!("    ... ({line_count} lines in all)");
    }
    note!(
        "to take another block, find its number N in `cargo xtask read {puzzle}`, and run that \
         with `--example N --save`"
    );
}

/// It names no block, since a part may have several examples.
pub(super) fn show_likely_answer(page: &Page, part: Part) {
    if let Some(answer) = page.likely_answer(part) {
        note!(
            "the answer to an example of part {part} may be {}; check which one in the text, before \
             you add it to a sample's `answers`",
            excerpt(&answer)
        );
    }
}
