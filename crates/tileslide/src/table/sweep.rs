//! The breadth-first search backwards from the goal, one distance at a time, on sets of bits.
//!
//! There is no queue. Each block *pulls* in the states that its exits lead to, so threads never
//! write to the same place. States at even and at odd distances are kept apart: a level reads one
//! set and writes the other.

use std::ops::Range;

use rayon::prelude::*;

use super::blocks::Exit;
use super::index::Index;
use super::orders::{GROUP_ORDERS, Orders, RowMove};
use super::transpose;
use crate::control::{Control, Limit};
use crate::sys;

const WORD_BYTES: usize = GROUP_ORDERS / 8;
/// A piece is the unit of work: a block, or as many of its rows as stay in the nearest cache.
const MAX_PIECE_ROWS: usize = 128;
/// Skipping a row that did not change pays only if it has more words than this.
const SHORT_ROW: usize = 6;
const BLOCKS_BETWEEN_CHECKS: usize = 1 << 12;
const WORDS_BETWEEN_CHECKS: usize = 1 << 17;

/// The states reached so far whose distances have one parity.
struct Side {
    /// The blocks where such states occur.
    blocks: Range<usize>,
    reached: Vec<u32>,
    /// By row and by block: one more than the last distance that added to it.
    row_changed: Vec<u8>,
    block_changed: Vec<u8>,
    pieces: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    reached: u32,
    newest: u32,
}

pub(super) struct Sweep<'a> {
    index: &'a Index,
    exits: Vec<Exit>,
    first_exit: Vec<u32>,
    /// By shift of the bit group and by byte of a word: the bits that the shift takes there.
    bit_sources: Box<BitSources>,
    piece_rows: usize,
    sides: [Side; 2],
    /// The states whose distance has bit 1 set.
    high_bits: Vec<u32>,
    /// The number of states at each distance so far.
    pub counts: Vec<u64>,
}

type BitSources = [[[u32; 256]; WORD_BYTES]];

impl<'a> Sweep<'a> {
    /// A search that has reached the goal alone.
    pub fn new(index: &'a Index, control: &dyn Control) -> Result<Self, Limit> {
        let (blocks, rows) = (&index.blocks, index.orders.row_count());
        let (mut exits, mut first_exit) = (Vec::new(), vec![0]);
        for block in 0..blocks.len() {
            if block % BLOCKS_BETWEEN_CHECKS == 0 {
                control.check()?;
            }
            blocks.for_each_exit(block, |exit| exits.push(exit));
            first_exit.push(exits.len() as u32);
        }

        let (goals, order) = index.goal();
        let (even, odd) = (0..blocks.even_count, blocks.even_count..blocks.len());
        let ranges = match index.pattern.is_additive {
            true if even.contains(&goals[0]) => [even, odd],
            true => [odd, even],
            false => [0..blocks.len(), 0..blocks.len()],
        };
        let piece_rows = (1..=MAX_PIECE_ROWS).rfind(|&n| rows.is_multiple_of(n)).unwrap_or(1);
        let mut sides = ranges.map(|blocks| Side {
            reached: sys::zeroed_table(blocks.len() * index.words_per_block),
            row_changed: vec![0; blocks.len() * rows],
            block_changed: vec![0; blocks.len()],
            pieces: vec![Tally::default(); blocks.len() * rows / piece_rows],
            blocks,
        });
        let side = &mut sides[0];
        for goal in goals.iter().map(|goal| goal - side.blocks.start) {
            let row = goal * rows + usize::from(order.row);
            side.reached[index.word(goal, order)] = 1 << order.bit;
            side.row_changed[row] = 1;
            side.block_changed[goal] = 1;
            side.pieces[row / piece_rows].reached = 1;
        }

        let high_bits = sys::zeroed_table(index.word_count());
        let bit_sources = bit_sources(&index.orders);
        Ok(Self {
            index,
            exits,
            first_exit,
            bit_sources,
            piece_rows,
            sides,
            high_bits,
            counts: vec![goals.len() as u64],
        })
    }

