//! Prints a command's notes and errors on standard error.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints a line on standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Ends a command: prints the error with its causes, unless it is only a closed pipe.
pub fn fail(error: &(dyn Error + 'static)) -> ExitCode {
    // The commands name the file in every I/O error but those of printing their results.
    match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
            note(format_args!(
                "error: can't write to stdout: {error}; free some space on its disk"
            ));
            return ExitCode::FAILURE;
        }
        _ => {}
    }
    let causes = std::iter::successors(Some(error), |&error| error.source());
    note(format_args!("error: {}", causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")));
    ExitCode::FAILURE
}
