"""The caller's own heuristics, as the native half calls them."""

from functools import partial
from typing import Any, NamedTuple

from ._types import Estimate

OWN = "manhattan"
"""Stands for a function among a call's options, so that they are checked as with any heuristic."""


class Function(NamedTuple):
    name: str
    call: Any
    takes_arrays: bool


def function_of(heuristic: Estimate, batch: int | None) -> Function:
    name = getattr(heuristic, "__name__", type(heuristic).__name__)
    if batch is None:
        return Function(name, heuristic, False)
    return Function(name, partial(_on_array, heuristic), True)


def _on_array(heuristic: Estimate, cells: bytearray, height: int, width: int) -> bytes:
    import numpy

    boards = numpy.frombuffer(cells, numpy.int32).reshape(-1, height, width)
    values = numpy.asarray(heuristic(boards), numpy.float64)
    if values.size != len(boards):
        raise ValueError(
            f"the heuristic gave the shape {values.shape} for {len(boards)} boards: with batch= it"
            " gets an array of boards, and has to give a number for each"
        )
    return values.tobytes()


def plain(estimate: float) -> float:
    """An `int`, if it is whole."""
    return int(estimate) if estimate.is_integer() else estimate