    /// Reaches the states at the next distance. Gives `false` if there are none.
    pub fn advance(&mut self, control: &dyn Control) -> Result<bool, Limit> {
        let (index, distance) = (self.index, self.counts.len());
        let [even, odd] = &mut self.sides;
        let (side, source) = if distance % 2 == 0 { (even, &*odd) } else { (odd, &*even) };
        let level = Level {
            index,
            exits: &self.exits,
            first_exit: &self.first_exit,
            bit_sources: &self.bit_sources,
            source,
            distance: distance as u8,
        };
        let piece_words = self.piece_rows * index.orders.words.len();
        let pieces_per_block = index.orders.row_count() / self.piece_rows;
        let high_bits = &mut self.high_bits[side.blocks.start * index.words_per_block..];
        let pieces_between_checks = WORDS_BETWEEN_CHECKS / piece_words;

        (
            side.pieces.par_iter_mut(),
            side.reached.par_chunks_exact_mut(piece_words),
            side.row_changed.par_chunks_exact_mut(self.piece_rows),
            high_bits.par_chunks_exact_mut(piece_words),
        )
            .into_par_iter()
            .enumerate()
            .with_min_len(pieces_between_checks / 16)
            .try_for_each_init(
                || vec![0; piece_words],
                |pulled, (number, (tally, reached, row_changed, high_bits))| {
                    let block = side.blocks.start + number / pieces_per_block;
                    let first_row = number % pieces_per_block * self.piece_rows;
                    let piece = Piece { block, first_row, tally, reached, row_changed, high_bits };
                    level.visit(piece, pulled);
                    if number % pieces_between_checks == 0 { control.check() } else { Ok(()) }
                },
            )?;

        let mut count = 0;
        let tallies = side.pieces.chunks_exact(pieces_per_block);
        for (changed, tallies) in side.block_changed.iter_mut().zip(tallies) {
            let newest: u64 = tallies.iter().map(|tally| u64::from(tally.newest)).sum();
            *changed = if newest > 0 { distance as u8 + 1 } else { 0 };
            count += newest;
        }
        self.counts.extend((count > 0).then_some(count));
        Ok(count > 0)
    }

    /// The counts, and the entries of the table.
    pub fn finish(self, control: &dyn Control) -> Result<(Vec<u64>, Vec<u8>), Limit> {
        let [even, odd] = self.sides;
        drop((even, self.exits));
        let low_bits = (!self.index.pattern.is_additive).then_some(odd.reached);
        let planes: Vec<_> = low_bits.iter().chain([&self.high_bits]).map(Vec::as_slice).collect();
        Ok((self.counts, transpose::entries(self.index, &planes, control)?))
    }

    /// For each word of the table, the states reached so far.
    pub fn reached(&self) -> Vec<u32> {
        let mut reached = vec![0; self.index.word_count()];
        for side in &self.sides {
            let start = side.blocks.start * self.index.words_per_block;
            unite(&mut reached[start..], &side.reached);
        }
        reached
    }
}

fn bit_sources(orders: &Orders) -> Box<BitSources> {
    let by_byte = |shift| {
        let mut sources = [[0; 256]; WORD_BYTES];
        for (bit, &after) in orders.bits.shifted(shift)[..orders.bits.len()].iter().enumerate() {
            let (byte, within) = (usize::from(after / 8), after % 8);
            for (value, sources) in sources[byte].iter_mut().enumerate() {
                *sources |= (value as u32 >> within & 1) << bit;
            }
        }
        sources
    };
    (0..64).map(by_byte).collect()
}

#[inline(always)]
fn unite(into: &mut [u32], from: &[u32]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

/// Some rows of one block, with all that a level writes for them.
struct Piece<'a> {
    block: usize,
    first_row: usize,
    tally: &'a mut Tally,
    reached: &'a mut [u32],
    row_changed: &'a mut [u8],
    high_bits: &'a mut [u32],
}

/// All that a level reads.
struct Level<'a> {
    index: &'a Index,
    exits: &'a [Exit],
    first_exit: &'a [u32],
    bit_sources: &'a BitSources,
    source: &'a Side,
    distance: u8,
}

