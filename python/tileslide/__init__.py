"""A fast solver for sliding-tile puzzles of any shape and goal.

>>> solve([[2, 3, 4], [1, 5, 0], [7, 6, 8]]).moves
'ullddrurdllurdruldr'

Each letter is the way the blank goes. Solving releases the GIL, and Ctrl-C interrupts it. Tables
are kept in the user's cache folder, or in `TILESLIDE_CACHE`, and shared with the program.
"""

from ._errors import GaveUpError, UnsolvableError
from ._grading import Review, ReviewedMove, Shortcut, Verdict, review, verify, verify_many
from ._labels import UNKNOWN, UNSOLVABLE, Dataset, best_moves, dataset, distances, estimates
from ._native import VERSION as _VERSION
from ._native import Board
from ._paths import Hint, from_solution, hint, improve, play, rewrite, solutions
from ._pictures import Matching, match_pictures
from ._reading import read
from ._result import Result, Stage
from ._solve import solve, solve_many
from ._stepping import legal_moves, step, successors
from ._study import Comparison, Expansion, HeuristicCheck, check_heuristic, compare, trace
from ._tools import Info, build_tables, census, generate, info, is_solvable, rank, unrank

__version__ = _VERSION
__all__ = [
    "UNKNOWN",
    "UNSOLVABLE",
    "Board",
    "Comparison",
    "Dataset",
    "Expansion",
    "GaveUpError",
    "HeuristicCheck",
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
    "best_moves",
    "build_tables",
    "census",
    "check_heuristic",
    "compare",
    "dataset",
    "distances",
    "estimates",
    "from_solution",
    "generate",
    "hint",
    "improve",
    "info",
    "is_solvable",
    "legal_moves",
    "match_pictures",
    "play",
    "rank",
    "read",
    "review",
    "rewrite",
    "solutions",
    "solve",
    "solve_many",
    "step",
    "successors",
    "trace",
    "unrank",
    "verify",
    "verify_many",
]
