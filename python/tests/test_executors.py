import logging
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from tileslide import generate, solve, solve_many, verify

# The first of Korf's 100 boards (1985), which needs 57 moves. Little memory keeps the search long.
HARD = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"
OPTIONS = {"goal": "first", "memory": 1 << 20}


@pytest.fixture(scope="module")
def local():
    result = solve(HARD, goal="first")
    assert result.length == 57
    return result


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


class Watched(Executor):
    """Calls `before` with each task's number, and fails the task with any error it gives."""

    def __init__(self, executor, before=lambda _: None):
        self.executor, self.before, self.count = executor, before, 0

    def submit(self, function, /, *args):
        self.count += 1
        if error := self.before(self.count):
            future = Future()
            future.set_exception(error)
            return future
        return self.executor.submit(function, *args)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_the_standard_executors_give_the_local_answers(kind, local):
    boards = generate(3, 300, seed=1) + generate(6, seed=1, unsolvable=True)
    with kind(2) as pool:
        executor = Watched(pool)
        assert solve(HARD, goal="first", executor=executor) == local and executor.count > 1
        assert solve_many(boards, executor=executor) == solve_many(boards)
        for options in ({"prefer": "dlru"}, {"algorithm": "astar"}, {"goal": "snail"}):
            assert solve(boards[0], executor=pool, **options) == solve(boards[0], **options)
        with pytest.raises(ValueError, match="the goal is 2x2"):
            solve_many(boards, goal="1 2/3 0", executor=pool)


def test_failed_tasks_are_sent_again_but_not_for_ever(local):
    with ThreadPoolExecutor(2) as pool:
        flaky = Watched(pool, lambda count: OSError("lost") if count % 3 == 0 else None)
        assert solve(HARD, goal="first", executor=flaky) == local
        boards = generate(3, 100, seed=1)
        assert solve_many(boards, executor=flaky) == solve_many(boards)
        with pytest.raises(OSError, match="lost"):
            solve(HARD, goal="first", executor=Watched(pool, lambda _: OSError("lost")))


def test_a_time_limit_ends_a_spread_search():
    with ThreadPoolExecutor(2) as pool:
        proof = solve(generate(7, seed=1)[0], optimal=True, time_limit=0.2, executor=pool)
        assert proof.status == "unknown"
        first = solve(HARD, time_limit=0, executor=pool, **OPTIONS)
        assert verify(HARD, first.moves, goal="first") and first.lower_bound <= 57


def test_dask_solves_a_batch(client):
    boards = generate(3, 500, seed=1) + generate("4x3", 5, seed=2)
    assert solve_many(boards, executor=client.get_executor()) == solve_many(boards)


def test_a_killed_worker_changes_no_answer(client, local):
    client.wait_for_workers(2)
    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker(count):
        busy = [] if killed or count < 20 else [w for w, t in client.processing().items() if t]
        if busy:
            killed.append(pids[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    executor = Watched(client.get_executor(), kill_a_busy_worker)
    assert solve(HARD, executor=executor, **OPTIONS) == local
    assert killed


SLOW_CLIENT = f"""
import sys, time, distributed, tileslide
executor = distributed.Client(sys.argv[1]).get_executor()
submit = executor.submit
executor.submit = lambda *args: time.sleep(0.3) or submit(*args)
tileslide.solve({HARD!r}, executor=executor, checkpoint=sys.argv[2], **{OPTIONS!r})
"""


def test_a_checkpoint_outlives_its_client(client, local, tmp_path):
    file, copy = tmp_path / "search", tmp_path / "copy"
    executor = client.get_executor()

    def saved_nodes():
        if not file.exists():
            return 0
        copy.write_bytes(file.read_bytes())
        options = {"optimal": True, "time_limit": 0, "executor": executor, "checkpoint": copy}
        return solve(HARD, **options, **OPTIONS).nodes

    command = [sys.executable, "-c", SLOW_CLIENT, client.scheduler.address, file]
    with subprocess.Popen(command) as lost:
        try:
            while saved_nodes() == 0:
                assert lost.poll() is None
                time.sleep(0.1)
        finally:
            lost.kill()
    assert lost.returncode == -signal.SIGKILL and saved_nodes() > 0
    assert solve(HARD, executor=executor, checkpoint=file, **OPTIONS) == local

    idle = Watched(executor)
    assert solve(HARD, executor=idle, checkpoint=file, **OPTIONS) == local and idle.count == 0
    assert solve(HARD, checkpoint=file, **OPTIONS) == local
