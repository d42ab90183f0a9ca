//! Tables of distances from the goal: exact ones for small boards, and pattern databases.
//!
//! Neighbouring states differ in distance by at most one, so a table stores only each distance
//! modulo 4. A search carries the value along, and the first value comes from walking downhill.

mod blocks;
mod cells;
mod exact;
mod file;
mod index;
mod orders;
mod pattern;
mod ranker;
mod reader;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;
mod view;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use cells::{CellSet, MAX_CELLS, Symmetry, members};
pub(crate) use exact::{Exact, MAX_EXACT_CELLS};
pub(crate) use index::Estimate;
use index::{Index, entry_bits};
use orders::Order;
pub(crate) use pattern::{Pattern, TurnedPattern};
use reader::Coder;
pub(crate) use reader::{Address, Entry, Probe, Reader, Step};
pub use store::{Cache, CachedTable};
use sweep::Sweep;
pub(crate) use view::View;

use crate::board::Metric;
use crate::control::{Control, Event};
use crate::outcome::Limit;

/// The distance from the goal of every state of a pattern.
pub(crate) struct Table {
    index: Index,
    /// The number of states at each distance.
    counts: Vec<u64>,
    entries: Entries,
    goal: (usize, Order),
    coder: Option<Arc<Coder>>,
}

enum Entries {
    Built(Vec<u8>),
    /// A whole table file, header and all.
    Mapped(memmap2::Mmap),
}

impl Deref for Entries {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Built(entries) => entries,
            Self::Mapped(file) => &file[file::HEADER_BYTES..],
        }
    }
}

impl Table {
    fn new(index: Index, counts: Vec<u64>, entries: Entries, siblings: &[&Self]) -> Self {
        let kind = |pattern: &Pattern| (pattern.metric, pattern.class_sizes());
        let coder =
            match siblings.iter().find(|table| kind(table.pattern()) == kind(&index.pattern)) {
                Some(sibling) => sibling.coder.clone(),
                None => Coder::new(&index).map(Arc::from),
            };
        Self { goal: index.goal(), index, counts, entries, coder }
    }

    /// Searches backwards from the goal. `siblings` are tables that may share parts of the index.
    pub fn build(
        pattern: &Pattern,
        siblings: &[&Self],
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let index = Index::new(pattern.clone(), siblings.iter().map(|table| &table.index));
        let (name, mut sweep) = (pattern.to_string(), Sweep::new(&index, control)?);
        while sweep.advance(control)? {
            let done = sweep.counts.iter().sum::<u64>() as f64 / index.state_count() as f64;
            control.report(&Event::Building { table: &name, done });
        }
        control.report(&Event::Building { table: &name, done: 1.0 });
        let (counts, entries) = sweep.finish(control)?;
        Ok(Self::new(index, counts, Entries::Built(entries), siblings))
    }

    pub fn pattern(&self) -> &Pattern {
        &self.index.pattern
    }

    /// A state's distance modulo 4.
    #[inline(always)]
    fn residue(&self, block: usize, order: Order) -> u8 {
        let metric = self.pattern().metric;
        let (start, bit) =
            (self.index.order_number(order) * self.index.order_bytes(), block * entry_bits(metric));
        let entry = self.entries[start + bit / 8] >> (bit % 8);
        let is_even = |block| block < self.index.blocks.even_count;
        match metric {
            Metric::Single => (entry & 1) << 1 | u8::from(is_even(block) != is_even(self.goal.0)),
            Metric::Multi => entry & 3,
        }
    }

    /// A state's distance: the number of steps downhill to the goal.
    #[inline(always)]
    fn distance(&self, mut block: usize, mut order: Order) -> u8 {
        let mut residue = self.residue(block, order);
        for distance in 0..self.counts.len() {
            if (block, order) == self.goal {
                return distance as u8;
            }
            residue = (residue + 3) % 4;
            // Every neighbour is read, with no branch between, so that the cache misses overlap.
            let from = order;
            self.index.blocks.for_each_exit(
                block,
                #[inline(always)]
                |exit| {
                    let shifts = exit.shifts().iter();
                    let after =
                        shifts.fold(from, |order, &shift| self.index.orders.shifted(order, shift));
                    let is_lower = self.residue(exit.block as usize, after) == residue;
                    let lower = (exit.block as usize, after);
                    (block, order) =
                        std::hint::select_unpredictable(is_lower, lower, (block, order));
                },
            );
        }
        unreachable!("every state of a solvable board has a way down")
    }
}
