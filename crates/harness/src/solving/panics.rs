//! Turning a day's panic into an error.

use anyhow::{Result, bail};
use std::any::Any;
use std::cell::Cell;
use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Whether this thread is inside [`catch_panic`].
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The message and the line of the last panic there. Only a panic hook is told the line.
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Calls a day's code, and returns its panic as an error. The panic is printed in the usual way only
/// if `RUST_BACKTRACE` asks for its backtrace.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);

    LAST_PANIC.take();
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    match outcome {
        Ok(result) => result,
        Err(payload) => {
            let panic = LAST_PANIC.take().unwrap_or_else(|| describe_resumed_panic(&*payload));
            bail!("the solver has a bug: {}", panic.replace('\n', " "))
        }
    }
}

/// A thread pool passes a panic on with `resume_unwind`, which doesn't call the hook.
fn describe_resumed_panic(payload: &dyn Any) -> String {
    if let Some(message) = payload.downcast_ref::<&str>() {
        format!("a thread panicked: {message}")
    } else if let Some(message) = payload.downcast_ref::<String>() {
        format!("a thread panicked: {message}")
    } else {
        "a thread panicked".to_owned()
    }
}

fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_CATCHING.get() {
            LAST_PANIC.set(Some(panic.to_string()));
        }
        if !IS_CATCHING.get() || wants_backtrace() {
            usual_hook(panic);
        }
    }));
}

fn wants_backtrace() -> bool {
    env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0")
}
