use super::{Environments, Episode, Reward, Task};
use crate::board::Problem;
use crate::oracle::{pool, shape};
use crate::{Algorithm, Board, Goal, Move, Shuffler, Solver, Unlimited};

fn task(change: impl FnOnce(&mut Task)) -> Task {
    let mut task = Task::default();
    change(&mut task);
    task
}

/// Seeded moves, of which some go into the edge and some turn back.
fn random_moves(count: usize) -> impl FnMut() -> Vec<Move> {
    let mut random = Shuffler::new(shape(2, 2), &Goal::Last, 1).unwrap();
    move || (0..count).map(|_| Move::ALL[random.below(4) as usize]).collect()
}

#[test]
fn the_oracle_agrees_with_a_plain_search_at_every_step() {
    for (size, goal, has_tables) in [
        ("3", "snail", false),
        ("4x2", "last", true),
        ("4", "first", false),
        ("5x2", "last", false),
        ("6x5", "last", false),
        ("4", "top-row", false),
        ("3", "1 1 2/2 ? ?/? ? 3", true),
        ("4", "1 2 3 4/5 6 7 8/9 10 11 12/13 ? ? ?", false),
    ] {
        let (shape, solver) = (size.parse().unwrap(), Solver::new().goal(goal.parse().unwrap()));
        if has_tables {
            solver.build_tables(shape, &Unlimited).unwrap();
        }
        let plain = solver.apart().algorithm(Algorithm::Idastar);
        let distance = |board: &Board| plain.solve(board).unwrap().solution().unwrap().length();
        let task = task(|it| {
            (it.starts.distances, it.reward, it.max_steps) =
                (Some(0..=8), Reward::Distance, Some(30))
        });
        let mut games = Environments::new(&solver, shape, 8, &task, 1, &Unlimited).unwrap();
        let mut moves = random_moves(8);
        for _ in 0..70 {
            let before = games.episodes().to_vec();
            games.step(&moves(), &Unlimited).unwrap();
            for (before, now) in before.iter().zip(games.episodes()) {
                let (board, left) = (now.board(), distance(now.board()));
                let is_best =
                    |step| board.after(&vec![step].into()).is_ok_and(|next| distance(&next) < left);
                assert_eq!(
                    (now.distance(), now.best_moves()),
                    (Some(left), Some(Move::ALL.map(is_best))),
                    "{goal}: {board}"
                );
                assert_eq!(now.is_terminated(), left == 0);
                let gain = if before.is_over() {
                    0
                } else {
                    distance(before.board()) as i32 - left as i32
                };
                assert_eq!(now.reward(), gain);
                assert!(!before.is_over() || (1..=8).contains(&left));
            }
        }
    }
}

/// Far from the goal, where tables come in on the way and many shortest paths begin differently.
#[test]
fn the_oracle_agrees_with_a_proof_for_each_neighbour() {
    let (solver, judge) = (Solver::new().memory(64 << 20), Solver::new().memory(64 << 20));
    let task = task(|it| (it.starts.scramble, it.oracle) = (Some(30..=30), true));
    let mut games = Environments::new(&solver, shape(4, 4), 16, &task, 1, &Unlimited).unwrap();
    let mut moves = random_moves(16);
    for _ in 0..40 {
        games.step(&moves(), &Unlimited).unwrap();
        for episode in games.episodes() {
            let info = judge.info(episode.board(), &Unlimited).unwrap();
            let is_best =
                |step| info.next_moves.iter().flatten().any(|path| path.moves() == [step]);
            assert_eq!(
                (episode.distance(), episode.best_moves()),
                (info.distance, Some(Move::ALL.map(is_best)))
            );
        }
    }
    let goal = Problem::solved(shape(4, 4), 15);
    assert!(solver.context().upgrades(&goal).heuristic().patterns.is_some());
}

#[test]
fn rewards_and_ends_are_as_documented() {
    use Move::{Down, Left, Right};
    for (reward, expected) in [
        (Reward::Step, [-1, -1, -1, -1]),
        (Reward::Sparse, [0, 0, 0, 1]),
        (Reward::Manhattan, [0, -1, 1, 1]),
    ] {
        let task = task(|it| (it.reward, it.max_steps) = (reward, Some(5)));
        let mut games =
            Environments::new(&Solver::new(), shape(3, 3), 2, &task, 1, &Unlimited).unwrap();
        games.start_from(vec!["123456708".parse().unwrap(); 2], &Unlimited).unwrap();
        let mut step = |first| {
            games.step(&[first, Down], &Unlimited).unwrap();
            <[Episode; 2]>::try_from(games.episodes().to_vec()).unwrap()
        };
        let steps = [Down, Left, Right, Right].map(|first| step(first)[0].clone());
        assert_eq!(steps.each_ref().map(Episode::reward), expected);
        assert_eq!(steps.each_ref().map(Episode::is_terminated), [false, false, false, true]);
        let [new, cut] = step(Left);
        assert!(!new.is_over() && new.reward() == 0 && cut.is_truncated() && !cut.is_terminated());
        assert!(!step(Left)[1].is_over());
    }
}

#[test]
fn a_seed_gives_the_same_episodes_on_any_threads_and_none_starts_solved() {
    let run = |threads, size: &str, task: &Task| {
        pool(threads).install(|| {
            let mut games =
                Environments::new(&Solver::new(), size.parse().unwrap(), 50, task, 9, &Unlimited)
                    .unwrap();
            let mut moves = random_moves(50);
            assert!(!games.episodes().iter().any(Episode::is_terminated));
            (0..12).for_each(|_| games.step(&moves(), &Unlimited).unwrap());
            Vec::from_iter(games.episodes().iter().map(|episode| episode.board().clone()))
        })
    };
    let near =
        task(|it| (it.starts.distances, it.max_steps, it.oracle) = (Some(1..=12), Some(4), true));
    assert_eq!(run(1, "4", &near), run(3, "4", &near));
    assert_eq!(run(1, "2", &Task::default()), run(3, "2", &Task::default()));
}

#[test]
fn bad_boards_and_counts_are_refused() {
    let mut games =
        Environments::new(&Solver::new(), shape(2, 2), 1, &Task::default(), 1, &Unlimited).unwrap();
    assert!(games.step(&[], &Unlimited).unwrap_err().to_string().contains("not 0"));
    for (board, cause) in [("2 1/3 0", "swap"), ("123456780", "the board is 3x3")] {
        let error = games.start_from(vec![board.parse().unwrap()], &Unlimited).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let huge =
        Environments::new(&Solver::new(), shape(4, 4), 1 << 30, &Task::default(), 1, &Unlimited);
    assert!(huge.unwrap_err().to_string().contains("memory limit"));
}
