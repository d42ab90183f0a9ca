//! One way from a board to the goal: beam searches, with construction behind them.

use super::arena::Arena;
use super::beam::{Beam, End, Task};
use super::construct::Builder;
use super::disorder::Disorder;
use super::level::Levels;
use super::pace::{GivenUp, Pace};
use super::recipe::{Recipes, UNIT, WEIGHT};
use super::region::{Line, Point, Region};
use crate::board::Metric;

/// Up to this side a region is solved by one search.
const DIRECT_SIDE: i16 = 9;
/// A board with more cells, or a longer side, is roamed first.
const INWARDS_AREA: usize = 600;
const INWARDS_SIDE: i16 = 30;
/// A board that was roamed is peeled down to this many cells.
const PEELED_AREA: usize = 200;
/// The most steps in one search, which bounds its memory.
const LONGEST_SEARCH: u32 = 1000;
/// A step of the multi-tile metric is a run, of about this many moves.
const MOVES_PER_RUN: u32 = 3;
/// Even a search with little patience may take this many steps that gain nothing.
const LEAST_PATIENCE: u32 = 2;

/// How long one kind of search goes on, in single-tile moves.
#[derive(Clone, Copy)]
struct Horizon {
    /// It has stalled after this many that gain nothing.
    patience: u32,
    moves: u32,
    /// What the rest of the attempt is expected to take for each cell, beyond what its distance
    /// stands for. The beam's width leaves work for that.
    later_per_cell: f32,
}

/// A search that may reach the goal has to outlast the detours of the last tiles.
const DIRECT: Horizon = Horizon { patience: 40, moves: LONGEST_SEARCH, later_per_cell: 0.4 };
/// Levels go stale as tiles move, so a search on them is short.
const LEVELLED: Horizon = Horizon { patience: 30, moves: 120, later_per_cell: 2.4 };
/// All the peeling is still to come. The moves are at most these, and fewer in a small window.
const ROAMING: Horizon = Horizon { patience: 20, moves: 100, later_per_cell: 20.0 };
/// Giving up is cheap here, as construction then places just two tiles.
const PEELING: Horizon = Horizon { patience: 16, moves: LONGEST_SEARCH, later_per_cell: 6.0 };

/// How an attempt begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    /// As suits a well shuffled board.
    Sort,
    /// By following the trail that a short scramble has left.
    Retrace,
    /// Line by line at once, which suits a goal whose cells are mostly free.
    Peel,
}

pub(super) struct Attempt<'a, 'b> {
    pub board: Builder,
    pub metric: Metric,
    pub recipes: Recipes,
    /// A longer path is of no use.
    pub limit: u32,
    pub beam: Beam<'a>,
    pub pace: &'a mut Pace<'b>,
}

impl Attempt<'_, '_> {
    /// Solves the board as far as the budget goes.
    pub fn run(mut self, opening: Opening) -> Result<Builder, GivenUp> {
        self.board.trim();
        if opening == Opening::Retrace {
            self.retrace()?;
        }
        let region = self.board.region;
        let is_large = region.area() > INWARDS_AREA || region.longer_side() > INWARDS_SIDE;
        let is_sorted = opening != Opening::Peel;
        if is_large && is_sorted {
            self.roam()?;
        }
        while self.goes_on() {
            if is_sorted && (!is_large || self.board.region.area() <= PEELED_AREA) {
                self.solve_inwards()?;
            }
            let Some(line) = self.board.next_line() else { break };
            self.peel(line)?;
            self.board.trim();
        }
        Ok(self.board)
    }

    fn goes_on(&self) -> bool {
        self.board.distance > 0 && !self.pace.is_spent(self.board.distance)
    }

    fn task(&self, Horizon { patience, moves, later_per_cell }: Horizon) -> Task {
        let moves_per_step = if self.metric == Metric::Multi { MOVES_PER_RUN } else { 1 };
        Task {
            patience: patience / moves_per_step + LEAST_PATIENCE,
            steps: moves / moves_per_step,
            limit: u32::MAX,
            distance: self.board.distance,
            later: later_per_cell * self.board.placed_cells() as f32,
        }
    }

    /// A search on the whole region, which can tell when it has no chance.
    fn bounded(&self, task: Task) -> Task {
        // A run may continue the one before it, and the search's first may be empty.
        let slack = if self.metric == Metric::Multi { 2 } else { 0 };
        let limit =
            self.limit.saturating_add(slack).saturating_sub(self.metric.length(&self.board.moves));
        Task { limit, ..task }
    }

    fn search(&mut self, arena: Arena, task: Task) -> Result<End, GivenUp> {
        self.pace.spend(arena.region().area())?;
        let (moves, end) = self.beam.search(arena, self.metric, task, self.pace)?;
        moves.into_iter().for_each(|step| self.board.slide(step));
        Ok(end)
    }

