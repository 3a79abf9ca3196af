//! Every day that the runner knows.
//!
//! A task with no puzzle, outside any day's folder, means the last one here.

use harness::Day;

pub(crate) const DAYS: &[Day] = &[
    Day::of::<day09::MarbleMania>(),
    Day::of::<day13::CarePackage>(),
    // `cargo xtask new` adds days above this line.
];
