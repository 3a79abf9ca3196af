//! `cargo xtask run`.

use crate::tasks::arguments::Arguments;
use crate::usage::Usage;
use crate::workspace::days::Workspace;
use anyhow::{Result, anyhow, bail};
use std::process::ExitCode;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let name = match &arguments.names[..] {
        [] => None,
        [name] => Some(name.parse().map_err(Usage)?),
        _ => bail!(Usage(anyhow!("`run` takes one puzzle; for several, use `run-all`"))),
    };
    let day = Workspace::read()?.find(name)?;
    Ok(day.program(arguments.is_release).run(arguments.naming([day.puzzle]))?.into())
}
