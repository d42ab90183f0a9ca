"""Why there are no moves to give."""


class UnsolvableError(Exception):
    """The moves of a board that cannot reach the goal were asked for."""

    __module__ = "tileslide"


class GaveUpError(Exception):
    """A limit ended the work before there was an answer."""

    __module__ = "tileslide"
