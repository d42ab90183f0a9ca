//! The checkpoint format. Version 2 adds the key `from_goal` to version 1, and version 3 adds `goals`.
//!
//! Users keep these files, so nothing here may change: not a key, not the packing of an edge, not
//! a byte of what is hashed. Another format takes another version, and a migration from this one.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::approx::first_path_while;
use crate::board::{Metric, Move, Problem};
use crate::control::{Solution, Work};
use crate::optimal::search::{self, Edge, End, Iteration, ProofState, Rules};

/// The version that is written. All earlier ones are read too.
pub(super) const VERSION: u32 = 3;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    /// See [`input_hash`].
    pub input: String,
    /// By a board's place in the input.
    pub boards: BTreeMap<usize, Progress>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Progress {
    Searching(Searching),
    Solved(Solved),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Solved {
    moves: String,
    lower_bound: u32,
    /// Whether this is the first shortest path, as the tie rule asks for.
    pub is_first: bool,
    generated: u64,
    expanded: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Searching {
    bound: u32,
    /// Whether the open spans are of paths from the goal to the board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    from_goal: bool,
    open: Vec<Open>,
    /// Without the attribute, serde would read a missing key as "no path yet".
    #[serde(deserialize_with = "Option::deserialize")]
    path: Option<Vec<PackedEdge>>,
    generated: u64,
    expanded: u64,
    iterations: [u64; 3],
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Open {
    span: Span,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Span {
    from: Vec<PackedEdge>,
    fixed: usize,
    /// As [`Problem::with_whole_goal`] numbers them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goals: Option<Range<u32>>,
}

/// 256 times the direction's place in the tie order, plus the number of tiles moved.
type PackedEdge = u16;

fn pack(edges: &[Edge]) -> Vec<PackedEdge> {
    edges.iter().map(|edge| (256 * edge.preference() + edge.tiles()) as u16).collect()
}

fn unpack(packed: &[PackedEdge]) -> Vec<Edge> {
    packed.iter().map(|&edge| Edge::new((edge / 256).into(), (edge % 256).into())).collect()
}

/// A hash of all that decides the answers: the boards, the goal, the metric and the tie order.
pub(super) fn input_hash(problems: &[Problem], rules: Rules) -> String {
    let multi = rules.metric == Metric::Multi;
    let prefer = rules.prefer.moves().map(|step| format!("\"{}\"", step.letter())).join(",");
    let mut hash = Xxh3::new();
    for Problem { shape, homes, blank, classes } in problems {
        let (width, height) = (shape.width(), shape.height());
        let homes = homes.iter().map(u16::to_string).collect::<Vec<_>>().join(",");
        let text = format!(
            r#"{{"width":{width},"height":{height},"homes":[{homes}],"blank":{blank},"multi":{multi},"prefer":[{prefer}]}}"#
        );
        hash.update(text.as_bytes());
        for name in classes.iter().flat_map(|classes| classes.names()) {
            hash.update(&name.to_le_bytes());
        }
    }
    format!("{:016x}", hash.digest())
}

impl Progress {
    /// Whether a search of this problem could have come to this.
    pub fn fits(&self, problem: &Problem, rules: Rules) -> bool {
        // No search has come near this, and adding to more could overflow.
        let are_counts = |counts: &[u64]| counts.iter().all(|&count| count < 1 << 62);
        match self {
            Self::Solved(solved) => {
                let solution = solved.solution(rules.metric);
                are_counts(&[solved.generated, solved.expanded])
                    && problem.is_solved_by(solution.path().moves())
                    && solution.lower_bound() <= solution.length()
            }
            Self::Searching(Searching {
                bound,
                from_goal,
                open,
                path,
                generated,
                expanded,
                iterations,
            }) => {
                let solves = |path: &Vec<_>| {
                    !from_goal
                        && path.len() == *bound as usize
                        && problem.is_solved_by(&rules.moves(&unpack(path)))
                };
                let count = problem.classes.as_ref().map_or(0, |classes| classes.whole_goals());
                let exist = |goals: &Range<u32>| !goals.is_empty() && goals.end <= count;
                open.iter().all(|Open { span }| {
                    span.fixed <= span.from.len() && span.goals.iter().all(exist)
                }) && path.as_ref().map_or(!open.is_empty(), solves)
                    && are_counts(&[*generated, *expanded])
                    && are_counts(iterations)
                    && can_be_bound(*bound, problem, rules.metric)
            }
        }
    }
}

/// A bound is at most the length of any path, and has the parity of all paths if they share one.
fn can_be_bound(bound: u32, problem: &Problem, metric: Metric) -> bool {
    let path = || problem.parity().is_solvable().then(|| first_path_while(problem, || true))?;
    bound == 0
        || !problem.parity_rules_out(bound, metric)
            && path().is_some_and(|moves| bound <= metric.length(&moves))
}

impl Solved {
    pub fn new(solution: &Solution, is_first: bool) -> Self {
        let Work { generated, expanded, .. } = solution.work();
        let (moves, lower_bound) = (solution.path().to_string(), solution.lower_bound());
        Self { moves, lower_bound, is_first, generated, expanded }
    }

    pub fn solution(&self, metric: Metric) -> Solution {
        let path = self.moves.chars().filter_map(Move::from_letter).collect();
        Solution::new(path, metric, self.lower_bound, Work::new(self.generated, self.expanded))
    }
}

impl Searching {
    pub fn new(state: &ProofState) -> Self {
        let open = |search::Span { from, fixed, goals, .. }| Open {
            span: Span { from: pack(&from), fixed, goals },
        };
        // A turned subtree takes about a second at most, so it is simply searched again.
        let mut spans = Vec::from_iter(state.spans().map(search::Span::unturned));
        spans.dedup();
        let Work { generated, expanded, .. } = state.work();
        Self {
            bound: state.bound(),
            from_goal: state.iteration().end == End::Goal,
            open: spans.into_iter().map(open).collect(),
            path: state.found().map(pack),
            generated,
            expanded,
            iterations: state.iterations(),
        }
    }

    pub fn state(&self) -> ProofState {
        let span = |Open { span }: &Open| search::Span {
            from: unpack(&span.from),
            fixed: span.fixed,
            goals: span.goals.clone(),
            subtree: None,
        };
        ProofState::resume(
            Iteration {
                bound: self.bound,
                end: if self.from_goal { End::Goal } else { End::Start },
            },
            self.open.iter().map(span),
            self.path.as_deref().map(unpack),
            Work::new(self.generated, self.expanded),
            self.iterations,
        )
    }
}
