use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::*;
use crate::board::Path;
use crate::generate::Shuffler;
use crate::oracle::{self, Distances, METRICS, shape};
use crate::outcome::{Limit, Solution};
use crate::textbook::{Algorithm, Heuristic};

fn solver_for(shape: Shape, home: usize) -> (Solver, Board) {
    let goal = oracle::goal(shape, home);
    (Solver::new().goal(Goal::Board(goal.clone())), goal)
}

fn solved(solver: &Solver, board: &Board) -> Solution {
    solver.solve(board).unwrap().solution().unwrap().clone()
}

/// A clock that runs out after so many looks.
struct Countdown(AtomicU32);

impl Control for Countdown {
    fn time_left(&self) -> Option<Duration> {
        let left = self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).unwrap_or(0);
        Some(Duration::from_millis(left.into()))
    }
}

fn countdown(looks: u32) -> Countdown {
    Countdown(AtomicU32::new(looks))
}

/// Korf 1985, board 1, for the goal `first`: 57 moves.
fn korf_first() -> (Solver, Board) {
    (Solver::new().goal(Goal::First), "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap())
}

#[test]
fn every_plan_keeps_each_tile_once_and_fits_its_memory() {
    for (width, height) in
        (2..=12).flat_map(|w| (2..=w).map(move |h| (w, h))).filter(|(w, h)| w * h <= 25)
    {
        let shape = shape(height, width);
        for home in [0, 1, shape.cells() / 2] {
            for rung in plan::rungs(shape, home, Metric::Single, 2 << 30) {
                assert!(rung.peak_bytes() <= 2 << 30);
                for views in &rung.partitions {
                    let tiles =
                        views.iter().map(|view| view.symmetry.preimage(view.pattern.tiles()));
                    let (sum, union) =
                        tiles.fold((0, 0), |(sum, union), set| (sum + set, union | set));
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

#[test]
fn answers_stay_the_same_as_the_tables_grow() {
    for (shape, home) in [(shape(4, 2), 1), (shape(3, 3), 4)] {
        for metric in METRICS {
            let (plain, prefer) = (Distances::new(shape, home, metric), oracle::orders()[1]);
            let (solver, goal) = solver_for(shape, home);
            let solver = solver.metric(metric).prefer(prefer);
            for problem in oracle::random_problems(shape, home, 300) {
                let solution = solved(&solver, &problem.board(&goal));
                assert_eq!(solution.path().moves(), plain.first_path(&problem, prefer));
                assert!(solution.is_optimal());
            }
        }
    }
}

#[test]
fn searches_match_the_textbook_on_larger_shapes() {
    let cases =
        [(4, 4, 15), (4, 4, 6), (3, 5, 1), (7, 2, 3), (2, 8, 0), (5, 5, 12), (6, 3, 0), (6, 6, 7)];
    for (number, (width, height, home)) in cases.into_iter().enumerate() {
        for (metric, steps) in [(Metric::Single, 30), (Metric::Multi, 11)] {
            let (solver, goal) = solver_for(shape(width, height), home);
            let solver = solver.metric(metric).prefer(oracle::orders()[number % 3]).optimal(true);
            let textbook =
                solver.clone().algorithm(Algorithm::Idastar).heuristic(Heuristic::Manhattan);
            for seed in 0..4 {
                let board = oracle::scrambled(goal.shape(), home, steps, seed).board(&goal);
                let (found, expected) = (solved(&solver, &board), solved(&textbook, &board));
                assert_eq!(found.length(), expected.length(), "{board}");
                assert!(metric == Metric::Multi || found.path() == expected.path(), "{board}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn pattern_searches_match_the_exact_tables_of_twelve_cells() {
    for (shape, home, prefer) in
        [(shape(4, 3), 11, 0), (shape(3, 4), 1, 1), (shape(4, 3), 5, 2), (shape(6, 2), 2, 1)]
    {
        let (solver, goal) = solver_for(shape, home);
        let solver = solver.prefer(oracle::orders()[prefer]);
        let (exact, cramped) =
            (solver.exact(&goal, &Unlimited).unwrap(), solver.clone().memory(16 << 20));
        for problem in oracle::random_problems(shape, home, 300) {
            let expected = exact.solve(&problem, solver.prefer).0;
            assert_eq!(solved(&cramped, &problem.board(&goal)).path().moves(), expected);
        }
        assert!(cramped.ladder(shape, home).kit().exact.is_none());
    }
}

#[test]
fn threads_change_no_answer() {
    let boards: Vec<_> = (0..6).map(|seed| oracle::scrambled(shape(4, 4), 15, 70, seed)).collect();
    let [alone, together] = [1, 5].map(|threads| {
        let (solver, goal) = solver_for(shape(4, 4), 15);
        let path = |problem: &Problem| solved(&solver, &problem.board(&goal)).path().clone();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| boards.par_iter().map(path).collect::<Vec<_>>())
    });
    assert_eq!(alone, together);
}

#[test]
fn an_endless_search_lets_another_use_the_pool() {
    #[derive(Default)]
    struct Switch {
        has_the_pool: AtomicBool,
        is_off: AtomicBool,
    }

    impl Control for Switch {
        fn cancelled(&self) -> bool {
            self.has_the_pool.fetch_or(rayon::current_thread_index().is_some(), Relaxed);
            self.is_off.load(Relaxed)
        }
    }

    let (endless, switch) = (&oracle::random_problems(shape(8, 8), 0, 1)[0], Switch::default());
    let mut ledger = Ledger::starting_at(endless.manhattan() + 40);
    std::thread::scope(|scope| {
        let search =
            scope.spawn(|| Solver::new().prove(endless, &mut ledger, &mut |_, _| true, &switch));
        while !switch.has_the_pool.load(Relaxed) {
            std::thread::yield_now();
        }
        // Each of these has to wait for a thread of the pool.
        (0..3).for_each(|_| rayon::scope(|_| {}));
        switch.is_off.store(true, Relaxed);
        assert_eq!(search.join().unwrap(), Err(Limit::Cancelled));
    });
}

#[test]
fn a_time_limit_gives_a_labelled_path_or_unknown() {
    let (solver, board) = korf_first();
    let outcome = solver.solve_with(&board, &countdown(0)).unwrap();
    let solution = outcome.solution().unwrap();
    assert!(!solution.is_optimal() && (41..=57).contains(&solution.lower_bound()));
    let outcome = solver.optimal(true).solve_with(&board, &countdown(3)).unwrap();
    assert!(matches!(outcome, Outcome::Unknown { limit: Limit::Time, lower_bound: 41..=57, .. }));
}

#[test]
fn lightly_scrambled_boards_of_any_size_are_proven() {
    for (width, height) in [(5, 5), (9, 4), (40, 2), (256, 256)] {
        let (shape, home) = (shape(width, height), width + 1);
        let goal = Problem::solved(shape, home).board(&Goal::First.board(shape).unwrap());
        let mut cells = goal.cells().to_vec();
        cells.swap(0, home);
        let goal = Board::new(shape, cells).unwrap();
        let board = oracle::scrambled(shape, home, 24, 3).board(&goal);
        let solution = solved(&Solver::new().goal(Goal::Board(goal)), &board);
        assert!(solution.is_optimal() && solution.length() <= 24, "{shape}");
    }
}

#[test]
fn info_matches_a_plain_search() {
    for metric in METRICS {
        let plain = Distances::new(shape(4, 2), 2, metric);
        let (solver, goal) = solver_for(shape(4, 2), 2);
        // The second has no room for a table.
        for solver in [solver.clone().metric(metric), solver.metric(metric).memory(0)] {
            let mut problems = oracle::random_problems(shape(4, 2), 2, 12);
            problems.push(Problem::solved(shape(4, 2), 2));
            for problem in problems {
                let info = solver.info(&problem.board(&goal), &Unlimited).unwrap();
                let down = plain.moves_down(&problem, MoveOrder::default());
                assert_eq!(info.distance, Some(plain.all[&problem]));
                assert_eq!(
                    info.next_moves,
                    Some(down.into_iter().map(|(moves, _)| Path::from(moves)).collect())
                );
                assert_eq!(info.shortest_paths, Some(plain.path_count(&problem)));
            }
        }
    }
}

#[test]
fn generated_boards_have_the_distance_asked_for() {
    for (side, metric, distance) in [
        (3, Metric::Single, 31),
        (3, Metric::Multi, 16),
        (4, Metric::Single, 34),
        (4, Metric::Multi, 9),
        (7, Metric::Single, 25),
    ] {
        let solver = Solver::new().metric(metric);
        let mut shuffler = Shuffler::new(shape(side, side), &Goal::Last, 5).unwrap();
        for _ in 0..3 {
            let board = solver.generate(&mut shuffler, distance..=distance, &Unlimited).unwrap();
            assert_eq!(
                solved(&solver.clone().algorithm(Algorithm::Idastar), &board).length(),
                distance
            );
        }
    }
}

#[test]
fn generated_boards_are_uniform() {
    let solver = Solver::new();
    let mut shuffler = Shuffler::new(shape(3, 2), &Goal::Last, 9).unwrap();
    // All boards; a common range, drawn by rejection; and a rare one, drawn from a list.
    for (distances, boards) in [(None, 360), (Some(10..=11), 48), (Some(1..=2), 5)] {
        let mut seen = std::collections::HashMap::<_, f64>::new();
        for _ in 0..100 * boards {
            let at_distance =
                distances.clone().map(|range| solver.generate(&mut shuffler, range, &Unlimited));
            *seen
                .entry(at_distance.map_or_else(|| shuffler.solvable(), Result::unwrap))
                .or_default() += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        assert_eq!(seen.len(), boards);
        assert!(chi_squared < boards as f64 + 4.0 * (2.0 * boards as f64).sqrt(), "{chi_squared}");
    }
}

#[test]
fn parts_combine_whatever_their_order_and_losses() {
    let (solver, board) = korf_first();
    let workers = [Solver::new(), Solver::new().memory(4 << 20)];
    let (mut search, mut round, mut most_at_once) = (solver.split(&board).unwrap(), 0, 0);
    while search.outcome().is_none() {
        let parts: Vec<_> = std::iter::from_fn(|| search.next_part()).take(4).collect();
        most_at_once = most_at_once.max(parts.len());
        for part in parts.iter().rev() {
            round += 1;
            let result = workers[round % 2]
                .run_part(&Part::from_bytes(&part.to_bytes()).unwrap(), &Unlimited);
            if round % 5 == 0 {
                search.release(part);
            } else {
                search.record(PartResult::from_bytes(&result.to_bytes()).unwrap()).unwrap();
                search.record(result).unwrap();
            }
        }
    }
    let outcome = search.outcome().unwrap();
    assert_eq!(outcome.solution().unwrap().path(), solved(&solver, &board).path());
    assert!(search.lower_bound() == 57 && most_at_once > 1);

    let mut other = solver.metric(Metric::Multi).split(&board).unwrap();
    let stranger = workers[0].run_part(&other.next_part().unwrap(), &Unlimited);
    assert!(search.record(stranger).is_err());
}

#[test]
fn a_checkpoint_carries_a_search_over_many_stops() {
    let (solver, board) = korf_first();
    let (solver, folder) = (solver.optimal(true), tempfile::tempdir().unwrap());
    let expected = solved(&solver, &board);
    let open = || {
        Checkpoint::open(folder.path().join("saved"), &solver, std::slice::from_ref(&board))
            .unwrap()
    };
    let mut stops = 0;
    let solution = loop {
        let mut checkpoint = open();
        let outcome = checkpoint.solve(0, &countdown(5)).unwrap();
        checkpoint.save().unwrap();
        stops += 1;
        assert!(stops < 1000, "the search makes no headway");
        if let Outcome::Solved(solution) = outcome {
            break solution;
        }
    };
    assert!(stops > 2);
    assert_eq!(solution.path(), expected.path());
    assert_eq!(open().split(0).outcome().unwrap().solution(), Some(&solution));
    assert_eq!(open().solve(0, &countdown(0)).unwrap().solution(), Some(&solution));
}

#[test]
fn a_run_that_asks_for_no_proof_keeps_a_saved_one_and_can_better_a_saved_path() {
    let board = [Shuffler::new(shape(5, 4), &Goal::Last, 3).unwrap().solvable()];
    let folder = tempfile::tempdir().unwrap();
    let run = |file: &str, optimal, control: &dyn Control| {
        let solver = Solver::new().optimal(optimal);
        let mut checkpoint = Checkpoint::open(folder.path().join(file), &solver, &board).unwrap();
        let outcome = checkpoint.solve(0, control).unwrap();
        checkpoint.save().unwrap();
        (outcome, checkpoint.split(0).work())
    };
    let (_, begun) = run("proof", true, &countdown(20));
    assert!(begun.generated > 0);
    assert_eq!(run("proof", false, &countdown(0)).1, begun);
    assert_eq!(run("proof", false, &Unlimited).1, begun);

    let (fixed, _) = run("path", false, &Unlimited);
    assert!(!fixed.solution().unwrap().is_optimal());
    assert_ne!(run("path", false, &countdown(0)).0, fixed);
    assert_eq!(run("path", false, &Unlimited).0, fixed);
}

#[test]
fn tables_in_use_count_towards_the_memory() {
    let solver = Solver::new();
    assert_eq!(solver.shelf.held_bytes(), 0);
    for prefer in oracle::orders() {
        solver.clone().prefer(prefer).build_tables(shape(5, 2), &Unlimited).unwrap();
    }
    let table = plan::exact_rung(shape(5, 2), 9, Metric::Single).tables[0].1;
    assert_eq!(solver.shelf.held_bytes(), table.bytes);
}
