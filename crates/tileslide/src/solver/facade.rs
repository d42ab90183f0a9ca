//! [`Solver`], which picks a method and delegates.

use std::path::PathBuf;
use std::sync::Arc;

use crate::anytime::Anytime;
use crate::board::{AsPuzzle, Board, Error, Goal, Metric, MoveOrder, Problem, Shape};
use crate::control::{Control, MemoryLimit, Outcome, Unlimited};
use crate::optimal::eight::EightTable;
use crate::optimal::proof::{self, Context, Observer};
use crate::optimal::search::{ProofState, Rules, Wanted};
use crate::optimal::store::Store;
use crate::optimal::table::Cache;
use crate::paths::{self, Hints};
use crate::settings::{Algorithm, Heuristic, Method, Settings, Textbook, Ties};
use crate::textbook::{OwnHeuristic, Request};

/// Solves boards. Clones share their tables, so keep one and clone it to change a setting.
///
/// Its calls take a [`Puzzle`](crate::Puzzle), or a [`Board`], which gets the solver's goal.
///
/// A solve spreads its own work over the current rayon pool. To solve many boards at once, use
/// plain threads: on a thread of the pool, a solve cannot wait for a table that another is building.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
    pub(crate) own: Option<OwnHeuristic>,
    cache: Option<Cache>,
    pub(super) store: Arc<Store>,
    pub(super) hints: Arc<Hints>,
}

impl Solver {
    /// A solver for the goal [`Goal::Last`] that keeps its tables in memory, within
    /// [`MemoryLimit::Auto`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces all settings at once.
    ///
    /// # Errors
    /// If they contradict each other.
    pub fn with_settings(self, settings: Settings) -> Result<Self, Error> {
        let solver = Self { settings, ..self };
        solver.method().map(|_| solver)
    }

    /// The method that the settings choose. The caller's own heuristic implies A*, as a named one does.
    pub(crate) fn method(&self) -> Result<Method, Error> {
        if self.own.is_some() {
            self.guided_method().map(Method::Textbook)
        } else {
            self.settings.method()
        }
    }

    pub(super) fn guided_method(&self) -> Result<Textbook, Error> {
        let settings = Settings { heuristic: Some(Heuristic::default()), ..self.settings.clone() };
        match (settings.method()?, settings.optimal) {
            (Method::Textbook(method), false) => Ok(method),
            _ => Err(Error::BadOption(
                "your own heuristic cannot give optimal answers: it is not known to be admissible"
                    .to_owned(),
            )),
        }
    }

