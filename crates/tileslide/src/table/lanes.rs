//! What [`reader`](super::reader) does for one node, for a vector of them in the single-tile metric.
//!
//! Moves are made in vectors, but entries are found by plain loads, which beat gathers. To keep
//! those few, the small lookups of all tables lie in one array that 16 bits index unchecked.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::codes::{LOW_BITS, LOW_CODES};
use super::distances::Table;
use super::reader::CODE_BITS;
use super::view::View;
use crate::board::Metric;
use crate::sys::{self, Simd, Vector};

const SYMBOL_BITS: u32 = 3;
/// A placement is the number of its first block, and below it the number of its region map.
const MAP_BITS: u32 = 14;
const MAP_CELLS: usize = 32;

// Where a kind's halves of the two rankers start, in its stretch of the shares.
const CODE_LOW: usize = 0;
const CODE_HIGH: usize = LOW_CODES;
const OCCUPIED_HIGH: usize = 2 * LOW_CODES;
const OCCUPIED_LOW: usize = 4 * LOW_CODES;
const KIND_SHARES: usize = 5 * LOW_CODES;

/// Finds entries in some tables of one shape. Tables with as many tiles are of one *kind*.
pub(crate) struct Locator {
    /// The number of tiles of each kind.
    kinds: Vec<usize>,
    shares: Box<[u32; 1 << 16]>,
    /// By kind and the rank of the occupied cells. An eighth the size of the blocks' own list, they
    /// stay in the CPU's cache.
    placements: Vec<u32>,
    /// By map and the blank's cell, its block, counted from the placement's first.
    maps: Box<[u8; MAP_CELLS << MAP_BITS]>,
}

impl Locator {
    /// `None` if the tables are too large, of too many kinds, or of the multi-tile metric.
    pub fn new(tables: &[Arc<Table>]) -> Option<Self> {
        (tables.first()?.pattern().metric == Metric::Single).then_some(())?;
        let mut locator = Self {
            kinds: Vec::new(),
            shares: bytemuck::zeroed_slice_box(1 << 16).try_into().ok()?,
            placements: Vec::new(),
            maps: bytemuck::zeroed_slice_box(MAP_CELLS << MAP_BITS).try_into().ok()?,
        };
        let mut map_numbers = FxHashMap::default();
        for table in tables {
            let (tiles, blocks) = (table.pattern().tile_count(), &table.index.blocks);
            if !locator.kinds.contains(&tiles) {
                let shares =
                    locator.shares.chunks_exact_mut(KIND_SHARES).nth(locator.kinds.len())?;
                let (coder, first) = (table.coder.as_ref()?, locator.placements.len() as u32);
                shares[CODE_LOW..CODE_HIGH].copy_from_slice(&coder.low);
                shares[CODE_HIGH..OCCUPIED_HIGH].copy_from_slice(&coder.high);
                shares[OCCUPIED_HIGH..OCCUPIED_LOW].copy_from_slice(&blocks.ranker.high);
                shares[OCCUPIED_LOW..].copy_from_slice(&blocks.ranker.low.map(|low| first + low));
                locator.add_placements(blocks, &mut map_numbers)?;
                locator.kinds.push(tiles);
            }
        }
        Some(locator)
    }

    fn add_placements(
        &mut self,
        blocks: &Blocks,
        numbers: &mut FxHashMap<[u8; MAP_CELLS], u32>,
    ) -> Option<()> {
        for regions in &blocks.regions {
            let next = numbers.len() as u32;
            let map = blocks.region_map(regions);
            let number = *numbers.entry(map).or_insert(next);
            if number == next {
                self.maps.as_chunks_mut().0.get_mut(number as usize).map(|place| *place = map)?;
            }
            self.placements.push(regions.first.checked_mul(1 << MAP_BITS)? | number);
        }
        Some(())
    }
}

/// A [`Probe`](super::Probe) in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Probes<V> {
    pub occupied: V,
    pub code: V,
}

/// What leads to an entry. Each holds two numbers of 16 bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keys<T> {
    /// The places among the shares of the two halves of the code, and of the occupied cells.
    pub code: T,
    pub occupied: T,
    /// The blank's cell as the table has it, and the view.
    pub blank_and_view: T,
}

/// All that a search needs of the `VIEWS` views of one partition.
pub(crate) struct LaneReader<'a, const VIEWS: usize> {
    locator: &'a Locator,
    /// By a cell of the board, that cell in each view's table, a byte each.
    cells: [u32; 32],
    /// By view, where its kind's shares start, in both halves of the word.
    kinds: [u32; sys::MOST_LANES],
    entries: [&'a [u8]; 4],
}

