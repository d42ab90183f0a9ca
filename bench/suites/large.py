"""Boards too large to solve exactly, where the figure that counts is the mean length."""

from collections.abc import Callable
from pathlib import Path

from puzzle import Puzzle
from work import Task, Work, data_file, solving

SEED = 2718
"""No coefficient was fitted to these boards."""

Source = Callable[[Path | None], Task]


def shuffled(side: int, count: int, multi: bool = False) -> Source:
    puzzle = Puzzle.of(side, side)
    return lambda _: solving(puzzle, list(puzzle.random_boards(count, SEED)), multi=multi)


def published(name: str, side: int, goal: str = "last") -> Source:
    """The lengths beside these boards are not ours to match, so only the boards are taken."""
    return lambda data: solving(Puzzle.of(side, side, goal), data_file(data, name)[0])


def limited(name: str, limit: int, task: Source, options: str = "") -> Work:
    return Work(name, f"solve --time-limit {limit} {options}".strip(), task, 1, cold=True)


WORKS = [
    limited("5x5", 1, published("korf-felner50.txt", 5, "first"), "--goal first"),
    limited("6x6", 1, shuffled(6, 40)),
    limited("7x7", 2, shuffled(7, 20)),
    limited("10x10", 5, shuffled(10, 8)),
    limited("20x20", 10, shuffled(20, 3)),
    limited("100x100", 30, shuffled(100, 1)),
    limited("deepcubea-6x6", 5, published("deepcubea-6x6.txt", 6)),
    limited("deepcubea-7x7", 5, published("deepcubea-7x7.txt", 7)),
    limited("multi-5x5", 1, shuffled(5, 20, multi=True), "--metric multi"),
    limited("multi-10x10", 5, shuffled(10, 4, multi=True), "--metric multi"),
    Work("fixed-10x10", "solve", shuffled(10, 1), cold=True),
    Work("fixed-100x100", "solve", shuffled(100, 1), cold=True),
    Work("first-100x100", "solve --time-limit 0", shuffled(100, 1), cold=True, target_seconds=0.2),
    Work("first-256x256", "solve --time-limit 0", shuffled(256, 1), cold=True, target_seconds=3),
]
