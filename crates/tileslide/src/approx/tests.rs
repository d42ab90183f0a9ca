use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use proptest::{prop_assert, proptest};

use super::beam::{BeamOptions, End};
use super::potential::PotentialField;
use super::region::{Point, Region};
use super::weights::EvalWeights;
use super::window::SearchWindow;
use super::*;
use crate::board::Goal;
use crate::control::Unlimited;
use crate::generate::Shuffler;
use crate::oracle::{Distances, METRICS, random_problems, scrambled, seeded, shape};

const AMPLE: u64 = 1 << 30;

fn first_path(problem: &Problem) -> Vec<Move> {
    first_path_while(problem, || true).unwrap()
}

fn improve(
    problem: &Problem,
    metric: Metric,
    first: Vec<Move>,
    lower_bound: u32,
    bytes: u64,
    control: &dyn Control,
) -> (Vec<Move>, Work) {
    let resources = Resources { budget: &MemoryBudget::new(bytes), tables: 0, effort: 1.0 };
    super::improve(problem, metric, first, lower_bound, resources, control)
}

/// A uniformly random solvable board, for a random goal: the blank may belong anywhere.
fn random_problem(width: usize, height: usize, seed: u64) -> Problem {
    let shape = shape(width, height);
    let goal = Goal::from(Shuffler::new(shape, &Goal::Last, seed).unwrap().solvable());
    Problem::new(&Shuffler::new(shape, &goal, !seed).unwrap().solvable(), &goal).unwrap()
}

/// The length of one attempt's path, which is replayed.
fn attempted(problem: &Problem, metric: Metric, strategy: Strategy, nodes: u64) -> u32 {
    metric.length(&attempted_on(1, problem, metric, strategy, nodes))
}

fn attempted_on(
    threads: usize,
    problem: &Problem,
    metric: Metric,
    strategy: Strategy,
    nodes: u64,
) -> Vec<Move> {
    let model = Model::fitted(metric).perturbed(nodes % 3);
    let pace = Pace::new(&Unlimited, Budget::Nodes(nodes));
    let mut attempt = Attempt::new(Builder::new(problem), metric, model, pace);
    attempt.beam = Beam::new(&|| AMPLE, threads);
    let moves = attempt.solve(strategy).0.unwrap();
    assert!(problem.is_solved_by(&moves), "{problem:?} {metric} {strategy:?} {nodes}");
    moves
}

/// A clock that loses a tick of 0.1 ms whenever it is read, and keeps the lengths reported.
struct Ticking {
    ticks: u64,
    read: AtomicU64,
    cancels_at: u64,
    lengths: Mutex<Vec<u32>>,
}

impl Ticking {
    fn new(ticks: u64) -> Self {
        Self { ticks, read: 0.into(), cancels_at: u64::MAX, lengths: Mutex::default() }
    }

    fn improve(&self, problem: &Problem, lower_bound: u32) -> Vec<Move> {
        let first = first_path(problem);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let run = || improve(problem, Metric::Single, first, lower_bound, AMPLE, self);
        let (moves, _) = pool.install(run);
        assert!(problem.is_solved_by(&moves));
        moves
    }
}

impl Control for Ticking {
    fn time_left(&self) -> Option<Duration> {
        Some(Duration::from_micros(
            100 * self.ticks.saturating_sub(self.read.fetch_add(1, Relaxed)),
        ))
    }

    fn cancelled(&self) -> bool {
        self.read.load(Relaxed) >= self.cancels_at
    }

    fn report(&self, event: &Event<'_>) {
        if let Event::Improved { length, .. } = event {
            self.lengths.lock().unwrap().push(*length);
        }
    }
}

#[test]
fn the_first_path_arrives_from_every_board_of_six_cells() {
    for (shape, blank_home) in (0..6).flat_map(|cell| [(shape(2, 3), cell), (shape(3, 2), cell)]) {
        for problem in Distances::new(shape, blank_home, Metric::Single).all.keys() {
            assert!(problem.is_solved_by(&first_path(problem)), "{problem:?}");
        }
    }
}

#[test]
fn the_first_path_arrives_on_every_small_shape() {
    proptest!(seeded(12_000), |(width in 2..=9usize, height in 2..=9usize, seed: u64)| {
        let problem = random_problem(width, height, seed);
        prop_assert!(problem.is_solved_by(&first_path(&problem)));
    });
}

#[test]
fn the_first_path_arrives_on_long_and_large_boards() {
    for (width, height) in [(2, 40), (256, 2), (2, 256), (3, 256), (256, 5), (50, 41)] {
        let problem = random_problem(width, height, 1);
        assert!(problem.is_solved_by(&first_path(&problem)), "{width}x{height}");
    }
}

#[test]
fn a_solved_board_needs_no_move() {
    let problem = Problem::solved(shape(7, 5), 17);
    assert_eq!(first_path(&problem), []);
    assert_eq!(improve(&problem, Metric::Single, vec![], 0, AMPLE, &Unlimited).0, []);
}

