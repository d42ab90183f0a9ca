//! One path from a board to the goal: a series of beam searches, and construction for what they leave.
//!
//! There are four phases, each with evaluation weights of its own, and a board needs only some:
//! - *retracing* undoes a short scramble;
//! - *roaming* brings all tiles of a large board near their homes;
//! - *peeling* solves an edge of the unsolved region;
//! - solving *inwards* works on a whole region at once, from the outside in.

use std::num::NonZero;
use std::sync::Arc;

use super::beam::{Beam, BeamOptions, End};
use super::construct::Builder;
use super::disorder::Disorder;
use super::model::Model;
use super::network::Network;
use super::pace::{GivenUp, Pace};
use super::potential::PotentialField;
use super::region::{Line, Point, Region};
#[cfg(any(test, feature = "tuning"))]
use super::samples::{Learner, TrainingBatch};
use super::weights::{EvalWeights, PhaseWeights, STEP, SizeClass, WEIGHT};
use super::window::SearchWindow;
use crate::board::{Metric, Move};
use crate::control::Work;

/// A board with more cells, or a longer side, is roamed first.
const INWARDS_AREA: usize = 600;
const INWARDS_SIDE: i16 = 30;
/// A board that was roamed is peeled down to this many cells.
const PEELED_AREA: usize = 200;

/// How an attempt begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// As suits a well shuffled board.
    Sort,
    /// By following the trail that a short scramble has left.
    Retrace,
    /// Line by line at once, which suits a goal whose cells are mostly free.
    Peel,
}

pub(crate) struct Attempt<'a> {
    board: Builder,
    metric: Metric,
    model: Model,
    /// It is built when it is first needed.
    network: Option<Arc<Network>>,
    /// The axes along which the blank's goal cell is in the first half of the board.
    reverses: [bool; 2],
    pace: Pace<'a>,
    /// A longer path is of no use.
    pub(super) limit: u32,
    pub(super) beam: Beam<'a>,
    #[cfg(any(test, feature = "tuning"))]
    learner: Option<&'a mut Learner<'a>>,
}

impl<'a> Attempt<'a> {
    /// One with no limit on its length or memory, on one thread.
    pub fn new(board: Builder, metric: Metric, model: Model, pace: Pace<'a>) -> Self {
        let (region, home) = (board.region, board.blank_home);
        Self {
            board,
            metric,
            model,
            network: None,
            reverses: [home.x < region.width() / 2, home.y < region.height() / 2],
            pace,
            limit: u32::MAX,
            beam: Beam::new(&|| u64::MAX, 1),
            #[cfg(any(test, feature = "tuning"))]
            learner: None,
        }
    }

    /// The path, unless the attempt gives up, and the work.
    pub fn solve(mut self, strategy: Strategy) -> (Option<Vec<Move>>, Work) {
        let control = self.pace.control;
        let path =
            self.run(strategy).ok().and_then(|()| self.board.finish(|| control.check().is_ok()));
        (path, self.pace.work)
    }

    /// Searches as far as the budget goes.
    fn run(&mut self, strategy: Strategy) -> Result<(), GivenUp> {
        self.board.trim();
        if strategy == Strategy::Retrace {
            self.retrace()?;
        }
        let region = self.board.region;
        let is_large = region.area() > INWARDS_AREA || region.longer_side() > INWARDS_SIDE;
        let is_sorted = strategy != Strategy::Peel;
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
        Ok(())
    }

    fn network(&mut self) -> Arc<Network> {
        let build = || Network::new(&self.model.parameters, self.reverses).into();
        self.network.get_or_insert_with(build).clone()
    }

    fn goes_on(&self) -> bool {
        self.board.distance > 0 && !self.pace.is_spent(self.board.distance)
    }

    fn options(&self, weights: EvalWeights) -> BeamOptions {
        BeamOptions {
            patience: weights.patience as u32,
            steps: weights.steps as u32,
            level_steps: NonZero::new(weights.level_steps as u32),
            crowding: (weights.crowding * STEP) as i32,
            limit: u32::MAX,
            distance: self.board.distance,
            later: weights.later_per_cell * self.board.placed_cells() as f32,
        }
    }

    /// Adds the length to beat, which only a search on the whole region can use.
    fn bounded(&self, options: BeamOptions) -> BeamOptions {
        // A run may continue the one before it, and the search's first may be empty.
        let slack = if self.metric == Metric::Multi { 2 } else { 0 };
        let limit =
            self.limit.saturating_add(slack).saturating_sub(self.metric.length(&self.board.moves));
        BeamOptions { limit, ..options }
    }

