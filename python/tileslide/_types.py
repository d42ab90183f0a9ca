"""What the functions accept."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias

from ._native import Board


class Array(Protocol):
    """A NumPy array, or a tensor that behaves like one."""

    def tolist(self) -> Any: ...


Cell: TypeAlias = int | float | str | None
BoardLike: TypeAlias = Board | str | Sequence[Cell] | Sequence[Sequence[Cell]] | Array
Size: TypeAlias = int | str | tuple[int, int]
Blank: TypeAlias = str | int
Metric: TypeAlias = Literal["single", "multi"]
Notation: TypeAlias = Literal["blank", "tile", "numbers", "words", "arrows", "boards"]
Moves: TypeAlias = str | int | Iterable[str | int | BoardLike]
Status: TypeAlias = Literal["solved", "unsolvable", "unknown"]
GoalTest: TypeAlias = Literal["generated", "expanded"]
Span: TypeAlias = int | tuple[int, int]
Estimate: TypeAlias = Callable[[Any], Any]
"""From a `Board` to a number, or under `batch=` from an array of boards to one of numbers."""
