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

/// How an attempt begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    /// As suits a well shuffled board.
    Sort,
    /// By following the trail that a short scramble has left.
    Retrace,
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
        if is_large {
            self.roam()?;
        }
        while self.goes_on() {
            if !is_large || self.board.region.area() <= PEELED_AREA {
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

    /// A search of about `moves` moves that stalls after `patience` of them, in an attempt that
    /// is expected to take `per_cell` moves a cell beyond what its distance stands for.
    fn task(&self, patience: u32, moves: u32, per_cell: f32) -> Task {
        let moves_per_step = if self.metric == Metric::Multi { 3 } else { 1 };
        Task {
            patience: patience / moves_per_step + 2,
            steps: moves / moves_per_step,
            limit: u32::MAX,
            distance: self.board.distance,
            later: per_cell * self.board.region.area() as f32,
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
        let (region, recipe) = (self.board.region, self.recipes.retracing());
        let weight = inward_weights(region, self.board.blank_home);
        let mut failures = 0;
        while self.goes_on() && failures < TRIES {
            let before = self.board.distance;
            let arena =
                Arena::new(&self.board, region, recipe, |home| (weight(home), true), |_| 0.0);
            // Half the budget is kept for what the trail does not lead to.
            let later = 1.5 * before as f32 + 20.0;
            self.search(arena, self.bounded(Task { later, ..self.task(40, LONGEST_SEARCH, 0.0) }))?;
            failures = if self.board.distance < before { 0 } else { failures + 1 };
            self.board.visit_nearest_stray();
        }
        Ok(())
    }

    /// Works on the whole region at once, the tiles furthest from the blank's goal cell first,
    /// until that stalls.
    fn solve_inwards(&mut self) -> Result<(), GivenUp> {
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
            let task = match is_direct {
                true => self.task(40, LONGEST_SEARCH, 0.4),
                false => self.task(30, 120, 2.4),
            };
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
        const RADIUS: i16 = 12;
        let (whole, recipe) = (self.board.region, self.recipes.roaming());
        let mut disorder = Disorder::new(&self.board);
        // A moving average of the distance gained by a move.
        let (mut gain, memory) = (1.0, (whole.area() as f32 / 2.0).max(1000.0));
        let mut stalls = 0.0;
        while self.goes_on() {
            let (distance, moves) = (self.board.distance, self.board.moves.len());
            // Peeling is slow over long distances, and undoes some of what the last moves gain.
            let is_near = distance < 4 * whole.area() as i32;
            if gain < if is_near { 0.35 } else { 0.12 } {
                break;
            }
            let window = Region::single(self.board.blank).widened(RADIUS, whole);
            let levels = Levels::new(&self.board, window, recipe, |_| 1);
            // The ground tilts towards the worst disorder, and more so when the blank is stuck.
            let target = disorder.worst_near(self.board.blank);
            let slope = (0.06 + 0.1 * stalls) * levels.force + 0.1 * UNIT as f32;
            let pull = |at| levels.pull(at) + slope * at.distance(target) as f32;
            let arena = Arena::new(&self.board, window, recipe, |_| (1, true), pull);
            // The levels go stale as the window's tiles move.
            let fresh_for = (window.area() as u32 / 4).clamp(30, 100);
            let end = self.search(arena, self.task(20, fresh_for, 20.0))?;
            stalls = if end == End::Stalled { f32::min(stalls + 1.0, 5.0) } else { stalls / 2.0 };
            disorder.survey(&self.board, window);
            // A search that gets nowhere counts as a few moves, so that the average falls.
            let spent = (self.board.moves.len().saturating_sub(moves) as f32).max(30.0);
            gain += ((distance - self.board.distance) as f32 - gain * spent) / memory.max(spent);
        }
        Ok(())
    }

    /// Solves a line, a few tiles to a search. Those that a search fails at are carried home.
    fn peel(&mut self, line: Line) -> Result<(), GivenUp> {
        let mut solved = self.board.solved_in(line, 0);
        while solved < line.length && self.goes_on() {
            // The last tile cannot get in after its neighbour.
            let wanted = if solved + 4 > line.length { line.length } else { solved + 2 };
            let arena = self.arena_for(line, solved, wanted);
            self.search(arena, self.task(16, LONGEST_SEARCH, 6.0))?;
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
        const AHEAD: usize = 5;
        const MARGIN: i16 = 3;
        let (board, recipe) = (&self.board, self.recipes.peeling());
        let homes = solved.saturating_sub(1)..(wanted + AHEAD).min(line.length);
        let places = (solved..wanted).map(|index| board.place(line.cell(index)));
        let cells = homes.map(|index| line.cell(index)).chain(places);
        let region = cells.fold(Region::single(board.blank), Region::including);
        let rate = |home: Point| {
            let depth = line.depth(home);
            let is_wanted = depth == 0 && home.distance(line.first) < wanted as i32;
            let extra = if is_wanted { 1.85 } else { 1.1 / f32::from(1u8 << depth.min(7)) };
            ((WEIGHT * (1.0 + extra)) as i16, is_wanted)
        };
        let next = board.place(line.cell(solved));
        let pull = |at: Point| {
            let steps = 0.5 * at.distance(next) as f32 + recipe.outward * f32::from(line.depth(at));
            steps * WEIGHT * UNIT as f32
        };
        Arena::new(board, region.widened(MARGIN, board.region), recipe, rate, pull)
    }
}

/// A weight for each goal cell of a region that grows ring by ring around `centre`. The ends and
/// corners of a ring, which are hard to fill late, weigh more.
fn inward_weights(region: Region, centre: Point) -> impl Fn(Point) -> i16 {
    let growth = 1.0 + (2.0 / f32::from(region.longer_side())).min(0.085);
    let rings = std::iter::successors(Some(WEIGHT), |weight| Some(weight * growth));
    let rings: Vec<f32> = rings.take(region.longer_side() as usize).collect();
    move |home| {
        let (x, y) = ((home.x - centre.x).abs(), (home.y - centre.y).abs());
        let place = if x.min(y) == 0 {
            1.33
        } else if x == y {
            1.1
        } else {
            1.0
        };
        (rings[x.max(y) as usize] * place) as i16
    }
}
