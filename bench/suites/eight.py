"""The 8-puzzle in the form of HDU 1043. Any shortest path passes, so peers may settle ties."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path

from puzzle import Board, Puzzle, WrongAnswer
from work import Task, Work, answers, line_of, solving

USUAL = Puzzle.of(3, 3)
SNAIL = Puzzle(3, (1, 2, 3, 8, 0, 4, 7, 6, 5))
HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
ALL = 362_880

distances = cache(Puzzle.distances)


def shuffles(count: int, puzzle: Puzzle = USUAL) -> Task:
    """All boards in a seeded order, and again in another, until there are `count`."""
    boards: list[Board] = list(permutations(range(9)))
    lines = [line_of(board, "x") for board in boards]

    def order() -> Iterator[int]:
        source, indexes = random.Random(1), list(range(ALL))
        for done in range(0, count, ALL):
            source.shuffle(indexes)
            yield from indexes[: count - done]

    def check(output: Path) -> str:
        known = distances(puzzle)
        passed: list[str | None] = [None] * ALL
        for index, answer in answers(order(), output):
            if answer != passed[index]:
                board = boards[index]
                puzzle.check(board, answer)
                if board in known and len(answer) != known[board]:
                    raise WrongAnswer(f"{answer} is not shortest for {board}")
                passed[index] = answer
        return "shortest"

    return Task((lines[index] for index in order()), check)


WORKS = [
    Work("one", "solve", lambda _: solving(USUAL, [HARDEST], [31]), 20, cold=True, target_ratio=55),
    Work("all", "solve", lambda _: shuffles(ALL), 10, cold=True, target_ratio=100),
    Work("judge", "judge hdu1043", lambda _: shuffles(ALL), 10, cold=True, target_ratio=100),
    Work("all-snail", "solve --goal snail", lambda _: shuffles(ALL, SNAIL), 10, cold=True),
    Work("10-million", "solve", lambda _: shuffles(10_000_000), 5, cold=True, target_ratio=200),
]
