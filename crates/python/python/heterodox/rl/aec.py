"""One game, by PettingZoo's AEC API."""

from __future__ import annotations

import operator
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .. import _native
from .._native import Encoding, Game
from .batch import MAX_PLIES

Observation: TypeAlias = dict[str, NDArray[Any]]
RenderMode: TypeAlias = Literal["ansi", "human"]

_PLAYERS: dict[str, Literal["white", "black"]] = {"player_0": "white", "player_1": "black"}
_AGENTS = {player: agent for agent, player in _PLAYERS.items()}


class Environment(AECEnv[str, Observation, int | None]):
    """The environment that `env` wraps. `player_0` is the White player, and `player_1` the Black.

    An observation has the planes as `"observation"`, and the agent's legal actions as
    `"action_mask"`. The games hold no chance, so a seed changes nothing.
    """

    action_spaces: dict[str, spaces.Space[Any]]
    observation_spaces: dict[str, spaces.Space[Any]]
    metadata = {  # noqa: RUF012
        "name": f"heterodox_v{Encoding.VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: Game | str = "progressive",
        *,
        max_plies: int = MAX_PLIES,
        render_mode: RenderMode | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._start = Game(game) if isinstance(game, str) else game.copy()
        _native.Batch(self._start, 1, max_plies)  # It refuses a start or a cap that allows no move.
        self._last_ply = self._start.plies() + max_plies
        self._encoding = Encoding(self._start.variant)
        self.possible_agents = list(_PLAYERS)
        shape, actions = self._encoding.shape, self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in _PLAYERS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _highest(self._encoding), shape, np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in _PLAYERS
        }
        self.reset()

    @property
    def encoding(self) -> Encoding:
        """What the actions and the planes mean."""
        return self._encoding

    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The planes and the mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of all moves, legal now or not."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Goes back to the start."""
        self._game = self._start.copy()
        self.agents = list(_PLAYERS)
        self.agent_selection = _AGENTS[self._game.player]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._is_over = False

    def observe(self, agent: str) -> Observation:
        """What an agent sees. It has legal actions only on its turn."""
        mask = self._encoding.action_mask(self._game)
        if self._is_over or agent != self.agent_selection:
            mask.fill(0)
        planes = self._encoding.observe(self._game, _PLAYERS[agent])
        return {"observation": planes, "action_mask": mask}

    def legal_actions(self) -> NDArray[np.int32]:
        """The selected agent's legal actions. Choosing among them is quicker than by the mask."""
        actions = self._encoding.legal_actions(self._game)
        return actions[:0] if self._is_over else actions

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action, or raises `IllegalMoveError` and changes nothing."""
        if self._is_over:
            return self._was_dead_step(action)
        if action is None:
            raise ValueError("None is an action only once the episode is over")
        self._game.push(self._encoding.legal(self._game, operator.index(action)))
        outcome = self._game._episode_outcome()
        self._is_over = outcome is not None or self._game.plies() >= self._last_ply
        if outcome and outcome.winner:
            self.rewards = {**dict.fromkeys(self.agents, -1.0), _AGENTS[outcome.winner]: 1.0}
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.truncations = dict.fromkeys(self.agents, self._is_over and outcome is None)
        self.agent_selection = _AGENTS[self._game.player]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board in letters: printed in the mode `"human"`, and else returned."""
        if self.render_mode != "human":
            return str(self._game)
        print(self._game)
        return None

    def close(self) -> None:
        """Does nothing, since nothing is held open."""


def _highest(encoding: Encoding) -> NDArray[np.uint8]:
    """The bound of each byte. With 255 for all, Stable-Baselines3 would take them for an image."""
    names, highest = encoding.plane_names, np.full(encoding.shape, 255, np.uint8)
    highest[..., names.index("terrain") : names.index("plies left")] = 1
    return highest


def env(
    game: Game | str = "progressive",
    *,
    max_plies: int = MAX_PLIES,
    render_mode: RenderMode | None = None,
) -> AECEnv[str, Observation, int | None]:
    """An `Environment` for a variant, or from a game's position, that insists on `reset` first."""
    return OrderEnforcingWrapper(Environment(game, max_plies=max_plies, render_mode=render_mode))
