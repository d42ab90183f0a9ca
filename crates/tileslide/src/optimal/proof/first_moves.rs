//! Which first moves start a shortest path, by one small search of a board whose distance is known.
//!
//! It spares each neighbour a proof of its own, most of which would be the setting up.

use std::sync::{Arc, Weak};

use super::context::Context;
use super::prove::BOARD_COST;
use crate::board::Problem;
use crate::optimal::kernel::{from_probes, without_tables};
use crate::optimal::search::Span;
use crate::optimal::store::LoadedHeuristic;
use crate::optimal::table::Probe;

/// A longer search is better left to a proof, which has plans and threads.
const MAX_NODES: u64 = 1 << 17;

/// By direction, whether a shortest path starts that way, where that is known.
pub(crate) type FirstMoves = [Option<bool>; 4];

/// A board's probes, and the tables that they are of. They spare a neighbour the finding of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Root {
    tables: Weak<LoadedHeuristic>,
    probes: Vec<Probe>,
}

/// Settles as many directions as is quick with the tables at hand, and gives the board's root.
/// `distance` is not 0.
pub(crate) fn settle_first_moves(
    context: Context<'_>,
    problem: &Problem,
    distance: u32,
    neighbour: &Root,
    moves: &mut FirstMoves,
) -> Root {
    let upgrades = context.upgrades(problem);
    let loaded = upgrades.heuristic();
    // With those, a proof for each neighbour is a lookup, or needs a search that this cannot run.
    let has_other_tables = loaded.patterns.is_none() && loaded.has_tables();
    if upgrades.spent() >= upgrades.next_upgrade() || has_other_tables {
        return Root::default();
    }
    let (order, mut nodes) = (context.rules.prefer.moves().map(|step| step as usize), 0);
    let mut root = Root { tables: Arc::downgrade(&loaded), probes: Vec::new() };
    let mut searcher = match &loaded.patterns {
        Some(patterns) => {
            root.probes = match neighbour.tables.ptr_eq(&root.tables) {
                true => patterns.probes_beside(problem, &neighbour.probes),
                false => patterns.probes(problem),
            };
            from_probes(patterns, problem, &root.probes)
        }
        None => without_tables(problem, context.rules),
    };
    while !is_settled(moves) && searcher.skip_starts(order.map(|way| moves[way].is_some())) {
        let findings = searcher.search(distance, &Span::default(), &|nodes| nodes >= MAX_NODES);
        nodes += findings.work.generated;
        let found = findings.path.map(|path| path[0].preference());
        found.inspect(|&place| moves[order[place]] = Some(true));
        if !findings.rest.is_empty() {
            break;
        }
        // The path that was found is the first, so no earlier direction has one.
        order[..found.unwrap_or(4)].iter().for_each(|&way| _ = moves[way].get_or_insert(false));
    }
    upgrades.spend(BOARD_COST + nodes * loaded.node_cost(problem.shape));
    root
}

/// Whether all directions are known. Some move leads nearer, so the last is known if no other does.
pub(crate) fn is_settled(moves: &mut FirstMoves) -> bool {
    if moves.iter().filter(|&&is_best| is_best == Some(false)).count() == 3 {
        moves.iter_mut().for_each(|is_best| _ = is_best.get_or_insert(true));
    }
    moves.iter().all(Option::is_some)
}
