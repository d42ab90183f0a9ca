"""Verdicts on other people's moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from . import _native
from ._native import Board
from ._paths import moves_text
from ._settings import DEFAULT_GOAL, Settings, by_goal, solver_for, with_goal
from ._types import BoardLike, Metric, Moves, Notation, Size


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The verdict on some moves. It is true only if they reach the goal."""

    board: Board
    length: int | None
    """Their length in the metric, unless they are unreadable or name a tile that is stuck."""
    fault: str | None
    """The first illegal move, or where the moves end if not at the goal."""
    failed_move: int | None = None
    """The number of the first move that cannot be played, from 1."""
    end_board: Board | None = None
    """The board after the moves that can be played, unless they are unreadable."""
    _settings: Settings = field(repr=False)

    @cached_property
    def shortest(self) -> int | None:
        """The shortest length, if the board is solvable and a few seconds find it."""
        return solver_for(self._settings).known_distance(self.board)

    @cached_property
    def end_distance(self) -> int | None:
        """The same for `end_board`."""
        end = self.end_board
        return None if end is None else solver_for(self._settings).known_distance(end)

    @property
    def reaches_goal(self) -> bool:
        """Whether all moves can be played, and end at the goal."""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.reaches_goal


class ReviewedMove(NamedTuple):
    """A move, the distance after it, the moves that it lost, and if any, what was best."""

    move: str
    moves_left: int
    lost: int
    best: list[str]


class Shortcut(NamedTuple):
    """The moves from `first` to `last`, counted from 1, and fewer that do the same."""

    first: int
    last: int
    better: str
    saved: int


@dataclass(frozen=True, kw_only=True)
class Review(Verdict):
    """A verdict that says where the moves lost ground. It prints as a table."""

    mistakes: list[int] | None
    """The moves that did not bring the goal nearer, counted from 1. None above 16 cells."""
    steps: list[ReviewedMove]
    """Every move, up to 16 cells."""
    shortcuts: list[Shortcut]
    """Above 16 cells, the stretches that have a shorter replacement."""
    _table: str = field(repr=False)

    def __str__(self) -> str:
        return self._table


def verify(
    board: BoardLike,
    moves: Moves,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
) -> Verdict:
    """Checks that moves take a board to the goal. Text that is not in the notation is a ValueError.

    >>> verify("1 2/0 3", "rr").fault
    'move 2 (r) would take the blank off the board'
    """
    board, goal = with_goal(board, goal, size)
    settings = Settings(goal, metric)
    values = _native.verify(solver_for(settings), board, moves_text(moves), notation)
    return Verdict(**_fields(board, settings, values))


def verify_many(
    attempts: Iterable[tuple[BoardLike, Moves] | Mapping[str, Any]],
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    threads: int | None = None,
) -> list[Verdict]:
    """Grades attempts on all cores: pairs of a board and moves, or records with those keys.

    A record may have a `goal` too. Unreadable moves fail their attempt and no other. A bad board
    raises ValueError before any is graded.

    >>> [bool(verdict) for verdict in verify_many([("1 2/0 3", "right"), ("1 2/0 3", "?")])]
    [True, False]
    """
    records = [_record(attempt, index) for index, attempt in enumerate(attempts)]
    boards, groups = by_goal(((it["board"], it.get("goal", goal)) for it in records), size)
    verdicts: dict[int, Verdict] = {}
    for text, indexes in groups.items():
        settings = Settings(text, metric, threads=threads)
        pairs = [(boards[index], moves_text(records[index].get("moves", ""))) for index in indexes]
        grades = _native.grade_many(solver_for(settings), pairs, notation)
        for index, (values, shortest, end_distance) in zip(indexes, grades, strict=True):
            verdicts[index] = Verdict(**_fields(boards[index], settings, values))
            vars(verdicts[index]).update(shortest=shortest, end_distance=end_distance)
    return [verdicts[index] for index in range(len(boards))]


def review(
    board: BoardLike,
    moves: Moves,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
) -> Review:
    """Goes through moves as a chess engine does through a game.

    >>> review("123456078", "rudr").mistakes
    [2]
    """
    board, goal = with_goal(board, goal, size)
    settings = Settings(goal, metric)
    grade, found = _native.review(solver_for(settings), board, moves_text(moves), notation)
    (values, shortest, end_distance), (table, mistakes, steps, shortcuts) = grade, found
    result = Review(
        **_fields(board, settings, values),
        mistakes=mistakes,
        steps=[ReviewedMove(*step) for step in steps],
        shortcuts=[Shortcut(*shortcut) for shortcut in shortcuts],
        _table=table,
    )
    vars(result).update(shortest=shortest, end_distance=end_distance)
    return result


def _fields(board: Board, settings: Settings, values: tuple[object, ...]) -> dict[str, Any]:
    names = ("length", "fault", "failed_move", "end_board")
    return dict(zip(names, values, strict=True), board=board, _settings=settings)


def _record(attempt: object, index: int) -> Mapping[str, Any]:
    if isinstance(attempt, Mapping) and "board" in attempt:
        is_empty = attempt.get("goal") is None or str(attempt["goal"]) == ""
        return {key: value for key, value in attempt.items() if key != "goal" or not is_empty}
    if isinstance(attempt, tuple | list) and len(attempt) == 2:
        return {"board": attempt[0], "moves": attempt[1]}
    raise ValueError(f"attempt {index} is neither a board and moves, nor a record with those keys")
