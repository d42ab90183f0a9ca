mod options;

use std::collections::HashMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::heuristic::Estimator;
use super::meter::Meter;
use crate::board::{MoveOrder, Problem};
use crate::control::Limit;
use crate::oracle::{Distances, shape};
use crate::{
    Algorithm, Board, Control, Error, Goal, Heuristic, Metric, Move, Outcome, Shape, Shuffler,
    Solution, Solver, Unlimited,
};

fn order(letters: &str) -> MoveOrder {
    let moves: Vec<Move> = letters.chars().filter_map(Move::from_letter).collect();
    MoveOrder::new(moves.try_into().unwrap()).unwrap()
}

fn sample() -> Board {
    Board::from_rows(&[[2, 3, 4], [1, 5, 0], [7, 6, 8]]).unwrap()
}

fn hard_4x4() -> Board {
    Board::from_rows(&[[1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15], [4, 8, 12, 0]]).unwrap()
}

fn solved(solver: &Solver, board: &Board) -> Solution {
    solver.solve(board).unwrap().solution().unwrap_or_else(|| panic!("{solver:?} {board}")).clone()
}

fn distances(shape: Shape, goal: &Goal, metric: Metric) -> FxHashMap<Board, u32> {
    Distances::by_board(&goal.board(shape).unwrap(), metric)
}

/// Every textbook algorithm, with every heuristic if it takes one.
fn methods(base: &Solver) -> Vec<(Algorithm, Solver)> {
    let mut methods = Vec::new();
    for &algorithm in &Algorithm::ALL[1..] {
        let solver = base.clone().algorithm(algorithm);
        if algorithm.is_informed() {
            methods
                .extend(Heuristic::ALL.iter().map(|&h| (algorithm, solver.clone().heuristic(h))));
        } else {
            methods.push((algorithm, solver));
        }
    }
    methods
}

fn estimator(heuristic: Heuristic, problem: &Problem) -> Estimator {
    let budget = crate::control::MemoryBudget::new(u64::MAX);
    let meter = Meter::new(problem.shape, budget.reserve(0, &Unlimited).unwrap(), &Unlimited);
    Estimator::new(heuristic, problem, &meter).unwrap()
}

#[test]
fn heuristics_never_overestimate_and_change_by_at_most_one() {
    let odd_goal = Goal::from(Board::from_rows(&[[3, 1], [7, 0], [2, 6], [5, 4]]).unwrap());
    for (shape, goal, boards) in [
        (shape(3, 3), Goal::Last, 181_440),
        (shape(3, 3), Goal::Snail, 181_440),
        (shape(4, 2), Goal::First, 20_160),
        (shape(2, 4), odd_goal, 20_160),
        (shape(2, 2), Goal::Last, 12),
    ] {
        let distances = distances(shape, &goal, Metric::Single);
        assert_eq!(distances.len(), boards);
        let solved = Problem::new(&goal.board(shape).unwrap(), &goal).unwrap();
        let estimators: Vec<_> = Heuristic::ALL.iter().map(|&h| estimator(h, &solved)).collect();
        for (board, &distance) in &distances {
            let state = Problem::new(board, &goal).unwrap();
            let estimates: Vec<f64> = estimators.iter().map(|e| e.estimate(&state)).collect();
            assert!(estimates.iter().all(|&h| h <= distance.into()), "{board}: {estimates:?}");
            assert!(
                estimates[..3].is_sorted() && estimates[2] == f64::from(state.manhattan()),
                "{board}"
            );
            assert!(estimates[3..].iter().all(|&h| h >= estimates[2]), "{board}: {estimates:?}");
            for step in [Move::Down, Move::Right] {
                let mut next = state.clone();
                next.slide(step);
                for (estimator, estimate) in estimators.iter().zip(&estimates) {
                    assert!((estimator.estimate(&next) - estimate).abs() < 1.0 + 1e-9, "{board}");
                }
            }
        }
    }
}

#[test]
fn linear_conflict_counts_tiles_and_not_pairs() {
    // 26 moves from the goal. The row 6 5 4 and the column 7 5 2 hold four reversed pairs, but
    // only three tiles have to give way.
    let board = Board::from_rows(&[[8, 7, 0], [6, 5, 4], [3, 2, 1]]).unwrap();
    let state = Problem::new(&board, &Goal::Last).unwrap();
    assert_eq!(state.manhattan(), 20);
    assert_eq!(estimator(Heuristic::LinearConflict, &state).estimate(&state), 26.0);
}

