//! A wrong command line that only shows once a task has started.

/// xtask exits 2 for this error, as it does for the mistakes that clap finds.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Usage(pub(crate) anyhow::Error);

/// A [`Usage`] error with this message.
pub(crate) fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(anyhow::Error::msg(message.into())).into()
}
