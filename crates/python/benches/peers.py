"""Times the package's calls beside those of python-chess and PettingZoo.

Each row has a call, a size, a peer, our seconds and theirs, for `cargo xtask bench --calls`.
"""

import io
import pickle
import random
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any, TypeAlias

import chess
import chess.pgn
import chess.svg
import numpy as np
from pettingzoo.classic.chess import chess as pettingzoo_chess

import heterodox
from heterodox.rl import Batch

ROUNDS = 5
SECONDS = 0.05
MAX_PLIES = 300
BATCH = 256

Call: TypeAlias = Callable[[], object]


def seconds(call: Call) -> float:
    """The time of one call, over enough calls to fill a round."""
    started, calls, batch = process_time(), 0, 1
    while process_time() - started < SECONDS:
        for _ in range(batch):
            call()
        calls, batch = calls + batch, 2 * batch
    return (process_time() - started) / calls


def race(name: str, size: str, peer: str, ours: Call, theirs: Call, times: float = 1) -> None:
    """Our call does the work of theirs so many `times`."""
    rounds = [(seconds(ours) / times, seconds(theirs)) for _ in range(ROUNDS)]
    print(name, size, peer, *map(min, zip(*rounds, strict=True)), sep="\t", flush=True)


def random_games(start: Callable[[], Any], plies: int) -> None:
    """Plays so many plies in all, in as many games as that takes."""
    rng, game = random.Random(1), start()
    for _ in range(plies):
        if game.is_game_over():
            game = start()
        game.push(rng.choice(list(game.legal_moves)))


def random_board(plies: int) -> Any:
    rng, board = random.Random(plies), chess.Board()
    while len(board.move_stack) < plies:
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over():
            board = chess.Board()
    return board


def again(value: object) -> object:
    return pickle.loads(pickle.dumps(value))


def race_calls(plies: int) -> None:
    board = random_board(plies)
    their_record = chess.pgn.Game.from_board(board)
    text, fen, their_move = str(their_record), board.fen(), next(iter(board.legal_moves))
    record, san = heterodox.read_record(text), board.san(their_move)
    game = record.to_game()
    move = game.parse_move(san)
    calls: list[tuple[str, Call, Call]] = [
        ("a game from a FEN", lambda: heterodox.Game("chess", fen), lambda: chess.Board(fen)),
        ("fen()", game.fen, board.fen),
        ("legal_moves", lambda: list(game.legal_moves), lambda: list(board.legal_moves)),
        ("parse_move", lambda: game.parse_move(san), lambda: board.parse_san(san)),
        ("san()", move.san, lambda: board.san(their_move)),
        ("uci()", move.uci, their_move.uci),
        (
            "push and pop",
            lambda: (game.push(move), game.pop()),  # type: ignore[func-returns-value]
            lambda: (board.push(their_move), board.pop()),
        ),
        ("is_game_over()", game.is_game_over, board.is_game_over),
        ("can_claim_draw()", game.can_claim_draw, board.can_claim_draw),
        ("pieces_at", lambda: game.pieces_at("e1"), lambda: board.piece_at(chess.E1)),
        ("piece_map()", game.piece_map, board.piece_map),
        ("copy()", game.copy, board.copy),
        ("svg()", game.svg, lambda: chess.svg.board(board)),
        ("pickling a game", partial(again, game), partial(again, board)),
        ("pickling a move", partial(again, move), partial(again, their_move)),
        (
            "read_record",
            lambda: heterodox.read_record(text),
            lambda: chess.pgn.read_game(io.StringIO(text)),
        ),
        (
            "read_tags",
            lambda: list(heterodox.read_tags(text)),
            lambda: chess.pgn.read_headers(io.StringIO(text)),
        ),
        ("a record's PGN", record.pgn, lambda: str(their_record)),
    ]
    # python-chess recurses once for each move of a record that it pickles.
    if plies < 100:
        calls.append(("pickling a record", partial(again, record), partial(again, their_record)))
    for name, ours, theirs in calls:
        race(name, f"{plies} plies", "python-chess", ours, theirs)
    peer, size = "python-chess, a look-up", f"{plies} plies"
    race("move_stack[-1]", size, peer, lambda: game.move_stack[-1], lambda: board.move_stack[-1])


def our_steps(variant: str) -> Call:
    rng, batch = np.random.default_rng(1), Batch(variant, BATCH, max_plies=MAX_PLIES, masks=False)

    def step() -> None:
        actions, counts = batch.legal_actions()
        batch.step(actions[np.arange(BATCH), rng.integers(counts)])

    return step


def pettingzoo_steps() -> Call:
    rng, environment = np.random.default_rng(1), pettingzoo_chess.raw_env()
    environment.reset()

    def step() -> None:
        if any(environment.terminations.values()):
            environment.reset()
        mask = environment.observe(environment.agent_selection)["action_mask"]
        environment.step(rng.choice(np.flatnonzero(mask)))

    return step


if __name__ == "__main__":
    for length in (10, 200):
        race_calls(length)
    players = (partial(heterodox.Game, "chess"), chess.Board)
    our_games, their_games = (partial(random_games, start, 3000) for start in players)
    race("random games", "3,000 plies", "python-chess", our_games, their_games)
    for name in ("chess", "zero-relay"):
        loop = "a `Batch`'s whole loop"
        race(loop, name, "PettingZoo's chess", our_steps(name), pettingzoo_steps(), BATCH)
