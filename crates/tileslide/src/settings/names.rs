//! The methods and heuristics that a caller can name.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::board::Error;
use crate::io::one_of;

/// A way to search. Prints and parses as its name, such as `weighted-astar`. The names `a*`, `ida*`
/// and `ids` parse too.
///
/// ```
/// use tileslide::{Algorithm, Board, Heuristic, Solver};
///
/// let board = Board::from_rows(&[[8, 7, 0], [6, 5, 4], [3, 2, 1]])?;
/// let solver = Solver::new().algorithm(Algorithm::Astar).heuristic(Heuristic::LinearConflict);
/// let outcome = solver.solve(&board)?;
/// let solution = outcome.solution().unwrap();
/// assert_eq!(solution.length(), 26);
/// println!("{} nodes expanded", solution.work().expanded);
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The solver's own tuned methods, chosen by the board.
    #[default]
    Auto,
    /// One breadth-first search from the goal for all boards, kept in an array under the Cantor
    /// rank.
    ReverseBfs,
    /// The same, kept in a hash map keyed by the board.
    ReverseBfsMap,
    /// Breadth-first search from the board.
    Bfs,
    /// Depth-first search that never stacks a board twice.
    Dfs,
    /// Uniform-cost search: best-first by the moves made.
    Ucs,
    /// Breadth-first search from both ends until they meet.
    Bidirectional,
    /// Depth-first search to a depth that grows.
    Iddfs,
    /// Best-first search by moves made plus the estimate.
    Astar,
    /// Best-first search by moves made plus a multiple of the estimate.
    WeightedAstar,
    /// Best-first search by the estimate alone.
    Greedy,
    /// Depth-first search to a growing bound on moves made plus the estimate.
    Idastar,
    /// Breadth-first search that keeps only the boards with the lowest estimates at each depth.
    Beam,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that it prints and parses as.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a [`Heuristic`] guides it.
    pub fn is_informed(self) -> bool {
        matches!(
            self,
            Self::Astar | Self::WeightedAstar | Self::Greedy | Self::Idastar | Self::Beam
        )
    }
}

/// An estimate of the moves left that is never too high. Prints and parses as its name, such as
/// `linear-conflict`. The name `misplaced` parses too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Heuristic {
    /// The number of tiles out of place.
    Hamming,
    /// The sum of the tiles' distances from their places in straight lines.
    Euclidean,
    /// The sum of the tiles' distances from their places along rows and columns.
    #[default]
    Manhattan,
    /// Manhattan distance, plus two for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The moves that bring every tile to its row, plus those that bring it to its column. Up to
    /// 16 cells and 6 a side.
    WalkingDistance,
    /// The sum of the moves that each group of tiles would need on an otherwise empty board. Up
    /// to 200 cells.
    Pattern,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that it prints and parses as.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// When a search asks whether a board is the goal. Prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum GoalTest {
    /// As a move makes it.
    Generated,
    /// As it leaves the frontier, to be expanded.
    Expanded,
}

impl GoalTest {
    /// Both.
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl FromStr for GoalTest {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_of(name, Self::ALL, "a goal test")
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.trim().to_lowercase() {
            "a*" => Ok(Self::Astar),
            "ida*" => Ok(Self::Idastar),
            "ids" => Ok(Self::Iddfs),
            _ => one_of(name, Self::ALL, "an algorithm"),
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.trim().to_lowercase() {
            "misplaced" => Ok(Self::Hamming),
            _ => one_of(name, Self::ALL, "a heuristic"),
        }
    }
}