    fn search(&mut self, window: SearchWindow, options: BeamOptions) -> Result<End, GivenUp> {
        self.pace.spend(window.region.area())?;
        let (moves, end) = self.beam.search(window, self.metric, options, &mut self.pace)?;
        moves.into_iter().for_each(|step| self.board.slide(step));
        Ok(end)
    }

    /// Follows a scramble back to where it began, and then visits the loops that it missed.
    fn retrace(&mut self) -> Result<(), GivenUp> {
        const TRIES: u32 = 2;
        /// The moves kept for what the trail does not lead to: about half the budget.
        const LATER_PER_DISTANCE: f32 = 1.5;
        const MIN_LATER: f32 = 20.0;
        let (region, weights) = (self.board.region, self.model.phases.retracing);
        let rate = rate_by_ring(region, self.board.blank_home, weights);
        let mut failures = 0;
        while self.goes_on() && failures < TRIES {
            let before = self.board.distance;
            let window = SearchWindow::new(&self.board, region, weights, &rate, |_| 0.0);
            let later = LATER_PER_DISTANCE * before as f32 + MIN_LATER;
            self.search(window, self.bounded(BeamOptions { later, ..self.options(weights) }))?;
            failures = if self.board.distance < before { 0 } else { failures + 1 };
            self.board.visit_nearest_stray();
        }
        Ok(())
    }

    /// Works on the whole region at once, the tiles furthest from the blank's goal cell first,
    /// until that stalls.
    fn solve_inwards(&mut self) -> Result<(), GivenUp> {
        /// A search that gains less distance is at the point where peeling does better.
        const MIN_PROGRESS: i32 = 6;
        let (region, centre) = (self.board.region, self.board.blank_home);
        // The network has never seen a free tile, and the medium weights rely on it the most.
        let has_network = self.board.free.is_none();
        let size = match SizeClass::of(region.longer_side()) {
            SizeClass::Medium if !has_network => SizeClass::Small,
            size => size,
        };
        let weights = self.model.phases.inwards(size);
        let rate = rate_by_ring(region, centre, weights);
        let pull = |at: Point| -weights.outward * STEP * at.distance(centre) as f32;
        while self.goes_on() {
            let before = self.board.distance;
            let mut window = SearchWindow::new(&self.board, region, weights, &rate, pull);
            if has_network {
                window.add_network(self.network(), centre);
            }
            if weights.levelling != 0.0 {
                window.shift(&window.shifts());
            }
            self.search(window, self.bounded(self.options(weights)))?;
            #[cfg(any(test, feature = "tuning"))]
            self.train(weights.gain)?;
            if before - self.board.distance < MIN_PROGRESS {
                break;
            }
        }
        Ok(())
    }

    /// Draws every tile near its home, in a window that follows the blank, for as long as that
    /// is cheaper than solving line by line.
    fn roam(&mut self) -> Result<(), GivenUp> {
        /// The radius of the search window around the blank.
        const RADIUS: i16 = 12;
        /// The gain is averaged over a move for every two cells, and at least this many.
        const MIN_AVERAGED_MOVES: f32 = 1000.0;
        /// The slope towards the worst disorder grows with up to this many recent stalls.
        const MAX_STALLS: f32 = 5.0;
        /// In a window of fewer cells the potential field goes stale sooner.
        const FULL_WINDOW: u32 = 400;
        /// A search counts as at least this many moves. So the average falls even if it gets nowhere.
        const MIN_MOVES: u32 = 30;
        let PhaseWeights { roaming: weights, roam, .. } = self.model.phases;
        let whole = self.board.region;
        let mut disorder = Disorder::new(&self.board);
        // A moving average of the distance gained by a move.
        let (mut gain, memory) = (1.0, (whole.area() as f32 / 2.0).max(MIN_AVERAGED_MOVES));
        let mut stalls = 0.0;
        let gradient = |board: &Builder, at| {
            board.tile(at).map_or([0.0; 2], |home| weights.gradient(home - at, WEIGHT as i16))
        };
        let mut field = PotentialField::new(whole, |at| gradient(&self.board, at));
        while self.goes_on() {
            let (distance, moves) = (self.board.distance, self.board.moves.len());
            let is_near = (distance as f32) < roam.near * whole.area() as f32;
            if gain < if is_near { roam.min_gain_near } else { roam.min_gain_far } {
                break;
            }
            let region = Region::single(self.board.blank).widened(RADIUS, whole);
            let target = disorder.worst_near(self.board.blank);
            let slope = (roam.slope_per_rise + roam.slope_per_stall * stalls) * field.mean_rise
                + roam.slope * STEP;
            let pull = |at| field.potential(at) + slope * at.distance(target) as f32;
            let window =
                SearchWindow::new(&self.board, region, weights, |_| (WEIGHT as i16, true), pull);
            let mut options = self.options(weights);
            let cells = (region.area() as u32).clamp(FULL_WINDOW / 5, FULL_WINDOW);
            options.steps = (options.steps * cells).div_ceil(FULL_WINDOW);
            let end = self.search(window, options)?;
            stalls =
                if end == End::Stalled { f32::min(stalls + 1.0, MAX_STALLS) } else { stalls / 2.0 };
            disorder.update(&self.board, region);
            field.update(region, |at| gradient(&self.board, at));
            let spent = (self.board.moves.len().saturating_sub(moves) as f32).max(MIN_MOVES as f32);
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
            let window = self.peeling_window(line, solved, wanted);
            self.search(window, self.options(self.model.phases.peeling))?;
            solved = self.board.solved_in(line, 0);
            while solved < wanted {
                self.board.bring_home(line, solved);
                solved = self.board.solved_in(line, solved + 1);
            }
        }
        Ok(())
    }

