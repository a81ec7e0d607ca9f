"""Progressive, Zero Relay, Oz and games by definition, in the manner of python-chess.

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
    Solver,
    to_ini,
    to_words,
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
from .reading import Section, read_definitions, read_record, read_records
from .records import Node, Record, RecordWarning, review
from .solutions import Branch, Puzzle, Solution

__version__ = _VERSION

__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "Branch",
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
    "Puzzle",
    "Record",
    "RecordError",
    "RecordWarning",
    "Score",
    "Section",
    "Solution",
    "Solver",
    "VariantError",
    "match",
    "read_definitions",
    "read_record",
    "read_records",
    "review",
    "to_ini",
    "to_words",
    "variants",
]
