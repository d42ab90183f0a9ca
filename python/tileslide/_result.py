"""What solving a board comes to."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from ._errors import GaveUpError, UnsolvableError
from ._native import Board, Report
from ._stored import stored_result
from ._types import Notation, Status

Value = TypeVar("Value")


class Stage(NamedTuple):
    """A part of a solution, such as the `"top row"`."""

    name: str
    moves: str
    length: int


class Result:
    """The answer for one board. It is true only if the board was solved.

    An unsolved board has no moves, not even empty ones: asking for them raises `UnsolvableError`
    if no path exists, or `GaveUpError` if a limit ended the search. Results are equal when they
    agree in all but the counts of nodes and `seconds`.
    """

    __module__ = "tileslide"
    __slots__ = ("_board", "_report")

    def __init__(self, board: Board, report: Report, stored: Any = None) -> None:
        if stored:
            board, report = stored_result(board, report, stored)
        self._board, self._report = board, report

    @property
    def board(self) -> Board:
        """The board that was given."""
        return self._board

    @property
    def status(self) -> Status:
        """`"solved"`, `"unsolvable"`, or `"unknown"` if a limit ended the search."""
        return self._report.status

    @property
    def reason(self) -> str | None:
        """Why the board was not solved, in plain words."""
        return self._report.reason

    @property
    def moves(self) -> str:
        """The ways that the blank goes: `u`, `d`, `l` and `r`."""
        return self._if_solved(self._report.moves)

    @property
    def length(self) -> int:
        """The number of moves in the metric that was asked for."""
        return self._if_solved(self._report.length)

    @property
    def lower_bound(self) -> int | None:
        """A length that no path can beat, or None if the board is unsolvable."""
        return self._report.lower_bound

    @property
    def optimal(self) -> bool:
        """Whether the moves are proven to be the fewest."""
        return bool(self) and self.length == self.lower_bound

    @property
    def nodes(self) -> int:
        """The nodes that the search generated; 0 for a lookup."""
        return self._report.nodes

    @property
    def expanded(self) -> int:
        """The nodes whose successors it generated; 0 in a result that was pickled without them."""
        return self._report.expanded

    @property
    def peak_frontier(self) -> int:
        """The most boards that waited to be expanded at once. Only textbook methods count it."""
        return self._report.peak_frontier

    @property
    def max_depth(self) -> int:
        """The most moves that led to a node. Only textbook methods count it."""
        return self._report.max_depth

    @property
    def seconds(self) -> float:
        """The time that it took."""
        return self._report.seconds

    @property
    def stages(self) -> list[Stage]:
        """The parts of the moves, if they were asked for with `stages=True`."""
        stages = self._report.stages
        return [] if stages is None else [Stage(**stage) for stage in self._if_solved(stages)]

    def guide(self) -> str:
        """Numbered steps for a real puzzle, with the board drawn every few."""
        return self.board._guide(self.moves, [(stage.name, stage.moves) for stage in self.stages])

    def written(self, notation: Notation) -> str:
        """The moves in another notation, such as `"tile"` (`DR2U`) or `"numbers"` (`4 3 2 1`)."""
        return self.board._written(self.moves, notation)

    def steps(self) -> Iterator[Board]:
        """The board, and then the board after each move that the metric counts."""
        board, moves = self.board, self.moves
        runs = ("".join(run) for _, run in groupby(moves))
        yield board
        for step in runs if self._report.multi_tile else moves:
            board = board._after(step, "blank")
            yield board

    def _if_solved(self, value: Value | None) -> Value:
        if value is None or self._report.status != "solved":
            raise (UnsolvableError if self.status == "unsolvable" else GaveUpError)(self.reason)
        return value

    def _key(self) -> tuple[object, ...]:
        board, it = self._board, self._report
        return board, board._goal_name(), it.multi_tile, it.moves, it.reason, it.lower_bound

    def __bool__(self) -> bool:
        return self._report.status == "solved"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        return Result, (self._board, self._report)

    def __repr__(self) -> str:
        if not self:
            return f"<Result {self.status}: {self.reason}>"
        moves = self.moves if len(self.moves) <= 100 else self.moves[:97] + "..."
        proof = "shortest" if self.optimal else f"at least {self.lower_bound} needed"
        return f"<Result solved: {moves!r}, length {self.length}, {proof}>"

    def _repr_svg_(self) -> str | None:
        """Notebooks play a solution, and show the reason where there is none."""
        return self.board._repr_svg_(self.moves) if self else None
