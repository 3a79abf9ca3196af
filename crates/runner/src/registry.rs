//! Every day that the runner knows.
//!
//! A bare day number means that of `$AOC_YEAR`, or else the first one here that has it.

use harness::Day;

pub(crate) const DAYS: &[Day] = &[
    Day::of::<day09::MarbleMania>(),
    Day::of::<day13::CarePackage>(),
    // `cargo xtask new` adds days above this line.
];
