"""Gymnasium environments. They need `pip install 'tileslide[gym]'`.

>>> import gymnasium
>>> env = gymnasium.make("tileslide.gym:SlidingPuzzle-v0", size=4, distance=9, oracle=True)
>>> board, info = env.reset(seed=1)
>>> board, reward, terminated, truncated, info = env.step(info["best_moves"].argmax())
>>> board.shape, reward, info["distance"]
((4, 4), -1.0, 8)

`gymnasium.make_vec` with the same name and keywords steps many boards at once.
"""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("tileslide.gym needs: pip install 'tileslide[gym]'") from error
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._native import Environments, Reader
from ._settings import Options, solver_for
from ._stepping import action_array, legal_moves, step, successors
from ._tools import Wanted, ends_of, whole
from ._types import BoardLike, Size, Span

__all__ = ["SlidingPuzzleEnv", "SlidingPuzzleVectorEnv", "legal_moves", "step", "successors"]

Cells: TypeAlias = NDArray[numpy.int32]
Info: TypeAlias = dict[str, Any]
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


@dataclass
class _Episodes:
    """The episodes of either environment. The first fields are the keywords that both take."""

    size: Size = 4
    goal: BoardLike = "last"
    distance: Span | None = None
    scramble: Span | None = None
    blank_home: bool = False
    oracle: bool = False
    reward: Literal["step", "sparse", "manhattan", "distance"] = "step"
    render_mode: str | None = None

    def set_up(self, count: int, restarts: bool, max_steps: int | None) -> gymnasium.Space[Any]:
        """Checks the keywords, and gives the space of one board."""
        if self.render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode is "ansi" or "rgb_array", not {self.render_mode!r}')
        self.shape = numpy.shape(Reader(self.size, self.goal).solved())
        self.count, self.restarts, self.max_steps = count, restarts, max_steps
        self.native: Environments | None = None
        self._start(0, 0)
        return spaces.Box(0, int(numpy.prod(self.shape)) - 1, self.shape, numpy.int32)

    def _start(self, count: int, seed: int) -> Environments:
        spans = ends_of(self.distance, "distance"), ends_of(self.scramble, "scramble")
        starts = Wanted(count, seed, *spans, bool(self.blank_home))
        solver, solved = solver_for(Options()), Reader(self.size, self.goal).solved()
        task = self.reward, bool(self.oracle), self.restarts, self.max_steps
        return Environments(solver, solved, starts, *task)

    def reset(self, random: numpy.random.Generator, is_seeded: bool, boards: Any) -> None:
        if self.native is None or is_seeded:
            self.native = self._start(self.count, int(random.integers(1 << 63)))
        elif boards is None:
            self.native.reset()
        if boards is not None:
            self.native.start_from(Reader(self.size, self.goal).boards(boards))

    def running(self) -> Environments:
        if self.native is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self.native

    def boards(self) -> Cells:
        return numpy.ndarray((self.count, *self.shape), numpy.int32, self.running().boards())

    def step(self, actions: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        self.running().step(action_array(actions).tobytes())
        rewards, terminated, truncated = self.running().outcomes()
        return (
            numpy.frombuffer(rewards, numpy.float64),
            numpy.frombuffer(terminated, bool),
            numpy.frombuffer(truncated, bool),
        )

    def info(self) -> Info:
        """The masks are of `int8`, as `action_space.sample(mask=)` wants them."""
        native, moves = self.running(), (self.count, 4)
        info: Info = {"action_mask": numpy.ndarray(moves, numpy.int8, native.legal_moves())}
        if labels := native.labels():
            info["distance"] = numpy.frombuffer(labels[0], numpy.int32)
            info["best_moves"] = numpy.ndarray(moves, numpy.int8, labels[1])
        return info

    def frames(self) -> list[Any]:
        if self.render_mode == "ansi":
            return [_text(board) for board in self.boards()]
        pictures = map(self.running().pixels, range(self.count))
        return [numpy.frombuffer(rgb, numpy.uint8).reshape(-1, width, 3) for width, rgb in pictures]


def _text(board: Cells) -> str:
    digits = len(str(board.max()))
    return "".join(" ".join(f"{tile or '.':>{digits}}" for tile in row) + "\n" for row in board)


def _option(options: dict[str, Any] | None, name: str) -> Any:
    if unknown := set(options or ()) - {name}:
        raise ValueError(f"reset has only the option {name!r}, not {unknown.pop()!r}")
    return (options or {}).get(name)


class SlidingPuzzleEnv(gymnasium.Env[Cells, int]):
    """One sliding-tile puzzle.

    The observation is the board, with 0 for the blank. The actions 0 to 3 move the blank up, down,
    left and right; one into the edge changes nothing, and counts as a step. `info` has the legal
    moves as `action_mask`. `reset(options={"board": ...})` starts from a board of yours.

    Args:
        size: `4`, `"4x3"` or `(4, 3)`, width first.
        goal: As for `tileslide.solve`.
        distance: Start so many moves from the goal, as `tileslide.generate` has it. The default is
            any solvable board. No episode starts at the goal.
        scramble: Or start after so many random moves.
        blank_home: Start with the blank in its goal cell.
        oracle: Add the true `distance` and the `best_moves` to `info`. Each takes a proof, which
            above 16 cells is quick only near the goal.
        reward: `"step"` is -1 for each. `"sparse"` is 1 at the goal, and else 0. `"manhattan"` and
            `"distance"` are how much the step lowers that measure; the second turns the oracle on.
        render_mode: `"ansi"` or `"rgb_array"`.
    """

    metadata = _METADATA

    def __init__(self, size: Size = 4, **keywords: Any) -> None:
        self._episodes = _Episodes(size, **keywords)
        self.observation_space = self._episodes.set_up(1, restarts=False, max_steps=None)
        self.action_space = spaces.Discrete(4)  # type: ignore[assignment]
        self.render_mode = self._episodes.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Cells, Info]:
        super().reset(seed=seed)
        board = _option(options, "board")
        self._episodes.reset(self.np_random, seed is not None, None if board is None else [board])
        return self._episodes.boards()[0], self._info()

    def step(self, action: int) -> tuple[Cells, float, bool, bool, Info]:
        rewards, terminated, _ = self._episodes.step(action)
        return self._episodes.boards()[0], rewards.item(), terminated.item(), False, self._info()

    def render(self) -> Any:
        return self._episodes.frames()[0] if self.render_mode else None

    def _info(self) -> Info:
        info = self._episodes.info()
        return {key: value[0] if value.ndim > 1 else value.item() for key, value in info.items()}


