//! Turns days into commands: it finds each day's input, and times, judges and prints its answers.
//!
//! A day's own program calls [`day_main`], and the runner calls [`main`]. xtask hands the days'
//! programs to [`supervise`]. Every command names puzzles with [`PuzzleName`], and finds their inputs
//! with [`Inputs`].
//!
//! Inside, a result passes through four folders. `solving` calls the day, and emits an event for each
//! step. `process` carries the events out of the day's process. `recording` makes a [`Report`] of
//! them, and `output` prints that.

mod command;
mod options;
mod output;
mod process;
mod puzzles;
mod recording;
mod report;
mod settings;
mod solving;

pub use command::{day_main, main};
pub use options::{Options, TimeoutOption};
pub use output::markdown::Row;
pub use process::supervisor::{DayProgram, Summary, supervise};
pub use puzzles::answers::Answers;
pub use puzzles::inputs::Inputs;
pub use puzzles::name::{PuzzleName, default_year, not_registered};
pub use puzzles::selection::Selection;
pub use report::{Case, DayReport, Failure, PartResult, Report, Source};
pub use settings::{Format, InputChoice, Job, Settings};
pub use solving::day::Day;