#[test]
fn a_beam_that_holds_every_board_finds_a_shortest_path() {
    // These paths run through several epochs in both metrics.
    for (metric, blank_home) in METRICS.into_iter().flat_map(|metric| [(metric, 0), (metric, 5)]) {
        let distances = Distances::new(shape(4, 2), blank_home, metric);
        let hardest = distances.all.iter().max_by_key(|&(_, distance)| distance).unwrap().0;
        for problem in random_problems(shape(4, 2), blank_home, 8).iter().chain([hardest]) {
            let board = Builder::new(problem);
            let search = |limit| {
                let window = SearchWindow::new(
                    &board,
                    board.region,
                    EvalWeights::default(),
                    |_| (1, true),
                    |_| 0.0,
                );
                let options = BeamOptions {
                    patience: 99,
                    steps: 99,
                    level_steps: None,
                    crowding: 0,
                    limit,
                    distance: board.distance,
                    later: 0.0,
                };
                let mut pace = Pace::new(&Unlimited, Budget::Nodes(u64::MAX));
                Beam::new(&|| AMPLE, 1).search(window, metric, options, &mut pace)
            };
            // A path that starts with a vertical run takes one more step, an empty one.
            let (shortest, slack) = (distances.all[problem], u32::from(metric == Metric::Multi));
            let (moves, end) = search(shortest + slack).unwrap();
            assert!(end == End::Arrived && problem.is_solved_by(&moves));
            assert!(metric.length(&moves) <= shortest + slack);
            assert!(search(shortest - 1).is_err());
        }
    }
}

#[test]
fn levelling_cancels_a_uniform_drift() {
    let field = PotentialField::new(Region::whole(shape(10, 6)), |_| [5.0, 0.0]);
    // The blank's step left takes a tile a step right, so the potential has to charge as much.
    let rise = field.potential(Point::new(3, 2)) - field.potential(Point::new(4, 2));
    assert!((rise - 5.0).abs() < 0.01, "{rise}");
    assert!((field.potential(Point::new(3, 1)) - field.potential(Point::new(3, 4))).abs() < 0.01);
}

#[test]
fn levelling_a_window_leaves_a_loop_that_is_larger() {
    // A ring of tiles along the edge that all want to go round, and a window on its top side.
    let whole = Region::whole(shape(40, 40));
    let side = |line: i16| f32::from(line < 8) - f32::from(line >= 32);
    let gradient = |at: Point| [side(at.y), -side(at.x)];
    let (mut field, window) =
        (PotentialField::new(whole, gradient), Region::single(Point::new(20, 3)).widened(4, whole));
    let rise = |field: &PotentialField| {
        field.potential(Point::new(19, 3)) - field.potential(Point::new(20, 3))
    };
    assert!(rise(&PotentialField::new(window, gradient)) > 0.9);
    (0..50).for_each(|_| field.update(window, gradient));
    assert!(rise(&field).abs() < 0.3, "{}", rise(&field));
}

#[test]
fn threads_that_share_a_beam_find_the_same_path() {
    for (metric, (side, nodes)) in
        METRICS.into_iter().flat_map(|m| [(m, (6, 2_000_000)), (m, (9, 1_500_000))])
    {
        let problem = random_problem(side, side, 1);
        let [one, three] =
            [1, 3].map(|threads| attempted_on(threads, &problem, metric, Strategy::Sort, nodes));
        assert_eq!(one, three);
    }
}

#[test]
fn every_attempt_arrives() {
    let small = (2..=7).flat_map(|width| (2..=7).map(move |height| (width, height)));
    let larger = [(10, 11), (2, 40), (33, 3), (19, 14), (26, 25), (256, 2), (3, 256)];
    for (seed, (width, height)) in (0..).zip(small.chain(larger)) {
        let shuffled = random_problem(width, height, seed);
        let stirred =
            scrambled(shuffled.shape, shuffled.blank_home(), 20 + 5 * seed as usize, seed);
        for (metric, strategy) in
            METRICS.map(|m| [(m, Strategy::Sort), (m, Strategy::Retrace)]).concat()
        {
            for nodes in [0, 20_000 + seed] {
                attempted(&shuffled, metric, strategy, nodes);
                attempted(&stirred, metric, strategy, nodes);
            }
        }
    }
}

#[test]
fn little_work_beats_the_best_people() {
    // slidysim's fewest-moves records: averages of 12, and for 50x50 a single.
    let records = [
        (6, 222, 12, 300_000),
        (10, 1353, 2, 600_000),
        (20, 14_243, 1, 600_000),
        (50, 188_451, 1, 4_000_000),
    ];
    for (side, record, boards, nodes) in records {
        let problems = random_problems(shape(side, side), side * side - 1, boards);
        let lengths = problems.iter().map(|p| attempted(p, Metric::Single, Strategy::Sort, nodes));
        let mean = lengths.sum::<u32>() / boards as u32;
        assert!(mean < record, "{side}x{side}: {mean}");
    }
}

