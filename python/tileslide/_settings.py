"""A call's options as plain values, which can travel to a worker."""

import os
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ._native import Board, Solver, after_fork
from ._types import BoardLike, Size

NAMED_GOALS = ("last", "first", "snail")


class _Unnamed(str):
    """Tells the default goal from the same one named by the caller."""


DEFAULT_GOAL: str = _Unnamed("last")


class Settings(NamedTuple):
    goal: str = "last"
    metric: str = "single"
    prefer: str = "udlr"
    optimal: bool = False
    time_limit: float | None = None
    algorithm: str = "auto"
    heuristic: str | None = None
    weight: float | None = None
    threads: int | None = None
    memory: int | None = None


@lru_cache(maxsize=256)
def solver_for(settings: Settings) -> Solver:
    return Solver(settings._asdict())


_options_of = itemgetter(*Settings._fields)


def prepared(arguments: dict[str, Any]) -> tuple[Settings, Solver]:
    """The settings among a call's arguments, taken by name, and their solver."""
    return _prepared(_options_of(arguments))


@lru_cache(maxsize=256)
def _prepared(options: tuple[Any, ...]) -> tuple[Settings, Solver]:
    """Making the settings anew would be a good share of a 3x3 solve."""
    settings = Settings._make(options)
    return settings, solver_for(settings)


def _start_child() -> None:
    after_fork()
    _prepared.cache_clear()
    solver_for.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_child)


def goal_text(goal: BoardLike, size: Size | None) -> str:
    if isinstance(goal, str) and goal.lower() in NAMED_GOALS:
        return goal.lower()
    try:
        return str(Board(goal, size))
    except ValueError as error:
        raise ValueError(f"a goal is last, first, snail or a board: {error}") from None


def goal_of(board: Board, goal: BoardLike, size: Size | None) -> str:
    """The goal that came with a board, which the caller's must not contradict, or else that."""
    text, own = goal_text(goal, size), board.goal
    if own is None:
        return text
    if goal is not DEFAULT_GOAL and solver_for(Settings(text)).verify(own, "", "blank")[1]:
        raise ValueError(f"the board came with the goal {own}, but the goal given is {text}")
    return str(own)
