//! The Cargo workspace that the tasks work in.
//!
//! | To | See |
//! | --- | --- |
//! | Know which days there are | [`days`], from Cargo's [`metadata`] and the runner's [`registry`] |
//! | Know whether any is missing from those | [`left_out`] |
//! | Know which of them the user means | [`choice`] |
//! | Run them | [`build`] |
//! | Add or remove one | [`folders`], [`scaffold`] and [`runner`] |
//! | Read or fill in a day's own files | [`day_manifest`], [`day_source`] and [`samples`] |
//! | Save their times | [`readme`] |

pub(crate) mod build;
pub(crate) mod cargo;
pub(crate) mod choice;
mod cut;
pub(crate) mod day_manifest;
pub(crate) mod day_source;
pub(crate) mod days;
pub(crate) mod folders;
mod left_out;
mod metadata;
pub(crate) mod readme;
mod registry;
pub(crate) mod runner;
pub(crate) mod samples;
pub(crate) mod scaffold;
mod tokens;
