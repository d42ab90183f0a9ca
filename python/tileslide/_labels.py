"""Labels for batches of boards, as NumPy arrays."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ._native import Board, Reader
from ._reading import rows_of
from ._settings import Options, solver_for
from ._tools import generate
from ._types import Blank, BoardLike, Metric, Size, Span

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
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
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
    options = Options(metric, "any", True, time_limit, threads=threads, memory=memory)
    return _labels(solver_for(options).distances, "int32", boards, Reader(size, goal, blank))


def best_moves(
    boards: Boards,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    threads: int | None = None,
    memory: int | None = None,
) -> "NDArray[numpy.bool_]":
    """For each board, whether a shortest path starts with u, d, l and r.

    A board that is solved, or unsolvable, has no such move.

    >>> best_moves(["1 2 3/4 5 6/7 0 8"]).tolist()
    [[False, False, False, True]]
    """
    solver = solver_for(Options(metric, optimal=True, threads=threads, memory=memory))
    return _labels(solver.best_moves, _BEST, boards, Reader(size, goal, blank))["moves"].copy()


def estimates(
    boards: Boards,
    heuristic: str = "manhattan",
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    threads: int | None = None,
) -> "NDArray[Any]":
    """Each board's value of a named heuristic: 32-bit integers, or floats for `"euclidean"`.

    >>> estimates(["8 7 0/6 5 4/3 2 1"], heuristic="hamming").tolist()
    [7]
    """
    solver = solver_for(Options(metric, heuristic=heuristic, threads=threads))
    values = _labels(solver.estimates, "float64", boards, Reader(size, goal, blank))
    return values if heuristic.strip().lower() == "euclidean" else values.astype("int32")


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
    distance: Span | None = None,
    scramble: Span | None = None,
    blank_home: bool = False,
    seed: int | str | None = None,
    goal: BoardLike = "last",
    metric: Metric = "single",
) -> Dataset:
    """Different boards, as even over the distances as their numbers allow, or else uniform.

    The options are those of `generate`. Each board is uniform among those at its distance, unless
    it is a `scramble`.

    >>> sorted(dataset(3, 8, distance=(0, 2), seed=1).distances.tolist())
    Traceback (most recent call last):
    ValueError: 8 different boards are wanted, but 3x3 has only 7 of that kind
    >>> sorted(dataset(3, 7, distance=(1, 3), seed=1).distances.tolist())[:4]
    [1, 1, 2, 2]
    """
    import numpy

    made = generate(
        size,
        count,
        seed=seed,
        distance=distance,
        scramble=scramble,
        blank_home=blank_home,
        unique=True,
        balanced=distance is not None,
        goal=goal,
        metric=metric,
    )
    reader, solver = Reader(size, goal), solver_for(Options(metric, optimal=True))
    shape = numpy.shape(reader.solved())
    boards = numpy.array([board.cells for board in made], numpy.int32).reshape(-1, *shape)
    labels = _labels(solver.best_moves, _BEST, boards, reader)
    return Dataset(boards, labels["distance"].copy(), labels["moves"].copy())


def _labels(
    label: Callable[[Board, bytes], bytes], dtype: "DTypeLike", boards: Any, reader: Reader
) -> "NDArray[Any]":
    """`label` takes the cells of boards that have the shape and the goal of the first."""
    import numpy

    checked = checked_batch(boards, reader)
    if isinstance(checked, Block):
        return numpy.frombuffer(label(checked.first, checked.cells.tobytes()), dtype).copy()
    groups: dict[object, list[int]] = {}
    for index, board in enumerate(checked):
        groups.setdefault((board.width, board.height, board._goal_name()), []).append(index)
    labels = numpy.empty(len(checked), dtype)
    for group in groups.values():
        cells = numpy.array([checked[index].cells for index in group], numpy.uint16)
        labels[group] = numpy.frombuffer(label(checked[group[0]], cells.tobytes()), dtype)
    return labels


class Block(NamedTuple):
    """Boards as one array of 16-bit cells. Only the first has been checked."""

    first: Board
    cells: "NDArray[numpy.uint16]"


def checked_batch(boards: Any, reader: Reader) -> Block | list[Board]:
    """A block where that takes no reading of each board."""
    import numpy

    if isinstance(boards, str):
        raise ValueError("boards are a list or an array, not one text: `read` gives its boards")
    boards = rows_of(boards)
    boards = numpy.asarray(boards) if hasattr(boards, "__array__") else list(boards)
    if not reader.names_blank and (cells := _cells(boards)) is not None:
        return Block(reader.boards(cells[:1])[0], cells)
    return reader.boards(boards if isinstance(boards, list) else boards.tolist())


def _cells(boards: Any) -> "NDArray[numpy.uint16] | None":
    """The boards as one array, if they are nothing but 16-bit numbers in one shape."""
    import numpy

    if isinstance(boards, list) and any(isinstance(board, Board | str | dict) for board in boards):
        return None
    with suppress(ValueError), numpy.errstate(invalid="ignore"):
        array = numpy.asarray(boards)
        if array.size and array.ndim in (2, 3) and array.dtype.kind in "iuf":
            cells = array.astype(numpy.uint16, copy=False)
            return cells if (cells == array).all() else None
    return None
