"""The rules of the puzzle, apart from the program, to make boards and to check answers."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

Board = tuple[int, ...]


class WrongAnswer(Exception):
    """An answer that was timed is not right."""


@dataclass(frozen=True)
class Puzzle:
    """A shape and a goal."""

    width: int
    goal: Board
    classes: tuple[int, ...] | None = None
    """By tile, a number that it shares with the tiles whose goal cells it may take."""

    @classmethod
    def of(cls, width: int, height: int, goal: str = "last") -> "Puzzle":
        tiles = tuple(range(1, width * height))
        return cls(width, {"last": (*tiles, 0), "first": (0, *tiles)}[goal])

    def with_classes(self, class_at: Callable[[int, int], int]) -> "Puzzle":
        """The goal in which tiles are alike if their columns and rows give one class."""
        places = (divmod(self.goal.index(tile), self.width) for tile in range(1, len(self.goal)))
        return replace(self, classes=(-1, *(class_at(column, row) for row, column in places)))

    def neighbour(self, cell: int, letter: str) -> int | None:
        """The cell that the blank goes to, unless the move is illegal."""
        column = cell % self.width + {"l": -1, "r": 1}.get(letter, 0)
        row = cell // self.width + {"u": -1, "d": 1}.get(letter, 0)
        inside = 0 <= column < self.width and 0 <= row < len(self.goal) // self.width
        return row * self.width + column if inside and letter in "udlr" else None

    def is_solved_by(self, board: Board, moves: str) -> bool:
        cells, blank = list(board), board.index(0)
        for letter in moves:
            to = self.neighbour(blank, letter)
            if to is None:
                return False
            cells[blank], cells[to], blank = cells[to], 0, to
        classes = self.classes or range(len(cells))
        return all(classes[a] == classes[b] for a, b in zip(cells, self.goal, strict=True))

    def is_solvable(self, board: Board) -> bool:
        home = {tile: cell for cell, tile in enumerate(self.goal)}
        homes, swaps = [home[tile] for tile in board], 0
        for cell in range(len(homes)):
            while (other := homes[cell]) != cell:
                homes[cell], homes[other] = homes[other], other
                swaps += 1
        steps = sum(divmod(board.index(0), self.width)) + sum(divmod(home[0], self.width))
        return (swaps + steps) % 2 == 0

    def random_boards(self, count: int, seed: int) -> Iterator[Board]:
        """Solvable boards, drawn uniformly."""
        source = random.Random(seed)
        while count:
            board = tuple(source.sample(self.goal, len(self.goal)))
            if self.is_solvable(board):
                count -= 1
                yield board

    def distances(self) -> dict[Board, int]:
        """Every solvable board's distance, by breadth-first search. For small shapes."""
        near = [
            [self.neighbour(cell, letter) for letter in "udlr"] for cell in range(len(self.goal))
        ]
        found, queue = {self.goal: 0}, deque([self.goal])
        while queue:
            board = queue.popleft()
            blank = board.index(0)
            for to in near[blank]:
                if to is not None:
                    cells = list(board)
                    cells[blank], cells[to] = cells[to], 0
                    if (after := tuple(cells)) not in found:
                        found[after] = found[board] + 1
                        queue.append(after)
        return found

    def check(self, board: Board, answer: str) -> None:
        """Raises unless the answer is a path to the goal, or rightly `unsolvable`."""
        if (
            self.is_solvable(board)
            if answer == "unsolvable"
            else not self.is_solved_by(board, answer)
        ):
            raise WrongAnswer(f"{answer[:60]!r} does not answer {board[:25]}")