    /// Follows a scramble back to where it began, and then visits the loops that it missed.
    fn retrace(&mut self) -> Result<(), GivenUp> {
        const TRIES: u32 = 2;
        /// The moves kept for what the trail does not lead to: about half the budget.
        const LATER_PER_DISTANCE: f32 = 1.5;
        const LEAST_LATER: f32 = 20.0;
        let (region, recipe) = (self.board.region, self.recipes.retracing());
        let weight = inward_weights(region, self.board.blank_home);
        let mut failures = 0;
        while self.goes_on() && failures < TRIES {
            let before = self.board.distance;
            let arena =
                Arena::new(&self.board, region, recipe, |home| (weight(home), true), |_| 0.0);
            let later = LATER_PER_DISTANCE * before as f32 + LEAST_LATER;
            self.search(arena, self.bounded(Task { later, ..self.task(DIRECT) }))?;
            failures = if self.board.distance < before { 0 } else { failures + 1 };
            self.board.visit_nearest_stray();
        }
        Ok(())
    }

    /// Works on the whole region at once, the tiles furthest from the blank's goal cell first,
    /// until that stalls.
    fn solve_inwards(&mut self) -> Result<(), GivenUp> {
        /// A search that gains less distance is at the point where peeling does better.
        const LEAST_PROGRESS: i32 = 6;
        let (region, centre) = (self.board.region, self.board.blank_home);
        let weight = inward_weights(region, centre);
        let is_direct = region.longer_side() <= DIRECT_SIDE;
        let recipe = if is_direct { self.recipes.direct() } else { self.recipes.levelled() };
        let outward = recipe.outward * WEIGHT * UNIT as f32;
        while self.goes_on() {
            let before = self.board.distance;
            let levels = Levels::new(&self.board, region, recipe, &weight);
            let pull = |at| levels.pull(at) - outward * at.distance(centre) as f32;
            let arena = Arena::new(&self.board, region, recipe, |home| (weight(home), true), pull);
            let task = self.task(if is_direct { DIRECT } else { LEVELLED });
            self.search(arena, self.bounded(task))?;
            if before - self.board.distance < LEAST_PROGRESS {
                break;
            }
        }
        Ok(())
    }

    /// Draws every tile near its home, in a window that follows the blank, for as long as that
    /// is cheaper than solving line by line.
    fn roam(&mut self) -> Result<(), GivenUp> {
        /// Of the window, which is levelled anew for every search.
        const RADIUS: i16 = 12;
        /// The gain is averaged over a move for every two cells, and at least this many.
        const LEAST_AVERAGED_MOVES: f32 = 1000.0;
        /// Roaming ends when a move gains less distance than peeling would. Peeling is slow while
        /// tiles are more than `NEAR` steps from home on average.
        const NEAR: i32 = 4;
        const LEAST_GAIN_NEAR: f32 = 0.35;
        const LEAST_GAIN_FAR: f32 = 0.12;
        /// The tilt towards the worst disorder: in steps, as a share of the mean force, and as a
        /// further share for each recent stall, so that a blank that is stuck gets out.
        const LEAST_SLOPE: f32 = 0.1;
        const SLOPE_PER_FORCE: f32 = 0.06;
        const SLOPE_PER_STALL: f32 = 0.1;
        const MOST_STALLS: f32 = 5.0;
        /// The levels go stale after a move for this many cells of the window.
        const CELLS_PER_FRESH_MOVE: u32 = 4;
        /// A search is allowed, and counts as, at least this many moves. So the average falls even
        /// if it gets nowhere.
        const LEAST_MOVES: u32 = 30;
        let (whole, recipe) = (self.board.region, self.recipes.roaming());
        let mut disorder = Disorder::new(&self.board);
        // A moving average of the distance gained by a move.
        let (mut gain, memory) = (1.0, (whole.area() as f32 / 2.0).max(LEAST_AVERAGED_MOVES));
        let mut stalls = 0.0;
        while self.goes_on() {
            let (distance, moves) = (self.board.distance, self.board.moves.len());
            let is_near = distance < NEAR * whole.area() as i32;
            if gain < if is_near { LEAST_GAIN_NEAR } else { LEAST_GAIN_FAR } {
                break;
            }
            let window = Region::single(self.board.blank).widened(RADIUS, whole);
            let levels = Levels::new(&self.board, window, recipe, |_| 1);
            let target = disorder.worst_near(self.board.blank);
            let slope = (SLOPE_PER_FORCE + SLOPE_PER_STALL * stalls) * levels.force
                + LEAST_SLOPE * UNIT as f32;
            let pull = |at| levels.pull(at) + slope * at.distance(target) as f32;
            let arena = Arena::new(&self.board, window, recipe, |_| (1, true), pull);
            let fresh_for =
                (window.area() as u32 / CELLS_PER_FRESH_MOVE).clamp(LEAST_MOVES, ROAMING.moves);
            let end = self.search(arena, self.task(Horizon { moves: fresh_for, ..ROAMING }))?;
            stalls = if end == End::Stalled {
                f32::min(stalls + 1.0, MOST_STALLS)
            } else {
                stalls / 2.0
            };
            disorder.survey(&self.board, window);
            let spent =
                (self.board.moves.len().saturating_sub(moves) as f32).max(LEAST_MOVES as f32);
            gain += ((distance - self.board.distance) as f32 - gain * spent) / memory.max(spent);
        }
        Ok(())
    }

