"""Boards too large to solve exactly, where the figure that counts is the mean length."""

from collections.abc import Callable
from pathlib import Path

from puzzle import Puzzle
from work import Task, Work, data_file, solving

SEED = 2718
"""No coefficient was fitted to these boards."""

Source = Callable[[Path | None], Task]


def held_to(task: Task, most: float | None) -> Task:
    """Adds a verdict on the mean length, with which the task's own remark ends."""

    def check(output: Path) -> str:
        remark = task.check(output)
        if most is None:
            return remark
        met = float(remark.split()[-1]) <= most
        return f"{remark}, target {most:.10g} {'met' if met else 'MISSED'}"

    return Task(task.lines, check)


def shuffled(side: int, count: int, most: float | None = None, multi: bool = False) -> Source:
    def task(_: Path | None) -> Task:
        puzzle = Puzzle.of(side, side)
        return held_to(solving(puzzle, list(puzzle.random_boards(count, SEED)), multi=multi), most)

    return task


def korf_felner(data: Path | None) -> Task:
    boards, _ = data_file(data, "korf-felner50.txt")
    return held_to(solving(Puzzle.of(5, 5, "first"), boards), 104)


def deepcubea(side: int) -> Source:
    def task(data: Path | None) -> Task:
        boards, theirs = data_file(data, f"deepcubea-{side}x{side}.txt")
        most = round(1.05 * sum(theirs) / len(theirs), 2)
        return held_to(solving(Puzzle.of(side, side), boards), most)

    return task


def limited(name: str, limit: int, task: Source, options: str = "") -> Work:
    return Work(name, f"solve --time-limit {limit} {options}".strip(), task, 1, cold=True)


WORKS = [
    limited("5x5", 1, korf_felner, "--goal first"),
    limited("6x6", 1, shuffled(6, 40, 200)),
    limited("7x7", 2, shuffled(7, 20, 340)),
    limited("10x10", 5, shuffled(10, 8, 1_200)),
    limited("20x20", 10, shuffled(20, 3, 12_000)),
    limited("100x100", 30, shuffled(100, 1, 1_500_000)),
    limited("deepcubea-6x6", 5, deepcubea(6)),
    limited("deepcubea-7x7", 5, deepcubea(7)),
    limited("multi-10x10", 5, shuffled(10, 4, multi=True), "--metric multi"),
    Work("fixed-10x10", "solve", shuffled(10, 1), cold=True),
    Work("fixed-100x100", "solve", shuffled(100, 1), cold=True),
    Work("first-100x100", "solve --time-limit 0", shuffled(100, 1), cold=True, target_seconds=0.2),
    Work("first-256x256", "solve --time-limit 0", shuffled(256, 1), cold=True, target_seconds=3),
]