class SlidingPuzzleVectorEnv(VectorEnv[Cells, NDArray[numpy.int64], NDArray[Any]]):
    """Many puzzles, stepped together in Rust. It takes the keywords of `SlidingPuzzleEnv`.

    The step after an episode's last starts a new one, and ignores its action. The oracle uses all
    cores. `reset(options={"boards": ...})` starts from boards of yours.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **keywords: Any
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is {num_envs}, but has to be 1 or more")
        # As for `gymnasium.make`, -1 is no limit.
        is_limited = max_episode_steps is not None and max_episode_steps != -1
        steps = whole(max_episode_steps or 0, "max_episode_steps", 32) if is_limited else None
        self.num_envs, self._episodes = num_envs, _Episodes(**keywords)
        self.single_observation_space = self._episodes.set_up(num_envs, True, steps)
        self._all = numpy.ones(num_envs, bool)
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = self._episodes.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Cells, Info]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, seed is not None, _option(options, "boards"))
        return self._episodes.boards(), self._info()

    def step(
        self, actions: NDArray[numpy.int64]
    ) -> tuple[Cells, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        outcomes = self._episodes.step(actions)
        return self._episodes.boards(), *outcomes, self._info()

    def render(self) -> Any:
        return tuple(self._episodes.frames()) if self.render_mode else None

    def _info(self) -> Info:
        """By Gymnasium's rule, `_key` says which environments have `key`. Here all do."""
        info = self._episodes.info()
        return info | {f"_{key}": self._all.copy() for key in info}


gymnasium.register(
    "SlidingPuzzle-v0",
    entry_point="tileslide.gym:SlidingPuzzleEnv",
    vector_entry_point="tileslide.gym:SlidingPuzzleVectorEnv",
    max_episode_steps=500,
)
