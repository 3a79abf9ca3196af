//! The files that the tasks write.

pub(crate) mod files;
pub(crate) mod lockout;
pub(crate) mod pages;
pub(crate) mod rejected;
