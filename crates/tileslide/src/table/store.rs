//! The folder of cached tables.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::file::{self, Damage, TableFile};
use super::{Pattern, Table};
use crate::board::Shape;
use crate::control::{Control, Event};

const PARTIAL_PREFIX: &str = "tileslide-table-";
const PARTIAL_SUFFIX: &str = ".partial";

/// A folder of cached tables. Other files in it are never touched.
///
/// ```
/// use tileslide::{Cache, Shape, Solver, Unlimited};
///
/// let folder = tempfile::tempdir()?;
/// Solver::new().cache(folder.path()).build_tables(Shape::new(4, 2)?, &Unlimited)?;
/// let tables = Cache::new(folder.path()).tables()?;
/// assert_eq!(tables[0].contents()?, "4x2 single-tile exact table");
/// tables[0].verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

/// A file in the cache that is named as a table.
#[derive(Clone, Debug)]
pub struct CachedTable {
    path: PathBuf,
    shape: Shape,
}

impl Cache {
    /// The cache in a folder, which need not exist yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The tables, by name. Also clears away what interrupted builds left behind.
    ///
    /// # Errors
    /// If the folder exists and cannot be read.
    pub fn tables(&self) -> io::Result<Vec<CachedTable>> {
        self.remove_abandoned();
        let names = self.names()?.into_iter();
        let table = |name: String| {
            Some(CachedTable { shape: file::shape_in_name(&name)?, path: self.folder.join(name) })
        };
        Ok(names.filter_map(table).collect())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            entries => {
                for entry in entries? {
                    names.extend(entry?.file_name().into_string());
                }
            }
        }
        names.sort();
        Ok(names)
    }

    fn path(&self, pattern: &Pattern) -> PathBuf {
        self.folder.join(file::name(pattern))
    }

    pub(crate) fn holds(&self, pattern: &Pattern) -> bool {
        self.path(pattern).exists()
    }

    /// The table, if it is here and sound. A damaged file is reported.
    pub(crate) fn load(
        &self,
        pattern: &Pattern,
        siblings: &[&Table],
        control: &dyn Control,
    ) -> Option<Table> {
        let path = self.path(pattern);
        if !path.exists() {
            return None;
        }
        let table = TableFile::open(&path).and_then(|file| {
            if file.pattern == *pattern { file.into_table(siblings) } else { Err(Damage::Misnamed) }
        });
        let report = |damage: &Damage| {
            let note = format!("rebuilding the damaged table {}: {damage}", path.display());
            control.report(&Event::Note(&note));
        };
        table.inspect_err(report).ok()
    }

    /// Writes a table under a temporary name, and renames it once it is whole. It is not synced:
    /// the checksum catches a file that a power cut tore.
    pub(crate) fn save(&self, table: &Table) -> io::Result<()> {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            self.remove_abandoned();
            let mut partial = self.locked_partial()?;
            file::write(table, partial.as_file_mut())?;
            partial.persist(self.path(table.pattern()))?;
            Ok(())
        };
        write().map_err(|error: io::Error| {
            let folder = self.folder.display();
            io::Error::new(error.kind(), format!("cannot store tables in {folder}: {error}"))
        })
    }

    /// A writer holds a lock on its file, which ends with the process however that ends.
    fn locked_partial(&self) -> io::Result<NamedTempFile> {
        loop {
            let partial = tempfile::Builder::new()
                .prefix(PARTIAL_PREFIX)
                .suffix(PARTIAL_SUFFIX)
                .make_in(&self.folder, |path| File::create_new(path))?;
            // Where a file system has no locks, nothing is taken for abandoned either.
            let _ = partial.as_file().lock();
            // Another process may have removed it in the moment before the lock.
            if partial.path().exists() {
                return Ok(partial);
            }
        }
    }

    /// Removes the partial files that no process is writing, as far as it is allowed to.
    fn remove_abandoned(&self) {
        let is_partial =
            |name: &&String| name.starts_with(PARTIAL_PREFIX) && name.ends_with(PARTIAL_SUFFIX);
        for name in self.names().unwrap_or_default().iter().filter(is_partial) {
            let path = self.folder.join(name);
            if path.is_file()
                && let Ok(partial) = File::open(&path)
                && partial.try_lock().is_ok()
            {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl CachedTable {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the table serves boards of this shape. A shape shares tables with its transpose.
    pub fn serves(&self, shape: Shape) -> bool {
        shape.lying() == self.shape
    }

    /// What the table holds, for people. Reads only the header.
    ///
    /// # Errors
    /// Says what is wrong with the header.
    pub fn contents(&self) -> io::Result<String> {
        Ok(TableFile::open(&self.path).map_err(io::Error::other)?.pattern.to_string())
    }

    /// Reads the whole file and checks it against its checksum.
    ///
    /// # Errors
    /// Says what is wrong with the file.
    pub fn verify(&self) -> io::Result<()> {
        TableFile::open(&self.path).and_then(|file| file.verify()).map_err(io::Error::other)
    }
}
