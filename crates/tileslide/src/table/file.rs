//! The format of a table file. `docs/tables.md` lists its fields.

use std::fs::File;
use std::io::{self, Write};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::index::Index;
use super::pattern::Pattern;
use super::{Entries, Table};
use crate::board::{Metric, Shape};
use crate::sys;

const MAGIC: &[u8; 8] = b"TILESLID";
const FORMAT_VERSION: u64 = 1;
pub(super) const HEADER_BYTES: usize = 4096;
const CHECKSUM_CHUNK_BYTES: usize = 1 << 20;

// The header is an array of little-endian 64-bit fields. These are their places.
const VERSION: usize = 1;
const CHECKSUM: usize = 2;
const ENTRY_BYTES: usize = 3;
const PATTERN: usize = 4;
const COUNTS: usize = 32;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a table file")]
    Foreign,
    #[error("it has format version {0}, and this release reads version {FORMAT_VERSION}")]
    Version(u64),
    #[error("it is cut short or has grown")]
    Length,
    #[error("its checksum does not match")]
    Checksum,
    #[error("it holds another table than its name says")]
    Misnamed,
}

/// Width, height, metric, the blank's goal cells, and then the classes.
fn pattern_fields(pattern: &Pattern) -> Vec<u64> {
    let (width, height) = (pattern.shape.width() as u32, pattern.shape.height() as u32);
    let fields = [width, height, (pattern.metric == Metric::Multi).into(), pattern.blank];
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
fn checksum(header: &[u8], entries: &[u8]) -> u64 {
    let mut hashes = vec![xxh3_64(&header[8 * (CHECKSUM + 1)..])];
    hashes.par_extend(entries.par_chunks(CHECKSUM_CHUNK_BYTES).map(xxh3_64));
    xxh3_64(&to_bytes(&hashes))
}

pub(super) fn write(table: &Table, file: &mut impl Write) -> io::Result<()> {
    let mut fields = [0; HEADER_BYTES / 8];
    fields[0] = u64::from_le_bytes(*MAGIC);
    fields[VERSION] = FORMAT_VERSION;
    fields[ENTRY_BYTES] = table.entries.len() as u64;
    for (start, values) in [(PATTERN, &pattern_fields(table.pattern())), (COUNTS, &table.counts)] {
        fields[start..][..values.len()].copy_from_slice(values);
    }
    fields[CHECKSUM] = checksum(&to_bytes(&fields), &table.entries);
    // Whole huge pages in one write let the system cache the file in huge pages.
    let (first, rest) = table.entries.split_at(table.entries.len().min((2 << 20) - HEADER_BYTES));
    file.write_all(&[&to_bytes(&fields), first].concat())?;
    file.write_all(rest)
}

/// A mapped file whose header makes sense. Its checksum is not yet checked.
pub(super) struct TableFile {
    map: memmap2::Mmap,
    fields: Vec<u64>,
    pub pattern: Pattern,
}

impl TableFile {
    pub fn open(path: &std::path::Path) -> Result<Self, Damage> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Damage::Foreign);
        }
        let map = sys::map_table(&File::open(path)?)?;
        if !MAGIC.starts_with(&map[..map.len().min(MAGIC.len())]) {
            return Err(Damage::Foreign);
        }
        let header = map.get(..HEADER_BYTES).ok_or(Damage::Length)?;
        let fields: Vec<_> = header.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        if fields[VERSION] != FORMAT_VERSION {
            return Err(Damage::Version(fields[VERSION]));
        }
        if fields[ENTRY_BYTES] != (map.len() - HEADER_BYTES) as u64 {
            return Err(Damage::Length);
        }
        let [width, height, multi, blank] = std::array::from_fn(|i| fields[PATTERN + i]);
        let classes: Vec<_> =
            until_zero(&fields[PATTERN + 4..COUNTS]).map(|set| set as u32).collect();
        let pattern = Pattern {
            shape: Shape::new(width as usize, height as usize).map_err(|_| Damage::Misnamed)?,
            metric: if multi == 0 { Metric::Single } else { Metric::Multi },
            classes,
            blank: blank as u32,
        };
        if path.file_name().is_none_or(|found| *found != *name(&pattern)) {
            return Err(Damage::Misnamed);
        }
        Ok(Self { map, fields, pattern })
    }

    /// Reads the whole file.
    pub fn verify(&self) -> Result<(), Damage> {
        let (header, entries) = self.map.split_at(HEADER_BYTES);
        (checksum(header, entries) == self.fields[CHECKSUM]).then_some(()).ok_or(Damage::Checksum)
    }

    pub fn into_table(self, siblings: &[&Table]) -> Result<Table, Damage> {
        let indexes = siblings.iter().map(|table| &table.index);
        let (verdict, index) =
            rayon::join(|| self.verify(), || Index::new(self.pattern.clone(), indexes));
        verdict?;
        if self.map.len() != HEADER_BYTES + index.entry_bytes() {
            return Err(Damage::Length);
        }
        let counts = until_zero(&self.fields[COUNTS..]).collect();
        Ok(Table::new(index, counts, Entries::Mapped(self.map), siblings))
    }
}

fn until_zero(fields: &[u64]) -> impl Iterator<Item = u64> {
    fields.iter().copied().take_while(|&field| field != 0)
}
