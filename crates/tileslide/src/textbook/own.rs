//! The caller's own heuristic, which may take many boards at once.

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, Goal, Shape};

/// Writes an estimate for each board.
pub(crate) type Estimate<'a> = dyn Fn(BoardArray<'_>, &mut [f64]) + 'a;

/// Boards of one shape and goal, end to end, as a neural network takes them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BoardArray<'a> {
    /// Their shape.
    pub shape: Shape,
    /// Their goal.
    pub goal: &'a Goal,
    /// The [cells](Board::cells) of each in turn.
    pub cells: &'a [u16],
}

impl BoardArray<'_> {
    /// The boards one by one.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let board = |cells: &[u16]| self.goal.board_of(self.shape, cells.to_vec());
        self.cells.chunks(self.shape.cells()).map(move |cells| board(cells).expect("moves made it"))
    }
}

pub(crate) fn one_by_one(heuristic: impl Fn(&Board) -> f64) -> impl Fn(BoardArray<'_>, &mut [f64]) {
    move |array, values| array.boards().zip(values).for_each(|(board, h)| *h = heuristic(&board))
}

/// A function that writes an estimate for each board of an array, for [`Solver::guided_by`]. An
/// array has at most [`batch`](crate::settings::SearchOptions::batch) boards.
///
/// Any finite value will do, and another counts as 0. A* and IDA* take a negative one as 0 too, so
/// that they find a shortest path whenever no value is too high.
///
/// ```
/// use tileslide::textbook::OwnHeuristic;
/// use tileslide::{Settings, Solver};
///
/// let misplaced = OwnHeuristic::new("misplaced", |boards, values| {
///     for (cells, value) in boards.cells.chunks(9).zip(values) {
///         *value = cells.iter().zip(1..).filter(|&(&tile, home)| tile != home).count() as f64;
///     }
/// });
/// let mut settings = Settings::default();
/// settings.set("algorithm", "beam")?;
/// settings.set("batch", "1000")?;
/// let solver = Solver::new().guided_by(misplaced).with_settings(settings)?;
/// assert_eq!(solver.solve(&"23415x768".parse()?)?.solution().unwrap().length(), 19);
/// # Ok::<(), tileslide::Error>(())
/// ```
///
/// [`Solver::guided_by`]: crate::Solver::guided_by
#[derive(Clone)]
pub struct OwnHeuristic {
    name: Arc<str>,
    function: Arc<Shared>,
}

type Shared = dyn Fn(BoardArray<'_>, &mut [f64]) + Send + Sync;

impl OwnHeuristic {
    /// The name stands for it in a comparison. So that it is plain text in a table, a plot and a
    /// spreadsheet, it keeps only its letters and digits, and `_` in the place of what is between them.
    pub fn new(
        name: &str,
        function: impl Fn(BoardArray<'_>, &mut [f64]) + Send + Sync + 'static,
    ) -> Self {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { name: Vec::from_iter(words).join("_").into(), function: Arc::new(function) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn function(&self) -> &Estimate<'_> {
        &*self.function
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnHeuristic").field(&self.name).finish()
    }
}
