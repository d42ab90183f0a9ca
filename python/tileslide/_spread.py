"""Runs boards, or the parts of one search, on any `concurrent.futures.Executor`."""

import math
import os
import socket
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from typing import Generic, TypeVar

from ._native import Board, Search
from ._settings import Settings, solver_for
from ._types import Answer

Item = TypeVar("Item")
Value = TypeVar("Value")

TASK_SECONDS = 0.5
"""A task starts no further item after this long, and hands the rest back."""
MAX_BOARDS_A_TASK = 4096
SAVE_SECONDS = 1.0
WORKER_SILENCE_SECONDS = 60.0
"""A worker that has answered nothing for this long no longer counts."""
MAX_FAILED_ROUNDS = 3


def _task(
    function: Callable[[Settings, Item], Value], settings: Settings, items: list[Item], _key: str
) -> tuple[str, list[Value]]:
    """Runs on a worker. `_key` keeps an engine from taking a retry for the task that failed."""
    end, values = time.monotonic() + TASK_SECONDS, []
    for item in items:
        values.append(function(settings, item))
        if time.monotonic() > end:
            break
    return f"{socket.gethostname()} {os.getpid()} {threading.get_ident()}", values


def _solve(settings: Settings, item: tuple[int, Board]) -> Answer:
    return solver_for(settings).solve(item[1])


def _run_part(settings: Settings, item: tuple[bytes, float | None]) -> bytes:
    return solver_for(settings).run_part(*item)


class Flight(Generic[Item, Value]):
    """The tasks that are out. An executor does not tell its size, so workers are counted as they
    answer, and three tasks are kept out for every two: more would delay the earliest parts."""

    def __init__(
        self, executor: Executor, function: Callable[[Settings, Item], Value], settings: Settings
    ) -> None:
        self._executor, self._function, self._settings = executor, function, settings
        self._tasks: dict[Future[tuple[str, list[Value]]], list[Item]] = {}
        self._heard: dict[str, float] = {}
        self._failures = 0

    def _size(self) -> int:
        since = time.monotonic() - WORKER_SILENCE_SECONDS
        return math.ceil(1.5 * max(2, sum(when > since for when in self._heard.values())))

    def room(self) -> int:
        """How many more tasks should be sent."""
        return max(0, self._size() - len(self._tasks))

    def send(self, items: list[Item]) -> None:
        """Deals the items out in order, as evenly as there is room."""
        each = -(-len(items) // max(1, self.room()))
        for start in range(0, len(items), each or 1):
            share, key = items[start : start + each], uuid.uuid4().hex
            future = self._executor.submit(_task, self._function, self._settings, share, key)
            self._tasks[future] = share

    def receive(self, timeout: float) -> Iterator[tuple[Item, Value | None]]:
        """The items of the tasks that end next, each with its value, or None if it was not run."""
        # `wait` does not see a future that was cancelled before its executor took note.
        done = wait(self._tasks, timeout, FIRST_COMPLETED).done
        for future in done | {future for future in self._tasks if future.cancelled()}:
            items, values = self._tasks.pop(future), self._values(future)
            yield from zip(items, values, strict=False)
            yield from ((item, None) for item in items[len(values) :])

    def _values(self, future: Future[tuple[str, list[Value]]]) -> list[Value]:
        try:
            worker, values = future.result()
        except ValueError:
            raise
        except (Exception, CancelledError):
            # A lost worker costs only its tasks. Tasks that keep failing have another cause.
            self._failures += 1
            if self._failures > MAX_FAILED_ROUNDS * self._size():
                raise
            return []
        self._heard[worker], self._failures = time.monotonic(), 0
        return values

    def __enter__(self) -> "Flight[Item, Value]":
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._tasks:
            future.cancel()


def spread_boards(executor: Executor, settings: Settings, boards: list[Board]) -> list[Answer]:
    """Tasks grow while they finish all their boards, so that quick boards share a task's cost."""
    waiting, each = deque(enumerate(boards)), 1
    answers: dict[int, Answer] = {}
    with Flight(executor, _solve, settings) as flight:
        while len(answers) < len(boards):
            count = min(len(waiting), flight.room() * each)
            flight.send([waiting.popleft() for _ in range(count)])
            solved, left = len(answers), len(waiting)
            for item, answer in flight.receive(SAVE_SECONDS):
                if answer is None:
                    waiting.appendleft(item)
                else:
                    answers[item[0]] = answer
            if len(waiting) > left:
                each = max(1, each // 2)
            elif len(answers) > solved:
                each = min(2 * each, MAX_BOARDS_A_TASK)
    return [answers[index] for index in range(len(boards))]


def spread_search(
    executor: Executor, settings: Settings, search: Search, save: Callable[[], None]
) -> Answer:
    """Calls `save` about once a second, and at the end however that comes."""
    start = saved = time.monotonic()
    try:
        with Flight(executor, _run_part, settings) as flight:
            while (answer := search.answer()) is None:
                spent = time.monotonic() - start
                left = None if settings.time_limit is None else settings.time_limit - spent
                if left is not None and left <= 0:
                    return ("unknown", "the time limit was reached", 0, *search.progress(), spent)
                # One part a task: if a task held all the early parts, the other workers would
                # search far beyond the answer.
                flight.send([(part, left) for part in search.take(flight.room())])
                for (part, _), result in flight.receive(min(left or SAVE_SECONDS, SAVE_SECONDS)):
                    if result is None:
                        search.release(part)
                    else:
                        search.record(result)
                if time.monotonic() - saved > SAVE_SECONDS:
                    save()
                    saved = time.monotonic()
            return answer
    finally:
        save()