impl<'a, const VIEWS: usize> LaneReader<'a, VIEWS> {
    /// For at most `VIEWS` views, whose tables the locator was made for.
    pub fn new(locator: &'a Locator, views: &'a [View]) -> Self {
        let mut reader = Self { locator, cells: [0; _], kinds: [0; _], entries: [&[]; _] };
        for (number, View { table, symmetry, .. }) in views.iter().enumerate() {
            for (cell, images) in reader.cells.iter_mut().enumerate() {
                *images |= (symmetry.cell(cell) as u32) << (8 * number);
            }
            let tiles = table.pattern().tile_count();
            let kind = locator.kinds.iter().take_while(|&&other| other != tiles).count();
            reader.kinds[number] = (kind * KIND_SHARES) as u32 * 0x1_0001;
            reader.entries[number] = &table.entries;
        }
        reader
    }

    /// Slides the tile at `from` to `to`. Gives the new probe of the view that keeps the tile, and
    /// the keys of its entry.
    #[inline(always)]
    pub fn slide<S: Simd>(
        &self,
        simd: S,
        probes: [Probes<S::Vector>; VIEWS],
        from: S::Vector,
        to: S::Vector,
    ) -> (Probes<S::Vector>, Keys<S::Vector>) {
        let (one, cell_mask) = (simd.splat(1), simd.splat(31));
        let (from, to) = (from.look_up(&self.cells), to.look_up(&self.cells));
        let (mut probe, mut byte_shift) = (probes[0], simd.splat(0));
        for (view, other) in probes.iter().enumerate().skip(1) {
            let shift = simd.splat(8 * view as u32);
            let keeps = (other.occupied >> ((from >> shift) & cell_mask)) << cell_mask;
            probe.occupied = keeps.select(other.occupied, probe.occupied);
            probe.code = keeps.select(other.code, probe.code);
            byte_shift = keeps.select(shift, byte_shift);
        }
        let (from, to) = ((from >> byte_shift) & cell_mask, (to >> byte_shift) & cell_mask);
        let occupied = probe.occupied ^ (one << from) ^ (one << to);
        let before_from = (probe.occupied & ((one << from) - one)).count_ones();
        let before_to = (occupied & ((one << to) - one)).count_ones();
        let code = move_symbol(simd, probe.code, before_from, before_to);

        let view = byte_shift >> simd.splat(3);
        let kind = simd.load(&self.kinds).permute(view);
        let keys = Keys {
            code: halves(simd, code & simd.splat((1 << CODE_BITS) - 1), CODE_LOW, CODE_HIGH) + kind,
            occupied: halves(simd, occupied, OCCUPIED_LOW, OCCUPIED_HIGH) + kind,
            blank_and_view: from | (view << simd.splat(16)),
        };
        (Probes { occupied, code }, keys)
    }

    /// Starts loading the byte that holds an entry, and gives it with the entry's block.
    #[inline(always)]
    pub fn entry(&self, keys: Keys<[u16; 2]>) -> (&'a u8, u32) {
        let Locator { shares, placements, maps, .. } = self.locator;
        let [start, rank] = [keys.code, keys.occupied].map(|[low, high]| {
            shares[usize::from(low)].wrapping_add(shares[usize::from(high)]) as usize
        });
        let [blank, view] = keys.blank_and_view.map(usize::from);
        let placement = placements[rank];
        let map = placement as usize % (1 << MAP_BITS);
        let block = (placement >> MAP_BITS) + u32::from(maps[map * MAP_CELLS + blank % MAP_CELLS]);
        (sys::prefetched(&self.entries[view % 4][start + block as usize / 8]), block)
    }
}

impl<V: Vector> Probes<V> {
    /// As [`Probe::follow`](super::Probe::follow), given the bytes that hold the entries.
    #[inline(always)]
    pub fn follow(&mut self, simd: impl Simd<Vector = V>, bytes: V, blocks: V) -> V {
        let entry = bytes >> (blocks & simd.splat(7));
        let fallen = self.code - simd.splat(1 << CODE_BITS);
        let differing = (entry << simd.splat(CODE_BITS as u32 + 1)) ^ fallen;
        let waste = differing & simd.splat(2 << CODE_BITS);
        self.code = fallen + waste;
        waste >> simd.splat(CODE_BITS as u32)
    }
}

/// The places of a code's two halves, in the two halves of a word.
#[inline(always)]
fn halves<S: Simd>(simd: S, code: S::Vector, low_start: usize, high_start: usize) -> S::Vector {
    let (low, high) =
        (code & simd.splat(LOW_CODES as u32 - 1), code >> simd.splat(LOW_BITS as u32));
    (low | (high << simd.splat(16))) + simd.splat((low_start | high_start << 16) as u32)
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
