"""A call's options as plain values, which can travel to a worker."""

import os
import sys
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ._native import Solver, after_fork


class Settings(tuple[Any, ...]):
    """What results of the first releases were pickled with. See `_stored`."""

    def __new__(cls, *values: Any) -> "Settings":
        return super().__new__(cls, values)


class Options(NamedTuple):
    metric: str = "single"
    prefer: str = "udlr"
    optimal: bool = False
    time_limit: float | None = None
    algorithm: str = "auto"
    heuristic: str | None = None
    weight: float | None = None
    threads: int | None = None
    memory: int | None = None
    stages: bool = False
    width: int | None = None
    batch: int | None = None
    goal_test: str | None = None
    depth_limit: int | None = None
    max_nodes: int | None = None


def solver_for(options: Options) -> Solver:
    return _prepared(options, _worker_memory())[1]


def _worker_memory() -> int | None:
    """The limit of the Dask worker whose task this is. Dask pauses a worker that comes near it."""
    # Outside a task `get_worker` raises, which would be a good share of a 3x3 solve.
    state = getattr(sys.modules.get("distributed.worker"), "thread_state", None)
    if state is None or "execution_state" not in state.__dict__:
        return None
    return sys.modules["distributed.worker"].get_worker().memory_manager.memory_limit or None


_options_of = itemgetter(*Options._fields)


def prepared(arguments: dict[str, Any]) -> tuple[Options, Solver]:
    """The options among a call's arguments, taken by name, and their solver."""
    return _prepared(_options_of(arguments), _worker_memory())


@lru_cache(maxsize=256)
def _prepared(values: tuple[Any, ...], worker_memory: int | None) -> tuple[Options, Solver]:
    """Making them anew would be a good share of a 3x3 solve."""
    options = Options._make(values)
    default = {"worker_memory": worker_memory} if options.memory is None else {}
    return options, Solver(options._asdict() | default)


def _start_child() -> None:
    after_fork()
    _prepared.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_child)
