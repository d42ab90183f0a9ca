//! The folder of cached tables.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::file::{self, Damage, Failure, TableFile};
use super::{Pattern, Table};
use crate::board::{Error, Shape};
use crate::control::{Control, Event, Limit};
use crate::files;

const DRAFT_PREFIX: &str = "tileslide-table-";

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
            Err(error) if error.kind() == ErrorKind::NotFound => {}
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

    /// The table, if it is here and sound. A file that cannot be used is reported.
    pub(crate) fn load(
        &self,
        pattern: &Pattern,
        siblings: &[&Table],
        control: &dyn Control,
    ) -> Result<Option<Table>, Limit> {
        let path = self.path(pattern);
        if !path.exists() {
            return Ok(None);
        }
        let table = TableFile::open(&path).and_then(|file| match file.pattern == *pattern {
            true => file.into_table(siblings, control),
            false => Err(Damage::Misnamed.into()),
        });
        let path = path.display();
        let note = match table {
            Ok(table) => return Ok(Some(table)),
            Err(Failure::Stopped(limit)) => return Err(limit),
            Err(Failure::Io(error)) if error.kind() == ErrorKind::OutOfMemory => {
                return Err(Limit::Memory);
            }
            Err(Failure::Io(error)) => {
                format!("cannot read {path}: {error}; building it in memory")
            }
            Err(Failure::Damaged(damage)) => {
                format!("rebuilding the damaged table {path}: {damage}")
            }
        };
        control.report(&Event::Note(&note));
        Ok(None)
    }

    /// Writes a table as a draft, and renames it once it is whole. It is not synced: the checksum
    /// catches a file that a power cut tore.
    pub(crate) fn save(&self, table: &Table, control: &dyn Control) -> Result<(), Error> {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            self.remove_abandoned();
            let mut draft = files::draft(&self.folder, DRAFT_PREFIX.as_ref())?;
            file::write(table, draft.as_file_mut(), control)?;
            Ok(install(draft, &self.path(table.pattern()))?)
        };
        write().map_err(|failure| match failure {
            Failure::Stopped(limit) => Error::Stopped(limit),
            _ => Error::Storage(format!(
                "cannot store tables in {}: {failure}",
                self.folder.display()
            )),
        })
    }

    fn remove_abandoned(&self) {
        let is_ours = |name: &[u8]| name.starts_with(DRAFT_PREFIX.as_bytes());
        files::remove_abandoned(&self.folder, file::MAGIC, is_ours);
    }
}

/// Gives a draft its name, unless a sound table has it. On a shared file system, renaming over a
/// file kills the processes of other hosts that have it mapped.
fn install(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let draft = match draft.persist_noclobber(path) {
        Ok(_) => return Ok(()),
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => refusal.file,
        Err(refusal) => return Err(refusal.error),
    };
    // Of two that repair one file, the later must not replace the work of the earlier.
    let lock = files::lock(path);
    let is_being_repaired = lock.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    let is_damaged = || match TableFile::open(path).and_then(TableFile::verify) {
        // A symbolic link that leads nowhere.
        Err(Failure::Io(error)) => error.kind() == ErrorKind::NotFound,
        verdict => verdict.is_err(),
    };
    if !is_being_repaired && is_damaged() {
        draft.persist(path)?;
    }
    Ok(())
}

fn to_io_error(failure: Failure) -> io::Error {
    match failure {
        Failure::Io(error) => error,
        damage => io::Error::new(ErrorKind::InvalidData, damage),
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
    /// [`ErrorKind::InvalidData`] if the header is damaged, and another kind if it cannot be read.
    pub fn contents(&self) -> io::Result<String> {
        Ok(TableFile::open(&self.path).map_err(to_io_error)?.pattern.to_string())
    }

    /// Reads the whole file and checks it against its checksum.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidData`] if the file is damaged, and another kind if it cannot be read.
    pub fn verify(&self) -> io::Result<()> {
        TableFile::open(&self.path).and_then(TableFile::verify).map_err(to_io_error)
    }
}
