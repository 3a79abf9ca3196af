//! Printing results. Each format has a [`reporter`], and the [`printer`] writes what that returns.

mod counts;
mod json;
pub(crate) mod markdown;
pub(crate) mod printer;
mod quiet;
mod reporter;
mod text;
