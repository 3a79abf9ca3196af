//! Reading files, with a bound on their size.

use super::decode::{decode, decode_any};
use super::problem::Problem;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The size of the largest text that is read: 16 MiB.
pub const MAX_BYTES: u64 = 16 << 20;

/// A file that could not be read as text. Its message names the file, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct ReadError {
    name: String,
    cause: Cause,
}

impl ReadError {
    /// What is wrong with the file's content, if it was read that far.
    pub fn problem(&self) -> Option<Problem> {
        match self.cause {
            Cause::Content(problem) => Some(problem),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("there is no such file; check the path")]
    Missing,
    #[error("{link} is a link to {target}, which is not there; restore that, or fix the link")]
    BrokenLink { link: String, target: String },
    #[error("it is a folder; give the path of a file")]
    Folder,
    #[error("it is larger than the limit of 16 MiB; check that it is the right file")]
    TooLarge,
    #[error("it is empty; pipe the text into the command, or give the path of a file")]
    EmptyStdin,
    #[error("{0}; check the path and its permissions")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Content(#[from] Problem),
}

/// Reads and [`decode`]s an input. The path `-` is standard input.
///
/// # Errors
/// If the file is missing, unreadable or larger than [`MAX_BYTES`], or has a [`Problem`].
pub fn read(path: &Path) -> Result<String, ReadError> {
    check_links(path)?;
    let is_stdin = path == Path::new("-");
    let bytes = if is_stdin { bounded(io::stdin()) } else { bytes_of(path) };
    let text = bytes.and_then(|bytes| match decode(&bytes) {
        Err(Problem::Empty) if is_stdin => Err(Cause::EmptyStdin),
        decoded => Ok(decoded?),
    });
    text.map_err(|cause| ReadError { name: name_of(path), cause })
}

/// Reads a file of settings or records, in the encodings of [`read`]. It may be absent or empty.
///
/// # Errors
/// If the file is unreadable, larger than [`MAX_BYTES`] or not text.
pub fn read_if_present(path: &Path) -> Result<Option<String>, ReadError> {
    match bytes_of(path).and_then(|bytes| Ok(decode_any(&bytes)?)) {
        Ok(text) => Ok(Some(text)),
        Err(Cause::Missing) => Ok(None),
        Err(cause) => Err(ReadError { name: name_of(path), cause }),
    }
}

/// Tells a broken link from a file that is merely missing.
///
/// # Errors
/// If the file, or a folder on its path, is a link that leads nowhere.
pub fn check_links(path: &Path) -> Result<(), ReadError> {
    let mut missing = path.ancestors().filter(|it| matches!(it.try_exists(), Ok(false)));
    let broken = missing.find_map(|link| Some((name_of(link), name_of(&link.read_link().ok()?))));
    let Some((link, target)) = broken else { return Ok(()) };
    Err(ReadError { name: name_of(path), cause: Cause::BrokenLink { link, target } })
}

/// What a message calls the path given to [`read`].
pub fn name_of(path: &Path) -> String {
    match path.to_string_lossy().as_ref() {
        "-" => "stdin".to_owned(),
        name => name.replace(char::is_control, "?"),
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Cause> {
    if path.is_dir() {
        return Err(Cause::Folder);
    }
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Cause::Missing),
        file => bounded(file?),
    }
}

fn bounded(source: impl Read) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES { Err(Cause::TooLarge) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_source_is_cut_off() {
        assert!(matches!(bounded(io::repeat(b'1')), Err(Cause::TooLarge)));
        assert!(bounded(io::repeat(b'1').take(MAX_BYTES)).is_ok());
    }

    #[test]
    fn only_an_input_may_not_be_missing_or_empty() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("in.txt");
        let refusal = |path| read(path).unwrap_err().to_string();
        assert!(refusal(folder.path()).contains("folder"));
        assert!(refusal(&path).contains("in.txt: there is no such file"));
        assert_eq!(read_if_present(&path).unwrap(), None);

        std::fs::write(&path, "\r\n").unwrap();
        assert!(refusal(&path).contains("empty"));
        assert_eq!(read_if_present(&path).unwrap().as_deref(), Some("\n"));
    }
}
