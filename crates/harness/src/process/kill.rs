//! Stopping a day, and any program that it has started, such as an external solver.
//!
//! A process group would be simpler, but a day outside the terminal's group could not read the
//! terminal, and would miss Ctrl-C.

use std::process::{Child, Command};

/// Stops a child and its descendants, unless it has ended. It uses the system's tools, and stops the
/// child alone if those are missing.
pub(super) fn kill_tree(child: &mut Child) {
    // Once it has ended, its id may be another process's.
    if let Ok(Some(_)) = child.try_wait() {
        return;
    }
    let id = child.id().to_string();
    if cfg!(windows) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output();
    } else {
        let _ = Command::new("kill").arg("-KILL").args(tree_of(&id)).output();
    }
    if child.kill().is_ok() {
        let _ = child.wait();
    }
}

/// The ids of a process and of its descendants.
fn tree_of(id: &str) -> Vec<String> {
    let mut tree = vec![id.to_owned()];
    if let Ok(children) = Command::new("pgrep").args(["-P", id]).output() {
        for child in String::from_utf8_lossy(&children.stdout).split_whitespace() {
            tree.extend(tree_of(child));
        }
    }
    tree
}
