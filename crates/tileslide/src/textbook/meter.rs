//! Counts a search's work, and ends it at a limit.

use super::expansion::Score;
use crate::board::{Problem, Shape};
use crate::control::{Control, Event, Limit, Reservation, Work};
use crate::settings::SearchOptions;

/// The clock is read after this many cells have been handled: about once a millisecond.
const CELLS_BETWEEN_CHECKS: usize = 1 << 16;
/// Bytes are reserved in steps, which keeps threads off the shared counter.
const RESERVED_AT_ONCE: u64 = 1 << 16;

/// Forgives the rounding in sums of fractions.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// Lengths are whole, so a lower bound may be rounded up.
pub(super) fn rounded_up(bound: f64) -> f64 {
    (bound - TOLERANCE).ceil()
}

pub(crate) struct Meter<'a> {
    pub work: Work,
    /// No path is shorter, as far as the search has shown.
    pub lower_bound: u32,
    /// Whether the heuristic is known never to be too high. If not, the search shows no bound.
    pub is_trusted: bool,
    pub depth_limit: u32,
    max_nodes: u64,
    /// Whether tables or other searches hold memory that this search could use if it ran alone.
    pub is_crowded: bool,
    pub control: &'a dyn Control,
    /// The expansions so far, and after how many the search ends.
    pub(super) trace: Option<(Vec<(Problem, Score)>, usize)>,
    memory: u64,
    reservation: Reservation<'a>,
    cells: usize,
    cells_since_check: usize,
}

impl<'a> Meter<'a> {
    pub fn new(shape: Shape, reservation: Reservation<'a>, control: &'a dyn Control) -> Self {
        let (work, cells) = (Work::default(), shape.cells());
        let memory = reservation.limit();
        Self {
            work,
            lower_bound: 0,
            is_trusted: true,
            depth_limit: u32::MAX,
            max_nodes: u64::MAX,
            is_crowded: false,
            control,
            trace: None,
            memory,
            reservation,
            cells,
            cells_since_check: 0,
        }
    }

    pub fn with_limits(self, options: SearchOptions) -> Self {
        let depth_limit = options.depth_limit.unwrap_or(u32::MAX);
        Self { depth_limit, max_nodes: options.max_nodes.unwrap_or(u64::MAX), ..self }
    }

    /// Whether there is a depth limit. A board may then be too deep where it is first reached, so it
    /// has to be searched again if a shorter way turns up.
    pub(super) fn limits_depth(&self) -> bool {
        self.depth_limit < u32::MAX
    }

    /// Notes that no path within the depth limit is shorter than this, and stops if that rules out all.
    pub(super) fn prove(&mut self, bound: f64) -> Result<(), Limit> {
        if self.is_trusted && bound > self.lower_bound.into() {
            let bound = (rounded_up(bound) as u32).min(self.depth_limit.saturating_add(1));
            self.lower_bound = self.lower_bound.max(bound);
        }
        if self.lower_bound > self.depth_limit { Err(Limit::Depth) } else { Ok(()) }
    }

    /// For a search that has seen every board within the depth limit.
    pub(super) fn exhausted(&mut self) -> Limit {
        self.prove(f64::INFINITY).err().unwrap_or(Limit::Depth)
    }

    /// Counts successors that are about to be made, unless they are too many.
    pub(super) fn generate(&mut self, count: usize) -> Result<(), Limit> {
        if self.max_nodes - self.work.generated < count as u64 {
            return Err(Limit::Nodes);
        }
        self.work.generated += count as u64;
        self.cells_since_check += count * self.cells;
        Ok(())
    }

    /// Notes a node at this depth, with which so many wait to be expanded.
    pub(super) fn reach(&mut self, depth: u32, frontier: usize) {
        self.work.max_depth = self.work.max_depth.max(depth);
        self.work.peak_frontier = self.work.peak_frontier.max(frontier as u64);
    }

    /// Counts a node whose successors are about to be made, unless it is time to stop.
    pub(super) fn expand(&mut self, state: &Problem, score: Score) -> Result<(), Limit> {
        if let Some((trace, most)) = &mut self.trace {
            if trace.len() == *most {
                return Err(Limit::Effort);
            }
            trace.push((state.clone(), score));
            self.reserve((size_of::<(Problem, Score)>() + 2 * self.cells) as u64)?;
        }
        if self.cells_since_check >= CELLS_BETWEEN_CHECKS {
            self.cells_since_check = 0;
            self.control.check()?;
            let (lower_bound, nodes) = (self.lower_bound, self.work.generated);
            self.control.report(&Event::Searching {
                upper_bound: None,
                nodes_left: None,
                lower_bound,
                nodes,
                done: 0.0,
            });
        }
        self.work.expanded += 1;
        Ok(())
    }

    /// Notes how many states the search holds, and ends it if they take too many bytes.
    pub(super) fn hold(&mut self, states: usize, bytes: u64) -> Result<(), Limit> {
        self.work.peak_states = self.work.peak_states.max(states as u64);
        // States are numbered in 32 bits, and there has to be room for one more expansion.
        if states > (u32::MAX - 1024) as usize {
            return Err(Limit::Memory);
        }
        self.fit(bytes)?;
        let is_granted = self.reservation.grow_to(bytes.next_multiple_of(RESERVED_AT_ONCE));
        self.is_crowded |= !is_granted;
        if is_granted { Ok(()) } else { Err(Limit::Memory) }
    }

    /// An error if this many bytes are more than the memory left.
    pub fn fit(&self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.memory { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Sets memory aside for tables.
    pub fn reserve(&mut self, bytes: u64) -> Result<(), Limit> {
        self.fit(bytes)?;
        self.memory -= bytes;
        Ok(())
    }

    /// Lets a table that is being built be stopped; `step` counts its entries.
    pub(super) fn tick(&self, step: usize) -> Result<(), Limit> {
        if step % 4096 == 4095 { self.control.check() } else { Ok(()) }
    }
}
