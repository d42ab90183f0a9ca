"""Building tables, and answering from an exact one."""

from pathlib import Path

from puzzle import Puzzle, WrongAnswer
from work import Task, Work, solving

UNITS = {"B": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


def stored(output: Path) -> str:
    """The sizes that `tables build` lists. The suites that use the tables check their answers."""
    rows = [line.split() for line in output.read_text().splitlines()]
    if not rows:
        raise WrongAnswer("no table was stored")
    return f"{sum(float(row[0]) * UNITS[row[1]] for row in rows) / 1e6:.0f} MB on disk"


def building(name: str, options: str, target: float) -> Work:
    args = f"tables build --size {options}"
    return Work(name, args, lambda _: Task([], stored), cold=True, target_seconds=target)


def random_4x3(_: Path | None) -> Task:
    puzzle = Puzzle.of(4, 3)
    return solving(puzzle, list(puzzle.random_boards(100_000, seed=1)))


WORKS = [
    building("build-4x3", "4x3", 3),
    building("build-6x2", "6x2", 3),
    building("build-4x4", "4x4", 6),
    building("build-4x4-multi", "4x4 --metric multi", 15),
    building("build-5x5", "5x5", 90),
    Work(
        "100000-4x3",
        "solve --size 4x3",
        random_4x3,
        prepare="tables build --size 4x3",
        target_seconds=0.3,
    ),
]
