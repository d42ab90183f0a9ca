"""What solving a board comes to."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ._errors import GaveUpError, UnsolvableError
from ._native import Board, Solver, guide, play
from ._settings import Settings, solver_for
from ._types import Answer, Notation, Status


class Stage(NamedTuple):
    """A part of a solution, such as the `"top row"`."""

    name: str
    moves: str
    length: int


class Result:
    """The answer for one board. It is true only if the board was solved.

    An unsolved board has no moves, not even empty ones: asking for them raises `UnsolvableError`
    if no path exists, or `GaveUpError` if a limit ended the search. Results are equal when they
    agree in all but `nodes`, `expanded` and `seconds`.
    """

    __module__ = "tileslide"
    __slots__ = ("_answer", "_board", "_settings")

    def __init__(self, board: Board, settings: Settings, answer: Answer) -> None:
        self._board = board
        self._settings = settings
        self._answer = answer

    @property
    def board(self) -> Board:
        """The board that was given."""
        return self._board

    @property
    def status(self) -> Status:
        """`"solved"`, `"unsolvable"`, or `"unknown"` if a limit ended the search."""
        return self._answer[0]

    @property
    def reason(self) -> str | None:
        """Why the board was not solved, in plain words."""
        return None if self else self._answer[1]

    @property
    def moves(self) -> str:
        """The ways that the blank goes: `u`, `d`, `l` and `r`."""
        return self._solved()[1]

    @property
    def length(self) -> int:
        """The number of moves in the metric that was asked for."""
        return self._solved()[2]

    @property
    def lower_bound(self) -> int | None:
        """A length that no path can beat, or None if the board is unsolvable."""
        return None if self.status == "unsolvable" else self._answer[3]

    @property
    def optimal(self) -> bool:
        """Whether the moves are proven to be the fewest."""
        return bool(self) and self.length == self.lower_bound

    @property
    def nodes(self) -> int:
        """The nodes that the search generated; 0 for a lookup."""
        return self._answer[4]

    @property
    def expanded(self) -> int:
        """The nodes whose successors it generated; 0 in a result that was pickled without them."""
        return (*self._answer, 0)[7]

    @property
    def seconds(self) -> float:
        """The time that it took."""
        return self._answer[5]

    @property
    def stages(self) -> list[Stage]:
        """The parts of the moves, if they were asked for with `stages=True`."""
        return [Stage(*stage) for stage in self._solved()[6]] if self._settings.stages else []

    def guide(self) -> str:
        """Numbered steps for a real puzzle, with the board drawn every few."""
        return guide(self.board, self.moves, [(stage.name, stage.moves) for stage in self.stages])

    def written(self, notation: Notation) -> str:
        """The moves in another notation, such as `"tile"` (`DR2U`) or `"numbers"` (`4 3 2 1`)."""
        return Solver.write(self.board, self.moves, notation)

    def steps(self) -> Iterator[Board]:
        """The board, and then the board after each move that the metric counts."""
        board, moves = self.board, self.moves
        runs = ("".join(run) for _, run in groupby(moves))
        yield board
        for step in runs if self._metric() == "multi" else moves:
            board = play(board, step, "blank")
            yield board

    def _solved(self) -> Answer:
        answer = self._answer
        if answer[0] == "solved":
            return answer
        raise (UnsolvableError if answer[0] == "unsolvable" else GaveUpError)(answer[1])

    def _metric(self) -> str:
        return self._settings.metric.strip().lower()

    def _key(self) -> tuple[object, ...]:
        return self._board, self._settings.goal, self._metric(), self._answer[:4]

    def __bool__(self) -> bool:
        return self._answer[0] == "solved"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        return Result, (self._board, self._settings, self._answer)

    def __repr__(self) -> str:
        if not self:
            return f"<Result {self.status}: {self.reason}>"
        moves = self.moves if len(self.moves) <= 100 else self.moves[:97] + "..."
        proof = "shortest" if self.optimal else f"at least {self.lower_bound} needed"
        return f"<Result solved: {moves!r}, length {self.length}, {proof}>"

    def _repr_svg_(self) -> str | None:
        """Notebooks play a solution, and show the reason where there is none."""
        return solver_for(self._settings).svg(self.board, self.moves) if self else None
