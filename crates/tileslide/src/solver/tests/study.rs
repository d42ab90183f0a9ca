//! Counts, traces, own heuristics, labels and selections.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::generate::Selection;
use crate::oracle::{Distances, shape};
use crate::{
    Algorithm, Board, Eights, Error, Goal, Heuristic, Metric, Move, Shuffler, Solver, Unlimited,
};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// With moves in the order u, d, l, r: generated and expanded.
#[test]
fn counts_are_the_textbooks() {
    use Algorithm::*;
    for &algorithm in &Algorithm::ALL[1..] {
        let expected = match algorithm {
            Bfs => [(0, 0), (3, 1), (6, 3)],
            ReverseBfs | ReverseBfsMap => [(0, 0), (2, 1), (6, 3)],
            Ucs => [(0, 0), (7, 3), (13, 6)],
            Dfs => continue,
            Iddfs => [(0, 0), (3, 1), (8, 4)],
            _ => [(0, 0), (3, 1), (4, 2)],
        };
        let counts = ["123456780", "123456708", "123456078"].map(|text| {
            let solver = Solver::new().algorithm(algorithm);
            let work = solver.solve(&board(text)).unwrap().work();
            assert_eq!(
                solver.trace(&board(text), 99, &Unlimited).unwrap().len() as u64,
                work.expanded
            );
            (work.generated, work.expanded)
        });
        assert_eq!(counts, expected, "{algorithm}");
    }
}

#[test]
fn a_trace_has_each_methods_own_f() {
    let trace = |solver: Solver| {
        let trace = solver.trace(&board("123456078"), 3, &Unlimited).unwrap();
        Vec::from_iter(
            trace
                .iter()
                .map(|step| (step.board.blank(), step.g, step.h as u32, step.f, step.is_backward)),
        )
    };
    let named = |name: &str| Solver::new().algorithm(name.parse().unwrap());
    assert_eq!(trace(named("IDA*")), [(6, 0, 2, 2.0, false), (7, 1, 1, 2.0, false)]);
    assert_eq!(trace(named("greedy")), [(6, 0, 2, 2.0, false), (7, 1, 1, 1.0, false)]);
    assert_eq!(trace(Solver::new().weight(1.5)), [(6, 0, 2, 3.0, false), (7, 1, 1, 2.5, false)]);
    assert_eq!(
        trace(named("ids")),
        [(6, 0, 0, 0.0, false), (6, 0, 0, 0.0, false), (3, 1, 0, 1.0, false)]
    );
    assert_eq!(trace(named("bidirectional")), [(6, 0, 0, 0.0, false), (8, 0, 0, 0.0, true)]);
    assert!(Solver::new().trace(&board("123456078"), 3, &Unlimited).is_err());
}

#[test]
fn an_admissible_heuristic_finds_shortest_paths_though_it_is_not_consistent() {
    let distances = Distances::by_board(&board("1 2 3/4 5 0"), Metric::Single);
    let patchy = |board: &Board| {
        if board.rank().unwrap().is_multiple_of(3) { distances[board].into() } else { 0.0 }
    };
    let check = Solver::new().check_heuristic(shape(3, 2), patchy, &Unlimited).unwrap();
    assert!(check.boards == 360 && check.overrated.is_none() && check.inconsistent.is_some());
    for (board, &distance) in &distances {
        for algorithm in [Algorithm::Auto, Algorithm::Idastar] {
            let outcome =
                Solver::new().algorithm(algorithm).solve_guided(board, patchy, &Unlimited).unwrap();
            let solution = outcome.solution().unwrap();
            assert_eq!((solution.length(), solution.is_optimal()), (distance, distance == 0));
        }
    }
    let flawed = |board: &Board| f64::from(distances[board] + u32::from(distances[board] == 21));
    let check = Solver::new().check_heuristic(shape(3, 2), flawed, &Unlimited).unwrap();
    assert_eq!(check.overrated, Some((board("4 5 0/1 2 3"), 22.0, 21)));
}

