use std::collections::HashMap;

use super::{Kind, Selection, Shuffler, parse_seed};
use crate::board::{Limit, Problem};
use crate::oracle::{Distances, METRICS, pool, shape, successors};
use crate::{Board, Error, Goal, Metric, Solver, Unlimited};

/// Leaves room for no table at all.
const NO_TABLES: u64 = 64;

fn boards(solver: &Solver, size: &str, selection: &Selection) -> Result<Vec<Board>, Error> {
    let shuffler = Shuffler::new(size.parse()?, &solver.settings().goal, 1)?;
    selection.boards(solver, shuffler, &Unlimited)?.collect()
}

fn solver(goal: &str, metric: Metric) -> Solver {
    Solver::new().goal(goal.parse().unwrap()).metric(metric)
}

/// The distance of each state of a goal, from a queue.
fn distances(goal: &Goal, size: &str, metric: Metric, most: u32) -> HashMap<Problem, u32> {
    let goal = Problem::of_goal(goal, size.parse().unwrap()).unwrap();
    let mut layer = Vec::from_iter(goal.goals());
    let mut all = HashMap::from_iter(layer.iter().map(|state| (state.clone(), 0)));
    for distance in 1..=most {
        let next = layer.iter().flat_map(|state| successors(state, metric, Default::default()));
        let next = Vec::from_iter(next.map(|(_, state)| state));
        layer = next
            .into_iter()
            .filter(|state| {
                !all.contains_key(state) && all.insert(state.clone(), distance).is_none()
            })
            .collect();
    }
    all
}

/// Pearson's test, at four standard deviations. It also fails for a draw that is not in the set.
fn assert_uniform(set: &[&Problem], each: usize, mut draw: impl FnMut() -> Problem, case: &str) {
    let mut seen = HashMap::<_, _>::from_iter(set.iter().map(|&state| (state, 0.0)));
    for _ in 0..each * set.len() {
        *seen.get_mut(&draw()).unwrap_or_else(|| panic!("{case}: a stray board")) += 1.0;
    }
    let (expected, freedom) = (each as f64, (set.len() - 1) as f64);
    let chi_squared: f64 = seen.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(freedom > 8.0, "{case}: too few boards to tell");
    assert!(
        chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
        "{case}: {chi_squared} at {freedom}"
    );
}

/// The sampler is kept from the exact table, which only the test has. The first cases are drawn
/// from walks, of which many lead to one board, and the far ones from shuffles.
#[test]
fn boards_at_a_distance_are_uniform_without_a_table() {
    use Metric::{Multi, Single};
    for (size, goal, metric, distance, blank_home, memory) in [
        ("3", "last", Single, 9, false, NO_TABLES),
        ("3", "snail", Single, 12, true, 1 << 30),
        ("3x2", "first", Single, 13, false, NO_TABLES),
        ("3x2", "last", Single, 19, false, NO_TABLES),
        ("4x2", "last", Single, 30, true, 1 << 30),
        ("3x2", "last", Multi, 6, false, 1 << 30),
        ("3x2", "last", Multi, 14, false, NO_TABLES),
        ("3", "last", Multi, 5, false, NO_TABLES),
        ("3", "top-row", Single, 7, false, NO_TABLES),
        ("3", "1 1 1/2 2 2/3 3 0", Multi, 4, false, 1 << 30),
        ("3x2", "1 2 3/? ? ?", Single, 11, false, NO_TABLES),
        ("4", "last", Single, 7, false, 1 << 30),
        ("6x5", "last", Single, 6, false, 1 << 30),
        ("6x3", "first", Multi, 3, false, 1 << 30),
        ("7x4", "top-row", Single, 3, false, NO_TABLES),
    ] {
        let solver = solver(goal, metric).memory(memory);
        let (case, goal) = (format!("{size} {goal} {metric} {distance}"), &solver.settings().goal);
        let mut shuffler = Shuffler::new(size.parse().unwrap(), goal, 1).unwrap();
        let home = blank_home.then(|| shuffler.goal.blank());
        shuffler.blank_cell = home;
        let all = distances(goal, size, metric, distance);
        let is_wanted = |&(state, &at): &(&Problem, &u32)| {
            at == distance && home.is_none_or(|cell| cell == state.blank)
        };
        let set = Vec::from_iter(all.iter().filter(is_wanted).map(|(state, _)| state));
        let mut kind = Kind::Searched(vec![distance]);
        let draw = || {
            let board = kind.draw(solver.context(), &mut shuffler, 1, &Unlimited).unwrap();
            Problem::new(&board, goal).unwrap()
        };
        assert_uniform(&set, (4000 / set.len()).clamp(10, 40), draw, &case);
    }
}

/// Where the automaton no longer refuses every walk that repeats another.
#[test]
#[ignore = "slow"]
fn far_boards_are_uniform_without_a_table() {
    for (size, metric, distance) in
        [("3", Metric::Single, 20), ("4x2", Metric::Single, 25), ("4x2", Metric::Multi, 14)]
    {
        let solver = solver("last", metric).memory(4 << 20);
        let mut shuffler = Shuffler::new(size.parse().unwrap(), &Goal::Last, 1).unwrap();
        let all = distances(&Goal::Last, size, metric, distance);
        let set =
            Vec::from_iter(all.iter().filter(|&(_, &at)| at == distance).map(|(state, _)| state));
        let mut kind = Kind::Searched(vec![distance]);
        let draw = || {
            let board = kind.draw(solver.context(), &mut shuffler, 1, &Unlimited).unwrap();
            Problem::new(&board, &Goal::Last).unwrap()
        };
        assert_uniform(&set, 20, draw, &format!("{size} {metric}"));
    }
}

