//! Writing files whole or not at all, and locking them.

use anyhow::{Context, Result, bail, ensure};
use messages::note;
use plaintext::name_of;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The prefix of a file or folder that is still being written. Git ignores these, and the next
/// write removes any that a killed command left.
pub(crate) const STAGING: &str = ".staging-";

/// The longest chain of links that is followed. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// Joins a path that is written with `/`, so that it prints with one kind of separator on Windows.
pub(crate) fn under(folder: &Path, relative: &str) -> PathBuf {
    folder.join(relative).components().collect()
}

/// Whether anything is at this path, even a link that leads nowhere.
pub(crate) fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether this is a file of 0 bytes.
pub(crate) fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}

/// Reads a file of data, however it was saved, with `\n` for its line ends. An absent one is empty.
pub(crate) fn read_text_or_empty(path: &Path) -> Result<String> {
    Ok(plaintext::read_if_present(path)?.unwrap_or_default())
}

/// Reads a source file exactly as it is, so that it can be written back.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("can't read {}", name_of(path)))
}

/// What a line that is added to this text should end with.
pub(crate) fn line_end_of(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// Writes a new file. It fails if the file exists.
pub(crate) fn create(path: &Path, content: &[u8]) -> Result<()> {
    let staged = stage(path, content).with_context(|| write_failure(path))?;
    staged.persist_noclobber(path).map_err(io::Error::from).with_context(|| write_failure(path))?;
    Ok(())
}

/// Writes a file, and keeps its permissions. If the path is a link, its target is written.
pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let target = target_of(path)?;
    replace_target(&target, content.as_ref()).with_context(|| write_failure(path))
}

/// Removes a file. If the path is a link, that stays, and its target is removed.
pub(crate) fn remove(path: &Path) -> Result<()> {
    Ok(fs::remove_file(target_of(path)?)?)
}

/// The path itself, or else the end of its chain of links, which need not exist yet.
fn target_of(path: &Path) -> Result<PathBuf> {
    let name = name_of(path);
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = target.read_link() else { return Ok(target) };
        // A relative link starts from its own folder.
        target.set_file_name(next);
        // The folder is not made, since it may be a disk or a repository that is only absent for now.
        ensure!(
            target.parent().is_some_and(Path::is_dir),
            "can't write {name}: it is a link to {}, whose folder is not there; restore that, or \
             fix the link",
            name_of(&target)
        );
    }
    bail!("can't write {name}: it is a link that leads round in a circle; fix the link")
}

fn replace_target(target: &Path, content: &[u8]) -> io::Result<()> {
    let staged = stage(target, content)?;
    if let Ok(old) = target.metadata() {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.persist(target)?;
    Ok(())
}

/// Writes the content to a staging file beside the path.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let name = path.file_name().ok_or(io::ErrorKind::InvalidInput)?;
    let prefix = format!("{STAGING}{}-", name.display());
    fs::create_dir_all(folder)?;
    remove_leftovers(folder, &prefix);
    // tempfile's own way of creating it would make the file private, whatever the user's umask.
    let create = |path: &Path| File::create_new(path);
    let mut staged = tempfile::Builder::new().prefix(&prefix).make_in(folder, create)?;
    staged.write_all(content)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Removes the staging files and folders that have this prefix, as far as it can.
pub(crate) fn remove_leftovers(folder: &Path, prefix: &str) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let path = entry.path();
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}

/// The message for a path that can't be written.
pub(crate) fn write_failure(path: &Path) -> String {
    let name = name_of(path);
    format!("can't write {name}; check its folder's permissions and the disk's free space")
}

/// Opens or creates a file, and waits for its lock. The lock is the operating system's, so it ends
/// with the process, however that ends.
pub(crate) fn lock(path: &Path, activity: &str) -> Result<File> {
    open_and_lock(path, activity)
        .with_context(|| format!("can't lock {}; check the folder's permissions", name_of(path)))
}

fn open_and_lock(path: &Path, activity: &str) -> io::Result<File> {
    fs::create_dir_all(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            note!("waiting for another command that is {activity}");
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(file)
}
