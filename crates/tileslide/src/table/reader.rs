//! Follows a pattern from move to move in as few instructions as possible.
//!
//! A search keeps the classes of the kept tiles, in reading order, as a code of 24 bits. A move
//! rotates a window of that code. Row, word and bit each rank part of the code in dictionary
//! order, so the number of the order is one lookup for each half of the code, added up.

use super::blocks::BlockFinder;
use super::index::{Index, entry_bits};
use super::ranker::arrangements;
use super::view::View;
use crate::board::{Metric, Problem};
use crate::sys;

const CODE_BITS: usize = 24;
const HALF_BITS: usize = CODE_BITS / 2;
const HALF_CODES: usize = 1 << HALF_BITS;

/// Where the kept tiles are, and their distance in the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Probe {
    occupied: u32,
    /// The distance is in the byte above the code.
    code: u32,
}

impl Probe {
    #[inline(always)]
    pub fn distance(self) -> u8 {
        (self.code >> CODE_BITS) as u8
    }
}

/// Moves the symbol at one end of a window to the other end.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Rotation {
    window: u32,
    left: u8,
    right: u8,
}

/// The lookups for all patterns that have the same sizes of classes.
pub(super) struct Coder {
    /// By the low and by the high half of a code, its share of the order's number.
    shares: [[u32; HALF_CODES]; 2],
    /// By the places that a tile leaves and takes.
    rotations: [[Rotation; 16]; 16],
    symbol_bits: usize,
}

impl Coder {
    /// `None` if the pattern's codes are too long.
    pub fn new(index: &Index) -> Option<Box<Self>> {
        let (pattern, tiles) = (&index.pattern, index.pattern.tile_count());
        let symbol_bits = if pattern.classes.len() <= 4 { 2 } else { 3 };
        if pattern.classes.len() > 1 << symbol_bits || tiles * symbol_bits > CODE_BITS {
            return None;
        }
        let mut coder = Box::new(Self {
            shares: [[0; _]; 2],
            rotations: [[Rotation::default(); _]; _],
            symbol_bits,
        });
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            let (symbol, others) = (symbol_bits as u8, (from.abs_diff(to) * symbol_bits) as u8);
            let window = ((1 << (symbol + others)) - 1) << (from.min(to) * symbol_bits);
            let (left, right) = if from < to { (others, symbol) } else { (symbol, others) };
            coder.rotations[from][to] = Rotation { window, left, right };
        }

        let number = |code: u32| {
            let classes = (0..tiles)
                .map(|place| (code as usize >> (place * symbol_bits)) % (1 << symbol_bits));
            index.order_number(index.orders.rank(classes)) as u32
        };
        let mut is_known = [false; HALF_CODES];
        for run in arrangements(&pattern.class_sizes(), symbol_bits)
            .chunk_by(|a, b| a >> HALF_BITS == b >> HALF_BITS)
        {
            let first = number(run[0]);
            coder.shares[1][run[0] as usize >> HALF_BITS] = first;
            if !std::mem::replace(&mut is_known[run[0] as usize % HALF_CODES], true) {
                for &code in run {
                    coder.shares[0][code as usize % HALF_CODES] = number(code).wrapping_sub(first);
                }
            }
        }
        Some(coder)
    }
}

/// All that a search needs of one view, with no pointer to chase twice.
#[derive(Clone, Copy)]
#[repr(align(256))]
pub(crate) struct Reader<'a> {
    /// By the board's cell: the table's cell, and the set of the table's cells before it.
    cells: [u8; 32],
    before: [u32; 32],
    coder: &'a Coder,
    blocks: BlockFinder<'a>,
    order_bits: u64,
    entries: &'a [u8],
}

impl View {
    fn coder(&self) -> &Coder {
        self.table.coder.as_ref().expect("the patterns of a search have short codes")
    }

    pub fn reader(&self) -> Reader<'_> {
        let index = &self.table.index;
        Reader {
            cells: std::array::from_fn(|cell| self.symmetry.cell(cell) as u8),
            before: std::array::from_fn(|cell| (1 << self.symmetry.cell(cell)) - 1),
            coder: self.coder(),
            blocks: index.blocks.finder(),
            order_bits: index.order_bytes() as u64 * 8,
            entries: &self.table.entries,
        }
    }

    /// A board's probe, found afresh.
    pub fn probe(&self, problem: &Problem) -> Probe {
        let (cursor, symbol_bits) = (self.cursor(problem), self.coder().symbol_bits);
        let classes = self.table.index.orders.unrank(cursor.order).enumerate();
        let code: u32 = classes.map(|(place, class)| (class as u32) << (place * symbol_bits)).sum();
        let distance = u32::from(self.distance(cursor, problem.blank));
        Probe { occupied: cursor.occupied, code: code | distance << CODE_BITS }
    }
}

impl Reader<'_> {
    /// Slides a tile, which in the single-tile metric has to be one that the pattern keeps.
    #[inline(always)]
    pub fn slide(&self, metric: Metric, probe: Probe, from: usize, to: usize) -> Probe {
        let (from, mut to) = (self.before[from % 32], self.before[to % 32]);
        if metric == Metric::Multi {
            to = std::hint::select_unpredictable(probe.occupied & (from + 1) == 0, from, to);
        }
        let occupied = probe.occupied ^ (from + 1) ^ (to + 1);
        let [from, to] =
            [probe.occupied & from, occupied & to].map(|set| set.count_ones() as usize);
        let Rotation { window, left, right } = self.coder.rotations[from % 16][to % 16];
        let moving = probe.code & window;
        let moved = moving.wrapping_shl(left.into()) | moving.wrapping_shr(right.into());
        Probe { occupied, code: probe.code ^ moving ^ (moved & window) }
    }

    /// Starts loading what [`Reader::offset`] needs, and gives the rank of the occupied cells.
    #[inline(always)]
    pub fn placement(&self, probe: Probe) -> u32 {
        self.blocks.request(probe.occupied)
    }

    /// Starts loading a state's entry, and gives its offset in bits.
    #[inline(always)]
    pub fn offset(&self, metric: Metric, probe: Probe, placement: u32, blank: usize) -> u64 {
        let block = self.blocks.number(placement, self.cells[blank % 32].into());
        let (code, [low, high]) = (probe.code as usize, &self.coder.shares);
        let order = low[code % HALF_CODES].wrapping_add(high[(code >> HALF_BITS) % HALF_CODES]);
        let offset = u64::from(order) * self.order_bits + (block * entry_bits(metric)) as u64;
        sys::prefetch(self.entries, (offset / 8) as usize);
        offset
    }

    /// Updates the distance of a probe that has made one counted move. Gives the move's *waste*:
    /// 0 if the distance fell, 1 if it stayed, and 2 if it rose.
    #[inline(always)]
    pub fn waste(&self, metric: Metric, probe: &mut Probe, offset: u64) -> u32 {
        let entry = u32::from(self.entries[(offset / 8) as usize]) >> (offset % 8);
        let fallen = probe.code.wrapping_sub(1 << CODE_BITS);
        let waste = match metric {
            // One less and one more than a distance differ in bit 1.
            Metric::Single => (entry << 1 ^ fallen >> CODE_BITS) & 2,
            Metric::Multi => entry.wrapping_sub(fallen >> CODE_BITS) % 4,
        };
        probe.code = fallen.wrapping_add(waste << CODE_BITS);
        waste
    }
}
