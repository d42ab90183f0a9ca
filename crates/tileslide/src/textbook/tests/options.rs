//! Goal tests, limits, beams, batches and the caller's own heuristics.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{methods, sample, solved};
use crate::analysis::Sample;
use crate::control::Limit;
use crate::oracle::{Distances, METRICS, shape};
use crate::settings::Method;
use crate::textbook::OwnHeuristic;
use crate::{Algorithm, Board, Error, Goal, Metric, Outcome, Shuffler, Solver, Unlimited};

/// `options` are such as `algorithm=bfs width=3`.
fn with(solver: &Solver, options: &str) -> Result<Solver, Error> {
    let mut settings = solver.settings().clone();
    for (name, value) in options.split(' ').filter_map(|option| option.split_once('=')) {
        settings.set(name, value)?;
    }
    solver.clone().with_settings(settings)
}

fn manhattan(scale: f64, offset: f64) -> OwnHeuristic {
    OwnHeuristic::new("own", move |array, values| {
        for (board, h) in array.boards().zip(values) {
            *h = scale * f64::from(super::Problem::new(&board, array.goal).unwrap().manhattan())
                + offset;
        }
    })
}

/// The figures of the assignment in ColumbiaX's CSMM.101x, Artificial Intelligence.
#[test]
fn counts_are_those_that_a_course_prints() {
    for (options, board, length, expanded, depth) in [
        ("algorithm=bfs goal_test=expanded", "125340678", 3, 10, 4),
        ("algorithm=dfs", "125340678", 3, 181_437, 66_125),
        ("algorithm=bfs goal_test=expanded", "618402735", 20, 54_094, 21),
        ("algorithm=ucs", "618402735", 20, 54_094, 21),
    ] {
        let solver = with(&Solver::new().goal(Goal::First), options).unwrap();
        let solution = solved(&solver, &board.parse().unwrap());
        let work = solution.work();
        assert_eq!(
            (solution.length(), work.expanded, work.max_depth),
            (length, expanded, depth),
            "{options}"
        );
    }
}

/// Korf (1985) gives 546,344 nodes for his board 12, and counts the root.
#[test]
fn idastar_generates_what_korfs_did() {
    let solver = with(&Solver::new().goal(Goal::First), "algorithm=idastar prefer=ulrd").unwrap();
    let solution = solved(&solver, &"14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15".parse().unwrap());
    assert_eq!((solution.length(), solution.work().generated + 1), (45, 546_344));
}

/// The start has 2 successors, and each of those has 2.
#[test]
fn the_frontier_and_the_depth_are_counted() {
    for (options, counts) in [
        ("algorithm=bfs", (3, 4, 2)),
        ("algorithm=bfs goal_test=expanded", (6, 8, 3)),
        ("algorithm=ucs goal_test=generated", (3, 4, 2)),
        ("algorithm=astar", (2, 3, 2)),
        ("algorithm=idastar", (2, 3, 2)),
        ("width=1", (2, 1, 2)),
    ] {
        let work =
            solved(&with(&Solver::new(), options).unwrap(), &"123456078".parse().unwrap()).work();
        assert_eq!((work.expanded, work.peak_frontier, work.max_depth), counts, "{options}");
    }
}

#[test]
fn a_depth_limit_finds_a_path_just_if_there_is_one_within_it() {
    for (goal, metric) in
        [("last", Metric::Single), ("1 2 ?/? 3 ?", Metric::Single), ("1 1 2/0 2 3", Metric::Multi)]
    {
        let base = Solver::new().goal(goal.parse().unwrap()).metric(metric);
        let mut shuffler = Shuffler::new(shape(3, 2), &base.settings().goal, 1).unwrap();
        let boards = Vec::from_iter((0..12).map(|_| shuffler.solvable()));
        let own = [Algorithm::Astar, Algorithm::Idastar, Algorithm::Greedy]
            .map(|it| (it, base.clone().algorithm(it).guided_by(manhattan(3.0, 0.0))));
        for (algorithm, mut solver) in methods(&base).into_iter().chain(own) {
            if algorithm == Algorithm::Beam {
                solver = with(&solver, "width=360").unwrap();
            }
            for (board, options) in boards
                .iter()
                .zip(["", "goal_test=generated", "goal_test=expanded", "batch=3"].iter().cycle())
            {
                let distance = solved(&base, board).length();
                for limit in distance.saturating_sub(2)..distance + 2 {
                    let limited = with(&solver, &format!("depth_limit={limit} {options}"));
                    let limited = limited
                        .or_else(|_| with(&solver, &format!("depth_limit={limit}")))
                        .unwrap();
                    let case = format!("{limited:?} on {board}");
                    match limited.solve(board) {
                        Ok(Outcome::Solved(it)) => {
                            assert!(it.length() <= limit && it.lower_bound() <= distance, "{case}")
                        }
                        Ok(Outcome::Unknown { limit: Limit::Depth, lower_bound, .. }) => {
                            assert!(limit < distance && lower_bound <= distance, "{case}");
                            assert!(lower_bound > limit || limited.own.is_some(), "{case}");
                        }
                        other => assert!(
                            algorithm.is_informed() && matches!(other, Err(Error::Unsupported(_))),
                            "{case}"
                        ),
                    }
                }
            }
        }
    }
}

