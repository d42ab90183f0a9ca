"""When a checkpoint is saved, and what happens if that fails."""

import logging
import time

from ._native import Checkpoint, Search

SAVE_SECONDS = 1.0
WAIT_PER_SAVE_SECOND = 10
"""The file grows with the boards, so saves at any fixed interval would take quadratic time."""


class Saver:
    """Holds a checkpoint for a `with` block. A failed save is a warning, and costs no result."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._due = time.monotonic() + SAVE_SECONDS
        self._is_failing = False

    def update(self, index: int, search: Search) -> None:
        """Notes how far a search has come, and saves if that is due."""
        self._checkpoint.update(index, search)
        if (start := time.monotonic()) >= self._due:
            error = self._save()
            if error and not self._is_failing:
                logging.getLogger("tileslide").warning("%s; going on, to try again", error)
            self._is_failing, end = error is not None, time.monotonic()
            self._due = end + max(SAVE_SECONDS, WAIT_PER_SAVE_SECOND * (end - start))

    def _save(self) -> OSError | None:
        try:
            self._checkpoint.save()
        except OSError as error:
            return error
        return None

    def __enter__(self) -> "Saver":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if error := self._save():
                logging.getLogger("tileslide").warning("%s", error)
        finally:
            self._checkpoint.close()
