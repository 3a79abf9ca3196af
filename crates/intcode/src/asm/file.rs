//! Reading a file of source.

use super::assemble::AssemblyErrors;
use super::assembly::Assembly;
use plaintext::{ReadError, name_of};
use std::path::Path;

/// Why a file of source gave no program. Its message names the file.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    /// It is not a readable text.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file of this name doesn't assemble.
    #[error("{0}: {1}")]
    Invalid(String, AssemblyErrors),
    /// The file of this name assembles to no words.
    #[error("{0}: it has no instruction and no data; add some")]
    Empty(String),
}

impl Assembly {
    /// Whether a file is taken for source, which is so if its name ends in `.asm`.
    pub fn is_source(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("asm"))
    }

    /// Assembles a file, or stdin for `-`. `warn` gets any [warning](Self::warning).
    pub fn read(path: &Path, warn: impl FnOnce(String)) -> Result<Self, SourceError> {
        let assembly = Self::new(&plaintext::read(path)?)
            .map_err(|errors| SourceError::Invalid(name_of(path), errors))?;
        if assembly.program().words().is_empty() {
            return Err(SourceError::Empty(name_of(path)));
        }
        if let Some(warning) = assembly.warning() {
            warn(format!("{}: {warning}", name_of(path)));
        }
        Ok(assembly)
    }
}
