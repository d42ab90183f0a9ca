"""Moves on arrays of boards, for those who keep their own environments."""

from typing import TYPE_CHECKING, Any

from ._labels import Block, Boards, checked_batch
from ._native import Reader
from ._settings import Options, solver_for
from ._types import BoardLike, Size

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


def step(
    boards: Boards, actions: "ArrayLike", *, goal: BoardLike | None = None, size: Size | None = None
) -> "NDArray[Any]":
    """Each board after its action: 0 to 3 for u, d, l and r. A move into the edge changes nothing.

    Boards are a list, or an array of shape (n, height, width) or (n, cells), whose shape and type
    the result keeps. `goal` is needed only for tiles that look alike.

    >>> step([[1, 2, 0, 3], [1, 2, 0, 3]], [3, 1]).tolist()
    [[1, 2, 3, 0], [1, 2, 0, 3]]
    """
    return _after(boards, action_array(actions)[:, None], Reader(size, goal))[:, 0]


def successors(
    boards: Boards, *, goal: BoardLike | None = None, size: Size | None = None
) -> "NDArray[Any]":
    """Each board after u, d, l and r, along a new second axis. An illegal move gives the board.

    >>> successors([[1, 2, 0, 3]]).tolist()
    [[[0, 2, 1, 3], [1, 2, 0, 3], [1, 2, 0, 3], [1, 2, 3, 0]]]
    """
    return _after(boards, action_array(range(4))[None, :], Reader(size, goal))


def legal_moves(
    boards: Boards, *, goal: BoardLike | None = None, size: Size | None = None
) -> "NDArray[numpy.bool_]":
    """For each board, whether the blank can go u, d, l and r.

    >>> legal_moves([[1, 2, 0, 3]]).tolist()
    [[True, False, False, True]]
    """
    import numpy

    block = _block(boards, Reader(size, goal))
    legal = solver_for(Options()).legal_moves(block.first, block.cells.tobytes()) if block else b""
    return numpy.frombuffer(legal, bool).reshape(-1, 4).copy()


def action_array(actions: "ArrayLike") -> "NDArray[numpy.int64]":
    import numpy

    array = numpy.asarray(actions)
    if array.size and array.dtype.kind not in "iu":
        raise ValueError(f"actions are the integers 0 to 3 for u, d, l and r, not {array.dtype}")
    return array.astype(numpy.int64, copy=False).reshape(-1)


def _after(boards: Any, actions: "NDArray[numpy.int64]", reader: Reader) -> "NDArray[Any]":
    """`actions` has a row for each board, or one for all."""
    import numpy

    is_integers = isinstance(boards, numpy.ndarray) and boards.dtype.kind in "iu"
    dtype, block = boards.dtype if is_integers else numpy.int32, _block(boards, reader)
    count, *shape = block.cells.shape if block else (0, *numpy.shape(boards)[1:])
    if len(actions) not in (1, count):
        raise ValueError(f"{count} boards take as many actions, not {len(actions)}")
    actions, after = numpy.broadcast_to(actions, (count, actions.shape[1])), b""
    if block:
        after = solver_for(Options()).after(block.first, block.cells.tobytes(), actions.tobytes())
    return numpy.frombuffer(after, numpy.uint16).reshape(*actions.shape, *shape).astype(dtype)


def _block(boards: Any, reader: Reader) -> Block | None:
    """None if there is no board."""
    import numpy

    checked = checked_batch(boards, reader)
    if isinstance(checked, Block):
        return checked
    if not checked:
        return None
    for index, board in enumerate(checked):
        if (board.width, board.height) != (checked[0].width, checked[0].height):
            raise ValueError(f"board {index} has another shape than the first")
    return Block(checked[0], numpy.array([board.rows for board in checked], numpy.uint16))
