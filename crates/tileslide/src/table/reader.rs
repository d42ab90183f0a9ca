//! Follows a pattern from move to move in as few instructions as possible.
//!
//! A search keeps the classes of the kept tiles, in reading order, as a code of 24 bits. A move
//! rotates a window of that code. Row, word and bit each rank part of the code in dictionary
//! order, so the number of the order is one lookup for each half of the code, added up.

use std::sync::Arc;

use super::blocks::{BlockFinder, Regions};
use super::cells::Symmetry;
use super::index::{Index, entry_bits};
use super::ranker::arrangements;
use super::view::View;
use crate::board::{Metric, Move, Problem};
use crate::sys;

const CODE_BITS: usize = 24;
const HALF_BITS: usize = CODE_BITS / 2;
const HALF_CODES: usize = 1 << HALF_BITS;

/// Where the kept tiles are, and their distance in the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Takes on the distance of the entry that a move has reached. Gives the move's waste: 0 if it
    /// lowered the distance, 1 if that stayed the same, and 2 if it rose.
    #[inline(always)]
    pub fn follow(&mut self, metric: Metric, entry: Entry<'_>) -> u8 {
        let entry = u32::from(*entry.byte).wrapping_shr(entry.shift.into());
        let fallen = self.code.wrapping_sub(1 << CODE_BITS);
        let waste = match metric {
            // One less and one more than a distance differ in bit 1.
            Metric::Single => (entry << (CODE_BITS + 1) ^ fallen) & 2 << CODE_BITS,
            Metric::Multi => (entry.wrapping_sub(fallen >> CODE_BITS) % 4) << CODE_BITS,
        };
        self.code = fallen.wrapping_add(waste);
        (waste >> CODE_BITS) as u8
    }
}

/// One step of the blank: the cell that it reaches, times 4, plus its direction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step(u8);

impl Step {
    pub fn new(blank: usize, direction: Move) -> Self {
        Self((blank * 4 + direction as usize) as u8)
    }

    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0 / 4)
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// The step in the same direction that ends this many cells later in reading order.
    #[inline(always)]
    pub fn shifted(self, cells: i8) -> Self {
        Self(self.0.wrapping_add_signed(cells * 4))
    }
}

/// A step as a table sees it: a tile goes from one of the table's cells to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    /// The sets of the cells before each of the two, and of the two themselves.
    before_from: u32,
    before_to: u32,
    both: u32,
    from: u32,
}

/// By step.
pub(super) type Slides = [Slide; 256];

pub(super) fn slides(symmetry: Symmetry) -> Arc<Slides> {
    let shape = symmetry.source;
    let mut slides = [Slide::default(); _];
    for (to, direction) in
        (0..shape.cells()).flat_map(|cell| Move::ALL.map(|direction| (cell, direction)))
    {
        if let Some(from) = shape.neighbour(to, direction) {
            let step = Step::new(from, direction);
            let (from, to) = (symmetry.cell(from), symmetry.cell(to));
            slides[usize::from(step.0)] = Slide {
                before_from: (1 << from) - 1,
                before_to: (1 << to) - 1,
                both: 1 << from | 1 << to,
                from: from as u32,
            };
        }
    }
    Arc::new(slides)
}

/// Additive patterns have up to 8 tiles, and multi-tile ones up to 12 tiles of 4 classes.
const fn symbol_bits(metric: Metric) -> usize {
    match metric {
        Metric::Single => 3,
        Metric::Multi => 2,
    }
}

/// Takes out the symbol at one place and puts it in at another. Bits above both stay as they are.
#[inline(always)]
fn move_symbol(code: u32, bits: u32, from: u32, to: u32) -> u32 {
    let (from, to) = (from * bits, to * bits);
    let symbol = code.wrapping_shr(from) % (1 << bits);
    let closed = code ^ ((code ^ code >> bits) & u32::MAX.wrapping_shl(from));
    let later = closed & u32::MAX.wrapping_shl(to);
    (closed ^ later) | later << bits | symbol.wrapping_shl(to)
}

