"""Everything around solving: facts, new boards, ranks and tables."""

import secrets
from dataclasses import dataclass, field

from . import _native
from ._native import Board, Solver, goal_text
from ._settings import DEFAULT_GOAL, Settings, solver_for, with_goal
from ._types import BoardLike, Metric, Size


def _solver(
    goal: BoardLike, size: Size | None, metric: Metric = "single", memory: int | None = None
) -> Solver:
    return solver_for(Settings(goal_text(goal, size), metric, memory=memory))


def is_solvable(
    board: BoardLike, *, goal: BoardLike = DEFAULT_GOAL, size: Size | None = None
) -> bool:
    """Whether the board can reach the goal. It takes no search; `info` gives the reason.

    >>> is_solvable("1 3 4/8 0 2/7 6 5"), is_solvable("1 3 4/8 0 2/7 6 5", goal="snail")
    (False, True)
    """
    board, goal = with_goal(board, goal, size)
    return solver_for(Settings(goal)).parity(board)[0]


@dataclass(frozen=True, kw_only=True)
class Info:
    """What is known about a board. What a few seconds of search do not find is None."""

    solvable: bool
    reason: str
    """Why it is solvable or not, in plain words."""
    lower_bound: int | None
    distance: int | None
    next_moves: list[str] | None
    """Every move that starts a shortest path."""
    shortest_paths: int | None
    """How many shortest paths there are."""
    proof_seconds: float | None = None
    """If the distance is unknown, about how long a proof would take, up to 25 cells."""
    heuristics: dict[str, int | None] = field(default_factory=dict, hash=False)
    """Each heuristic's value, or None where it cannot take the board or the goal."""


def info(
    board: BoardLike,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
) -> Info:
    """The verdict, the distance, the best next moves and the number of shortest paths.

    >>> info("23415x768").shortest_paths
    4
    """
    board, goal = with_goal(board, goal, size)
    solver = solver_for(Settings(goal, metric))
    solvable, reason = solver.parity(board)
    lower_bound, distance, next_moves, shortest_paths, proof_seconds = solver.info(board)
    return Info(
        solvable=solvable,
        reason=reason,
        lower_bound=lower_bound,
        distance=distance,
        next_moves=next_moves,
        shortest_paths=shortest_paths,
        proof_seconds=proof_seconds,
        heuristics=dict(solver.heuristics(board)),
    )


def generate(
    size: Size,
    count: int = 1,
    *,
    seed: int | None = None,
    distance: int | tuple[int, int] | None = None,
    unsolvable: bool = False,
    unique: bool = False,
    balanced: bool = False,
    goal: BoardLike = "last",
    metric: Metric = "single",
) -> list[Board]:
    """Random boards. A seed gives the same ones as it does to the program.

    They are drawn uniformly from the solvable boards, or the unsolvable ones. `distance` asks for
    a shortest length, or a pair of them that includes both ends; `GaveUpError` is raised if such
    boards are too rare or too hard to prove. With `unique` no board comes twice, and with
    `balanced` each distance gets the same number, as far as it has boards.

    >>> [info(board).distance for board in generate(3, 2, distance=20)]
    [20, 20]
    """
    if distance is None or isinstance(distance, tuple | list):
        ends = None if distance is None else (distance[0], distance[1])
    else:
        ends = (distance, distance)
    seed = secrets.randbits(64) if seed is None else seed
    try:
        return _solver(goal, size, metric).generate(
            size, count, seed, ends, (unsolvable, unique, balanced)
        )
    except OverflowError:
        raise ValueError("the count, seed or distance is negative or too large") from None


def rank(board: BoardLike, *, size: Size | None = None) -> int:
    """The Cantor rank of the cells in reading order, with the blank as 0. Up to 34 cells.

    >>> rank("1 2 3/4 5 6/7 8 0")
    46233
    """
    return Board(board, size)._rank()


def unrank(size: Size, rank: int) -> Board:
    """The board that has a Cantor rank.

    >>> unrank(3, 46233)
    Board('1 2 3/4 5 6/7 8 0')
    """
    return _native.unrank(size, rank)


def census(
    size: Size,
    *,
    goal: BoardLike = "last",
    metric: Metric = "single",
    depth: int | None = None,
    memory: int | None = None,
) -> list[int]:
    """The number of boards at each distance from the goal, or at the first `depth` distances.

    All distances of 7x2 need a `memory` of 7 GiB, and twice that in the multi-tile metric.

    >>> census(2), census(4, depth=5)
    ([1, 2, 2, 2, 2, 2, 1], [1, 2, 4, 10, 24])
    """
    if depth is not None and depth < 0:
        raise ValueError(f"depth is {depth}, but cannot be negative")
    return _solver(goal, size, metric, memory).census(size, depth)


def build_tables(
    size: Size, *, goal: BoardLike = "last", metric: Metric = "single", memory: int | None = None
) -> None:
    """Makes now, in the cache, the tables that a long run on this shape would come to use."""
    _solver(goal, size, metric, memory).build_tables(size)