    /// The settings as they stand.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Sets the goal.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Self {
        self.settings.goal = goal;
        self
    }

    /// Sets how lengths are counted.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.settings.metric = metric;
        self
    }

    /// Sets the order that settles ties between shortest paths.
    #[must_use]
    pub fn prefer(mut self, prefer: MoveOrder) -> Self {
        self.settings.prefer = Ties::Order(prefer);
        self
    }

    /// With `true`, lets [any shortest path](Ties::Any) do, in the place of an order.
    #[must_use]
    pub fn any_shortest(mut self, any_shortest: bool) -> Self {
        let order = Ties::Order(self.settings.prefer.order());
        self.settings.prefer = if any_shortest { Ties::Any } else { order };
        self
    }

    /// Gives only proven answers, at any size, and [`Outcome::Unknown`] if a limit ends the proof.
    #[must_use]
    pub fn optimal(mut self, optimal: bool) -> Self {
        self.settings.optimal = optimal;
        self
    }

    /// Bounds the bytes that tables and search take together. Solves that run at once, on clones
    /// that have the same bound, share it.
    #[must_use]
    pub fn memory(mut self, memory: u64) -> Self {
        self.settings.memory = MemoryLimit::Bytes(memory);
        self
    }

    /// Uses a textbook algorithm in place of the solver's own methods.
    ///
    /// It answers [`Outcome::Unknown`] at a time limit, or when its search would outgrow
    /// [`Solver::memory`]. Calls that need more than that together take turns.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.settings.algorithm = algorithm;
        self
    }

    /// Sets the estimate that guides an informed [`Algorithm`], in place of Manhattan distance.
    /// If no algorithm is named, this picks A*.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.settings.heuristic = Some(heuristic);
        self
    }

    /// Lets the caller's own heuristic guide an informed [`Algorithm`], or else A*. Its paths are
    /// never called optimal.
    #[must_use]
    pub fn guided_by(self, heuristic: OwnHeuristic) -> Self {
        Self { own: Some(heuristic), ..self }
    }

    /// Sets the weight of [`Algorithm::WeightedAstar`], 1 or more, in place of 2. Its paths are
    /// at most that many times as long as the shortest. If no algorithm is named, this picks it.
    #[must_use]
    pub fn weight(mut self, weight: f64) -> Self {
        self.settings.weight = Some(weight);
        self
    }

    /// Keeps large tables in a folder, for later runs.
    #[must_use]
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(Cache::new(folder)), ..self }
    }

    /// The folder that `TILESLIDE_CACHE` names, or else `tileslide` in the user's cache folder.
    pub fn default_cache() -> Option<PathBuf> {
        let named = std::env::var_os("TILESLIDE_CACHE").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("tileslide")))
    }

    /// Solves a board with no time limit.
    ///
    /// # Errors
    /// If the settings do not fit the board, such as a goal of another shape.
    pub fn solve(&self, board: &Board) -> Result<Outcome, Error> {
        self.solve_with(board, &Unlimited)
    }

    /// Solves a board or a puzzle under the caller's time limit, cancellation and progress display.
    ///
    /// # Errors
    /// As [`Solver::solve`].
    pub fn solve_with(
        &self,
        puzzle: &impl AsPuzzle,
        control: &dyn Control,
    ) -> Result<Outcome, Error> {
        let (problem, goal) = (self.problem(puzzle)?, self.parts(puzzle).1);
        self.answer((&problem, goal), &mut ProofState::new(), &mut |_, _| true, control)
    }

    /// The one dispatch on the method. A proof goes on from `state`.
    pub(super) fn answer(
        &self,
        (problem, goal): (&Problem, &Goal),
        state: &mut ProofState,
        observer: &mut Observer<'_>,
        control: &dyn Control,
    ) -> Result<Outcome, Error> {
        let (context, parity) = (self.context(), problem.parity());
        let outcome = match self.method()? {
            _ if !parity.is_solvable() => Outcome::Unsolvable(parity),
            Method::Textbook(method) => self.request(problem, goal, method, control).solve()?,
            Method::Stages => paths::in_stages(context, problem, control),
            _ if proof::looks_up_eight(context, problem.shape, problem.classes.is_none()) => {
                // The tests replay the answer of every 3x3 board.
                return Ok(Outcome::Solved(proof::solve_eight(context, problem)));
            }
            method => Anytime::new(context).solve(method, problem, state, observer, control),
        };
        Ok(replayed(problem, outcome))
    }

    pub(super) fn request<'a>(
        &'a self,
        start: &'a Problem,
        goal: &'a Goal,
        method: Textbook,
        control: &'a dyn Control,
    ) -> Request<'a> {
        let (settings, own) = (&self.settings, self.own.as_ref().map(OwnHeuristic::function));
        Request { start, goal, settings, method, own, store: &self.store, control }
    }

    /// Whether a board or a puzzle is answered from an [`EightTable`], which takes no time.
    pub fn looks_up(&self, puzzle: &impl AsPuzzle) -> bool {
        let (board, goal) = self.parts(puzzle);
        proof::looks_up_eight(self.context(), board.shape(), goal.is_whole())
            && matches!(self.method(), Ok(Method::Auto | Method::Optimal))
    }

    /// The answers of all 3x3 boards, if the solver [looks them up](Solver::looks_up).
    pub fn eight_table(&self) -> Option<EightTable> {
        let goal = self.settings.goal.board(Shape::new(3, 3).ok()?).ok()?;
        self.looks_up(&goal).then(|| proof::eight_table(self.context(), &goal))
    }

    /// Whether boards of this shape are best solved side by side, a thread each. Otherwise one
    /// solve may use every core and all the memory allowed.
    pub(super) fn solves_side_by_side(&self, shape: Shape) -> bool {
        let Ok(Method::Textbook(method)) = self.method() else { return shape.is_small() };
        shape.is_small()
            && matches!(method.algorithm, Algorithm::ReverseBfs | Algorithm::ReverseBfsMap)
    }

    /// The same solver with no tables yet.
    #[cfg(any(test, feature = "compare"))]
    pub(crate) fn apart(&self) -> Self {
        Self { store: Arc::default(), hints: Arc::default(), ..self.clone() }
    }

    pub(super) fn parts<'a>(&'a self, puzzle: &'a impl AsPuzzle) -> (&'a Board, &'a Goal) {
        puzzle.board_and_goal(&self.settings.goal)
    }

    pub(super) fn problem(&self, puzzle: &impl AsPuzzle) -> Result<Problem, Error> {
        let (board, goal) = self.parts(puzzle);
        Problem::new(board, goal)
    }

    pub(crate) fn context(&self) -> Context<'_> {
        let Settings { metric, prefer, memory, .. } = self.settings;
        let (rules, cache) = (Rules { metric, prefer: prefer.order() }, self.cache.as_ref());
        let wanted = if prefer == Ties::Any { Wanted::Any } else { Wanted::First };
        Context { rules, wanted, store: &self.store, memory, cache }
    }
}

/// A wrong answer is worse than none.
pub(super) fn replayed(problem: &Problem, outcome: Outcome) -> Outcome {
    let path = outcome.solution().map(|solution| solution.path().moves());
    assert!(path.is_none_or(|path| problem.is_solved_by(path)), "the path found misses the goal");
    outcome
}
