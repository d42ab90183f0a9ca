import pickle

import numpy
import pytest
import tileslide
from tileslide import Board, best_moves, check_heuristic, dataset, distances, estimates, solve

SAMPLE = "2 3 4/1 5 0/7 6 8"


def misplaced(board):
    return sum(tile not in (0, home) for home, tile in enumerate(board.cells, 1))


def test_an_own_heuristic_does_the_work_of_the_named_one_but_proves_nothing():
    for algorithm in ("auto", "a*", "ida*", "greedy"):
        own, named = (
            solve(SAMPLE, algorithm=algorithm, heuristic=h) for h in (misplaced, "misplaced")
        )
        assert (own.moves, own.nodes, own.expanded) == (named.moves, named.nodes, named.expanded)
        assert own.expanded > 0 and not own.optimal
    assert pickle.loads(pickle.dumps(own)) == own


def test_a_faulty_heuristic_is_reported():
    with pytest.raises(ZeroDivisionError):
        solve(SAMPLE, heuristic=lambda board: 1 / 0)
    for value in (None, float("inf"), float("nan")):
        with pytest.raises(ValueError, match="not a finite number"):
            check_heuristic(lambda board, value=value: value)
    for options, cause in [
        ({"algorithm": "bfs"}, "takes no heuristic"),
        ({"optimal": True}, "cannot give optimal"),
    ]:
        with pytest.raises(ValueError, match=cause):
            solve(SAMPLE, heuristic=misplaced, **options)
    check = check_heuristic(lambda board: 2 * misplaced(board), size="3x2")
    assert not check and not check.consistent and solve(check.overrated).length == 1


def test_compare_gives_rows_by_distance():
    boards = ["123456078", "123456708", "213456780"]
    table = tileslide.compare(boards, algorithm=["ids", "bfs"], by_distance=True, time_limit=600)
    assert [(row["distance"], row["mean_generated"]) for row in table.rows] == [
        (1, 3),
        (1, 3),
        (2, 8),
        (2, 6),
    ]
    assert table.rows[3]["branching_factor"] == pytest.approx(2)
    assert len(table.csv.splitlines()) == len(
        str(table).splitlines()
    ) == 5 and table.svg.startswith("<svg")


def test_what_one_function_returns_the_others_take():
    boards = tileslide.generate(4, 3, seed=1, distance=(10, 30))
    array, lengths = numpy.array(boards), [solve(board).length for board in boards]
    assert array.shape == (3, 4, 4) and array.dtype.kind == "i"
    for given in (boards, array, list(array), iter(boards), map(str, boards), array.tolist()):
        assert distances(given).tolist() == lengths
    assert [result.length for result in tileslide.solve_many(array)] == lengths
    assert distances([Board("283104765", goal="snail"), "1 2/0 3", SAMPLE]).tolist() == [4, 1, 19]
    assert best_moves([]).shape == (0, 4) and estimates([]).shape == (0,)


@pytest.mark.parametrize(("size", "metric"), [(3, "single"), (4, "single"), ("4x2", "multi")])
def test_a_datasets_labels_are_those_of_info(size, metric):
    boards, lengths, moves = dataset(size, 60, distance=(9, 20), seed=1, metric=metric)
    assert (
        len(numpy.unique(boards, axis=0)) == 60 and numpy.bincount(lengths)[9:].tolist() == [5] * 12
    )
    assert (best_moves(boards, metric=metric) == moves).all()
    assert (dataset(size, 60, distance=(9, 20), seed=1, metric=metric).boards == boards).all()
    values = estimates(boards, heuristic="linear-conflict", metric=metric)
    for board, length, best, value in zip(boards, lengths, moves, values, strict=True):
        info = tileslide.info(board, metric=metric)
        assert best.tolist() == [any(move[0] == way for move in info.next_moves) for way in "udlr"]
        assert (info.distance, info.heuristics["linear-conflict"]) == (length, value)


def test_a_bad_board_is_named():
    for label in (best_moves, estimates):
        with pytest.raises(ValueError, match="board 1: "):
            label([[1, 2, 3, 0], [1, 1, 3, 0]])
