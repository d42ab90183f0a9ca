//! The format of a table file. `docs/tables.md` lists its fields.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::distances::{Entries, Table};
use super::index::Index;
use super::pattern::Pattern;
use crate::board::{Metric, Shape};
use crate::control::{Control, Limit};
use crate::sys;

pub(super) const MAGIC: &[u8; 8] = b"TILESLID";
/// Version 2 adds tables for partial goals. The others are still written as version 1.
const FORMAT_VERSION: u64 = 2;
const HEADER_BYTES: usize = 4096;
const CHECKSUM_CHUNK_BYTES: usize = 1 << 20;
/// Whole huge pages in one write let the system cache the file in huge pages.
const WRITTEN_AT_ONCE: usize = 8 << 20;

// The header is an array of little-endian 64-bit fields. These are their places.
const VERSION: usize = 1;
const CHECKSUM: usize = 2;
const ENTRY_BYTES: usize = 3;
const PATTERN: usize = 4;
const COUNTS: usize = 32;

/// Why a file was not read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// The file itself may be sound.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Stopped(Limit),
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// What is wrong with a file's contents.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("it is not a table file")]
    Foreign,
    #[error("it has format version {0}, and this release reads up to version {FORMAT_VERSION}")]
    Version(u64),
    #[error("it is cut short or has grown")]
    Length,
    #[error("its checksum does not match")]
    Checksum,
    #[error("it holds another table than its name says")]
    Misnamed,
    #[error("its counts of states do not fit it")]
    Counts,
}

/// Which moves count.
fn kind(pattern: &Pattern) -> u32 {
    match pattern.metric {
        _ if pattern.is_additive => 0,
        Metric::Multi => 1,
        Metric::Single => 2,
    }
}

/// Width, height, kind, the blank's goal cells, and then the classes.
fn pattern_fields(pattern: &Pattern) -> Vec<u64> {
    let (width, height) = (pattern.shape.width() as u32, pattern.shape.height() as u32);
    let fields = [width, height, kind(pattern), pattern.blank];
    fields.iter().chain(&pattern.classes).map(|&field| field.into()).collect()
}

fn to_bytes(fields: &[u64]) -> Vec<u8> {
    fields.iter().flat_map(|field| field.to_le_bytes()).collect()
}

/// A name that only this pattern has.
pub(super) fn name(pattern: &Pattern) -> String {
    let hash = xxh3_64(&to_bytes(&pattern_fields(pattern)));
    format!("tileslide-{}-{}-{hash:016x}.table", pattern.shape, pattern.metric)
}

/// The shape in a name that [`name`] could have given.
pub(super) fn shape_in_name(name: &str) -> Option<Shape> {
    let words = name.strip_prefix("tileslide-")?.strip_suffix(".table")?.split(['-', 'x']);
    let [width, height, "single" | "multi", hash] = words.collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_hash = hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    Shape::new(width.parse().ok()?, height.parse().ok()?).ok().filter(|_| is_hash)
}

/// A hash of the hashes of the header after the checksum, and of each chunk of the entries.
fn checksum(fields: &[u64], chunk_hashes: &[u64]) -> u64 {
    let header_hash = xxh3_64(&to_bytes(&fields[CHECKSUM + 1..]));
    xxh3_64(&to_bytes(&[&[header_hash], chunk_hashes].concat()))
}

fn chunk_hashes(entries: &[u8], control: &dyn Control) -> Result<Vec<u64>, Limit> {
    let hash = |chunk| control.check().map(|()| xxh3_64(chunk));
    entries.par_chunks(CHECKSUM_CHUNK_BYTES).map(hash).collect()
}

pub(super) fn length(table: &Table) -> u64 {
    (HEADER_BYTES + table.entries.len()) as u64
}

pub(super) fn write(
    table: &Table,
    file: &mut impl Write,
    control: &dyn Control,
) -> Result<(), Failure> {
    let mut fields = [0; HEADER_BYTES / 8];
    fields[0] = u64::from_le_bytes(*MAGIC);
    fields[VERSION] = if kind(table.pattern()) == 2 || table.goal_blocks > 1 { 2 } else { 1 };
    fields[ENTRY_BYTES] = table.entries.len() as u64;
    for (start, values) in [(PATTERN, &pattern_fields(table.pattern())), (COUNTS, &table.counts)] {
        fields[start..][..values.len()].copy_from_slice(values);
    }
    fields[CHECKSUM] = checksum(&fields, &chunk_hashes(&table.entries, control)?);
    let (first, rest) = table.entries.split_at(table.entries.len().min((2 << 20) - HEADER_BYTES));
    file.write_all(&[&to_bytes(&fields), first].concat())?;
    for chunk in rest.chunks(WRITTEN_AT_ONCE) {
        control.check()?;
        file.write_all(chunk)?;
    }
    Ok(())
}

