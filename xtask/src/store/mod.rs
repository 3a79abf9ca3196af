//! The files in the inputs folder that record what the site has said.
//!
//! Each kind of file has a module, and the [`fetcher`] downloads those that come from the site whole.

pub(crate) mod account;
pub(crate) mod answers;
pub(crate) mod fetcher;
pub(crate) mod lockout;
pub(crate) mod pages;
pub(crate) mod rejected;
