//! Prints a command's notes and errors on standard error.

use std::error::Error;
use std::io;
use std::process::ExitCode;

/// Like `eprintln!`, but it doesn't panic if standard error is full or closed, and the test harness
/// doesn't hide it.
#[macro_export]
macro_rules! note {
    ($($format:tt)*) => {{
        use ::std::io::Write as _;
        let _ = ::std::writeln!(::std::io::stderr(), $($format)*);
    }};
}

/// Ends a command: prints the error with its causes, unless it is only a closed pipe.
pub fn fail(error: &(dyn Error + 'static)) -> ExitCode {
    // The commands name the file in every I/O error but those of printing their results.
    match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
            note!("error: can't write to stdout: {error}; free some space on its disk");
            return ExitCode::FAILURE;
        }
        _ => {}
    }
    let causes = std::iter::successors(Some(error), |&error| error.source());
    note!("error: {}", causes.map(ToString::to_string).collect::<Vec<_>>().join(": "));
    ExitCode::FAILURE
}
