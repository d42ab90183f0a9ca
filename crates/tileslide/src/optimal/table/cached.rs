//! One table in the cache, and the stamp that says when it was last used.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::{Failure, TableFile};
use crate::board::Shape;

/// A table may be evicted only if it has a stamp: a file of its name with this extension. Writing
/// the stamp records a use. Touching the table itself would make other hosts read it again.
pub(super) const STAMP_EXTENSION: &str = "used";
const STAMP_TEXT: &[u8] = b"While this file is here, its table may be removed to make room.\n";

/// A file in the cache that is named as a table.
#[derive(Clone, Debug)]
pub struct CachedTable {
    pub(super) path: PathBuf,
    pub(super) shape: Shape,
}

impl CachedTable {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's size, or 0 if it is gone.
    pub fn bytes(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// Whether it stays until the user removes it. The others are evicted when room is needed.
    pub fn is_kept(&self) -> bool {
        !stamp(&self.path).exists()
    }

    /// `None` if it is kept.
    pub(super) fn last_use(&self) -> Option<SystemTime> {
        stamp(&self.path).metadata().ok()?.modified().ok()
    }

    /// Deletes the table.
    ///
    /// # Errors
    /// If the system refuses, as Windows does while the table is in use.
    pub fn remove(&self) -> io::Result<()> {
        remove_file(&self.path)?;
        remove_stamp(&self.path)
    }

    /// Whether the table serves boards of this shape. A shape shares tables with its transpose.
    pub fn serves(&self, shape: Shape) -> bool {
        shape.lying() == self.shape
    }

    /// What the table holds, for people. Reads only the header.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidData`] if the header is damaged, and another kind if it cannot be read.
    pub fn contents(&self) -> io::Result<String> {
        Ok(TableFile::open(&self.path).map_err(to_io_error)?.pattern.to_string())
    }

    /// The tiles that it keeps, for people, such as `1 2 5=6`. They have the numbers that [`Goal::Last`](crate::Goal::Last)
    /// gives their cells, and `=` joins those that it does not tell apart.
    ///
    /// # Errors
    /// As [`CachedTable::contents`].
    pub fn tiles(&self) -> io::Result<String> {
        Ok(TableFile::open(&self.path).map_err(to_io_error)?.pattern.kept_tiles())
    }

    /// The mean of its entries. The higher it is, the more search the table saves.
    ///
    /// # Errors
    /// As [`CachedTable::contents`].
    pub fn mean_distance(&self) -> io::Result<f64> {
        Ok(TableFile::open(&self.path).map_err(to_io_error)?.mean_distance())
    }

    /// Reads the whole file and checks it against its checksum.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidData`] if the file is damaged, and another kind if it cannot be read.
    pub fn verify(&self) -> io::Result<()> {
        TableFile::open(&self.path).and_then(TableFile::verify).map_err(to_io_error)
    }
}

pub(super) fn stamp(table: &Path) -> PathBuf {
    table.with_extension(STAMP_EXTENSION)
}

/// Records a use of a table, unless it is kept. A new table gets its first stamp.
pub(super) fn record_use(table: &Path, is_new: bool) -> io::Result<()> {
    File::options().write(true).create(is_new).open(stamp(table))?.write_all(STAMP_TEXT)
}

pub(super) fn remove_stamp(table: &Path) -> io::Result<()> {
    let stamp = stamp(table);
    if stamp.exists() { remove_file(&stamp) } else { Ok(()) }
}

/// Another process may have been quicker.
fn remove_file(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn to_io_error(failure: Failure) -> io::Error {
    match failure {
        Failure::Io(error) => error,
        damage => io::Error::new(ErrorKind::InvalidData, damage),
    }
}
