"""Many games that step in one call."""

from __future__ import annotations

from collections.abc import Sequence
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


class LegalActions(NamedTuple):
    """For each game, a row of its legal `actions` that is filled up with -1, and their `counts`."""

    actions: NDArray[np.int32]
    counts: NDArray[np.int32]


class Batch:
    """`size` games from one game or one variant's start, or one from each game of a list.

    With `masks=False` every `action_mask` is empty, which saves most of a step in a game of many
    actions. Every call returns new arrays, and lets other threads run.
    """

    def __init__(
        self,
        game: Game | str | Sequence[Game] = "progressive",
        size: int | None = None,
        *,
        max_plies: int = MAX_PLIES,
        masks: bool = True,
    ) -> None:
        if isinstance(game, str | Game):
            starts = [Game(game) if isinstance(game, str) else game]
            size = 1 if size is None else size
        else:
            starts, size = list(game), len(game) if size is None else size
            if not 0 < len(starts) == size:
                raise ValueError(f"there are {len(starts)} starts for {size} games")
        self._games = _native.Batch(starts[0], size, max_plies)
        self._games.replace(range(1, len(starts)), starts[1:], starts[1:])
        self._size, self._max_plies, self._masks = size, max_plies, masks
        self._encoding = Encoding(starts[0].variant)

    @property
    def encoding(self) -> Encoding:
        """What the actions and the planes mean."""
        return self._encoding

    def __len__(self) -> int:
        return self._size

    def observe(self) -> Observations:
        """What each game's player sees now."""
        return Observations(*self._games.observe(self._masks))

    def legal_actions(self) -> LegalActions:
        """What each game's player may do now."""
        return LegalActions(*self._games.legal_actions())

    def keys(self) -> NDArray[np.uint64]:
        """The `Game.key` of each game."""
        return self._games.keys()

    def reset(
        self, which: ArrayLike | None = None, starts: Sequence[Game] | None = None
    ) -> Observations:
        """Puts games back to their starts: all, or those that `which` picks by index or mask.

        With `starts`, each of them goes on from one of those instead, and goes back to it later.
        """
        indices = self._indices(which)
        if starts is None:
            self._games.restart(indices)
        elif len(starts) == len(indices):
            self._games.replace(indices, starts, starts)
        else:
            raise ValueError(f"there are {len(starts)} starts for {len(indices)} games")
        return self.observe()

    def copy(self, which: ArrayLike | None = None) -> Batch:
        """A batch of its own with all the games, or with those picked. An index may come twice."""
        indices, batch = self._indices(which), Batch.__new__(Batch)
        vars(batch).update(vars(self), _games=self._games.select(indices), _size=len(indices))
        return batch

    __copy__ = copy

    def __reduce__(self) -> tuple[object, ...]:
        starts = [self._games.game(index, True) for index in range(self._size)]
        games = [self.game(index) for index in range(self._size)]
        return _load, (starts, games, self._max_plies, self._masks)

    def _indices(self, which: ArrayLike | None) -> list[int]:
        every = np.arange(self._size)
        if which is None:
            return list(every.tolist())
        picks = np.atleast_1d(which)
        return every[picks].ravel().tolist() if picks.size else []

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game, and resets those that end.

        If any action is not legal, it raises `IllegalMoveError` and changes no game.
        """
        white, terminated, truncated = self._games.step(_as_actions(actions))
        self._games.restart_finished()
        rewards = np.stack((white, 0 - white), axis=1)
        return Step(*self.observe(), rewards, terminated, truncated)

    def game(self, index: int) -> Game:
        """A copy of one of the games."""
        return self._games.game(index, False)


def _load(starts: list[Game], games: list[Game], max_plies: int, masks: bool) -> Batch:
    batch = Batch(starts[0], len(starts), max_plies=max_plies, masks=masks)
    batch._games.replace(range(len(starts)), starts, games)
    return batch


def _as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.ndim != 1 or not np.issubdtype(array.dtype, np.integer):
        raise TypeError(
            f"an action is an integer, one for each game; not {array.dtype} of shape {array.shape}"
        )
    return array.astype(np.int64, copy=False)