impl Level<'_> {
    fn visit(&self, piece: Piece<'_>, pulled: &mut [u32]) {
        piece.tally.newest = 0;
        if piece.tally.reached as usize == pulled.len() * self.index.orders.bits.len() {
            return;
        }
        sys::with_cpu_features(
            #[inline(always)]
            // The usual row lengths get loops of their own, which the compiler unrolls.
            || match self.index.orders.words.len() {
                1 => self.update(piece, pulled, 1),
                2 => self.update(piece, pulled, 2),
                6 => self.update(piece, pulled, 6),
                24 => self.update(piece, pulled, 24),
                row_words => self.update(piece, pulled, row_words),
            },
        );
    }

    #[inline(always)]
    fn update(&self, piece: Piece<'_>, pulled: &mut [u32], row_words: usize) {
        let exits =
            self.first_exit[piece.block] as usize..self.first_exit[piece.block + 1] as usize;
        let mut any = false;
        for exit in &self.exits[exits] {
            let block = exit.block as usize - self.source.blocks.start;
            if self.source.block_changed[block] == self.distance {
                if !std::mem::replace(&mut any, true) {
                    pulled.fill(0);
                }
                self.pull(exit, block, piece.first_row, pulled, row_words);
            }
        }
        if any {
            self.record(piece, pulled, row_words);
        }
    }

    /// Adds the states from which an exit leads to a reached state of the source's block.
    #[inline(always)]
    fn pull(&self, exit: &Exit, block: usize, first: usize, pulled: &mut [u32], row_words: usize) {
        let (orders, rows) = (&self.index.orders, self.index.orders.row_count());
        let reached = &self.source.reached[block * rows * row_words..][..rows * row_words];
        let changed = &self.source.row_changed[block * rows..][..rows];
        let source_row = |moved: RowMove| {
            let row = usize::from(moved.row);
            let useful = row_words <= SHORT_ROW || changed[row] == self.distance;
            useful.then(|| &reached[row * row_words..][..row_words])
        };
        match *exit.shifts() {
            [] => unite(pulled, &reached[first * row_words..]),
            [shift] => {
                let moves = &orders.row_moves(shift)[first..];
                for (into, &moved) in pulled.chunks_exact_mut(row_words).zip(moves) {
                    if let Some(from) = source_row(moved) {
                        self.pull_row(into, from, moved);
                    }
                }
            }
            ref shifts => {
                for (row, into) in (first..).zip(pulled.chunks_exact_mut(row_words)) {
                    let mut moves = [RowMove::default(); 3];
                    shifts.iter().zip(&mut moves).fold(row, |row, (&shift, moved)| {
                        *moved = orders.row_moves(shift)[row];
                        moved.row.into()
                    });
                    let Some(from) = source_row(moves[shifts.len() - 1]) else { continue };
                    let mut carried = [0; GROUP_ORDERS];
                    carried[..row_words].copy_from_slice(from);
                    for &moved in moves[1..shifts.len()].iter().rev() {
                        let later = std::mem::take(&mut carried);
                        self.pull_row(&mut carried[..row_words], &later[..row_words], moved);
                    }
                    self.pull_row(into, &carried[..row_words], moves[0]);
                }
            }
        }
    }

    #[inline(always)]
    fn pull_row(&self, into: &mut [u32], from: &[u32], moved: RowMove) {
        if moved.bit_shift != 0 {
            let [low, middle, high] = &self.bit_sources[usize::from(moved.bit_shift)];
            for (into, &from) in into.iter_mut().zip(from) {
                let bytes = from.to_le_bytes().map(usize::from);
                *into |= low[bytes[0]] | middle[bytes[1]] | high[bytes[2]];
            }
        } else if moved.word_shift != 0 {
            for (into, &word) in
                into.iter_mut().zip(self.index.orders.words.shifted(moved.word_shift))
            {
                *into |= from[usize::from(word)];
            }
        } else {
            unite(into, from);
        }
    }

    /// Keeps the pulled states that are new, and stores their distance.
    #[inline(always)]
    fn record(&self, piece: Piece<'_>, pulled: &mut [u32], row_words: usize) {
        if !self.index.pattern.is_additive {
            let start = piece.block * self.index.words_per_block + piece.first_row * row_words;
            let others = &self.source.reached[start..];
            pulled.iter_mut().zip(others).for_each(|(new, other)| *new &= !other);
        }
        let mut count = 0;
        for (new, reached) in pulled.iter_mut().zip(piece.reached) {
            *new &= !*reached;
            *reached |= *new;
            count += new.count_ones();
        }
        *piece.tally = Tally { reached: piece.tally.reached + count, newest: count };
        if count == 0 {
            return;
        }
        if row_words > SHORT_ROW {
            for (changed, row) in piece.row_changed.iter_mut().zip(pulled.chunks_exact(row_words)) {
                let is_new = row.iter().fold(0, |any, new| any | new) != 0;
                *changed = if is_new { self.distance + 1 } else { 0 };
            }
        }
        if self.distance & 2 != 0 {
            unite(piece.high_bits, pulled);
        }
    }
}
