"""Many games that step in one call."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._native import Encoding, Game

MAX_PLIES = 600


class Observations(NamedTuple):
    """For each game: what the player whose turn it is sees, the legal actions, and that player.

    A `player` is 0 for White and 1 for Black.
    """

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.int8]
    player: NDArray[np.int8]


class Step(NamedTuple):
    """The `Observations` after a step, and for each game what the step brought.

    `rewards` has a column for each player. A game that is `terminated` or `truncated` has already
    been reset, so its observation is of the start.
    """

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.int8]
    player: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """`size` games from one start, which is a game or that of a variant.

    Every call returns new arrays, and lets other threads run.
    """

    def __init__(
        self, game: Game | str = "progressive", size: int = 1, *, max_plies: int = MAX_PLIES
    ) -> None:
        start = Game(game) if isinstance(game, str) else game
        self._games = _native.Batch(start, size, max_plies)
        self._size = size
        self._encoding = Encoding(start.variant)

    @property
    def encoding(self) -> Encoding:
        """What the actions and the planes mean."""
        return self._encoding

    def __len__(self) -> int:
        return self._size

    def reset(self) -> Observations:
        """Puts every game back to the start."""
        self._games.restart(True)
        return Observations(*self._games.observe())

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game, and resets those that end.

        If any action is not legal, it raises `IllegalMoveError` and changes no game.
        """
        white, terminated, truncated = self._games.step(_as_actions(actions))
        self._games.restart(False)
        rewards = np.stack((white, 0 - white), axis=1)
        return Step(*self._games.observe(), rewards, terminated, truncated)

    def game(self, index: int) -> Game:
        """A copy of one of the games."""
        return self._games.game(index)


def _as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.ndim != 1 or not np.issubdtype(array.dtype, np.integer):
        raise TypeError(
            f"an action is an integer, one for each game; not {array.dtype} of shape {array.shape}"
        )
    return array.astype(np.int64, copy=False)
