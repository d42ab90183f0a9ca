"""Labels for batches of boards, as NumPy arrays."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._native import Board, Solver, goal_text
from ._settings import DEFAULT_GOAL, Settings, by_goal, solver_for
from ._tools import generate
from ._types import BoardLike, Metric, Size

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Boards: TypeAlias = "ArrayLike | Iterable[BoardLike]"

UNSOLVABLE = -1
"""What `distances` gives for a board that cannot reach the goal."""
UNKNOWN = -2
"""What `distances` gives where a limit ended the search."""

_BEST = [("distance", "int32"), ("moves", "bool", (4,))]


def distances(
    boards: Boards,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> "NDArray[numpy.int32]":
    """Each board's proven distance. Boards are a list, or an array of shape (n, height, width) or
    (n, cells).

    An unsolvable board gets `UNSOLVABLE` (-1), and one that meets a limit gets `UNKNOWN` (-2).

    >>> distances([[1, 2, 0, 3], [2, 1, 3, 0]]).tolist()
    [1, -1]
    """
    settings = Settings(
        metric=metric,
        prefer="any",
        optimal=True,
        time_limit=time_limit,
        threads=threads,
        memory=memory,
    )
    return _labels(_native.distances, "int32", boards, goal, size, settings)


def best_moves(
    boards: Boards,
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    threads: int | None = None,
    memory: int | None = None,
) -> "NDArray[numpy.bool_]":
    """For each board, whether a shortest path starts with u, d, l and r.

    A board that is solved, or unsolvable, has no such move.

    >>> best_moves(["1 2 3/4 5 6/7 0 8"]).tolist()
    [[False, False, False, True]]
    """
    settings = Settings(metric=metric, optimal=True, threads=threads, memory=memory)
    return _labels(_native.best_moves, _BEST, boards, goal, size, settings)["moves"].copy()


def estimates(
    boards: Boards,
    heuristic: str = "manhattan",
    *,
    goal: BoardLike = DEFAULT_GOAL,
    size: Size | None = None,
    metric: Metric = "single",
    threads: int | None = None,
) -> "NDArray[numpy.int32]":
    """Each board's value of a named heuristic.

    >>> estimates(["8 7 0/6 5 4/3 2 1"], heuristic="hamming").tolist()
    [7]
    """
    settings = Settings(metric=metric, heuristic=heuristic, threads=threads)
    return _labels(_native.estimates, "int32", boards, goal, size, settings)


class Dataset(NamedTuple):
    """Different boards with proven labels."""

    boards: "NDArray[numpy.int32]"
    """Of shape (n, height, width)."""
    distances: "NDArray[numpy.int32]"
    best_moves: "NDArray[numpy.bool_]"
    """Of shape (n, 4), in the order u, d, l, r."""


def dataset(
    size: Size,
    count: int,
    *,
    distance: int | tuple[int, int] | None = None,
    seed: int | None = None,
    goal: BoardLike = "last",
    metric: Metric = "single",
) -> Dataset:
    """Different boards, as even over the distances as their numbers allow, or else uniform.

    >>> sorted(dataset(3, 8, distance=(0, 2), seed=1).distances.tolist())
    Traceback (most recent call last):
    ValueError: 8 different boards are wanted, but 3x3 has only 7 of that kind
    >>> sorted(dataset(3, 7, distance=(1, 3), seed=1).distances.tolist())[:4]
    [1, 1, 2, 2]
    """
    import numpy

    balanced = distance is not None
    made = generate(
        size,
        count,
        seed=seed,
        distance=distance,
        unique=True,
        balanced=balanced,
        goal=goal,
        metric=metric,
    )
    example = generate(size, goal=goal)[0]
    boards = numpy.array([board.cells for board in made], numpy.int32).reshape(
        -1, example.height, example.width
    )
    labels = _labels(
        _native.best_moves, _BEST, boards, goal, size, Settings(metric=metric, optimal=True)
    )
    return Dataset(boards, labels["distance"].copy(), labels["moves"].copy())


def _labels(
    label: Callable[[Solver, bytes, Size], bytearray],
    dtype: "DTypeLike",
    boards: Any,
    goal: BoardLike,
    size: Size | None,
    settings: Settings,
) -> "NDArray[Any]":
    import numpy

    def of_array(array: "NDArray[Any]", goal: str) -> "NDArray[Any]":
        solver = solver_for(settings._replace(goal=goal))
        return numpy.frombuffer(label(solver, *_cells(array, size)), dtype)

    if (
        isinstance(boards, Iterable)
        and not hasattr(boards, "__array__")
        and not isinstance(boards, str)
    ):
        boards = list(boards)
    if not isinstance(boards, list) or not any(isinstance(board, Board | str) for board in boards):
        array = numpy.asarray(boards)
        return (
            numpy.empty(0, dtype) if array.shape == (0,) else of_array(array, goal_text(goal, size))
        )
    # These may differ in their goals and shapes.
    checked, by_text = by_goal(((board, goal) for board in boards), size)
    labels = numpy.empty(len(checked), dtype)
    for text, indexes in by_text.items():
        by_shape: dict[tuple[int, int], list[int]] = {}
        for index in indexes:
            by_shape.setdefault((checked[index].height, checked[index].width), []).append(index)
        for shape, group in by_shape.items():
            cells = numpy.array([checked[index].cells for index in group])
            labels[group] = of_array(cells.reshape(-1, *shape), text)
    return labels


def _cells(array: "NDArray[Any]", size: Size | None) -> tuple[bytes, Size]:
    """The cells as 16-bit numbers, and the boards' shape."""
    import numpy

    if array.ndim not in (2, 3) or array.dtype.kind not in "iuf":
        raise ValueError(
            "boards are numbers in an array of shape (n, height, width) or (n, cells), "
            f"not {array.dtype} in one of shape {array.shape}"
        )
    if array.ndim == 2:
        shape = Solver.shape(array.shape[1], size)
    else:
        shape = (array.shape[2], array.shape[1])
        if size is not None and Solver.shape(shape[0] * shape[1], size) != shape:
            raise ValueError(f"the boards are {shape[0]}x{shape[1]} but the size is {size}")
    with numpy.errstate(invalid="ignore"):
        cells = array.astype(numpy.uint16, copy=False)
    if (changed := cells != array).any():
        place = tuple(numpy.argwhere(changed)[0])
        raise ValueError(f"board {place[0]}: {array[place]} is neither a tile nor the blank")
    return cells.tobytes(), shape