/// The lookups for all patterns that have the same sizes of classes.
pub(super) struct Coder {
    /// By the low and by the high half of a code, its share of where the order's entries start.
    shares: [[u32; HALF_CODES]; 2],
}

impl Coder {
    /// `None` if the pattern's codes are too long.
    pub fn new(index: &Index) -> Option<Box<Self>> {
        let (pattern, tiles) = (&index.pattern, index.pattern.tile_count());
        let symbol_bits = symbol_bits(pattern.metric);
        if pattern.classes.len() > 1 << symbol_bits || tiles * symbol_bits > CODE_BITS {
            return None;
        }
        let mut coder = Box::new(Self { shares: [[0; _]; 2] });
        let number = |code: u32| {
            let classes = (0..tiles)
                .map(|place| (code as usize >> (place * symbol_bits)) % (1 << symbol_bits));
            (index.order_number(index.orders.rank(classes)) * index.order_bytes()) as u32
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
#[repr(align(64))]
pub(crate) struct Reader<'a> {
    slides: &'a Slides,
    coder: &'a Coder,
    blocks: BlockFinder<'a>,
    entries: &'a [u8],
}

/// A state whose block is on its way from memory.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    regions: &'a Regions,
    /// Where the entries of the state's order start.
    start: u32,
    blank: u8,
}

/// A state whose entry is on its way from memory.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    byte: &'a u8,
    shift: u8,
}

impl View {
    fn coder(&self) -> &Coder {
        self.table.coder.as_ref().expect("the patterns of a search have short codes")
    }

    pub fn reader(&self) -> Reader<'_> {
        let index = &self.table.index;
        Reader {
            slides: &self.slides,
            coder: self.coder(),
            blocks: index.blocks.finder(),
            entries: &self.table.entries,
        }
    }

    /// A board's probe, found afresh.
    pub fn probe(&self, problem: &Problem) -> Probe {
        let (cursor, symbol_bits) =
            (self.cursor(problem), symbol_bits(self.table.pattern().metric));
        let classes = self.table.index.orders.unrank(cursor.order).enumerate();
        let code: u32 = classes.map(|(place, class)| (class as u32) << (place * symbol_bits)).sum();
        let distance = u32::from(self.distance(cursor, problem.blank));
        Probe { occupied: cursor.occupied, code: code | distance << CODE_BITS }
    }
}

impl<'a> Reader<'a> {
    /// Slides a tile, which in the single-tile metric has to be one that the pattern keeps.
    #[inline(always)]
    pub fn slide(&self, metric: Metric, probe: Probe, step: Step) -> Probe {
        let slide = &self.slides[usize::from(step.0)];
        let occupied = probe.occupied ^ slide.both;
        let [from, to] =
            [probe.occupied & slide.before_from, occupied & slide.before_to].map(u32::count_ones);
        let code = move_symbol(probe.code, symbol_bits(metric) as u32, from, to);
        let after = Probe { occupied, code };
        let is_kept = metric == Metric::Single || probe.occupied & slide.both != 0;
        std::hint::select_unpredictable(is_kept, after, probe)
    }

    /// The address of a state that a counted move, ending in this step, has just reached.
    #[inline(always)]
    pub fn address(&self, probe: Probe, step: Step) -> Address<'a> {
        let (code, [low, high]) = (probe.code as usize, &self.coder.shares);
        Address {
            regions: sys::prefetched(self.blocks.regions(probe.occupied)),
            start: low[code % HALF_CODES].wrapping_add(high[(code >> HALF_BITS) % HALF_CODES]),
            blank: self.slides[usize::from(step.0)].from as u8,
        }
    }

    #[inline(always)]
    pub fn entry(&self, metric: Metric, address: Address<'_>) -> Entry<'a> {
        let bit = address.regions.block(address.blank.into()) * entry_bits(metric);
        let byte = sys::prefetched(&self.entries[address.start as usize + bit / 8]);
        Entry { byte, shift: bit as u8 % 8 }
    }
}

impl Address<'_> {
    pub const NONE: Self = Self { regions: &Regions::NONE, start: 0, blank: 0 };
}

impl Entry<'_> {
    pub const NONE: Self = Self { byte: &0, shift: 0 };
}
