//! A file that one run at a time holds and replaces whole.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};

use crate::files::{self, RANDOM_CHARACTERS};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Each draft is locked before it takes the file's name, so the name is never without a lock.
#[derive(Debug)]
pub(crate) struct LockedFile {
    /// With symbolic links followed, as a rename would replace the link itself.
    path: PathBuf,
    /// `None` until the file exists.
    handle: Option<File>,
}

impl LockedFile {
    /// Takes hold of a name, and gives the bytes of the file that has it, if any.
    pub fn open(path: &Path) -> io::Result<(Self, Option<Vec<u8>>)> {
        let mut path = path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let Ok(target) = fs::read_link(&path) else { break };
            path.pop();
            path.push(target);
        }
        match files::lock(&path) {
            Ok(mut handle) => {
                let mut bytes = Vec::new();
                handle.read_to_end(&mut bytes)?;
                Ok((Self { path, handle: Some(handle) }, Some(bytes)))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Ok((Self { path, handle: None }, None))
            }
            Err(error) => Err(error),
        }
    }

    fn folder_and_name(&self) -> (&Path, &OsStr) {
        (self.path.parent().unwrap_or(&self.path), self.path.file_name().unwrap_or_default())
    }

    /// Removes the drafts that killed runs left beside the file. They start as `magic` does.
    pub fn remove_abandoned(&self, magic: &[u8]) {
        let (folder, name) = self.folder_and_name();
        files::remove_abandoned(folder, magic, |draft| {
            let random = draft.strip_prefix(name.as_encoded_bytes());
            random.is_some_and(|random| random.len() == RANDOM_CHARACTERS)
        });
    }

    /// After an error the file is as it was.
    pub fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (folder, name) = self.folder_and_name();
        let mut draft = files::draft(folder, name)?;
        if let Some(old) = &self.handle {
            // Some file systems have no modes, and refuse to set one.
            let _ = draft.as_file().set_permissions(old.metadata()?.permissions());
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_data()?;
        // The file may have been removed, and another run may have started one in its place.
        let is_ours = |old| files::has_name(old, &self.path).unwrap_or(false);
        let renamed = if self.handle.as_ref().is_some_and(is_ours) {
            draft.persist(&self.path)
        } else {
            draft.persist_noclobber(&self.path)
        };
        self.handle = Some(renamed.map_err(|refusal| match refusal.error.kind() {
            ErrorKind::AlreadyExists => io::Error::other("another run has put its own file there"),
            _ => refusal.error,
        })?);
        Ok(())
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        // Closing would not end the lock while a forked child has a copy of the handle.
        let _ = self.handle.as_ref().map(File::unlock);
    }
}
