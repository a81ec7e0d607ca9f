"""The exceptions for bad input. Each is a `ValueError`, and its message gives the reason."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .records import Record


class VariantError(ValueError):
    """The text is not a variant string.

    A definition that is refused has a `line` counted from 1, a `cause`, and a `key` if one is at
    fault. Otherwise these are `None`.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        key: str | None = None,
        cause: str | None = None,
    ) -> None:
        super().__init__(message)
        self.line, self.key, self.cause = line, key, cause


class PositionError(ValueError):
    """The text is not a FEN or a Road, or not one that the rules allow."""


class IllegalMoveError(ValueError):
    """A move is refused, for whatever reason."""


class InvalidMoveError(IllegalMoveError):
    """The text does not have the shape of a move."""


class AmbiguousMoveError(IllegalMoveError):
    """Several legal moves fit the text, or it lacks its promotion."""


class GameError(ValueError):
    """The game is over, or has no draw to claim."""


class RecordError(ValueError):
    """A game cannot be read to its end, or a text holds no game.

    `line` and `column` count from 1, and are `None` if the fault is not in one place.
    `read_so_far` is the game up to the fault, if it has a start.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        read_so_far: Record | None = None,
    ) -> None:
        super().__init__(message)
        self.line, self.column, self.read_so_far = line, column, read_so_far
