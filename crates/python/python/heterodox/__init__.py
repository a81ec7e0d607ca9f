"""Progressive, Zero Relay and Oz Septimal Chess, in the manner of python-chess.

>>> game = Game("zero-relay")
>>> game.push("Qd1-c2")
>>> [str(piece) for piece in game.pieces_at("c2")]
['Q', 'P']

For reinforcement learning, install the extra `rl` and import `heterodox.rl`.
"""

from ._native import VERSION as _VERSION
from ._native import (
    Analysis,
    Engine,
    Game,
    Move,
    Outcome,
    Piece,
    Score,
    Solution,
    Solver,
    variants,
)
from .errors import (
    AmbiguousMoveError,
    GameError,
    IllegalMoveError,
    InvalidMoveError,
    PositionError,
    RecordError,
    VariantError,
)
from .matches import Estimate, MatchError, MatchInterrupted, MatchResult, match
from .reading import read_record, read_records
from .records import Node, Record, RecordWarning, review

__version__ = _VERSION

__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "Engine",
    "Estimate",
    "Game",
    "GameError",
    "IllegalMoveError",
    "InvalidMoveError",
    "MatchError",
    "MatchInterrupted",
    "MatchResult",
    "Move",
    "Node",
    "Outcome",
    "Piece",
    "PositionError",
    "Record",
    "RecordError",
    "RecordWarning",
    "Score",
    "Solution",
    "Solver",
    "VariantError",
    "match",
    "read_record",
    "read_records",
    "review",
    "variants",
]