#[test]
fn euclidean_distance_goes_in_straight_lines() {
    // Tiles 1 and 3 change corners, 2 and 7 are a knight's move from home, and the others are home.
    let board = Board::from_rows(&[[3, 7, 1], [4, 5, 6], [2, 8, 0]]).unwrap();
    let state = Problem::new(&board, &Goal::Last).unwrap();
    let estimate = estimator(Heuristic::Euclidean, &state).estimate(&state);
    assert!((estimate - (4.0 + 2.0 * 5f64.sqrt())).abs() < 1e-9, "{estimate}");
}

#[test]
fn table_heuristics_see_that_swapped_neighbours_hinder_each_other() {
    let board = Board::from_rows(&[[2, 1, 3], [5, 4, 6], [7, 8, 0]]).unwrap();
    let state = Problem::new(&board, &Goal::Last).unwrap();
    for heuristic in [Heuristic::WalkingDistance, Heuristic::Pattern] {
        assert!(
            estimator(heuristic, &state).estimate(&state) > state.manhattan().into(),
            "{heuristic}"
        );
    }
}

#[test]
fn every_method_solves_with_a_true_lower_bound() {
    for (shape, goal, metric, farthest) in [
        (shape(3, 2), Goal::Last, Metric::Single, 99),
        (shape(2, 3), Goal::Snail, Metric::Multi, 99),
        (shape(2, 2), Goal::First, Metric::Single, 99),
        (shape(3, 3), Goal::Snail, Metric::Single, 18),
        (shape(4, 2), Goal::First, Metric::Multi, 14),
    ] {
        let mut boards: Vec<_> = distances(shape, &goal, metric).into_iter().collect();
        boards.retain(|&(_, distance)| distance <= farthest);
        boards.sort_by_key(|(board, distance)| (*distance, board.rank().unwrap()));
        let stride = if shape.cells() <= 6 { 1 } else { boards.len() / 25 };
        for (algorithm, solver) in methods(&Solver::new().goal(goal.clone()).metric(metric)) {
            for (board, distance) in boards.iter().step_by(stride) {
                let solution = solved(&solver, board);
                let context = format!("{solver:?} on {board}");
                assert_eq!(board.after(solution.path()).ok(), goal.board(shape).ok(), "{context}");
                assert!(
                    ((*distance).min(1)..=*distance).contains(&solution.lower_bound()),
                    "{context}"
                );
                match algorithm {
                    Algorithm::Greedy | Algorithm::Dfs | Algorithm::Beam => {}
                    Algorithm::WeightedAstar => assert!(solution.length() <= 2 * distance),
                    _ => assert!(solution.is_optimal(), "{context}"),
                }
            }
        }
    }
}

#[test]
fn forward_searches_give_the_first_shortest_path_in_the_preferred_order() {
    for algorithm in [Algorithm::Bfs, Algorithm::Iddfs, Algorithm::Idastar] {
        for (prefer, path) in [("udlr", "ullddrurdllurdruldr"), ("dlru", "dlurullddrurdllurdr")] {
            let solver = Solver::new().algorithm(algorithm).prefer(order(prefer));
            assert_eq!(solved(&solver, &sample()).path().to_string(), path, "{algorithm}");
        }
    }
}

#[test]
fn reverse_searches_settle_ties_from_the_goals_end_on_every_3x3_board() {
    let prefer = order("lrdu");
    let distances = distances(shape(3, 3), &Goal::Last, Metric::Single);
    let mut boards: Vec<_> = distances.iter().collect();
    boards.sort_by_key(|&(_, distance)| distance);
    let solvers = [Algorithm::ReverseBfs, Algorithm::ReverseBfsMap]
        .map(|algorithm| Solver::new().algorithm(algorithm).prefer(prefer));
    // For each board, the least of its shortest paths, as places in the order read from the end.
    let mut least: HashMap<&Board, Vec<usize>> = HashMap::new();
    for (board, &distance) in boards {
        let candidates = prefer.moves().into_iter().enumerate().filter_map(|(place, step)| {
            let next = board.after(&vec![step].into()).ok()?;
            (distances[&next] < distance).then(|| [&least[&next][..], &[place]].concat())
        });
        let best = candidates.min().unwrap_or_default();
        let path: Vec<Move> = best.iter().rev().map(|&place| prefer.moves()[place]).collect();
        for solver in &solvers {
            assert_eq!(solved(solver, board).path().moves(), path, "{board}");
        }
        least.insert(board, best);
    }
}

#[test]
fn a_reverse_search_is_shared_by_all_boards() {
    for algorithm in [Algorithm::ReverseBfs, Algorithm::ReverseBfsMap] {
        let solver = Solver::new().algorithm(algorithm);
        let mut shuffler = Shuffler::new(shape(3, 3), &Goal::Last, 1).unwrap();
        let mut expanded = 0;
        for _ in 0..50 {
            expanded += solved(&solver.clone(), &shuffler.solvable()).work().expanded;
            solved(&solver, &Board::from_rows(&[[1, 2], [0, 3]]).unwrap());
        }
        assert!((100_000..=181_440).contains(&expanded), "{algorithm}: {expanded}");
    }
}

