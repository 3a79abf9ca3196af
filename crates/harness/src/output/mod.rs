//! The forms in which reports are printed.

pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod printer;
pub(crate) mod text;
