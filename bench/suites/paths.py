"""Grading, reviewing and shortening paths."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from puzzle import Board, Puzzle, WrongAnswer
from work import Task, Work, answers, line_of

OPPOSITES = dict(zip("udlr", "durl", strict=True))


def attempts(side: int, count: int, length: int) -> Iterator[tuple[Board, str]]:
    """Boards, each with the way back along the random walk that made it."""
    rng = random.Random(1)
    steps = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}
    for _ in range(count):
        cells, x, y, back = [*range(1, side * side), 0], side - 1, side - 1, ""
        while len(back) < length:
            move, (across, down) = rng.choice(list(steps.items()))
            if 0 <= x + across < side and 0 <= y + down < side and move != back[:1]:
                blank, x, y = y * side + x, x + across, y + down
                cells[blank], cells[y * side + x] = cells[y * side + x], 0
                back = OPPOSITES[move] + back
        yield tuple(cells), back


def grading(side: int, count: int, length: int) -> Task:
    """Every other attempt lacks its last move."""
    puzzle, cases = Puzzle.of(side, side), list(attempts(side, count, length))
    given = [moves[: length - index % 2] for index, (_, moves) in enumerate(cases)]

    def check(output: Path) -> str:
        total = 0
        for (index, (board, moves)), line in answers(enumerate(cases), output):
            verdict = json.loads(line)
            puzzle.check(board, moves)
            missing, shortest = index % 2, verdict["shortest"]
            lost = sum(step["lost"] for step in verdict.get("steps", []))
            if (verdict["id"], verdict["end_distance"]) != (index, missing) or shortest > length:
                raise WrongAnswer(f"attempt {index} has a wrong verdict")
            if "steps" in verdict and shortest + lost != length:
                raise WrongAnswer(f"the review of attempt {index} does not add up")
            total += shortest
        return f"mean shortest {total / count:.2f}"

    records = (
        {"id": index, "board": line_of(board).strip(), "moves": moves}
        for index, ((board, _), moves) in enumerate(zip(cases, given, strict=True))
    )
    return Task((json.dumps(record) + "\n" for record in records), check)


WORKS = [
    Work("grade-100000", "verify", lambda _: grading(3, 100_000, 30), status=1, target_seconds=1),
    Work(
        "review-150",
        "verify --review",
        lambda _: grading(4, 1, 150),
        prepare="tables build --size 4",
        target_seconds=1,
    ),
]
