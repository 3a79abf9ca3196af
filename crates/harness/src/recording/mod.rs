//! Making reports of what a day says as it runs.
//!
//! The [`recorder`] takes each [`event`], and keeps an [`open_report`] for the case that is running.

pub(crate) mod event;
mod open_report;
pub(crate) mod recorder;
pub(crate) mod times;
