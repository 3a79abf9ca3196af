//! The stack that days run on.

use std::{io, panic, thread};

/// Enough for a recursive flood fill of a puzzle's grid. Only the part that is used takes memory.
const STACK_MIB: usize = 128;

/// Does the work on a thread with the stack that every day runs on, and waits for it.
///
/// # Errors
/// If the thread can't be started.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("solver".to_owned()).stack_size(STACK_MIB << 20);
        let solver = builder.spawn_scoped(scope, work).map_err(|error| {
            io::Error::other(format!(
                "can't start a thread with a stack of {STACK_MIB} MiB: {error}"
            ))
        })?;
        match solver.join() {
            Ok(result) => Ok(result),
            Err(payload) => panic::resume_unwind(payload),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::hint::black_box;

    #[test]
    fn a_recursion_may_use_64_mib() {
        fn descend(levels: usize) -> usize {
            let mut frame = [1u8; 1 << 10];
            black_box(&mut frame);
            if levels == 0 { 0 } else { descend(levels - 1) + usize::from(frame[0]) }
        }
        assert_eq!(on_deep_stack(|| descend(64 << 10)).unwrap(), 64 << 10);
    }
}
