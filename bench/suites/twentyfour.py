"""Shortest paths on the boards of Korf and Felner (2002)."""

from collections.abc import Callable
from pathlib import Path

from puzzle import Puzzle
from work import Task, Work, data_file, solving

FILE = "korf-felner50.txt"
FOUR = [38, 40, 44, 25]
TWELVE_EASIEST = [38, 40, 25, 32, 44, 37, 30, 13, 1, 28, 36, 5]


def numbered(numbers: list[int]) -> Callable[[Path | None], Task]:
    def task(data: Path | None) -> Task:
        boards, lengths = data_file(data, FILE)
        places = [data_file(data, FILE, column=1)[1].index(number) for number in numbers]
        chosen = [boards[place] for place in places]
        return solving(Puzzle.of(5, 5, "first"), chosen, [lengths[place] for place in places])

    return task


def proving(name: str, options: str, numbers: list[int], target: float | None) -> Work:
    args = f"solve --goal first --optimal {options}"
    return Work(name, args, numbered(numbers), 1, "tables build --size 5", target_seconds=target)


WORKS = [
    proving("four-one-thread", "--threads 1", FOUR, 18),
    proving("four", "", FOUR, 10),
    proving("twelve", "", TWELVE_EASIEST, None),
]