#[test]
fn work_is_counted() {
    // The blank goes right twice. The start has 2 successors, and each of those has 2.
    let board = Board::from_rows(&[[1, 2, 3], [4, 5, 6], [0, 7, 8]]).unwrap();
    for (algorithm, counts) in [
        (Algorithm::Bfs, (6, 3, 7)),
        (Algorithm::Astar, (4, 2, 5)),
        (Algorithm::Idastar, (4, 2, 3)),
    ] {
        let work = solved(&Solver::new().algorithm(algorithm), &board).work();
        assert_eq!((work.generated, work.expanded, work.peak_states), counts, "{algorithm}");
    }
}

#[test]
fn unsolvable_boards_are_not_searched() {
    let board = Shuffler::new(shape(20, 20), &Goal::Last, 1).unwrap().unsolvable().unwrap();
    for (_, solver) in methods(&Solver::new()) {
        assert!(matches!(solver.solve(&board), Ok(Outcome::Unsolvable(_))), "{solver:?}");
    }
}

#[test]
fn limits_end_in_unknown_with_a_true_bound() {
    struct Expired;
    impl Control for Expired {
        fn time_left(&self) -> Option<Duration> {
            Some(Duration::ZERO)
        }
    }
    let met = |outcome| match outcome {
        Ok(Outcome::Unknown { limit, lower_bound: ..=72, .. }) => limit,
        other => panic!("{other:?}"),
    };
    for (algorithm, solver) in methods(&Solver::new()) {
        if matches!(algorithm, Algorithm::Greedy | Algorithm::WeightedAstar | Algorithm::Beam) {
            continue;
        }
        if algorithm != Algorithm::ReverseBfs {
            assert_eq!(met(solver.solve_with(&hard_4x4(), &Expired)), Limit::Time);
        }
        if !matches!(algorithm, Algorithm::Iddfs | Algorithm::Idastar) {
            assert_eq!(met(solver.memory(1 << 20).solve(&hard_4x4())), Limit::Memory);
        }
    }
}

#[test]
fn a_reverse_search_goes_on_after_a_limit() {
    let solver = Solver::new().algorithm(Algorithm::ReverseBfsMap);
    assert!(solver.clone().memory(10_000).solve(&sample()).unwrap().solution().is_none());
    let fresh = Solver::new().algorithm(Algorithm::ReverseBfsMap);
    assert_eq!(solved(&solver, &sample()).path(), solved(&fresh, &sample()).path());
}

#[test]
fn the_largest_shapes_of_each_heuristic_work() {
    for (heuristic, width, height) in [
        (Heuristic::LinearConflict, 256, 256),
        (Heuristic::WalkingDistance, 4, 4),
        (Heuristic::WalkingDistance, 2, 6),
        (Heuristic::Pattern, 100, 2),
    ] {
        let mut board = Goal::Last.board(shape(width, height)).unwrap();
        while board.slide(Move::Left).or_else(|| board.slide(Move::Up)).is_some() {}
        let solver = Solver::new().algorithm(Algorithm::Idastar).heuristic(heuristic);
        assert_eq!(solved(&solver, &board).length() as usize, width + height - 2);
    }
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    let with = |algorithm| Solver::new().algorithm(algorithm);
    for (solver, cause) in [
        (with(Algorithm::Bfs).heuristic(Heuristic::Hamming), "bfs takes no heuristic"),
        (with(Algorithm::Astar).weight(2.0), "astar takes no weight"),
        (Solver::new().weight(0.5), "from 1 up, not 0.5"),
        (Solver::new().weight(f64::NAN), "from 1 up, not NaN"),
        (with(Algorithm::Greedy).optimal(true), "greedy cannot give optimal answers"),
    ] {
        let error = solver.solve(&sample()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let large = Goal::Last.board(shape(5, 5)).unwrap();
    let refusal = Solver::new().heuristic(Heuristic::WalkingDistance).solve(&large);
    assert!(matches!(refusal, Err(Error::Unsupported(_))));
    assert!(solved(&Solver::new().weight(1.0).optimal(true), &sample()).is_optimal());
}

#[test]
fn names_parse_back() {
    assert!(Algorithm::ALL.iter().all(|&named| named.name().parse() == Ok(named)));
    assert!(Heuristic::ALL.iter().all(|&named| named.name().parse() == Ok(named)));
    assert!("b*".parse::<Algorithm>().unwrap_err().to_string().contains("astar"));
}