    /// The window for getting a line from `solved` tiles to `wanted`, while the next lines draw near.
    fn peeling_window(&self, line: Line, solved: usize, wanted: usize) -> SearchWindow {
        /// The window holds this many more homes of the line, and a margin for the blank to turn in.
        const AHEAD: usize = 5;
        const MARGIN: i16 = 3;
        let (board, PhaseWeights { peeling: weights, peel, .. }) = (&self.board, self.model.phases);
        let homes = solved.saturating_sub(1)..(wanted + AHEAD).min(line.length);
        let tiles = (solved..wanted).map(|index| line.cell(index));
        let mut places = tiles.filter(|&tile| !board.is_free(tile)).map(|tile| board.place(tile));
        let cells = homes.map(|index| line.cell(index)).chain(places.clone());
        let region = cells.fold(Region::single(board.blank), Region::including);
        let rate = |home: Point| {
            let depth = line.depth(home);
            let is_wanted = depth == 0 && home.distance(line.first) < wanted as i32;
            let extra =
                if is_wanted { peel.wanted } else { peel.line / f32::from(1u8 << depth.min(7)) };
            ((WEIGHT * (1.0 + extra)) as i16, is_wanted)
        };
        let next = places.next().unwrap_or(board.blank);
        let pull = |at: Point| {
            let steps = peel.next_tile * at.distance(next) as f32
                + weights.outward * f32::from(line.depth(at));
            steps * STEP
        };
        SearchWindow::new(board, region.widened(MARGIN, board.region), weights, rate, pull)
    }
}

#[cfg(any(test, feature = "tuning"))]
impl<'a> Attempt<'a> {
    pub fn with_learner(mut self, learner: &'a mut Learner<'a>) -> Self {
        (self.learner, self.beam.recorder) = (Some(learner), Some(Default::default()));
        self
    }

    /// Hands the samples of the last search to the learner, and takes its new network.
    fn train(&mut self, gain: f32) -> Result<(), GivenUp> {
        let (Some(learner), Some(recorded), Some(network)) =
            (&mut self.learner, &self.beam.recorder, &mut self.network)
        else {
            return Ok(());
        };
        let (reverses, unit) = (self.reverses, gain * STEP);
        let parameters = learner(TrainingBatch { recorded, network, reverses, unit });
        *network = Network::new(&parameters.ok_or(GivenUp)?, reverses).into();
        Ok(())
    }
}

/// Rates every tile as wanted, with a weight that grows ring by ring from `centre` to its goal cell.
fn rate_by_ring(
    region: Region,
    centre: Point,
    weights: EvalWeights,
) -> impl Fn(Point) -> (i16, bool) {
    /// A larger region has the same growth from its middle to its edge, which keeps it within an `i16`.
    const MAX_RINGS: f32 = 23.5;
    let growth = 1.0 + weights.ring_growth * (MAX_RINGS / f32::from(region.longer_side())).min(1.0);
    let rings = std::iter::successors(Some(WEIGHT), |weight| Some(weight * growth));
    let rings: Vec<f32> = rings.take(region.longer_side() as usize).collect();
    move |home| {
        let (x, y) = ((home.x - centre.x).abs(), (home.y - centre.y).abs());
        let extra = if x.min(y) == 0 {
            weights.ring_end
        } else if x == y {
            weights.ring_corner
        } else {
            0.0
        };
        ((rings[x.max(y) as usize] * (1.0 + extra)) as i16, true)
    }
}