    /// Solves a line, a few tiles to a search. Those that a search fails at are carried home.
    fn peel(&mut self, line: Line) -> Result<(), GivenUp> {
        const AT_ONCE: usize = 2;
        let mut solved = self.board.solved_in(line, 0);
        while solved < line.length && self.goes_on() {
            // The last tile cannot get in after its neighbour.
            let wanted =
                if solved + 2 * AT_ONCE > line.length { line.length } else { solved + AT_ONCE };
            let arena = self.arena_for(line, solved, wanted);
            self.search(arena, self.task(PEELING))?;
            solved = self.board.solved_in(line, 0);
            while solved < wanted {
                self.board.bring_home(line, solved);
                solved = self.board.solved_in(line, solved + 1);
            }
        }
        Ok(())
    }

    /// Room for getting a line from `solved` tiles to `wanted`, while the next lines draw near.
    fn arena_for(&self, line: Line, solved: usize, wanted: usize) -> Arena {
        /// The arena holds this many more homes of the line, and a margin for the blank to turn in.
        const AHEAD: usize = 5;
        const MARGIN: i16 = 3;
        /// The extra weight of a wanted tile, and of another of the line. It halves with each line
        /// further in.
        const WANTED_WEIGHT: f32 = 1.85;
        const LINE_WEIGHT: f32 = 1.1;
        /// For each step between the blank and the next tile, which it has to reach anyway.
        const NEXT_TILE_PULL: f32 = 0.5;
        let (board, recipe) = (&self.board, self.recipes.peeling());
        let homes = solved.saturating_sub(1)..(wanted + AHEAD).min(line.length);
        let tiles = (solved..wanted).map(|index| line.cell(index));
        let mut places = tiles.filter(|&tile| !board.is_free(tile)).map(|tile| board.place(tile));
        let cells = homes.map(|index| line.cell(index)).chain(places.clone());
        let region = cells.fold(Region::single(board.blank), Region::including);
        let rate = |home: Point| {
            let depth = line.depth(home);
            let is_wanted = depth == 0 && home.distance(line.first) < wanted as i32;
            let extra = if is_wanted {
                WANTED_WEIGHT
            } else {
                LINE_WEIGHT / f32::from(1u8 << depth.min(7))
            };
            ((WEIGHT * (1.0 + extra)) as i16, is_wanted)
        };
        let next = places.next().unwrap_or(board.blank);
        let pull = |at: Point| {
            let steps = NEXT_TILE_PULL * at.distance(next) as f32
                + recipe.outward * f32::from(line.depth(at));
            steps * WEIGHT * UNIT as f32
        };
        Arena::new(board, region.widened(MARGIN, board.region), recipe, rate, pull)
    }
}

/// A weight for each goal cell of a region that grows ring by ring around `centre`. The ends and
/// corners of a ring, which are hard to fill late, weigh more.
fn inward_weights(region: Region, centre: Point) -> impl Fn(Point) -> i16 {
    /// The weight grows by about e to this power across the region, which keeps it within an `i16`.
    const WHOLE_GROWTH: f32 = 2.0;
    const MOST_RING_GROWTH: f32 = 0.085;
    const END_WEIGHT: f32 = 1.33;
    const CORNER_WEIGHT: f32 = 1.1;
    let growth = 1.0 + (WHOLE_GROWTH / f32::from(region.longer_side())).min(MOST_RING_GROWTH);
    let rings = std::iter::successors(Some(WEIGHT), |weight| Some(weight * growth));
    let rings: Vec<f32> = rings.take(region.longer_side() as usize).collect();
    move |home| {
        let (x, y) = ((home.x - centre.x).abs(), (home.y - centre.y).abs());
        let place = if x.min(y) == 0 {
            END_WEIGHT
        } else if x == y {
            CORNER_WEIGHT
        } else {
            1.0
        };
        (rings[x.max(y) as usize] * place) as i16
    }
}
