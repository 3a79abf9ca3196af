//! Helpers for parsers of text that people paste and edit.

pub(crate) mod blank;
mod comment;
pub(crate) mod error;
mod paste;
pub(crate) mod scanner;
