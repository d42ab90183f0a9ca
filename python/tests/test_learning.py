import copy
import multiprocessing
import os
import signal
import threading
import warnings

import gymnasium
import numpy
import pytest
import tileslide
from gymnasium.utils.env_checker import check_env
from tileslide import Board, estimates, generate, legal_moves, solve, step, successors

NAME = "tileslide.gym:SlidingPuzzle-v0"
SAMPLE = "2 3 4/1 5 0/7 6 8"


def manhattan(boards):
    return estimates(boards) - 0.01


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"size": "5x2", "goal": "snail", "distance": (3, 9), "reward": "distance"},
        {"size": 6, "goal": "top-row", "scramble": 30, "blank_home": True, "reward": "manhattan"},
        {"size": 2, "goal": "1 1/2 0", "oracle": True, "render_mode": "rgb_array"},
    ],
)
def test_the_environment_passes_gymnasiums_checker(keywords):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, **keywords).unwrapped)


def test_the_vector_form_does_what_gymnasiums_own_does_with_single_ones():
    keywords = {"size": "3x2", "goal": "first", "oracle": True, "max_episode_steps": 9}
    ours = gymnasium.make_vec(NAME, 20, scramble=2, **keywords)
    assert type(ours).__name__ == "SlidingPuzzleVectorEnv"
    singles = [gymnasium.make(NAME, **keywords) for _ in range(20)]
    boards, info = ours.reset(seed=1)
    starts, over = numpy.ones(20, bool), numpy.zeros(20, bool)
    ends, random = numpy.zeros(2), numpy.random.default_rng(1)
    for _ in range(40):
        for index in numpy.flatnonzero(starts):
            singles[index].reset(options={"board": boards[index]})
        actions, starts = random.integers(4, size=20), over
        boards, rewards, terminated, truncated, info = ours.step(actions)
        assert boards in ours.observation_space and not rewards[starts].any()
        for index in numpy.flatnonzero(~starts):
            board, *outcome, own = singles[index].step(actions[index])
            assert outcome == [rewards[index], terminated[index], truncated[index]]
            assert (board == boards[index]).all() and own["distance"] == info["distance"][index]
        assert (info["best_moves"] == tileslide.best_moves(boards, goal="first")).all()
        assert (info["action_mask"] == legal_moves(boards)).all() and info["_distance"].all()
        over = terminated | truncated
        ends += [terminated.sum(), truncated.sum()]
    assert ends.all()


