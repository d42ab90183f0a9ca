use std::cell::RefCell;
use std::sync::Arc;

use super::*;
use crate::board::{Metric, Move, Problem, Shape};
use crate::control::Unlimited;
use crate::optimal::search::{
    Automaton, End, Findings, Plan, ProofState, Rules, Searcher, Span, Wanted,
};
use crate::optimal::store::partition::from_map;
use crate::optimal::table::{CellSet, Table, TurnedPattern, View, members};
use crate::oracle::{self, Distances, METRICS, shape};

/// Two partitions of small patterns, weak enough to leave the search some work.
fn patterns(shape: Shape, home: usize, rules: Rules, effort: usize) -> PatternHeuristic {
    let tiles: Vec<CellSet> =
        members(((1 << shape.cells()) - 1) ^ 1 << home).map(|cell| 1 << cell).collect();
    let tables = RefCell::new(Vec::new());
    let view = |classes: &[CellSet]| {
        let TurnedPattern { pattern, symmetry } =
            TurnedPattern::new(shape, rules.metric, classes, home);
        let table = Arc::new(Table::build(&pattern, &[], &Unlimited).unwrap());
        tables.borrow_mut().push(Arc::clone(&table));
        View::new(table, symmetry)
    };
    let partitions = match rules.metric {
        Metric::Single => {
            vec![tiles.chunks(3).map(view).collect(), tiles.rchunks(2).map(view).collect()]
        }
        Metric::Multi => tiles.chunks(4).map(|classes| vec![view(classes)]).collect(),
    };
    let automaton = Automaton::new(shape, rules, effort, &Unlimited).unwrap();
    PatternHeuristic::new(rules, &tables.take(), partitions, automaton, &Unlimited)
}

fn with_each_kernel(patterns: &PatternHeuristic) -> Vec<PatternHeuristic> {
    let with = |kernel| {
        let mut copy = patterns.clone();
        copy.kernel = kernel;
        copy
    };
    Kernel::available().into_iter().map(with).collect()
}

