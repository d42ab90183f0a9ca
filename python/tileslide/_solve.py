"""Solving one board or many, here or on an executor."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ._heuristics import OWN, function_of
from ._native import Board, Checkpoint, Reader, Report, Search, board_for
from ._reading import Source, boards_in
from ._result import Result
from ._saving import Saver
from ._settings import Options, prepared, solver_for
from ._spread import spread_boards, spread_search
from ._types import Blank, BoardLike, Estimate, GoalTest, Metric, Size


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    prefer: str = "udlr",
    optimal: bool = False,
    stages: bool = False,
    time_limit: float | None = None,
    algorithm: str = "auto",
    heuristic: str | Estimate | None = None,
    weight: float | None = None,
    width: int | None = None,
    batch: int | None = None,
    goal_test: GoalTest | None = None,
    depth_limit: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> Result:
    """Solves a board. Up to 16 cells the moves are the fewest possible.

    >>> solve([[2, 3, 4], [1, 5, 0], [7, 6, 8]]).moves
    'ullddrurdllurdruldr'

    Args:
        board: Text in any form that the program reads, rows, a flat list, or a NumPy array.
        goal: `"last"` (1, 2, ..., blank), `"first"` (blank, 1, 2, ...), `"snail"`, a stage
            (`"top-row"`, `"top-fringe"`, `"rows"`, `"fringes"`), or a board, in which `"?"` is a
            free cell and tiles may share a number. The default is the board's own `goal`, if any,
            and else `"last"`.
        size: `4`, `"4x3"` or `(4, 3)`, width first, for cells that show no shape.
        blank: One more way to write the blank, such as 16.
        metric: `"multi"` counts a run of one letter as one move.
        prefer: Of several shortest paths, the first in this order is given. With "any", a hard
            board is proven faster, and only the length is the same from run to run.
        optimal: Only a proven answer, at any size. If a limit ends the proof it is unknown.
        stages: Solve as a person does: the top row, then the left column, and so on.
        time_limit: Seconds to keep improving. 0 gives the first path found.
        algorithm: A textbook method, such as `"bfs"` or `"astar"`.
        heuristic: Its estimate, such as `"manhattan"`, or your own function from a `Board` to any
            finite number. A path found with your own is not called optimal.
        weight: The weight of weighted A*.
        width: The boards that `"beam"` keeps at each depth. The default is `batch`, or else 100.
        batch: Your function gets an array of up to so many boards, of shape (n, height, width),
            and gives n numbers. A best-first search expands so many boards at a time.
        goal_test: Whether a textbook method finds the goal as it is `"generated"` or `"expanded"`.
        depth_limit: A textbook method ignores paths of more moves.
        max_nodes: A textbook method generates no more nodes for a board.
        threads: How many cores to use. The default is all.
        memory: The bound in bytes on tables and search. The default is 2 GiB, or half of what the
            machine, container or Dask worker has if that is less.
        checkpoint: A file in which the search is saved as it goes, and from which it goes on.
        executor: Runs the parts of the search for a shortest path. The answer is the same.

    Raises:
        ValueError: If the board or an option is bad.
        OSError: If the checkpoint cannot be opened. A save that fails later is only logged.
    """
    board = board_for(board, size, goal, blank)
    if callable(heuristic):
        return _guided([board], locals())[0]
    options, solver = prepared(locals())
    if checkpoint is None and executor is None:
        return Result(board, solver.solve(board))
    return Result(board, _reports([board], options, checkpoint, executor)[0])


def solve_many(
    boards: Iterable[BoardLike] | Source,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    prefer: str = "udlr",
    optimal: bool = False,
    stages: bool = False,
    time_limit: float | None = None,
    algorithm: str = "auto",
    heuristic: str | Estimate | None = None,
    weight: float | None = None,
    width: int | None = None,
    batch: int | None = None,
    goal_test: GoalTest | None = None,
    depth_limit: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
) -> list[Result]:
    """Solves boards on all cores, with the options of `solve`. The time limit is for each board.

    `boards` may also be what `read` takes, or a pandas Series or DataFrame. An executor gets whole
    boards; with a checkpoint it gets the parts of one board after another. A bad board raises
    ValueError before any is solved. With your own heuristic, the boards take turns on one thread.

    >>> [result.status for result in solve_many(["1 2/0 3", "2 1/3 0"])]
    ['solved', 'unsolvable']
    """
    if callable(heuristic):
        return _guided(boards_in(boards, Reader(size, goal, blank)), locals())
    options, _ = prepared(locals())
    checked = boards_in(boards, Reader(size, goal, blank))
    return list(map(Result, checked, _reports(checked, options, checkpoint, executor)))


def _guided(boards: list[Board], arguments: dict[str, Any]) -> list[Result]:
    if arguments["checkpoint"] is not None or arguments["executor"] is not None:
        raise ValueError("your own heuristic takes neither a checkpoint nor an executor")
    options, solver = prepared(arguments | {"heuristic": OWN})
    function = function_of(arguments["heuristic"], options.batch)
    return list(map(Result, boards, solver.solve_guided(boards, function)))


def _reports(
    boards: list[Board],
    options: Options,
    path: str | os.PathLike[str] | None,
    executor: Executor | None,
) -> list[Report]:
    solver = solver_for(options)
    if path is None:
        if executor is None:
            return solver.solve_many(boards)
        if len(boards) == 1 and solver.proves(boards[0]):
            return [spread_search(executor, options, Search(solver, boards[0]), lambda: None)]
        return spread_boards(executor, options, boards)

    if executor is not None and not all(map(solver.proves, boards)):
        raise ValueError(
            "only a search for a shortest path is saved from an executor: use optimal=True"
        )
    checkpoint = Checkpoint(path, solver, boards)
    with Saver(checkpoint) as saver:

        def answer(index: int) -> Report:
            if executor is None:
                return checkpoint.solve(index)
            search = checkpoint.search(index)
            return spread_search(executor, options, search, partial(saver.update, index, search))

        return [answer(index) for index in range(len(boards))]
