"""Races the package against its peers in orthodox chess: `cargo xtask python --bench`."""

import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

import chess
import numpy as np
import pyffish
from pettingzoo.classic.chess import chess as pettingzoo_chess

import heterodox
from heterodox.rl import Batch

ROUNDS = 7
SECONDS = 1.0
MAX_PLIES = 300
BATCH = 256

# Does a share of the work from a seed, and returns its plies and their seconds.
Racer = Callable[[int], tuple[int, float]]


def our_game(seed: int, variant: str = "chess") -> tuple[int, float]:
    rng, started, plies = random.Random(seed), process_time(), 0
    game = heterodox.Game(variant)
    while plies < MAX_PLIES and not game.is_game_over():
        game.push(rng.choice(list(game.legal_moves)))
        plies += 1
    return plies, process_time() - started


def python_chess_game(seed: int) -> tuple[int, float]:
    rng, started, plies = random.Random(seed), process_time(), 0
    board = chess.Board()
    while plies < MAX_PLIES and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
        plies += 1
    return plies, process_time() - started


def pyffish_game(seed: int) -> tuple[int, float]:
    """pyffish keeps no game. It goes from FEN to FEN, and so is spared repetitions."""
    rng, started, plies = random.Random(seed), process_time(), 0
    fen = pyffish.start_fen("chess")
    while plies < MAX_PLIES and (moves := pyffish.legal_moves("chess", fen, [])):
        fen = pyffish.get_fen("chess", fen, [rng.choice(moves)])
        plies += 1
    return plies, process_time() - started


def our_steps(seed: int, variant: str = "chess") -> tuple[int, float]:
    """Here and for PettingZoo, choosing the actions is the learner's work, and is not timed."""
    rng, batch = np.random.default_rng(seed), Batch(variant, BATCH, max_plies=MAX_PLIES)
    masks, seconds = batch.reset().action_mask, 0.0
    for _ in range(MAX_PLIES):
        legal = np.flatnonzero(masks.view(np.bool_))
        starts = np.searchsorted(legal, np.arange(BATCH + 1) * masks.shape[1])
        actions = legal[rng.integers(starts[:-1], starts[1:])] % masks.shape[1]
        started = process_time()
        masks = batch.step(actions).action_mask
        seconds += process_time() - started
    return MAX_PLIES * BATCH, seconds


def pettingzoo_steps(seed: int) -> tuple[int, float]:
    rng, environment = np.random.default_rng(seed), pettingzoo_chess.raw_env()
    environment.reset()
    seen, plies, seconds = environment.observe(environment.agent_selection), 0, 0.0
    while plies < MAX_PLIES and not any(environment.terminations.values()):
        action = rng.choice(np.flatnonzero(seen["action_mask"]))
        started = process_time()
        environment.step(action)
        seen = environment.observe(environment.agent_selection)
        seconds += process_time() - started
        plies += 1
    return plies, seconds


def speed(racer: Racer, first_seed: int) -> float:
    plies, seconds, seed = 0, 0.0, first_seed
    while seconds < SECONDS:
        more, took = racer(seed)
        plies, seconds, seed = plies + more, seconds + took, seed + 1
    return plies / seconds


def race(racers: dict[str, Racer]) -> None:
    """Runs them in turn, and gives each one's median speed and median ratio to the first."""
    rounds = [[speed(it, number << 20) for it in racers.values()] for number in range(ROUNDS)]
    for index, name in enumerate(racers):
        ratio = median(speeds[index] / speeds[0] for speeds in rounds)
        print(f"| {name} | {median(speeds[index] for speeds in rounds):,.0f} | {ratio:.3g} |")


if __name__ == "__main__":
    print("| racer | plies a second | ratio to the peer |\n|---|---|---|")
    race({"python-chess": python_chess_game, "Game": our_game, "pyffish": pyffish_game})
    relay = partial(our_steps, variant="zero-relay")
    race({"PettingZoo's chess": pettingzoo_steps, "Batch": our_steps, "in zero-relay": relay})