def test_an_episode_renders_branches_and_keeps_its_old_observations():
    env = gymnasium.make(NAME, size=4, render_mode="ansi")
    before, _ = env.reset(options={"board": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"})
    branch = copy.deepcopy(env)
    assert env.step(3)[1:4] == (-1, True, False) and before[3, 2] == 0
    assert branch.render() == " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14  . 15\n"
    envs = gymnasium.make_vec(NAME, 2, size="3x2", render_mode="rgb_array")
    envs.reset(options={"boards": ["1 2 3/4 0 5", "1 2 3/0 4 5"]})
    first, second = envs.render()
    height, width, _ = first.shape
    changed = numpy.argwhere((first != second).any(axis=2))
    assert changed[:, 0].min() >= height / 2 and changed[:, 1].max() <= width * 2 / 3


def test_bad_keywords_and_actions_are_refused():
    for keywords, cause in [
        ({"distance": 81}, "none needs more than 80"),
        ({"distance": 0}, "cannot start at the goal"),
        ({"distance": 3, "scramble": 3}, "one or the other"),
        ({"scramble": -1}, "negative"),
        ({"reward": "dense"}, "sparse"),
        ({"size": 1}, "sides run"),
    ]:
        with pytest.raises(ValueError, match=cause):
            gymnasium.make(NAME, **keywords)
    envs = gymnasium.make_vec(NAME, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    for actions, cause in [([0, 4], "action 1 is 4"), ([0], "not 1"), ([0.5, 1], "integers")]:
        with pytest.raises(ValueError, match=cause):
            envs.step(actions)
    with pytest.raises(tileslide.GaveUpError, match="scramble="):
        generate(6, distance=9999)


def test_arrays_step_as_boards_play():
    boards = generate("4x3", 50, seed=1)
    array = numpy.array(boards, numpy.uint8)
    after, legal = successors(array), legal_moves(array)
    for board, nexts, allowed in zip(boards, after, legal, strict=True):
        for letter, cells, is_legal in zip("udlr", nexts, allowed, strict=True):
            assert is_legal == (tileslide.verify(board, letter).failed_move is None)
            assert Board(cells) == (tileslide.play(board, letter) if is_legal else board)
    actions = numpy.arange(50) % 4
    assert after.dtype == numpy.uint8 and (step(boards, actions) == after[range(50), actions]).all()
    assert (step(array.reshape(50, 12), 2, size="4x3") == after[:, 2].reshape(50, 12)).all()
    assert successors(array[:0]).shape == (0, 4, 3, 4) and legal_moves([]).shape == (0, 4)
    assert step([[1, 1, 0, 2]], [0], goal="1 1/2 0").tolist() == [[0, 1, 1, 2]]
    with pytest.raises(ValueError, match="board 1: tile 1 appears twice"):
        step([[1, 2, 0, 3], [1, 1, 0, 3]], [0, 0])
    with pytest.raises(ValueError, match="50 boards take as many actions, not 2"):
        step(array, [0, 1])


def test_a_function_of_either_kind_goes_everywhere():
    def one(board):
        return manhattan([board])[0]

    for function, batch in [(one, None), (manhattan, 1)]:
        keywords = {
            "heuristic": function,
            "batch": batch,
            "algorithm": "weighted-astar",
            "weight": 1,
        }
        results = tileslide.solve_many([SAMPLE, "2 1/3 0"], **keywords)
        assert (results[0].expanded, results[1].status) == (314, "unsolvable")
        assert [it.h for it in tileslide.trace(SAMPLE, 2, **keywords)] == [8.99, 7.99]
        both = keywords | {"heuristic": ["manhattan", function], "time_limit": 600}
        rows = tileslide.compare(SAMPLE, **both).rows
        assert [(row["heuristic"], row["total_expanded"]) for row in rows] == [
            ("manhattan", 314),
            (function.__name__, 314),
        ]
        check = tileslide.check_heuristic(function, 4, batch=batch, samples=20, distance=(1, 5))
        assert check and check.sampled == (1, 5) and check.worst_error == pytest.approx(0.01)


@pytest.mark.parametrize("algorithm", ["weighted-astar", "beam"])
def test_a_batched_search_gets_arrays_on_the_callers_thread(algorithm):
    sizes, [board] = [], generate("4x3", seed=1, distance=36, goal="snail")

    def negative(boards):
        assert boards.shape[1:] == (3, 4) and threading.current_thread() is threading.main_thread()
        sizes.append(len(boards))
        return estimates(boards, goal="snail")[:, None] - 100

    keywords = {"algorithm": algorithm, "heuristic": negative, "batch": 500, "goal": "snail"}
    result = solve(board, **keywords)
    assert tileslide.verify(board, result.moves, goal="snail") and max(sizes) == 500
    short = solve(board, max_nodes=1000, **keywords)
    assert short.status == "unknown" and 990 < short.nodes <= 1000 and "node limit" in short.reason


def test_a_faulty_batched_function_is_reported():
    for function, cause in [
        (lambda boards: boards.sum(axis=1), "a number for each"),
        (lambda boards: numpy.full(len(boards), numpy.nan), "NaN for 2 3 4/1 5 0/7 6 8"),
    ]:
        with pytest.raises(ValueError, match=cause):
            solve(SAMPLE, heuristic=function, batch=10)
    with pytest.raises(ZeroDivisionError):
        tileslide.compare(SAMPLE, heuristic=lambda board: 1 / 0)


def test_ctrl_c_ends_a_search_with_a_function():
    [board] = generate(5, seed=1)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            tileslide.compare(board, algorithm="ida*", heuristic=["hamming", len], time_limit=600)
    finally:
        signal.signal(signal.SIGALRM, previous)


def in_child():
    envs = gymnasium.make_vec(NAME, 4, distance=9, oracle=True)
    check = tileslide.check_heuristic(manhattan, 4, batch=9, samples=40, distance=(1, 9))
    os._exit(0 if check and (envs.reset()[1]["distance"] == 9).all() else 1)


def test_a_forked_child_can_do_the_same():
    generate(4, 9, distance=9)
    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_the_counts_and_options_of_courses_reach_python():
    result = solve("125340678", goal="first", algorithm="bfs", goal_test="expanded")
    assert (result.expanded, result.peak_frontier, result.max_depth) == (10, 12, 4)
    assert solve(SAMPLE, algorithm="dfs", depth_limit=18).lower_bound == 19
    table = tileslide.compare(SAMPLE, algorithm="weighted-astar,beam", weight=[1, 3], width=9)
    assert [row["weight"] for row in table.rows[-8:]] == [1, 3] + [None] * 6
    assert estimates(["3 2/1 0"], "euclidean").tolist() == [2.0]
    assert estimates(["0 2/3 1"], "euclidean").tolist() == [2**0.5]
    assert generate(3, seed="7") == generate(3, seed=7) != generate(3, seed="seven")
