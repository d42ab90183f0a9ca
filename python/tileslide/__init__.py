"""A fast solver for sliding-tile puzzles of any shape and goal.

>>> solve([[2, 3, 4], [1, 5, 0], [7, 6, 8]]).moves
'ullddrurdllurdruldr'

Each letter is the way the blank goes. Solving releases the GIL, and Ctrl-C interrupts it. Tables
are kept in the user's cache folder, or in `TILESLIDE_CACHE`, and shared with the program.
"""

from ._errors import GaveUpError, UnsolvableError
from ._grading import Review, ReviewedMove, Shortcut, Verdict, review, verify, verify_many
from ._native import VERSION as _VERSION
from ._native import Board
from ._paths import Hint, hint, improve, play, rewrite, solutions
from ._pictures import Matching, match_pictures
from ._result import Result, Stage
from ._solve import UNKNOWN, UNSOLVABLE, distances, read, solve, solve_many
from ._tools import Info, build_tables, census, generate, info, is_solvable, rank, unrank

__version__ = _VERSION
__all__ = [
    "UNKNOWN",
    "UNSOLVABLE",
    "Board",
    "GaveUpError",
    "Hint",
    "Info",
    "Matching",
    "Result",
    "Review",
    "ReviewedMove",
    "Shortcut",
    "Stage",
    "UnsolvableError",
    "Verdict",
    "build_tables",
    "census",
    "distances",
    "generate",
    "hint",
    "improve",
    "info",
    "is_solvable",
    "match_pictures",
    "play",
    "rank",
    "read",
    "review",
    "rewrite",
    "solutions",
    "solve",
    "solve_many",
    "unrank",
    "verify",
    "verify_many",
]
