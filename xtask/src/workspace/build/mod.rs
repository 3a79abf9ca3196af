//! Building the days' own programs, and running them.

mod executable;
mod output;

pub(crate) use executable::Executable;
pub(crate) use output::Profile;

use crate::workspace::days::DayCrate;
use anyhow::Result;
use harness::{DayProgram, Settings, Summary};
use itertools::Itertools;
use messages::note;
use output::{BuildOutput, run_cargo_build};

/// Builds the days, and runs each that was built. The others are reported as failed.
pub(crate) fn run_days(
    days: &[&DayCrate],
    profile: Profile,
    settings: &Settings,
) -> Result<Summary> {
    let joint_build = build_together(days, profile)?;
    // This must stay lazy. A day that is built alone may overwrite the executable of the day before.
    let programs = days.iter().map(|day| find_or_build_program(day, joint_build.as_ref(), profile));
    Ok(harness::supervise(programs, settings))
}

/// Builds the day now, unless there was a joint build.
fn find_or_build_program<'a>(
    day: &'a DayCrate,
    joint_build: Option<&BuildOutput>,
    profile: Profile,
) -> DayProgram<'a> {
    let executable = match joint_build {
        Some(output) => Executable::find(day, output),
        None => Executable::build(day, profile),
    };
    let command = executable.map(|executable| executable.command());
    DayProgram { puzzle: day.puzzle, title: &day.package.name, command }
}

/// One call of cargo is the quickest way. `None` if each day has to be built alone instead, just
/// before it runs.
fn build_together(days: &[&DayCrate], profile: Profile) -> Result<Option<BuildOutput>> {
    if have_clashing_binaries(days) {
        return Ok(None);
    }
    let output = run_cargo_build(days, profile)?;
    if output.is_refused && days.len() > 1 {
        note!("note: cargo refuses to build these days together, so each is built alone");
        return Ok(None);
    }
    Ok(Some(output))
}

/// Whether another of the days has a binary with the name of a day's main one. Cargo would write both
/// to one file.
fn have_clashing_binaries(days: &[&DayCrate]) -> bool {
    for (day, other) in days.iter().cartesian_product(days) {
        let Some(main) = day.package.main_binary() else { continue };
        let has_same_name = other.package.binaries.iter().any(|binary| binary.name == main.name);
        if has_same_name && other.package.id != day.package.id {
            return true;
        }
    }
    false
}
