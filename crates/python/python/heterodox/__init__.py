"""Progressive, Zero Relay, Oz and games by definition, in the manner of python-chess.

>>> game = Game("zero-relay")
>>> game.push("Qd1-c2")
>>> [str(piece) for piece in game.pieces_at("c2")]
['Q', 'P']

For reinforcement learning, install the extra `rl` and import `heterodox.rl`.
"""

from collections.abc import Sequence as _Sequence

from ._native import VERSION as _VERSION
from ._native import (
    Engine,
    Game,
    Move,
    MoveStack,
    Outcome,
    Piece,
    Score,
    Solver,
    to_ini,
    to_words,
    variants,
)
from .analysis import Analysis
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
from .reading import Section, read_definitions, read_record, read_records, read_tags
from .records import Node, Record, RecordWarning, review
from .reports import Report, report
from .solutions import Branch, Puzzle, Solution

__version__ = _VERSION
_Sequence.register(MoveStack)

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
    "MoveStack",
    "Node",
    "Outcome",
    "Piece",
    "PositionError",
    "Puzzle",
    "Record",
    "RecordError",
    "RecordWarning",
    "Report",
    "Score",
    "Section",
    "Solution",
    "Solver",
    "VariantError",
    "match",
    "read_definitions",
    "read_record",
    "read_records",
    "read_tags",
    "report",
    "review",
    "to_ini",
    "to_words",
    "variants",
]
