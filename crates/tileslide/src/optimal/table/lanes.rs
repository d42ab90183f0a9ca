//! What [`reader`](super::reader) does for one node, for a vector of them in the single-tile metric.
//!
//! A [`LaneReader`] makes the moves, and gives each a *tag* that says where its entry is to be
//! found and put. From the lowest bit, a tag holds:
//!
//! | Bits | What |
//! |---|---|
//! | 8 | the blank's cell, as the table has it |
//! | 2, 6 | the view within its partition, and the partition |
//! | 16 | the caller's place for the entry |

use super::locator::Locator;
use super::reader::CODE_BITS;
use super::view::View;
use crate::sys::{self, MAX_LANES, Simd, Vector};

pub(crate) const MAX_PARTITIONS: usize = 4;
const MAX_VIEWS: usize = 4;

const SYMBOL_BITS: u32 = 3;
const CELL_MASK: u32 = 31;
const VIEW_SHIFT: u32 = 8;
const PLACE_SHIFT: u32 = 16;

/// A [`Probe`](super::Probe) in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Probes<V> {
    pub occupied: V,
    pub code: V,
}

impl<V: Vector> Probes<V> {
    /// The entry that a move reaches if it lowers the distance.
    #[inline(always)]
    pub fn entry_if_nearer(self, simd: impl Simd<Vector = V>) -> V {
        (self.code - simd.splat(1 << CODE_BITS)) >> simd.splat(CODE_BITS as u32 + 1)
    }

    /// As [`Probe::follow`](super::Probe::follow), for entries in the lowest bit.
    #[inline(always)]
    pub fn follow(&mut self, simd: impl Simd<Vector = V>, entries: V) -> V {
        let is_farther = (entries ^ self.entry_if_nearer(simd)) & simd.splat(1);
        let waste = is_farther + is_farther;
        self.code = self.code + ((waste - simd.splat(1)) << simd.splat(CODE_BITS as u32));
        waste
    }
}

/// Makes moves in the `VIEWS` views of one partition.
pub(crate) struct LaneReader<const VIEWS: usize> {
    /// By a cell of the board, that cell in each view's table, a byte each.
    cells: [u32; 32],
    /// Its part of a tag.
    tag: u32,
}

impl<const VIEWS: usize> LaneReader<VIEWS> {
    /// For at most `VIEWS` views.
    pub fn new(partition: usize, views: &[View]) -> Self {
        let mut reader =
            Self { cells: [0; _], tag: ((partition * MAX_VIEWS) as u32) << VIEW_SHIFT };
        for (number, view) in views.iter().enumerate() {
            for (cell, images) in reader.cells.iter_mut().enumerate() {
                *images |= (view.symmetry.cell(cell) as u32) << (8 * number);
            }
        }
        reader
    }

    /// Slides the tile at `from` to `to`. Gives the new probe of the view that keeps the tile, and
    /// the tag for an entry that is to go to `place`.
    #[inline(always)]
    pub fn slide<S: Simd>(
        &self,
        simd: S,
        probes: [Probes<S::Vector>; VIEWS],
        from: S::Vector,
        to: S::Vector,
        place: S::Vector,
    ) -> (Probes<S::Vector>, S::Vector) {
        let (one, cell_mask) = (simd.splat(1), simd.splat(CELL_MASK));
        let (from, to) = (from.look_up(&self.cells), to.look_up(&self.cells));
        let (mut probe, mut byte_shift) = (probes[0], simd.splat(0));
        for (view, other) in probes.iter().enumerate().skip(1) {
            let shift = simd.splat(8 * view as u32);
            let keeps = (other.occupied >> ((from >> shift) & cell_mask)) << simd.splat(31);
            probe.occupied = keeps.select(other.occupied, probe.occupied);
            probe.code = keeps.select(other.code, probe.code);
            byte_shift = keeps.select(shift, byte_shift);
        }
        let (from, to) = ((from >> byte_shift) & cell_mask, (to >> byte_shift) & cell_mask);
        let occupied = probe.occupied ^ (one << from) ^ (one << to);
        let before_from = (probe.occupied & ((one << from) - one)).count_ones();
        let before_to = (occupied & ((one << to) - one)).count_ones();
        let code = move_symbol(simd, probe.code, before_from, before_to);
        let view = (byte_shift << simd.splat(VIEW_SHIFT - 3)) | simd.splat(self.tag);
        (Probes { occupied, code }, from | view | (place << simd.splat(PLACE_SHIFT)))
    }

