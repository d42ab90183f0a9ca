"""Times the Python package, and checks the answers that it times."""

import argparse
import heapq
import logging
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy
import tileslide
from tileslide._native import Search
from tileslide._settings import Options, solver_for

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    value = work()
    return time.perf_counter() - start, value


def one_board() -> None:
    rows = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
    assert tileslide.solve(rows).moves == "ullddrurdllurdruldr"
    seconds = min(timeit.repeat(lambda: tileslide.solve(rows), number=10_000, repeat=20))
    print(f"one 3x3 solve, warm: {seconds / 10_000 * 1e6:.2f} microseconds")


def a_million_distances() -> None:
    boards = numpy.random.default_rng(1).permuted(numpy.tile(range(9), (1_000_000, 1)), axis=1)
    seconds, found = min(
        (timed(lambda: tileslide.distances(boards)) for _ in range(5)), key=lambda run: run[0]
    )
    searched = tileslide.solve_many(boards[::10_000], algorithm="astar")
    assert found[::10_000].tolist() == [result.length if result else -1 for result in searched]
    print(f"a million 3x3 distances: {seconds:.3f} s")


def labels() -> None:
    """The 4x4 tables are built first."""
    eights = numpy.random.default_rng(1).permuted(numpy.tile(range(9), (1_000_000, 1)), axis=1)
    seconds, values = min(
        (timed(lambda: tileslide.estimates(eights)) for _ in range(5)), key=lambda run: run[0]
    )
    assert values[0] == tileslide.info(eights[0]).heuristics["manhattan"]
    print(f"a million 3x3 estimates: {seconds:.3f} s")
    tileslide.build_tables(4)
    data = tileslide.dataset(4, 100_000, distance=(5, 40), seed=1)
    fifteens = numpy.array(tileslide.generate(4, 1000, seed=1))
    for name, boards in [
        ("3x3", eights),
        ("4x4 at 5 to 40", data.boards),
        ("random 4x4", fifteens),
    ]:
        moves, lengths = (
            min(timeit.repeat(partial(label, boards), number=1, repeat=3))
            for label in (tileslide.best_moves, tileslide.distances)
        )
        print(f"best_moves of {name}: {moves:.3f} s, {moves / lengths:.1f} times distances")


def on_two_workers(board: tileslide.Board, goal: str) -> tuple[float, tileslide.Result]:
    """Each worker loads its tables first, as the local threads have."""
    from distributed import Client, LocalCluster

    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.ERROR,
    )
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        client.run(tileslide.build_tables, (board.width, board.height), goal=goal)
        pool = client.get_executor()
        return timed(lambda: tileslide.solve(board, goal=goal, optimal=True, executor=pool))


def dask_against_threads(board: tileslide.Board, goal: str, runs: int) -> None:
    """The two take turns, so that a slow spell of the machine falls on both."""
    tileslide.build_tables((board.width, board.height), goal=goal)
    times = []
    for _ in range(runs):
        here, local = timed(lambda: tileslide.solve(board, goal=goal, optimal=True, threads=2))
        print(f"two local threads: {here:.1f} s, {local.length} moves, {local.nodes:,} nodes")
        there, spread = on_two_workers(board, goal)
        assert spread == local and tileslide.verify(board, spread.moves, goal=goal)
        print(f"two Dask workers: {there:.1f} s, {spread.nodes:,} nodes")
        times.append((here, there))
    here, there = map(min, zip(*times, strict=True))
    print(f"ratio of the best times: {there / here:.2f}")


def on_many_cores(board: tileslide.Board, goal: str, cores: int) -> None:
    """Runs the parts of a proof of the length one by one, and plays them out on a simulated clock.

    A part starts when a core is free and the results that it depends on are in, and takes the CPU
    time that it took here. Messages, and the cores' sharing of memory, cost nothing.
    """
    solver = solver_for(Options(optimal=True, prefer="any", threads=1))
    tileslide.build_tables((board.width, board.height), goal=goal)
    search, clock, busy = Search(solver, board), 0.0, []
    running: list[tuple[float, bytes]] = []
    while not search.is_settled():
        for part in search.take(cores - len(running)):
            start = time.process_time()
            result = solver.run_part(part, None, "")
            busy.append(time.process_time() - start)
            heapq.heappush(running, (clock + busy[-1], result))
        clock, result = heapq.heappop(running)
        search.record(result)
    print(f"{len(busy):,} parts of {sum(busy):.1f} s end after {clock:.2f} s on {cores} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dask", metavar="BOARD", help="time this board's proof on Dask instead")
    parser.add_argument("--simulate", metavar="BOARD", help="or simulate it on many cores")
    parser.add_argument("--cores", type=int, default=16, help="how many those are")
    parser.add_argument("--goal", default="last", help="that board's goal")
    parser.add_argument("--runs", type=int, default=3, help="how often to prove it each way")
    options = parser.parse_args()
    if options.dask:
        dask_against_threads(tileslide.Board(options.dask), options.goal, options.runs)
    elif options.simulate:
        [board] = tileslide.read(options.simulate, goal=options.goal)
        on_many_cores(board, options.goal, options.cores)
    else:
        one_board()
        a_million_distances()
        labels()