/// A file whose header makes sense. Its checksum is not yet checked.
pub(super) struct TableFile {
    /// Read as far as the end of the header.
    file: File,
    fields: Vec<u64>,
    pub pattern: Pattern,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Damage::Foreign.into());
        }
        let (file, mut header) = (File::open(path)?, Vec::new());
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        let length = file.metadata()?.len();
        Ok(Self::from_header(file, &header, length, path)?)
    }

    fn from_header(file: File, header: &[u8], length: u64, path: &Path) -> Result<Self, Damage> {
        if !MAGIC.starts_with(&header[..header.len().min(MAGIC.len())]) {
            return Err(Damage::Foreign);
        } else if header.len() < HEADER_BYTES {
            return Err(Damage::Length);
        }
        let fields: Vec<_> = header.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        if !(1..=FORMAT_VERSION).contains(&fields[VERSION]) {
            return Err(Damage::Version(fields[VERSION]));
        }
        if Some(fields[ENTRY_BYTES]) != length.checked_sub(HEADER_BYTES as u64) {
            return Err(Damage::Length);
        }
        let [width, height, kind, blank] = std::array::from_fn(|i| fields[PATTERN + i]);
        let classes: Vec<_> =
            until_zero(&fields[PATTERN + 4..COUNTS]).map(|set| set as u32).collect();
        let pattern = Pattern {
            shape: Shape::new(width as usize, height as usize).map_err(|_| Damage::Misnamed)?,
            metric: if kind == 1 { Metric::Multi } else { Metric::Single },
            is_additive: kind == 0,
            classes,
            blank: blank as u32,
        };
        if !pattern.is_on_a_board()
            || path.file_name().is_none_or(|found| *found != *name(&pattern))
        {
            return Err(Damage::Misnamed);
        }
        Ok(Self { file, fields, pattern })
    }

    /// Over the table's states.
    pub fn mean_distance(&self) -> f64 {
        let counts = || until_zero(&self.fields[COUNTS..]).map(|count| count as f64);
        let moves: f64 =
            counts().zip(0..).map(|(count, distance)| count * f64::from(distance)).sum();
        moves / counts().sum::<f64>().max(1.0)
    }

    /// Reads the whole file, in little memory.
    pub fn verify(self) -> Result<(), Failure> {
        let (mut hashes, mut chunk) = (Vec::new(), Vec::with_capacity(CHECKSUM_CHUNK_BYTES));
        while (&self.file).take(CHECKSUM_CHUNK_BYTES as u64).read_to_end(&mut chunk)? > 0 {
            hashes.push(xxh3_64(&chunk));
            chunk.clear();
        }
        Ok(self.check(&hashes)?)
    }

    fn check(&self, chunk_hashes: &[u64]) -> Result<(), Damage> {
        let matches = checksum(&self.fields, chunk_hashes) == self.fields[CHECKSUM];
        matches.then_some(()).ok_or(Damage::Checksum)
    }

    /// Maps the file and checks all of it.
    pub fn into_table(self, siblings: &[&Table], control: &dyn Control) -> Result<Table, Failure> {
        // This keeps the cache from evicting it. On Linux the lock lasts as long as the mapping.
        let _ = self.file.try_lock_shared();
        let map = sys::map_table(&self.file)?;
        let entries = map.get(HEADER_BYTES..).ok_or(Damage::Length)?;
        let indexes = siblings.iter().map(|table| &table.index);
        let (hashes, index) = rayon::join(
            || chunk_hashes(entries, control),
            || Index::new(self.pattern.clone(), indexes),
        );
        self.check(&hashes?)?;
        if entries.len() != index.entry_bytes() {
            return Err(Damage::Length.into());
        }
        let counts = Vec::from_iter(until_zero(&self.fields[COUNTS..]));
        let states = counts.iter().fold(0, |sum, &count| count.saturating_add(sum));
        if !(1..=index.state_count()).contains(&states) {
            return Err(Damage::Counts.into());
        }
        Ok(Table::new(index, counts, Entries::Mapped(map, HEADER_BYTES), siblings))
    }
}

fn until_zero(fields: &[u64]) -> impl Iterator<Item = u64> {
    fields.iter().copied().take_while(|&field| field != 0)
}