#[test]
fn searched_estimates_are_those_of_the_tables() {
    for shape in [shape(2, 2), shape(3, 2), shape(3, 3), shape(4, 4), shape(3, 5), shape(6, 5)] {
        let with_tables =
            |&heuristic| Solver::new().heuristic(heuristic).estimator(shape, &Unlimited).ok();
        let estimators = Vec::from_iter(Heuristic::ALL.iter().map(with_tables));
        let (solver, mut shuffler) = (Solver::new(), Shuffler::new(shape, &Goal::Last, 1).unwrap());
        for board in (0..12).map(|turn| {
            if turn % 3 == 0 { shuffler.unsolvable().unwrap() } else { shuffler.solvable() }
        }) {
            for ((heuristic, value), estimate) in
                solver.heuristics(&board, &Unlimited).unwrap().into_iter().zip(&estimators)
            {
                assert_eq!(
                    value,
                    estimate.as_ref().map(|estimate| estimate(&board).unwrap()),
                    "{heuristic} {board}"
                );
                assert!(value < Some(200.0));
            }
        }
    }
}

#[test]
fn best_moves_are_all_that_lead_nearer() {
    for (goal, metric) in [
        ("1 2 3/4 5 0", Metric::Single),
        ("1 2 3/4 0 5", Metric::Multi),
        ("123804765", Metric::Single),
    ] {
        let distances = Distances::by_board(&board(goal), metric);
        let solver = Solver::new().goal(Goal::from(board(goal))).metric(metric);
        for (index, (board, &distance)) in distances.iter().enumerate() {
            let is_best = |step| {
                let mut after = board.clone();
                let run = std::iter::from_fn(|| after.slide(step).map(|_| distances[&after]));
                run.take(if metric == Metric::Single { 1 } else { 2 }).any(|left| left < distance)
            };
            let (expected, mut packed) =
                (Some((distance, Move::ALL.map(is_best))), Eights::default());
            if index < 1000 {
                assert_eq!(solver.best_moves(board, &Unlimited).unwrap(), expected, "{board}");
            }
            if index % 7 == 0 && packed.push(board.cells()) {
                assert!(
                    solver.eight_table().unwrap().best_moves(&packed).eq([expected]),
                    "{board}"
                );
            }
        }
    }
}

fn different(
    size: &str,
    goal: &str,
    count: u64,
    distances: Option<RangeInclusive<u32>>,
    balanced: bool,
) -> Result<Vec<u32>, Error> {
    let solver = Solver::new().goal(goal.parse().unwrap());
    let shuffler = Shuffler::new(size.parse().unwrap(), &solver.settings().goal, 1).unwrap();
    let selection = Selection { count, distances, balanced, unique: true, ..Selection::default() };
    let boards: FxHashSet<_> =
        selection.boards(&solver, shuffler, &Unlimited)?.map(Result::unwrap).collect();
    assert_eq!(boards.len() as u64, count);
    let mut counts = Vec::new();
    for board in &boards {
        let distance = solver.known_distance(board, &Unlimited)?.unwrap() as usize;
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    Ok(counts)
}

/// The counts of boards are those of OEIS A089473 and A089484.
#[test]
fn all_the_different_boards_can_be_had_and_no_more() {
    for (size, goal, all, distances, balanced) in [
        ("3x2", "last", 360, None, false),
        ("3x2", "1 1 1/2 2 0", 60, None, false),
        ("3x2", "1 2 3/? ? ?", 6, Some(0..=0), true),
        ("3", "last", 223, Some(30..=40), false),
        ("3", "last", 223, Some(30..=40), true),
        ("4", "last", 1948, Some(10..=10), false),
        ("4", "last", 17, Some(0..=3), true),
    ] {
        assert!(different(size, goal, all, distances.clone(), balanced).is_ok());
        let refusal = different(size, goal, all + 1, distances, balanced).unwrap_err();
        assert!(refusal.to_string().contains(&format!("only {all} ")), "{refusal}");
    }
}

#[test]
fn balanced_boards_are_as_even_as_their_numbers_allow() {
    let counts = different("3", "last", 15 + 27 * 10 + 2, Some(0..=31), true).unwrap();
    assert_eq!(counts, [&[1, 2, 4, 8][..], &[10; 27], &[2]].concat());
    let counts = different("4", "last", 16 + 17 * 20, Some(1..=20), true).unwrap();
    assert_eq!(counts, [&[0, 2, 4, 10][..], &[20; 17]].concat());
}
