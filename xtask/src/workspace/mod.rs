//! The Cargo workspace that the tasks work in.

pub(crate) mod cargo;
pub(crate) mod days;
pub(crate) mod programs;
pub(crate) mod readme;
pub(crate) mod registry;
pub(crate) mod scaffold;