/// Pauses at every chance, and records the spans in flight in reverse order.
fn first_path(searchers: &mut [Box<dyn Searcher + '_>], rules: Rules) -> Vec<Move> {
    let (mut state, mut turn) = (ProofState::new(), 0);
    while state.answer(Wanted::First).is_none() {
        let iteration = state.iteration();
        let spans: Vec<_> = std::iter::from_fn(|| state.take()).take(3).collect();
        for span in spans.iter().rev() {
            turn = (turn + 1) % searchers.len();
            state.record(
                rules,
                iteration,
                span,
                searchers[turn].search(iteration.bound, span, &|_| true),
            );
        }
    }
    rules.moves(state.answer(Wanted::First).unwrap())
}

fn check_searches(shape: Shape, home: usize, boards: usize) {
    for metric in METRICS {
        let plain = Distances::new(shape, home, metric);
        for (prefer, effort) in oracle::orders().into_iter().zip([0, 1 << 10, 1 << 15]) {
            let rules = Rules { metric, prefer };
            let kernels = with_each_kernel(&patterns(shape, home, rules, effort));
            for problem in oracle::random_problems(shape, home, boards) {
                let expected = plain.first_path(&problem, prefer);
                let mut searchers =
                    Vec::from_iter(kernels.iter().map(|kernel| with_patterns(kernel, &problem)));
                searchers.push(without_tables(&problem, rules));
                // Each alone, and then all in turn.
                for chosen in (0..searchers.len())
                    .map(|one| one..one + 1)
                    .chain(std::iter::once(0..searchers.len()))
                {
                    assert_eq!(
                        first_path(&mut searchers[chosen], rules),
                        expected,
                        "{rules:?} {problem:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn searches_find_the_first_shortest_path() {
    check_searches(shape(2, 2), 1, 12);
    check_searches(shape(3, 2), 4, 50);
    check_searches(shape(2, 4), 7, 8);
    check_searches(shape(3, 3), 4, 8);
}

#[test]
#[ignore = "slow"]
fn searches_find_the_first_shortest_path_for_every_kind_of_goal() {
    [0, 5, 4].into_iter().for_each(|home| check_searches(shape(3, 3), home, 150));
    [0, 6].into_iter().for_each(|home| check_searches(shape(4, 2), home, 100));
}

/// The usual partitions are given as maps, and every table that they need may be planned with.
pub fn mapped_patterns(shape: Shape, home: usize, maps: &[&str]) -> PatternHeuristic {
    let mut tables = Vec::new();
    let mut view = |tiles| {
        let turned = TurnedPattern::of_tiles(shape, Metric::Single, tiles, home);
        let siblings = Vec::from_iter(tables.iter().map(Arc::as_ref));
        let table = Arc::new(Table::build(&turned.pattern, &siblings, &Unlimited).unwrap());
        tables.push(Arc::clone(&table));
        View::new(table, turned.symmetry)
    };
    let partitions =
        maps.iter().map(|map| from_map(map, home).into_iter().map(&mut view).collect()).collect();
    let automaton = Automaton::new(shape, Rules::default(), 1 << 12, &Unlimited).unwrap();
    PatternHeuristic::new(Rules::default(), &tables, partitions, automaton, &Unlimited)
}

/// The partitions of the first, with the tables of all.
pub fn joined(all: &[PatternHeuristic], rules: Rules, shape: Shape) -> PatternHeuristic {
    let tables = Vec::from_iter(all.iter().flat_map(|one| one.tables.iter().cloned()));
    let automaton = Automaton::new(shape, rules, 1 << 12, &Unlimited).unwrap();
    PatternHeuristic::new(rules, &tables, all[0].partitions.clone(), automaton, &Unlimited)
}

pub const FIFTEEN_FOURS: [&str; 3] =
    ["aabb aabb ccdd ccdd", "aaaa bbbb cccc dddd", "aaab acbb dccb dddc"];

/// The estimate plus `excess`, and what a search to that bound finds.
pub fn search_beyond(
    patterns: &PatternHeuristic,
    problem: &Problem,
    excess: u32,
) -> (u32, Findings) {
    let mut searcher = with_patterns(patterns, problem);
    let bound = searcher.search(0, &Span::default(), &|_| false).estimate + excess;
    (bound, searcher.search(bound, &Span::default(), &|_| false))
}

#[test]
fn every_kernel_makes_the_same_nodes() {
    let twenty = ["aabbb aaabb ccddd cccdd", "aaaaa bbbbb ccccc ddddd"];
    for (shape, home, maps) in [(shape(4, 4), 5, &FIFTEEN_FOURS[..]), (shape(5, 4), 19, &twenty)] {
        let kernels = with_each_kernel(&mapped_patterns(shape, home, maps));
        // A vector kernel that cannot read the tables would leave the search to the scalar one.
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = crate::sys::Avx2::detect() {
            let goal = Problem::solved(shape, home);
            assert!(
                vector::searcher(simd, &kernels[0], &goal, &kernels[0].probes(&goal)).is_some()
            );
        }
        for problem in oracle::random_problems(shape, home, 20) {
            let search = |patterns| {
                let (_, Findings { path, work, .. }) = search_beyond(patterns, &problem, 6);
                path.ok_or(work.generated)
            };
            let found = Vec::from_iter(kernels.iter().map(search));
            assert!(found.iter().all(|other| *other == found[0]), "{found:?} {problem:?}");
        }
    }
}

#[test]
fn no_plan_changes_the_first_path() {
    let shape = shape(3, 3);
    for metric in METRICS {
        let (plain, [prefer, other, _]) = (Distances::new(shape, 8, metric), oracle::orders());
        let rules = Rules { metric, prefer };
        for (mut choices, problem) in
            (0u32..).step_by(37).zip(oracle::random_problems(shape, 8, 60))
        {
            let mut searchers = End::BOTH.map(|end| without_tables(&end.problem(&problem), rules));
            let known =
                (choices % 3 == 0).then(|| rules.edges_of(&plain.first_path(&problem, other)));
            let mut state = ProofState::new();
            while state.answer(Wanted::First).is_none() {
                choices = choices.rotate_right(1);
                let (bound, end) = (state.bound(), End::BOTH[choices as usize % 2]);
                state.adopt(Plan { bound, end, ..Plan::default() });
                state.record_beam(known.clone(), Default::default());
                let (iteration, Some(span)) = (state.iteration(), state.take()) else {
                    continue;
                };
                let findings = searchers[iteration.end as usize].search(bound, &span, &|_| true);
                state.record(rules, iteration, &span, findings);
                assert!(state.bound() <= plain.all[&problem]);
                if let Some(any) = state.answer(Wanted::Any) {
                    assert!(
                        any.len() == plain.all[&problem] as usize
                            && problem.is_solved_by(&rules.moves(any))
                    );
                }
            }
            assert_eq!(rules.moves(state.found().unwrap()), plain.first_path(&problem, prefer));
        }
    }
}

#[test]
fn a_board_that_is_its_own_mirror_image_needs_half_the_first_moves() {
    for (shape, home) in [(shape(3, 3), 8), (shape(3, 3), 4), (shape(3, 2), 1)] {
        for (metric, prefer) in METRICS.into_iter().flat_map(|m| oracle::orders().map(|o| (m, o))) {
            let (rules, plain) = (Rules { metric, prefer }, Distances::new(shape, home, metric));
            let patterns = patterns(shape, home, rules, 1 << 10);
            let is_mirrored = |problem: &&Problem| rules.mirrored_starts(problem).contains(&true);
            let mirrored = Vec::from_iter(plain.all.keys().filter(is_mirrored));
            assert!(mirrored.len() > 1);
            for problem in mirrored {
                let path = first_path(&mut [with_patterns(&patterns, problem)], rules);
                assert_eq!(path, plain.first_path(problem, prefer), "{rules:?} {problem:?}");
            }
        }
    }
}

#[test]
fn conflicts_never_overestimate() {
    for metric in METRICS {
        let rules = Rules { metric, prefer: oracle::orders()[0] };
        for (problem, &distance) in &Distances::new(shape(3, 3), 8, metric).all {
            let estimate =
                without_tables(problem, rules).search(0, &Span::default(), &|_| false).estimate;
            assert!(estimate <= distance, "{problem:?}");
        }
    }
}

#[test]
fn pausing_splits_the_search_and_the_automaton_shrinks_it() {
    let (shape, rules) =
        (shape(4, 4), Rules { metric: Metric::Single, prefer: oracle::orders()[0] });
    // Korf 1985, board 1, needs 57 moves, so no path ends the search early.
    let board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap();
    let problem = &Problem::new(&board, &crate::board::Goal::First).unwrap();
    let search = |effort, pause| {
        let patterns = patterns(shape, 0, rules, effort);
        with_patterns(&patterns, problem).search(53, &Span::default(), &|_| pause)
    };
    assert!(search(0, true).rest.len() > 1);
    assert!(search(1 << 16, false).work.generated < search(0, false).work.generated);
}