#[test]
fn runs_are_counted_in_the_multi_metric() {
    let problem = random_problem(12, 12, 1);
    let (first, runs) =
        (first_path(&problem), attempted(&problem, Metric::Multi, Strategy::Sort, 900_000));
    // No path in single moves is as short as the Manhattan distance.
    assert!(runs < problem.manhattan() && runs * 3 < Metric::Multi.length(&first), "{runs}");
}

#[test]
fn a_scramble_is_undone_and_not_rebuilt() {
    for (side, steps) in [(8, 60), (30, 100), (256, 80)] {
        let problem = scrambled(shape(side, side), side * side / 2 + side / 2, steps, 1);
        let length = attempted(&problem, Metric::Single, Strategy::Retrace, 600_000);
        assert!(length as usize <= 2 * steps, "{side}x{side}: {length}");
    }
}

#[test]
fn fixed_work_gives_one_path_on_any_number_of_threads() {
    let problem = scrambled(shape(6, 5), 7, 70, 3);
    for metric in METRICS {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            // So little memory keeps the beams narrow and the test quick.
            pool.install(|| improve(&problem, metric, first_path(&problem), 0, 1 << 20, &Unlimited))
        });
        assert_eq!(one, three);
        assert!(problem.is_solved_by(&one.0));
        assert!(metric.length(&one.0) < metric.length(&first_path(&problem)));
    }
}

#[test]
fn fixed_work_gives_one_path_in_memory_for_one_lane_or_for_both() {
    let (problem, metric) = (random_problem(40, 40, 1), Metric::Single);
    let [tight, ample] = [3 << 19, AMPLE].map(|bytes| {
        let resources = Resources { budget: &MemoryBudget::new(bytes), tables: 0, effort: 0.02 };
        super::improve(&problem, metric, first_path(&problem), 0, resources, &Unlimited)
    });
    assert!(tight == ample && tight.0.len() < first_path(&problem).len());
}

#[test]
fn a_time_limit_is_used_up_and_kept() {
    for (side, ticks) in [(5, 400), (12, 800), (60, 2000)] {
        let (problem, clock) = (random_problem(side, side, 2), Ticking::new(ticks));
        let moves = clock.improve(&problem, 0);
        assert!(clock.read.load(Relaxed).abs_diff(ticks) < ticks / 10);
        let lengths = clock.lengths.into_inner().unwrap();
        assert!(lengths.is_sorted_by(|earlier, later| earlier > later));
        assert_eq!(lengths.last(), Some(&(moves.len() as u32)), "{side}x{side}");
    }
}

#[test]
fn no_time_or_no_memory_leaves_the_first_path() {
    let problem = random_problem(9, 9, 3);
    let first = first_path(&problem);
    assert_eq!(Ticking::new(0).improve(&problem, 0), first);
    assert_eq!(improve(&problem, Metric::Single, first.clone(), 0, 1000, &Unlimited).0, first);
}

#[test]
fn cancelling_ends_the_work() {
    let clock = Ticking { cancels_at: 50, ..Ticking::new(1 << 40) };
    clock.improve(&random_problem(30, 30, 4), 0);
    assert!(clock.read.load(Relaxed) < 60);
}

#[test]
fn reaching_the_lower_bound_ends_the_work() {
    let (problem, clock) = (scrambled(shape(9, 9), 80, 30, 5), Ticking::new(1 << 40));
    assert!(first_path(&problem).len() > 30);
    assert!(clock.improve(&problem, 30).len() <= 30);
    assert!(clock.read.load(Relaxed) < 1000);
}

#[test]
#[ignore = "slow"]
fn the_largest_board_is_solved_and_improved() {
    let problem = random_problem(256, 256, 1);
    let first = first_path(&problem);
    assert!(problem.is_solved_by(&first));
    let length = first.len();
    let (moves, _) = improve(&problem, Metric::Single, first, 0, 400 << 20, &Unlimited);
    assert!(moves.len() < length && problem.is_solved_by(&moves));
}

/// Any change to the search or to the fitted files shows here.
#[test]
fn fixed_work_gives_the_pinned_lengths_and_node_counts() {
    let shuffled = [(6, 6), (10, 9), (16, 16), (32, 24)].map(|(x, y)| random_problem(x, y, 1));
    let problems = shuffled.into_iter().chain([scrambled(shape(20, 20), 210, 150, 1)]);
    let found = Vec::from_iter(problems.map(|problem| {
        METRICS.map(|metric| {
            let resources =
                Resources { budget: &MemoryBudget::new(AMPLE), tables: 0, effort: 0.03 };
            let first = first_path(&problem);
            let (moves, work) = super::improve(&problem, metric, first, 0, resources, &Unlimited);
            (metric.length(&moves), work.generated)
        })
    }));
    let pinned = [
        [(163, 59579), (90, 48582)],
        [(960, 134166), (341, 114672)],
        [(4616, 302669), (1611, 275984)],
        [(23444, 990123), (9475, 1131587)],
        [(234, 56576), (91, 26613)],
    ];
    assert_eq!(found, pinned);
}
