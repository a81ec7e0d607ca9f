"""What the solver finds. All of it is plain data, which can be pickled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Move


@dataclass(frozen=True, slots=True)
class Branch:
    """A move of a problem's play, and what follows it."""

    move: Move
    threats: list[Branch]
    """The attacker's quickest moves if the defender could pass."""
    replies: list[Branch]
    """The defences that meet the threats, or after a defence the attacker's quickest moves."""
    refutation: Move | None
    """The defence that a try fails to."""


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    """How a search for solutions ended. It prints as problemists write it."""

    status: Literal["mate", "none", "unknown"]
    """`"mate"` if there is a solution, `"none"` if that is disproved, or `"unknown"` at a limit."""
    mates: list[list[Move]]
    """The moves of each solution. In direct and self play that is the key alone."""
    keys: list[Branch]
    """The first moves that solve direct or self play, with their variations."""
    tries: list[Branch]
    """The first moves that fail to one defence alone."""
    set_play: list[Branch]
    """What would follow if the other side started, if the stipulation ends in `*`."""
    none_within: int
    """It is proved that there is no solution in this many plies or fewer."""
    is_exhaustive: bool
    """Whether the search ran to its end, so that no solution is missing from the list."""
    nodes: int
    """How much work the search did, in positions or their worth."""
    time: float = field(compare=False)
    """How many seconds it ran."""
    _text: str

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        first = " ".join(move.san() for move in self.mates[0]) if self.mates else self.status
        return f"<Solution {first}>"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position in which one turn alone forces the quickest mate."""

    variant: str
    fen: str
    line: list[Move]
    """The mate, against the longest defence."""
    turns: int
    """The winner's turns in it."""
    level: int | None
    """The lowest level of the engine that finds it, if any does."""
    ideas: list[str]
    """The game's own rules that the winner uses: `crowd`, `loan`, `tornado`, `shift` or `help`."""
