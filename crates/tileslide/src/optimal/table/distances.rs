//! A finished table.
//!
//! Neighbouring states differ in distance by at most one, so a table stores only each distance
//! modulo 4. A search carries the value along, and the first value comes from walking downhill.

use std::hint::select_unpredictable;
use std::ops::Deref;
use std::sync::Arc;

use super::index::{Index, entry_bits};
use super::orders::Order;
use super::pattern::Pattern;
use super::reader::{Coder, coder};
use super::sweep::Sweep;
use crate::control::{Control, Event, Limit};

/// A block and an order.
type PatternState = (usize, Order);

/// The distance from the goal of every state of a pattern.
pub(crate) struct Table {
    pub(super) index: Index,
    /// The number of states at each distance.
    pub(super) counts: Vec<u64>,
    pub(super) entries: Entries,
    /// With the blank in its first goal cell.
    pub(super) goal: PatternState,
    /// A bit for each block of the goal, counted from that one.
    pub(super) goal_blocks: u32,
    pub(super) coder: Option<Arc<Coder>>,
}

pub(super) enum Entries {
    Built(Vec<u8>),
    /// A whole table file, and where its header ends.
    Mapped(memmap2::Mmap, usize),
}

impl Deref for Entries {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Built(entries) => entries,
            Self::Mapped(file, start) => &file[*start..],
        }
    }
}

impl Table {
    pub(super) fn new(
        index: Index,
        counts: Vec<u64>,
        entries: Entries,
        siblings: &[&Self],
    ) -> Self {
        let kind = |pattern: &Pattern| (pattern.metric, pattern.is_additive, pattern.class_sizes());
        let coder =
            match siblings.iter().find(|table| kind(table.pattern()) == kind(&index.pattern)) {
                Some(sibling) => sibling.coder.clone(),
                None => coder(&index).map(Arc::from),
            };
        let (blocks, order) = index.goal();
        let goal_blocks = blocks.iter().map(|block| 1 << (block - blocks[0])).sum();
        Self { goal: (blocks[0], order), goal_blocks, index, counts, entries, coder }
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
        let (counts, entries) = sweep.finish(&index, control)?;
        Ok(Self::new(index, counts, Entries::Built(entries), siblings))
    }

    pub fn pattern(&self) -> &Pattern {
        &self.index.pattern
    }

    /// In an additive table, the distance of a block's states modulo 2.
    #[inline(always)]
    pub(super) fn parity(&self, block: usize) -> u8 {
        let is_even = |block| block < self.index.blocks.even_count;
        u8::from(is_even(block) != is_even(self.goal.0))
    }

    #[inline(always)]
    fn is_goal(&self, (block, order): PatternState) -> bool {
        let place = block.wrapping_sub(self.goal.0);
        order == self.goal.1 && place < 32 && self.goal_blocks >> place & 1 == 1
    }

    /// Where a state's distance is stored.
    #[inline(always)]
    pub(super) fn residue_at(&self, (block, order): PatternState) -> Residue<'_> {
        let is_additive = self.pattern().is_additive;
        let (start, bit) = (
            self.index.order_number(order) * self.index.order_bytes(),
            block * entry_bits(is_additive),
        );
        let parity = is_additive.then(|| self.parity(block));
        Residue { byte: &self.entries[start + bit / 8], shift: (bit % 8) as u8, parity }
    }

    #[inline(always)]
    fn residue(&self, state: PatternState) -> u8 {
        self.residue_at(state).read()
    }

    /// Walks downhill from a state to the goal, and gives the number of steps. `T` is what the
    /// caller knows a state by. `offer_neighbours` gets each one on the way but the goal, which is
    /// returned.
    #[inline(always)]
    pub(super) fn descend<T: Copy>(
        &self,
        start: (T, PatternState),
        mut offer_neighbours: impl FnMut((T, PatternState), &mut Downhill<'_, T>),
    ) -> (u8, T) {
        let mut downhill =
            Downhill { table: self, residue: self.residue(start.1), next: start, is_found: false };
        for steps in 0..=u8::MAX {
            if self.is_goal(downhill.next.1) {
                return (steps, downhill.next.0);
            }
            (downhill.residue, downhill.is_found) = ((downhill.residue + 3) % 4, false);
            offer_neighbours(downhill.next, &mut downhill);
        }
        unreachable!("every state of a solvable board has a way down")
    }

    /// A state's distance.
    #[inline(always)]
    pub(super) fn distance(&self, start: PatternState) -> u8 {
        let Index { blocks, orders, .. } = &self.index;
        let (steps, ()) = self.descend(
            ((), start),
            #[inline(always)]
            |((), (block, order)), downhill| {
                blocks.for_each_exit(
                    block,
                    #[inline(always)]
                    |exit| {
                        let shifts = exit.shifts().iter();
                        let after = shifts.fold(order, |order, &by| orders.shifted(order, by));
                        downhill.offer((), (exit.block as usize, after));
                    },
                );
            },
        );
        steps
    }
}

/// A state's distance modulo 4, not yet read from memory.
#[derive(Clone, Copy)]
pub(crate) struct Residue<'a> {
    pub(super) byte: &'a u8,
    shift: u8,
    /// Bit 0, if the entry is only bit 1.
    parity: Option<u8>,
}

impl Residue<'_> {
    #[inline(always)]
    fn read(self) -> u8 {
        let entry = self.byte >> self.shift;
        self.parity.map_or(entry & 3, |parity| (entry & 1) << 1 | parity)
    }

    /// The distance, given that of a neighbouring state.
    #[inline(always)]
    pub fn distance_beside(self, neighbour: u8) -> u8 {
        let fallen = neighbour.wrapping_sub(1);
        fallen.wrapping_add(self.read().wrapping_sub(fallen) % 4)
    }
}

/// Picks the first of a state's neighbours that is one step lower.
pub(super) struct Downhill<'a, T> {
    table: &'a Table,
    residue: u8,
    next: (T, PatternState),
    is_found: bool,
}

impl<T: Copy> Downhill<'_, T> {
    /// It has no branch, so that the cache misses of all neighbours overlap.
    #[inline(always)]
    pub fn offer(&mut self, name: T, state: PatternState) {
        let is_lower = self.table.residue(state) == self.residue;
        self.next = select_unpredictable(is_lower & !self.is_found, (name, state), self.next);
        self.is_found |= is_lower;
    }

    /// Picks among all the neighbours at once, which copies only the one that is taken.
    #[inline(always)]
    pub fn offer_all(&mut self, neighbours: &[(T, PatternState)]) {
        let mut lower = 0u32;
        for (place, &(_, state)) in neighbours.iter().enumerate() {
            lower |= u32::from(self.table.residue(state) == self.residue) << place;
        }
        self.next = *neighbours.get(lower.trailing_zeros() as usize).unwrap_or(&self.next);
    }
}
