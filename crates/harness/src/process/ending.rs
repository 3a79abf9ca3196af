//! How a day's process ended.

use std::process::ExitStatus;
use std::time::Duration;

/// On Windows, an exception ends a process with its code as the exit status. These are the codes of
/// the system's errors, such as 0xC00000FD for a stack overflow.
const WINDOWS_EXCEPTIONS: std::ops::Range<u32> = 0xC000_0000..0xD000_0000;

/// How far a worker has come, by the events that it has sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// It has sent none, so none of the day's code has run.
    Starting,
    Solving,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It said that it had finished, and exited with status 0.
    Finished,
    /// It ended before it sent any event.
    NeverStarted(ExitStatus),
    /// It exited before it had finished, or with a status other than 0.
    ExitedEarly(ExitStatus),
    /// A signal ended it, or on Windows an exception.
    Crashed(ExitStatus),
    /// It was still running after this time.
    TimedOut(Duration),
}

impl Ending {
    pub(super) fn of(status: ExitStatus, phase: Phase) -> Self {
        if phase == Phase::Starting {
            Self::NeverStarted(status)
        } else if is_crash(status.code()) {
            Self::Crashed(status)
        } else if phase == Phase::Finished && status.success() {
            Self::Finished
        } else {
            Self::ExitedEarly(status)
        }
    }

    /// The words for the day's report, unless all went well.
    pub(super) fn failure(self) -> Option<String> {
        match self {
            Self::Finished => None,
            Self::NeverStarted(status) => Some(format!(
                "its process ended ({status}) before the day could start; the cause may be above"
            )),
            Self::ExitedEarly(status) => {
                Some(format!("it exited early ({status}); return an answer or an error instead"))
            }
            Self::Crashed(status) => Some(format!(
                "it crashed ({status}); the cause may be above, such as a stack overflow or too \
                 little memory"
            )),
            Self::TimedOut(limit) => Some(format!("it was stopped by the timeout of {limit:?}")),
        }
    }
}

/// On Unix a crash leaves no exit code, and every code is below 256.
fn is_crash(exit_code: Option<i32>) -> bool {
    exit_code.is_none_or(|code| WINDOWS_EXCEPTIONS.contains(&code.cast_unsigned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_or_an_exception_is_a_crash_but_a_negative_exit_code_is_not() {
        assert!(is_crash(None));
        assert!(is_crash(Some(0xC000_00FD_u32.cast_signed())));
        for code in [0, 1, 101, 255, -1, -1000] {
            assert!(!is_crash(Some(code)), "{code}");
        }
    }
}
