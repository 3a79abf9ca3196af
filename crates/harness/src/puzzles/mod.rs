//! Naming puzzles and finding their inputs, in the same way for every command.

pub(crate) mod answers;
pub(crate) mod inputs;
pub(crate) mod name;
pub(crate) mod selection;
