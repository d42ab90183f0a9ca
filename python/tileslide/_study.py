"""Looking into the textbook methods: comparisons, traces and your own heuristics."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._heuristics import OWN, function_of, plain
from ._native import Board, Reader, board_for
from ._reading import Source, boards_in
from ._settings import Options, prepared, solver_for
from ._tools import ends_of, seed_of, whole
from ._types import Blank, BoardLike, Estimate, GoalTest, Metric, Size, Span


@dataclass(frozen=True, repr=False)
class Comparison:
    """The methods' figures. It prints as a table."""

    rows: list[dict[str, Any]]
    """With the columns of the program's CSV, as `pandas.DataFrame` takes them."""
    text: str
    csv: str
    svg: str | None
    """A plot of nodes against distance, if the rows go by distance."""

    def __repr__(self) -> str:
        return self.text.rstrip()


def compare(
    boards: Iterable[BoardLike] | Board | Source,
    *,
    algorithm: str | Iterable[str] = (),
    heuristic: str | Estimate | Iterable[str | Estimate] = (),
    weight: float | Iterable[float] | None = None,
    width: int | None = None,
    batch: int | None = None,
    goal_test: GoalTest | None = None,
    depth_limit: int | None = None,
    max_nodes: int | None = None,
    by_distance: bool = False,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    prefer: str = "udlr",
    time_limit: float | None = None,
    memory: int | None = None,
) -> Comparison:
    """Runs the named algorithms and heuristics, or else all, on the same boards.

    `boards` may also be what `read` takes. `time_limit` is for each method and board; without it a
    row has about a second. Unsolvable boards are left out. A heuristic may be your own function,
    whose rows have its name. Each method gets those options of `solve` that it takes.

    >>> compare("123456078", algorithm="ids").rows[0]["total_generated"]
    8
    """
    checked = boards_in(
        [boards] if isinstance(boards, Board) else boards, Reader(size, goal, blank)
    )
    solver = solver_for(Options(metric, prefer, time_limit=time_limit, memory=memory))
    heuristics = _listed(heuristic)
    search = {"width": width, "batch": batch, "goal_test": goal_test}
    methods = {
        "algorithms": _listed(algorithm),
        "heuristics": [named for named in heuristics if not callable(named)],
        "functions": [function_of(own, batch) for own in heuristics if callable(own)],
        "weights": [] if weight is None else _listed(weight),
        "search": search | {"depth_limit": depth_limit, "max_nodes": max_nodes},
    }
    return Comparison(**solver.compare(checked, methods, by_distance))


def _listed(given: Any) -> list[Any]:
    if isinstance(given, str):
        return given.split(",")
    # A model may be a sequence of layers.
    return list(given) if isinstance(given, Iterable) and not callable(given) else [given]


class Expansion(NamedTuple):
    """A board whose successors a search made."""

    board: Board
    g: int
    h: float
    f: float
    backward: bool
    """Whether the search came from the goal, so that `g` counts from there."""


def trace(
    board: BoardLike,
    count: int = 20,
    *,
    algorithm: str = "astar",
    heuristic: str | Estimate | None = None,
    weight: float | None = None,
    width: int | None = None,
    batch: int | None = None,
    goal_test: GoalTest | None = None,
    depth_limit: int | None = None,
    max_nodes: int | None = None,
    goal: BoardLike | None = None,
    size: Size | None = None,
    blank: Blank | None = None,
    metric: Metric = "single",
    prefer: str = "udlr",
) -> list[Expansion]:
    """The first expansions of a textbook method, with the options of `solve`.

    >>> [(step.g, step.h) for step in trace("123456078")]
    [(0, 2), (1, 1)]
    """
    if count < 0:
        raise ValueError("the count is negative")
    function = function_of(heuristic, batch) if callable(heuristic) else None
    heuristic = OWN if function else heuristic
    _, solver = prepared(Options._field_defaults | locals())
    steps = solver.trace(board_for(board, size, goal, blank), count, function)
    return [Expansion(board, g, plain(h), f, backward) for board, g, h, f, backward in steps]


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """True if the heuristic is admissible. It prints as a sentence."""

    _words: str = field(compare=False)
    boards: int
    """How many were tried."""
    overrated: Board | None
    """One of the nearest boards whose estimate is more than its distance."""
    inconsistent: tuple[Board, Board] | None
    """Two boards, a move apart, whose estimates differ by more than 1."""
    mean_error: float | None = None
    """By how much an estimate differs from the distance, either way, on average."""
    worst_error: float | None = None
    """And at most. Both are None in a check that was pickled without them."""
    sampled: tuple[int, int] | None = None
    """If only a sample was tried, its least and greatest distance."""

    @property
    def admissible(self) -> bool:
        """Whether it is never too high on the boards that were tried."""
        return self.overrated is None

    @property
    def consistent(self) -> bool:
        """Whether a move changes it by at most 1."""
        return self.inconsistent is None

    def __bool__(self) -> bool:
        return self.admissible

    def __repr__(self) -> str:
        return self._words


def check_heuristic(
    function: Estimate,
    size: Size = "3x2",
    *,
    batch: int | None = None,
    samples: int | None = None,
    distance: Span | None = None,
    seed: int | str = 0,
    goal: BoardLike = "last",
    metric: Metric = "single",
) -> HeuristicCheck:
    """Compares a heuristic with the true distances on boards of a size, which by default is 3x2.

    It is a function as `solve` takes one.

    Up to 10 cells it is tried on every solvable board. Above that, or if `samples` or `distance` is
    given, it is tried on a sample: 1,000 boards, evenly over the distances from 0 to 50, and each
    uniform among those at its distance. Above 16 cells the distances end at 30, and in the
    multi-tile metric at 16 and 5.

    >>> check_heuristic(lambda board: 0)
    admissible on all 360 boards; consistent
    >>> check_heuristic(lambda board: 0, 4, samples=30, distance=(9, 11)).mean_error
    10.0
    """
    solver = solver_for(Options(metric, heuristic=OWN, batch=batch))
    count = None if samples is None else whole(samples, "samples")
    sample = count, ends_of(distance, "distance"), seed_of(seed)
    solved, own = Reader(size, goal).solved(), function_of(function, batch)
    return HeuristicCheck(**solver.check_heuristic(solved, own, *sample))
