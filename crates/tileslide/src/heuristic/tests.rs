use std::cell::RefCell;
use std::sync::Arc;

use super::kernel::Kernel;
use super::patterns::PatternHeuristic;
use super::*;
use crate::board::{Metric, Move, Problem, Shape};
use crate::control::Unlimited;
use crate::oracle::{self, Distances, METRICS, shape};
use crate::search::{Frontier, Rules, Searcher, Span};
use crate::table::{CellSet, Table, TurnedPattern, View, members};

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
    PatternHeuristic::new(shape, rules, &tables.take(), partitions, effort, &Unlimited).unwrap()
}

fn with_each_kernel(patterns: &PatternHeuristic) -> Vec<PatternHeuristic> {
    let kernels = Kernel::available().into_iter();
    kernels.map(|kernel| PatternHeuristic { kernel, ..patterns.clone() }).collect()
}

/// Pauses at every chance, and records the spans in flight in reverse order.
fn first_path(searchers: &mut [Box<dyn Searcher + '_>], rules: Rules) -> Vec<Move> {
    let (mut frontier, mut turn) = (Frontier::new(), 0);
    while frontier.answer().is_none() {
        let bound = frontier.bound();
        let spans: Vec<_> = std::iter::from_fn(|| frontier.take()).take(3).collect();
        for span in spans.iter().rev() {
            turn = (turn + 1) % searchers.len();
            frontier.record(rules, bound, span, searchers[turn].search(bound, span, &|_| true));
        }
    }
    rules.moves(frontier.answer().unwrap())
}

fn check_searches(shape: Shape, home: usize, boards: usize) {
    for metric in METRICS {
        let plain = Distances::new(shape, home, metric);
        for (prefer, effort) in oracle::orders().into_iter().zip([0, 1 << 10, 1 << 15]) {
            let rules = Rules { metric, prefer };
            let kernels = with_each_kernel(&patterns(shape, home, rules, effort));
            for problem in oracle::random_problems(shape, home, boards) {
                let expected = plain.first_path(&problem, prefer);
                let mut searchers = Vec::from_iter(kernels.iter().map(|kernel| kernel.searcher(&problem)));
                searchers.push(without_tables(&problem, rules));
                // Each alone, and then all in turn.
                for chosen in (0..searchers.len()).map(|one| one..one + 1).chain([0..searchers.len()]) {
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

#[test]
fn every_kernel_makes_the_same_nodes() {
    for (side, home, tiles) in [(4, 15, 4), (4, 5, 5), (5, 0, 4)] {
        let (shape, rules) = (shape(side, side), Rules::default());
        let sets = table_sets(shape, home, rules.metric, u64::MAX);
        let _ = tiles;
        let family = Family { shape, blank_home: home, rules };
        let build = |(pattern, _): &(_, _)| Arc::new(Table::build(pattern, &[], &Unlimited).unwrap());
        let tables = Vec::from_iter(sets[0].tables.iter().map(build));
        let loaded = LoadedHeuristic::new(&sets[0], &tables, family, &Unlimited).unwrap();
        let mut patterns = loaded.patterns.unwrap();
        // A vector has room for four views, and a partition that lacks some is still a bound.
        patterns.partitions.iter_mut().for_each(|views| assert!(views.len() >= 3));
        for problem in oracle::random_problems(shape, home, 10) {
            let search = |patterns: &PatternHeuristic| {
                let mut searcher = patterns.searcher(&problem);
                let estimate = searcher.search(0, &Span::default(), &|_| false).estimate;
                let findings = searcher.search(estimate + 4, &Span::default(), &|_| false);
                findings.path.ok_or(findings.work.generated)
            };
            let found = Vec::from_iter(with_each_kernel(&patterns).iter().map(search));
            assert!(found.iter().all(|other| *other == found[0]), "{found:?} {problem:?}");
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
                let path = first_path(&mut [patterns.searcher(problem)], rules);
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
        patterns.searcher(problem).search(53, &Span::default(), &|_| pause)
    };
    assert!(search(0, true).rest.len() > 1);
    assert!(search(1 << 16, false).work.generated < search(0, false).work.generated);
}

#[test]
fn every_partition_keeps_each_tile_once() {
    for (width, height) in
        (2..=12).flat_map(|w| (2..=w).map(move |h| (w, h))).filter(|(w, h)| w * h <= 25)
    {
        let shape = shape(height, width);
        for home in [0, 1, shape.cells() / 2] {
            for set in table_sets(shape, home, Metric::Single, 2 << 30) {
                for views in &set.partitions {
                    let tiles =
                        views.iter().map(|view| view.symmetry.preimage(view.pattern.tiles()));
                    let (sum, union) =
                        tiles.fold((0, 0), |(sum, union), group| (sum + group, union | group));
                    assert_eq!(
                        [sum, union],
                        [(1 << shape.cells()) - 1 - (1 << home); 2],
                        "{shape}"
                    );
                }
            }
        }
    }
}
