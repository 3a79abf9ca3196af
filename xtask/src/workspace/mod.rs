//! The Cargo workspace that the tasks work in.

pub(crate) mod build;
pub(crate) mod cargo;
pub(crate) mod choice;
pub(crate) mod days;
mod metadata;
pub(crate) mod readme;
pub(crate) mod registry;
pub(crate) mod scaffold;
