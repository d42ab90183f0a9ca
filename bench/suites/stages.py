"""Shortest paths to goals that are less than a whole 4x4 board."""

from collections.abc import Callable
from pathlib import Path

from puzzle import Puzzle
from work import Task, Work, data_file, solving

LAST = Puzzle.of(4, 4)
ROWS = LAST.with_classes(lambda column, row: row)
FRINGES = LAST.with_classes(min)


def random_boards(puzzle: Puzzle) -> Callable[[Path | None], Task]:
    return lambda _: solving(puzzle, list(LAST.random_boards(20, seed=1)))


def slidy(puzzle: Puzzle, column: int) -> Callable[[Path | None], Task]:
    return lambda data: solving(puzzle, *data_file(data, "stages-4x4.txt", column))


WORKS = [
    Work("rows", "solve --goal rows", random_boards(ROWS), cold=True, target_seconds=10),
    Work("fringes", "solve --goal fringes", random_boards(FRINGES), cold=True, target_seconds=2),
    Work("rows-slidy", "solve --goal rows", slidy(ROWS, 0), cold=True),
    Work("fringes-slidy", "solve --goal fringes", slidy(FRINGES, 1), cold=True),
]
