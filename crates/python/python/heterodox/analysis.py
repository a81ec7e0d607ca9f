"""What the engine finds. It is plain data, which can be pickled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Move, Score


@dataclass(frozen=True, slots=True, repr=False)
class Analysis:
    """What a search has found. It prints as its score and its line."""

    best: list[Move]
    """What to play: one move, or the rest of a series. `Game.push` takes the whole list."""
    line: list[Move]
    """The play that the search expects, from the best moves on."""
    player: Literal["white", "black"]
    """The player whose turn it is."""
    score: Score
    """What the position is worth to that player."""
    bound: Literal["exact", "lower", "upper"]
    """`"lower"` or `"upper"` if the search ended while the score was changing."""
    depth: int
    """How many plies ahead the search has looked."""
    nodes: int
    """How many positions it has visited."""
    time: float = field(compare=False)
    """How many seconds it has run."""
    _others: list[Analysis]
    _text: str

    @property
    def lines(self) -> list[Analysis]:
        """An analysis of each line that was asked for, the best first."""
        return [self, *self._others]

    def score_for(self, player: Literal["white", "black"]) -> Score:
        """What the position is worth to one of the players."""
        if player not in ("white", "black"):
            raise ValueError(f'a colour is "white" or "black", not {player!r}')
        return self.score if player == self.player else -self.score

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Analysis {self}>"