#[test]
fn shuffles_with_the_blank_at_home_are_uniform_and_never_solved() {
    let wanted = Selection { count: 59 * 40, blank_home: true, ..Selection::default() };
    let mut drawn = boards(&solver("snail", Metric::Single), "3x2", &wanted).unwrap().into_iter();
    let all = Distances::new(shape(3, 2), 3, Metric::Single).all;
    let set = Vec::from_iter(all.keys().filter(|state| state.blank == 3 && !state.is_solved()));
    assert_uniform(
        &set,
        40,
        || Problem::new(&drawn.next().unwrap(), &Goal::Snail).unwrap(),
        "snail",
    );
}

#[test]
fn a_seed_gives_the_same_boards_whatever_the_threads_tables_order_and_count() {
    let wanted = |count| Selection { count, distances: Some(18..=26), ..Selection::default() };
    let all = pool(3).install(|| boards(&Solver::new(), "4", &wanted(300))).unwrap();
    let other = Solver::new().memory(16 << 20).prefer("rldu".parse().unwrap());
    assert_eq!(pool(1).install(|| boards(&other, "4", &wanted(40))).unwrap(), all[..40]);
    let distance = |board| Solver::new().known_distance(board, &Unlimited).unwrap().unwrap();
    let mut distances = Vec::from_iter(all[..60].iter().map(distance));
    distances.sort_unstable();
    distances.dedup();
    assert_eq!(distances, Vec::from_iter(18..=26));
}

#[test]
fn a_scramble_makes_its_moves_and_is_never_solved() {
    for metric in METRICS {
        let scrambles = |size, goal, moves, blank_home| {
            let wanted =
                Selection { count: 200, scramble: Some(moves), blank_home, ..Selection::default() };
            boards(&solver(goal, metric), size, &wanted).unwrap()
        };
        // On 2x2 a walk that never turns back goes round and round.
        let round = Distances::by_board(&Goal::Last.board(shape(2, 2)).unwrap(), metric);
        assert!(scrambles("2", "last", 5..=5, false).iter().all(|board| round[board] == 5));
        let all = Distances::by_board(&Goal::First.board(shape(3, 2)).unwrap(), metric);
        let mut seen =
            Vec::from_iter(scrambles("3x2", "first", 0..=4, false).iter().map(|board| all[board]));
        seen.sort_unstable();
        seen.dedup();
        assert_eq!(seen, [1, 2, 3, 4]);
        for (size, goal) in
            [("2", "last"), ("3", "snail"), ("9x7", "top-row"), ("3x2", "1 1 2/2 0 1")]
        {
            let parsed: Goal = goal.parse().unwrap();
            let home = parsed.board(size.parse().unwrap()).unwrap().blank();
            for blank_home in [false, true] {
                for board in scrambles(size, goal, 2..=24, blank_home) {
                    assert!(
                        board.parity(&parsed).unwrap().is_solvable()
                            && !parsed.is_met_by(&board).unwrap()
                    );
                    assert!(!blank_home || board.blank() == home, "{board}");
                }
            }
        }
    }
}

#[test]
fn different_boards_with_the_blank_at_home_can_all_be_had() {
    let all = distances(&Goal::Last, "4", Metric::Single, 8);
    let count = all.iter().filter(|(state, _)| state.blank == 15).count() as u64 - 1;
    for (size, count, distances) in [("2", 2, None), ("3x2", 59, None), ("4", count, Some(0..=9))] {
        let wanted =
            Selection { count, distances, blank_home: true, unique: true, ..Selection::default() };
        assert!(boards(&Solver::new(), size, &wanted).is_ok());
        let refusal =
            boards(&Solver::new(), size, &Selection { count: count + 1, ..wanted }).unwrap_err();
        assert!(refusal.to_string().contains(&format!("only {count} ")), "{refusal}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let one = Selection { count: 1, ..Selection::default() };
    let scramble = |moves| Selection { scramble: Some(moves..=moves), ..one.clone() };
    let home = |wanted| Selection { blank_home: true, ..wanted };
    let at = |distance| Selection { distances: Some(distance..=distance), ..one.clone() };
    for (size, wanted, cause) in [
        ("2", scramble(12), "leaves this 2x2 board solved"),
        ("4", home(scramble(1)), "leaves this 4x4 board solved"),
        ("4", scramble(0), "1 to 10000000 moves"),
        ("4", scramble(u32::MAX), "1 to 10000000 moves"),
        ("4", Selection { unsolvable: true, ..scramble(3) }, "always solvable"),
        ("4", Selection { scramble: Some(3..=3), ..at(3) }, "one or the other"),
        ("4", Selection { count: 5, unique: true, ..scramble(2) }, "keep repeating"),
        ("4", home(at(21)), "takes 21 moves"),
        ("3", home(at(0)), "takes 0 moves"),
    ] {
        let error = boards(&Solver::new(), size, &wanted).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = boards(&solver("top-row", Metric::Single), "6", &at(9999));
    assert_eq!(error, Err(Error::Stopped(Limit::Rarity)));
}

/// No release may change what a text stands for.
#[test]
fn text_is_a_seed() {
    assert_eq!(parse_seed(" 7"), Ok(7));
    assert_eq!(parse_seed("2027-01-01"), Ok(12_066_434_503_749_100_680));
    assert!(parse_seed(" ").is_err());
}
