"""Reinforcement learning: a PettingZoo environment for each game, and batches on NumPy arrays.

An episode ends by the rules, at a draw that can be claimed, or is truncated after `max_plies`. The
winning *player* gets 1 and the loser -1. In a series one player acts several times in a row.
"""

try:
    from .aec import Environment, env
    from .batch import Batch, LegalActions, Observations, Step
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install the extra: heterodox[rl]") from error

from .._native import Encoding

__all__ = ["Batch", "Encoding", "Environment", "LegalActions", "Observations", "Step", "env"]
