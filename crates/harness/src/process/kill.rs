//! Stopping a day, and any program that it has started, such as an external solver.
//!
//! A process group would be simpler, but a day outside the terminal's group could not read the
//! terminal, and would miss Ctrl-C.

use std::process::{Child, Command};

/// A child that is stopped, with its descendants, if it is still running when this is dropped.
pub(super) struct KillOnDrop(pub(super) Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let id = self.0.id().to_string();
        let _ = match self.0.try_wait() {
            Ok(Some(_)) => return,
            _ if cfg!(windows) => Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output(),
            _ => Command::new("kill").arg("-KILL").args(family(&id)).output(),
        };
        // If the system's tools are missing, this stops the child alone.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A process and its descendants.
fn family(id: &str) -> Vec<String> {
    let found = Command::new("pgrep").args(["-P", id]).output();
    let children = found.map(|it| it.stdout).unwrap_or_default();
    let children = String::from_utf8_lossy(&children);
    [id.to_owned()].into_iter().chain(children.split_whitespace().flat_map(family)).collect()
}
