//! Stopping a day, and any program that it has started, such as an external solver.
//!
//! A process group would be simpler, but a day outside the terminal's group could not read the
//! terminal, and would miss Ctrl-C.

use std::process::{Child, Command};

/// If the system's tools are missing, only the child itself is stopped.
pub(super) fn kill_tree(child: &mut Child) {
    let id = child.id().to_string();
    let _ = if cfg!(windows) {
        Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output()
    } else {
        Command::new("kill").arg("-KILL").args(family(&id)).output()
    };
    let _ = child.kill();
    let _ = child.wait();
}

/// A process and its descendants.
fn family(id: &str) -> Vec<String> {
    let found = Command::new("pgrep").args(["-P", id]).output();
    let children = found.map(|it| it.stdout).unwrap_or_default();
    let children = String::from_utf8_lossy(&children);
    [id.to_owned()].into_iter().chain(children.split_whitespace().flat_map(family)).collect()
}
