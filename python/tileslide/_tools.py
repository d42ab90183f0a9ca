"""Everything around solving: facts, new boards, ranks and tables."""

import operator
import secrets
from dataclasses import dataclass, field
from typing import Any

from ._grading import Verdict as Verdict  # The first release's pickles look for it here.
from ._heuristics import plain
from ._native import Board, Reader, board_for, parse_seed
from ._settings import Options, solver_for
from ._types import Blank, BoardLike, Metric, Size, Span


def is_solvable(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
) -> bool:
    """Whether the board can reach the goal. It takes no search; `info` gives the reason.

    >>> is_solvable("1 3 4/8 0 2/7 6 5"), is_solvable("1 3 4/8 0 2/7 6 5", goal="snail")
    (False, True)
    """
    return board_for(board, size, goal, blank)._is_solvable()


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
    heuristics: dict[str, float | None] = field(default_factory=dict, hash=False)
    """Each heuristic's value, or None where it cannot take the board or the goal."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"heuristics": {}} | state)  # The first release stored none.


def info(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
) -> Info:
    """The verdict, the distance, the best next moves and the number of shortest paths.

    >>> info("23415x768").shortest_paths
    4
    """
    facts = solver_for(Options(metric)).info(board_for(board, size, goal, blank))
    values = {name: None if h is None else plain(h) for name, h in facts.pop("heuristics").items()}
    return Info(**facts, heuristics=values)


@dataclass
class Wanted:
    """Which boards to draw, as the native half takes it."""

    count: int
    seed: int
    distance: tuple[int, int] | None
    scramble: tuple[int, int] | None
    blank_home: bool
    unsolvable: bool = False
    unique: bool = False
    balanced: bool = False


def whole(number: int, name: str, bits: int = 64) -> int:
    if not 0 <= operator.index(number) < 1 << bits:
        raise ValueError(f"the {name} is {number}, which is negative or too large")
    return operator.index(number)


def ends_of(span: Span | None, name: str) -> tuple[int, int] | None:
    if span is None:
        return None
    ends = span if isinstance(span, tuple | list) else (span, span)
    if len(ends) != 2:
        raise ValueError(f"the {name} is a number, or the least and the most, not {span}")
    return whole(ends[0], name, 32), whole(ends[1], name, 32)


def seed_of(seed: int | str | None) -> int:
    if isinstance(seed, str):
        return parse_seed(seed)
    return secrets.randbits(64) if seed is None else whole(seed, "seed")


def generate(
    size: Size,
    count: int = 1,
    *,
    seed: int | str | None = None,
    distance: Span | None = None,
    scramble: Span | None = None,
    blank_home: bool = False,
    unsolvable: bool = False,
    unique: bool = False,
    balanced: bool = False,
    goal: BoardLike = "last",
    metric: Metric = "single",
) -> list[Board]:
    """Random boards. A seed, be it a number or text, gives the same ones as it does to the program.

    They are drawn uniformly from the solvable boards, or the unsolvable ones. `distance` asks for
    a shortest length, or a pair of them that includes both ends. A board is then uniform among
    those at its distance, and `GaveUpError` is raised if they are too rare or too hard to prove.
    `scramble` makes so many random moves from the goal instead, at any size. `blank_home` keeps
    the blank in its goal cell, and with either of these two no board is solved. With `unique` no
    board comes twice, and with `balanced` each distance gets the same number, as far as it has
    boards.

    >>> [info(board).distance for board in generate(3, 2, distance=20)]
    [20, 20]
    """
    spans = ends_of(distance, "distance"), ends_of(scramble, "scramble")
    kind = map(bool, (blank_home, unsolvable, unique, balanced))
    wanted = Wanted(whole(count, "count"), seed_of(seed), *spans, *kind)
    return solver_for(Options(metric)).generate(Reader(size, goal).solved(), wanted)


def rank(board: BoardLike, *, size: Size | None = None, blank: Blank | None = None) -> int:
    """The Cantor rank of the cells in reading order, with the blank as 0. Up to 34 cells.

    >>> rank("1 2 3/4 5 6/7 8 0")
    46233
    """
    return Board(board, size, blank=blank)._rank()


def unrank(size: Size, rank: int) -> Board:
    """The board that has a Cantor rank.

    >>> unrank(3, 46233)
    Board('1 2 3/4 5 6/7 8 0')
    """
    return Board._unrank(size, rank)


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
    return solver_for(Options(metric, memory=memory)).census(Reader(size, goal).solved(), depth)


def build_tables(
    size: Size, *, goal: BoardLike = "last", metric: Metric = "single", memory: int | None = None
) -> None:
    """Makes now, in the cache, the tables that a long run on this shape would come to use."""
    solver_for(Options(metric, memory=memory)).build_tables(Reader(size, goal).solved())
