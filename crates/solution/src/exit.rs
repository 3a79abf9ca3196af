//! Keeping a day that calls `exit(0)` from passing, where no supervisor watches its process.

use messages::note;
use std::cell::Cell;
use std::process;

/// With glibc, `exit` drops the thread-locals of the thread that calls it. Where it doesn't, this
/// guard does nothing.
struct ExitGuard {
    is_armed: Cell<bool>,
}

thread_local!(static GUARD: ExitGuard = const { ExitGuard { is_armed: Cell::new(false) } });

/// Disarms the guard when the work returns or panics.
struct Disarm;

/// Does the work, and aborts the process if the work calls `exit` on this thread.
pub fn forbid_exit<T>(work: impl FnOnce() -> T) -> T {
    GUARD.with(|guard| guard.is_armed.set(true));
    let _disarm = Disarm;
    work()
}

impl Drop for Disarm {
    fn drop(&mut self) {
        GUARD.with(|guard| guard.is_armed.set(false));
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        if self.is_armed.get() {
            note!("error: the day exited early; return an answer or an error instead");
            // It is too late to exit with another status.
            process::abort();
        }
    }
}
