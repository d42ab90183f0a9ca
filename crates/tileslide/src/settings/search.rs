//! The options that only some textbook algorithms take.

use std::num::NonZeroUsize;

use super::names::{Algorithm, GoalTest};

/// How a textbook algorithm searches, and where it stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The boards that beam search keeps at each depth. Without it, the batch or else 100.
    pub width: Option<NonZeroUsize>,
    /// How many boards a best-first search expands at once, and the most that one call of an
    /// [`OwnHeuristic`](crate::textbook::OwnHeuristic) gets. Without it, 1.
    pub batch: Option<NonZeroUsize>,
    /// When `bfs`, `dfs` and the best-first searches find the goal. Without it, `bfs` does so as
    /// it is generated, and the others as it is to be expanded.
    pub goal_test: Option<GoalTest>,
    /// Paths of more moves are ignored.
    pub depth_limit: Option<u32>,
    /// No more nodes are generated.
    pub max_nodes: Option<u64>,
}

impl SearchOptions {
    /// Without those that an algorithm does not take.
    #[must_use]
    pub fn taken_by(self, algorithm: Algorithm) -> Self {
        use Algorithm::{Astar, Auto, Beam, Bfs, Dfs, Greedy, Ucs, WeightedAstar};
        let has_frontier = matches!(algorithm, Bfs | Dfs | Ucs | Astar | WeightedAstar | Greedy);
        Self {
            width: self.width.filter(|_| algorithm == Beam),
            batch: self.batch.filter(|_| algorithm.is_informed()),
            goal_test: self.goal_test.filter(|_| has_frontier),
            depth_limit: self.depth_limit.filter(|_| algorithm != Auto),
            max_nodes: self.max_nodes.filter(|_| algorithm != Auto),
        }
    }

    /// An option that is set and that none of the algorithms takes, with those that do.
    pub(crate) fn unused_by(
        self,
        algorithms: &[Algorithm],
    ) -> Option<(&'static str, &'static str)> {
        let is_unused = |is_set: fn(Self) -> bool| {
            is_set(self) && !algorithms.iter().any(|&algorithm| is_set(self.taken_by(algorithm)))
        };
        let textbook = "a textbook algorithm, such as astar";
        [
            (is_unused(|it| it.width.is_some()), "width", "beam"),
            (is_unused(|it| it.batch.is_some()), "batch", "an algorithm with a heuristic"),
            (
                is_unused(|it| it.goal_test.is_some()),
                "goal test",
                "bfs, dfs, ucs, astar, weighted-astar or greedy",
            ),
            (is_unused(|it| it.depth_limit.is_some()), "depth limit", textbook),
            (is_unused(|it| it.max_nodes.is_some()), "node limit", textbook),
        ]
        .into_iter()
        .find_map(|(is_unused, option, takers)| is_unused.then_some((option, takers)))
    }
}