    /// Negative where a tag is of this view of its partition.
    #[inline(always)]
    pub fn is_of_view<S: Simd>(simd: S, tags: S::Vector, view: usize) -> S::Vector {
        let differing = tags ^ simd.splat((view as u32) << VIEW_SHIFT);
        (differing & simd.splat((MAX_VIEWS as u32 - 1) << VIEW_SHIFT)) - simd.splat(1)
    }
}

/// As [`codes::move_symbol`](super::codes::move_symbol).
#[inline(always)]
fn move_symbol<S: Simd>(simd: S, code: S::Vector, from: S::Vector, to: S::Vector) -> S::Vector {
    let (bits, all) = (simd.splat(SYMBOL_BITS), simd.splat(u32::MAX));
    let (from, to) = (from + from + from, to + to + to);
    let symbol = (code >> from) & simd.splat((1 << SYMBOL_BITS) - 1);
    let closed = code ^ ((code ^ (code >> bits)) & (all << from));
    let later = closed & (all << to);
    (closed ^ later) | (later << bits) | (symbol << to)
}

/// A list of entries to read, with room for a vector less than `ROOM`.
#[repr(C, align(64))]
pub(crate) struct Requests<'a, const ROOM: usize> {
    probes: Probes<[u32; ROOM]>,
    tags: [u32; ROOM],
    /// Each entry's block, and the byte that holds the entry: its place in the table, and itself.
    blocks: [u32; ROOM],
    offsets: [u32; ROOM],
    bytes: [&'a u8; ROOM],
    len: usize,
    locator: &'a Locator,
    /// By partition and view: the table's entries, and its [`Locator::stretch`].
    entries: [&'a [u8]; MAX_PARTITIONS * MAX_VIEWS],
    stretches: [u32; 32],
}

impl<'a, const ROOM: usize> Requests<'a, ROOM> {
    /// The locator has to be made for the tables of the views.
    #[inline(always)]
    pub fn new(locator: &'a Locator, partitions: &'a [Vec<View>]) -> Self {
        let table =
            |view: usize| Some(&*partitions.get(view / MAX_VIEWS)?.get(view % MAX_VIEWS)?.table);
        Self {
            probes: Probes { occupied: [0; _], code: [0; _] },
            tags: [0; _],
            bytes: [&0; _],
            blocks: [0; _],
            len: 0,
            offsets: [0; _],
            locator,
            entries: std::array::from_fn(|view| {
                table(view).map_or(&[][..], |table| &table.entries)
            }),
            stretches: std::array::from_fn(|view| {
                table(view).map_or(0, |table| locator.stretch(table))
            }),
        }
    }

    #[inline(always)]
    pub fn push<V: Vector>(&mut self, probes: Probes<V>, tags: V, wanted: u32) {
        let next = self.len.min(ROOM - MAX_LANES);
        probes.occupied.compress(wanted).store(&mut self.probes.occupied[next..]);
        probes.code.compress(wanted).store(&mut self.probes.code[next..]);
        tags.compress(wanted).store(&mut self.tags[next..]);
        self.len += wanted.count_ones() as usize;
    }

    /// Puts each entry into the lowest bit at its place, and empties the list. All are asked of
    /// memory in one short loop, so that the CPU waits for many at once.
    #[inline(always)]
    pub fn fetch<S: Simd>(&mut self, simd: S, places: &mut [u32; ROOM]) {
        let len = std::mem::take(&mut self.len).min(ROOM - MAX_LANES);
        let Probes { occupied, code } = &mut self.probes;
        for start in (0..len).step_by(S::LANES) {
            let views = simd.load(&self.tags[start..]) >> simd.splat(VIEW_SHIFT);
            let probes = (simd.load(&occupied[start..]), simd.load(&code[start..]));
            let keys = self.locator.keys(simd, views.look_up(&self.stretches), probes);
            keys.0.store(&mut occupied[start..]);
            keys.1.store(&mut code[start..]);
        }
        let tags = &self.tags[..len];
        self.locator.locate([occupied, code], tags, &mut self.blocks, &mut self.offsets);
        for ((&tag, &offset), byte) in tags.iter().zip(&self.offsets).zip(&mut self.bytes) {
            let entries = self.entries[(tag >> VIEW_SHIFT) as usize % self.entries.len()];
            *byte = sys::prefetched(&entries[offset as usize]);
        }
        for ((&tag, &&byte), &block) in tags.iter().zip(&self.bytes).zip(&self.blocks) {
            places[(tag >> PLACE_SHIFT) as usize % ROOM] = u32::from(byte) >> (block % 8);
        }
    }
}
