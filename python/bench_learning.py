"""Times the environments, a batched search and a dataset on 4x4, and checks what it times."""

import argparse
import time
from typing import Any

import gymnasium
import numpy
import tileslide
from numpy.typing import NDArray

ENVIRONMENTS = 1024
# By tile and cell, the tile's distance from home.
_HOMES, _CELLS = numpy.arange(-1, 15)[:, None], numpy.arange(16)
STEPS_HOME = abs(_HOMES // 4 - _CELLS // 4) + abs(_HOMES % 4 - _CELLS % 4)
STEPS_HOME[0] = 0


def manhattan(boards: NDArray[numpy.int32]) -> Any:
    return STEPS_HOME[boards.reshape(-1, 16), _CELLS].sum(axis=1)


def steps_a_second(steps: int, **keywords: Any) -> float:
    """Under random actions, which are drawn as it goes. The first reset counts too."""
    envs = gymnasium.make_vec("tileslide.gym:SlidingPuzzle-v0", ENVIRONMENTS, size=4, **keywords)
    random, start = numpy.random.default_rng(1), time.perf_counter()
    boards, info = envs.reset(seed=1)
    for _ in range(steps):
        boards, _, _, _, info = envs.step(random.integers(4, size=ENVIRONMENTS))
    seconds = time.perf_counter() - start
    assert (info["action_mask"] == tileslide.legal_moves(boards)).all()
    if "distance" in info:
        assert (info["distance"] == tileslide.distances(boards)).all()
        assert (info["best_moves"] == tileslide.best_moves(boards)).all()
    return steps * ENVIRONMENTS / seconds


def nodes_a_second() -> float:
    boards, start = tileslide.generate(4, 10, distance=44, seed=1), time.perf_counter()
    results = tileslide.solve_many(boards, algorithm="astar", heuristic=manhattan, batch=10_000)
    seconds = time.perf_counter() - start
    assert [result.length for result in results] == [44] * 10
    return sum(result.nodes for result in results) / seconds


def dataset_seconds() -> float:
    start = time.perf_counter()
    data = tileslide.dataset(4, 100_000, distance=(5, 40), seed=1)
    seconds = time.perf_counter() - start
    assert len(numpy.unique(data.boards, axis=0)) == 100_000
    assert (tileslide.distances(data.boards) == data.distances).all()
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the best of how many")
    options = parser.parse_args()
    tileslide.build_tables(4)
    runs = range(options.runs)
    print(f"steps a second: {max(steps_a_second(10_020) for _ in runs):,.0f}")
    for steps in (100, 500):
        rate = max(steps_a_second(steps, distance=20, oracle=True) for _ in runs)
        print(f"with the oracle, over {steps} steps from distance 20: {rate:,.0f}")
    print(f"nodes a second of A* in batches: {max(nodes_a_second() for _ in runs):,.0f}")
    print(f"100,000 boards at distances 5 to 40: {min(dataset_seconds() for _ in runs):.2f} s")
