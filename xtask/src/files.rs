//! Writing files whole or not at all, and locking them.

use anyhow::{Context, Result};
use messages::note;
use plaintext::name_of;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::{Builder, NamedTempFile};

/// The prefix of a file or folder that is still being written. Git ignores these, and the next
/// write removes any that a killed command left.
pub(crate) const STAGING: &str = ".staging-";

/// Joins a path that is written with `/`, so that it prints with one kind of separator on Windows.
pub(crate) fn under(folder: &Path, relative: &str) -> PathBuf {
    folder.join(relative).components().collect()
}

/// Reads a source file exactly as it is, so that it can be written back.
pub(crate) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("can't read {}", name_of(path)))
}

/// Opens or creates a file, and waits for its lock. The lock is the operating system's, so it ends
/// with the process, however that ends.
pub(crate) fn lock(path: &Path, activity: &str) -> Result<File> {
    let lock = || {
        fs::create_dir_all(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                note!("waiting for another command that is {activity}");
                file.lock()?;
            }
            tried => tried?,
        }
        io::Result::Ok(file)
    };
    lock().with_context(|| format!("can't lock {}; check the folder's permissions", name_of(path)))
}

/// Fails if the file exists.
pub(crate) fn create(path: &Path, content: &[u8]) -> Result<()> {
    let create = || io::Result::Ok(staged(path, content)?.persist_noclobber(path)?);
    create().map(drop).with_context(|| failure(path))
}

/// Keeps the file's permissions. If the path is a symbolic link, its target is replaced.
pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let replace = || {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let file = staged(&target, content.as_ref())?;
        if let Ok(old) = target.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        io::Result::Ok(file.persist(target)?)
    };
    replace().map(drop).with_context(|| failure(path))
}

/// Removes the staging files and folders that have this prefix, as far as it can.
pub(crate) fn remove_leftovers(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let prefix = format!("{STAGING}{}-", name.display());
    fs::create_dir_all(folder)?;
    remove_leftovers(folder, &prefix);
    // tempfile's own way of creating it would make the file private, whatever the user's umask.
    let mut file = Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(crate) fn failure(path: &Path) -> String {
    format!(
        "can't write {}; check its folder's permissions and the disk's free space",
        name_of(path)
    )
}
