//! What can be said of a board at a bounded cost.

use super::distances::DistanceSearch;
use crate::board::{Move, Parity, Path, Problem};
use crate::control::{Control, Limit};
use crate::optimal::proof::{self, Context, Root};
use crate::optimal::search::ProofState;

/// Facts about a board. One that is `None` was too dear to find, or the board is unsolvable.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Info {
    /// Whether the board is solvable, and why.
    #[serde(flatten)]
    pub parity: Parity,
    /// No path is shorter than this. Known for every solvable board.
    pub lower_bound: Option<u32>,
    /// The length of a shortest path.
    pub distance: Option<u32>,
    /// Every move that starts a shortest path, in the preferred order. In the multi-tile metric
    /// such a move may be a run of several steps.
    pub next_moves: Option<Vec<Path>>,
    /// The number of shortest paths.
    pub shortest_paths: Option<u128>,
    /// If the distance is too dear: about how long a proof would take on these threads, for boards
    /// of up to 25 cells in the single-tile metric. It is mostly right within a factor of a few.
    pub proof_seconds: Option<f64>,
}

pub(crate) fn info(context: Context<'_>, problem: Problem, control: &dyn Control) -> Info {
    let parity = problem.parity();
    let mut info = Info {
        parity,
        lower_bound: None,
        distance: None,
        next_moves: None,
        shortest_paths: None,
        proof_seconds: None,
    };
    if parity.is_solvable() {
        let mut search = DistanceSearch::cheap(context, &problem, control);
        let mut state = ProofState::new();
        info.distance = search.distance(&problem, &mut state, u32::MAX).ok().flatten();
        info.lower_bound = info.distance.or(Some(state.bound()));
        if let Some(distance) = info.distance {
            let first_moves = search.moves_down(&problem, distance).ok();
            info.next_moves =
                first_moves.map(|moves| moves.into_iter().map(|(path, _)| path.into()).collect());
            info.shortest_paths = search.count_paths(problem, distance).ok();
        } else {
            let time = proof::forecast(context, &problem, state.bound(), control);
            info.proof_seconds = time.map(|time| time.as_secs_f64());
        }
    }
    info
}

/// For a solvable problem: its distance, and by direction whether a shortest path starts that way.
pub(crate) fn best_moves(
    context: Context<'_>,
    problem: &Problem,
    control: &dyn Control,
) -> Result<(u32, [bool; 4]), Limit> {
    let mut search = DistanceSearch::unbounded(context, control);
    let path = search.path(problem, &mut ProofState::new(), u32::MAX)?.unwrap_or_default();
    let known = Move::ALL.map(|step| (path.first() == Some(&step)).then_some(true));
    let distance = context.rules.metric.length(&path);
    Ok((distance, search.best_moves(problem, distance, known, &mut Root::default())?))
}

pub(crate) fn known_distance(
    context: Context<'_>,
    problem: &Problem,
    control: &dyn Control,
) -> Option<u32> {
    let mut search =
        problem.parity().is_solvable().then(|| DistanceSearch::cheap(context, problem, control))?;
    search.distance(problem, &mut ProofState::new(), u32::MAX).ok()?
}
