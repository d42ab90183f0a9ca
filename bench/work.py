"""What a suite is made of.

A suite is a file in `suites/` with a list `WORKS`. Nothing in it runs until its work is chosen.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, zip_longest
from pathlib import Path
from typing import TypeVar

from puzzle import Board, Puzzle, WrongAnswer

T = TypeVar("T")


class NoData(Exception):
    """A work needs a file that was not given."""


@dataclass(frozen=True)
class Task:
    """A work's standard input, and a check of its output that gives a remark for the report."""

    lines: Iterable[str]
    check: Callable[[Path], str]


@dataclass(frozen=True)
class Work:
    """One timed command."""

    name: str
    args: str
    """The program's arguments, as a shell would split them."""
    task: Callable[[Path | None], Task]
    """Gets the folder given with `--data`."""
    runs: int = 3
    prepare: str | None = None
    """Arguments of an untimed run that comes first, such as `tables build --size 4`."""
    cold: bool = False
    """Each run starts with an empty table cache. Otherwise the works share one."""
    status: int = 0
    """The exit code that a right run gives."""
    target_seconds: float | None = None
    """The most it may take where the yardstick takes its nominal time."""
    target_ratio: float | None = None
    """How many times as fast as the yardstick program it must be on the same input."""


def line_of(board: Board, blank: str = "0") -> str:
    return " ".join(str(tile) if tile else blank for tile in board) + "\n"


def answers(cases: Iterable[T], output: Path) -> Iterator[tuple[T, str]]:
    """Each case with its line of the output."""
    with output.open(errors="replace") as lines:
        for case, line in zip_longest(cases, lines):
            if case is None or line is None:
                raise WrongAnswer("the output has too many lines, or too few")
            yield case, line.rstrip()


def solving(
    puzzle: Puzzle, boards: list[Board], lengths: list[int] | None = None, multi: bool = False
) -> Task:
    """Boards whose paths are replayed, and held to `lengths` where those are known."""

    def check(output: Path) -> str:
        found = []
        for board, answer in answers(boards, output):
            puzzle.check(board, answer)
            found.append(len(list(groupby(answer))) if multi else len(answer))
        if lengths is not None and found != lengths:
            raise WrongAnswer("a path is not of the known length")
        return f"{'shortest' if lengths else 'replayed'}, mean {sum(found) / len(found):.2f}"

    return Task(map(line_of, boards), check)


def data_file(folder: Path | None, name: str, column: int = 0) -> tuple[list[Board], list[int]]:
    """The boards of a file that has one to a line, and a column of the numbers after each `#`."""
    if folder is None or not (folder / name).exists():
        raise NoData(f"needs {name} in --data")
    boards, known = [], []
    for line in (folder / name).read_text().splitlines():
        cells, _, comment = line.partition("#")
        if cells.strip():
            boards.append(tuple(map(int, cells.replace("/", " ").split())))
            known += [int(word) for word in comment.split() if word.isdigit()][column : column + 1]
    return boards, known
