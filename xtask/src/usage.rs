//! A wrong command line that only shows once a task has started.

/// xtask exits 2 for this error, as it does for the mistakes that clap finds.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Usage(pub(crate) anyhow::Error);
