"""Counting boards, against the counts of lightln2/SlidingTilesSolver."""

from pathlib import Path

from puzzle import WrongAnswer
from work import NoData, Task, Work


def counting(name: str, size: str, metric: str, memory: str, depth: int | None = None) -> Work:
    def task(data: Path | None) -> Task:
        file = f"depth-counts-{metric}.txt"
        if data is None or not (data / file).exists():
            raise NoData(f"needs {file} in --data")
        rows = (line.split() for line in (data / file).read_text().splitlines())
        known = next(row[1:] for row in rows if row[:1] == [size])[:depth]

        def check(output: Path) -> str:
            if output.read_text().splitlines() != [f"{d} {n}" for d, n in enumerate(known)]:
                raise WrongAnswer("a count is not the published one")
            return f"{sum(map(int, known)):,} boards"

        return Task([], check)

    args = f"census --size {size} --metric {metric} --memory {memory}"
    return Work(name, f"{args} --depth {depth}" if depth else args, task, 1)


WORKS = [
    counting("7x2", "7x2", "single", "8G"),
    counting("7x2-multi", "7x2", "multi", "16G"),
    counting("4x4-first-26", "4x4", "single", "2G", 26),
    counting("5x3-first-27", "5x3", "single", "2G", 27),
]
