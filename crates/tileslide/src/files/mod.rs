//! Files that are written as a draft and renamed once whole, and the locks that guard them.
//!
//! A lock ends with its process, however that ends. Where a file system has no locks, work goes on
//! without them.

mod locked;
mod sealed;

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

pub(crate) use locked::LockedFile;
use same_file::Handle;
pub(crate) use sealed::{seal, unseal};
use tempfile::NamedTempFile;

const DRAFT_SUFFIX: &str = ".partial";
/// A draft's name has this many random characters before the suffix.
const RANDOM_CHARACTERS: usize = 6;

/// A new, locked file in a folder.
pub(crate) fn draft(folder: &Path, prefix: &OsStr) -> io::Result<NamedTempFile> {
    loop {
        let draft = tempfile::Builder::new()
            .prefix(prefix)
            .rand_bytes(RANDOM_CHARACTERS)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        let _ = draft.as_file().lock();
        // Another process may have taken it for abandoned in the moment before the lock.
        if draft.path().exists() {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that no process is writing, as far as it is allowed to. `is_ours` gets a name
/// without its suffix. A file that does not start as `magic` does is somebody else's.
pub(crate) fn remove_abandoned(folder: &Path, magic: &[u8], is_ours: impl Fn(&[u8]) -> bool) {
    let remove = |path: &Path| -> io::Result<()> {
        let (draft, mut start) = (open_for_locking(path)?, Vec::new());
        draft.try_lock()?;
        (&draft).take(magic.len() as u64).read_to_end(&mut start)?;
        if magic.starts_with(&start) { fs::remove_file(path) } else { Ok(()) }
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.as_encoded_bytes().strip_suffix(DRAFT_SUFFIX.as_bytes()).is_some_and(&is_ours) {
            let _ = remove(&entry.path());
        }
    }
}

/// Opens and locks the file that has a name. Whoever renames another over it has to hold this lock.
/// The error is [`ErrorKind::WouldBlock`] if someone does.
pub(crate) fn lock(path: &Path) -> io::Result<File> {
    loop {
        let file = open_for_locking(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::new(ErrorKind::WouldBlock, "another run is using it"));
        }
        // The last holder may have replaced it between the opening and the lock.
        if has_name(&file, path)? {
            return Ok(file);
        }
    }
}

/// Whether a name still leads to an open file.
fn has_name(file: &File, path: &Path) -> io::Result<bool> {
    Ok(path.metadata()?.is_file()
        && Handle::from_path(path)? == Handle::from_file(file.try_clone()?)?)
}

/// On NFS an exclusive lock takes a handle that is open for writing: see flock(2).
fn open_for_locking(path: &Path) -> io::Result<File> {
    // Reading a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
    }
    File::options().read(true).write(true).open(path)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_lock_is_exclusive_and_its_handle_can_write() {
        let file = NamedTempFile::new().unwrap();
        let mut held = lock(file.path()).unwrap();
        held.write_all(b"x").unwrap();
        assert_eq!(lock(file.path()).unwrap_err().kind(), ErrorKind::WouldBlock);
        drop(held);
        lock(file.path()).unwrap();
    }
}
