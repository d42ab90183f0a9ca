"""Boards from pictures."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from . import _native
from ._native import Board
from ._types import Size

Corners: TypeAlias = Sequence[Sequence[float]]


class Matching(NamedTuple):
    """A board that was read from pictures."""

    board: Board
    """It has its `goal`, in which tiles that cannot be told apart share a number."""
    doubtful: list[int]
    """The cells that a person should check, from 0 in reading order."""


def match_pictures(
    scrambled: object,
    finished: object,
    size: Size,
    *,
    scrambled_corners: Corners | None = None,
    finished_corners: Corners | None = None,
) -> Matching:
    """Finds which tile of the finished picture is in each cell of the scrambled one.

    A picture is an array of bytes (grey, RGB or RGBA), or a Pillow image in such a mode. Corners
    are x and y in pixels, clockwise from the board's top left; without them it fills the picture.
    """
    pictures = _pixels(scrambled, scrambled_corners), _pixels(finished, finished_corners)
    return Matching(*_native.match_pictures(*pictures, size))


def _pixels(picture: object, corners: Corners | None) -> tuple[bytes, int, Corners | None]:
    import numpy

    array = numpy.asarray(picture)
    is_picture = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
    if not is_picture or array.dtype != numpy.uint8:
        raise ValueError(
            "a picture is uint8 in an array of shape (height, width) or (height, width, 3 or 4), "
            f"not {array.dtype} in one of shape {array.shape}"
        )
    # The fourth byte is not read.
    rgba = numpy.dstack([array] * 4) if array.ndim == 2 else array[:, :, [0, 1, 2, 0]]
    return rgba.tobytes(), array.shape[1], corners
