//! The files in the inputs folder that record what the site has said. Each has a module.

pub(crate) mod account;
pub(crate) mod answers;
pub(crate) mod lockout;
pub(crate) mod pages;
pub(crate) mod rejected;