#[test]
fn goal_tests_and_batches_keep_shortest_paths_shortest() {
    for (goal, metric) in
        ["last", "1 1 ?/? 2 ?"].into_iter().flat_map(|goal| METRICS.map(|metric| (goal, metric)))
    {
        let base = Solver::new().goal(goal.parse().unwrap()).metric(metric);
        let mut shuffler = Shuffler::new(shape(3, 2), &base.settings().goal, 1).unwrap();
        for board in (0..150).map(|_| shuffler.solvable()) {
            let distance = solved(&base, &board).length();
            for options in [
                "algorithm=bfs goal_test=expanded",
                "algorithm=ucs goal_test=generated",
                "heuristic=euclidean goal_test=generated",
                "heuristic=linear-conflict batch=7",
                "heuristic=manhattan batch=7 goal_test=generated",
                "weight=1.5 batch=7",
                "weight=3 goal_test=generated",
                "width=360",
            ] {
                let solver = with(&base, options).unwrap();
                let (solution, Ok(Method::Textbook(method))) =
                    (solved(&solver, &board), solver.method())
                else {
                    panic!()
                };
                assert!(solution.lower_bound() <= distance, "{options} {board}");
                assert!(
                    solution.is_optimal() || !method.is_admissible() && options != "width=360",
                    "{options} {board}"
                );
                assert!(options != "weight=1.5 batch=7" || 2 * solution.length() <= 3 * distance);
            }
        }
    }
}

#[test]
fn no_more_nodes_are_generated_than_allowed() {
    for (algorithm, solver) in methods(&Solver::new()) {
        let board: Board = "413726580".parse().unwrap();
        let needed = solved(&solver.apart(), &board).work().generated;
        let within = |most: u64| {
            with(&solver.apart(), &format!("max_nodes={most}")).unwrap().solve(&board).unwrap()
        };
        assert!(within(needed).solution().is_some(), "{algorithm}");
        let short = within(needed - 1);
        assert!(
            matches!(short, Outcome::Unknown { limit: Limit::Nodes, lower_bound: 1..=8, .. }),
            "{algorithm}"
        );
        assert!((needed - 4..needed).contains(&short.work().generated), "{algorithm}");
    }
}

#[test]
fn a_narrow_beam_may_meet_a_dead_end() {
    let (solver, all) = (
        with(&Solver::new(), "width=1").unwrap(),
        Distances::by_board(&"1 2 3/4 5 0".parse().unwrap(), Metric::Single),
    );
    let is_stuck = |board: &&Board| {
        matches!(solver.solve(board), Ok(Outcome::Unknown { limit: Limit::Width, .. }))
    };
    assert!((1..360).contains(&all.keys().filter(is_stuck).count()));
}

#[test]
fn an_own_heuristic_does_the_work_of_the_named_one_in_any_batch_and_at_any_offset() {
    for options in
        ["algorithm=astar", "weight=1.5", "algorithm=greedy", "width=20", "algorithm=idastar"]
    {
        for batch in [1, 50] {
            let named = with(&Solver::new(), &format!("{options} batch={batch}")).unwrap();
            let counts = |solver: &Solver| {
                let solution = solved(solver, &sample());
                (solution.path().clone(), solution.work())
            };
            let offset = if options.ends_with("astar") { 0.0 } else { -1000.5 };
            let (inner, largest) = (manhattan(1.0, offset), Arc::new(AtomicUsize::new(0)));
            let seen = Arc::clone(&largest);
            let own = OwnHeuristic::new("own", move |array, values| {
                seen.fetch_max(values.len(), Relaxed);
                inner.function()(array, values);
            });
            assert_eq!(counts(&named.clone().guided_by(own)), counts(&named), "{options} {batch}");
            let largest = largest.load(Relaxed);
            assert!(
                largest <= batch && (largest > batch / 2 || options.contains("idastar")),
                "{options} {largest}"
            );
        }
    }
}

#[test]
fn a_sample_shows_the_errors_of_a_heuristic() {
    let check = |scale, offset, size: &str, sample: &Sample| {
        let solver = with(&Solver::new().guided_by(manhattan(scale, offset)), "batch=64").unwrap();
        solver.check_own_heuristic(size.parse().unwrap(), sample, &Unlimited).unwrap()
    };
    // Within 5 moves of the goal, no move is wasted.
    let near = Sample { count: Some(100), distances: Some(1..=5), seed: 1 };
    let (low, high) = (check(1.0, -0.5, "5", &near), check(2.0, 0.0, "5", &near));
    assert_eq!(
        low.to_string(),
        "on a sample of 100 boards at distances 1 to 5: off by 0.50 on average, and 0.50 at worst; admissible; consistent"
    );
    assert!(
        (high.mean_error - 3.0).abs() < 1e-9
            && high.worst_error == 5.0
            && high.inconsistent.is_some()
    );
    assert!(matches!(high.overrated, Some((_, 2.0, 1))));
    let all = check(0.0, 0.0, "2", &Sample::default());
    assert_eq!((all.boards, all.sampled, all.worst_error), (12, None, 6.0));
}

#[test]
fn an_option_that_the_algorithm_does_not_take_is_refused() {
    for (options, cause) in [
        ("algorithm=astar width=3", "astar takes no width"),
        ("algorithm=bfs batch=3", "bfs takes no batch"),
        ("algorithm=idastar goal_test=expanded", "takes no goal test"),
        ("max_nodes=9", "needs a textbook algorithm"),
        ("depth_limit=9", "needs a textbook algorithm"),
        ("width=0", "from 1 up"),
        ("algorithm=dfs optimal=true", "cannot give optimal"),
    ] {
        let error = with(&Solver::new(), options).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
