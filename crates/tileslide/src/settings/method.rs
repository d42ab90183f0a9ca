//! The choices that the options come to.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::names::{Algorithm, GoalTest, Heuristic};
use super::search::SearchOptions;
use crate::board::{Error, MoveOrder, Shape};

const DEFAULT_WIDTH: usize = 100;

/// How boards are solved: the one choice that [`Settings`](super::Settings) make by several options.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// A shortest path up to 16 cells, and a short one above.
    Auto,
    /// A proven shortest path at any size, or no answer.
    Optimal,
    /// As a person does: the top row, then the left column, and so on.
    Stages,
    /// A plain algorithm of the textbooks.
    Textbook(Textbook),
}

impl Method {
    /// Whether a board of this shape gets the solver's own proof of a shortest path, which can be
    /// split into parts and saved.
    pub fn proves(self, shape: Shape) -> bool {
        self == Self::Optimal || self == Self::Auto && shape.is_small()
    }
}

/// A textbook algorithm with all that it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Textbook {
    /// Never [`Algorithm::Auto`].
    pub algorithm: Algorithm,
    /// What guides it, if it is informed.
    pub heuristic: Heuristic,
    /// That of weighted A*, and else 1.
    pub weight: f64,
    /// Only those that the algorithm takes are set.
    pub search: SearchOptions,
}

impl Textbook {
    /// Whether its paths are shortest.
    pub fn is_admissible(self) -> bool {
        // Of a batch, a board that is not the most promising may be the first to generate the goal.
        let is_hasty = self.batch() > 1 && self.goal_test() == GoalTest::Generated;
        !matches!(self.algorithm, Algorithm::Greedy | Algorithm::Dfs | Algorithm::Beam)
            && self.weight == 1.0
            && !is_hasty
    }

    pub(crate) fn batch(self) -> usize {
        self.search.batch.map_or(1, NonZeroUsize::get)
    }

    pub(crate) fn width(self) -> usize {
        self.search.width.or(self.search.batch).map_or(DEFAULT_WIDTH, NonZeroUsize::get)
    }

    pub(crate) fn goal_test(self) -> GoalTest {
        let is_bfs = self.algorithm == Algorithm::Bfs;
        self.search.goal_test.unwrap_or(if is_bfs {
            GoalTest::Generated
        } else {
            GoalTest::Expanded
        })
    }
}

/// Which of several shortest paths is the answer. Parses from an order such as `dlru`, or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ties {
    /// The first in this order, compared from the first move.
    Order(MoveOrder),
    /// Any. Only its length is then the same from run to run, and a hard board is proven about
    /// twice as fast.
    Any,
}

impl Ties {
    /// The order in which moves are tried.
    pub fn order(self) -> MoveOrder {
        if let Self::Order(order) = self { order } else { MoveOrder::default() }
    }
}

impl Default for Ties {
    fn default() -> Self {
        Self::Order(MoveOrder::default())
    }
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Self::Any);
        }
        text.parse().map(Self::Order).map_err(|error| Error::BadOption(format!("{error}, or any")))
    }
}
