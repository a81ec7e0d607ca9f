"""Engine matches, played wherever an executor runs things."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from . import _jobs, _native
from ._native import Game
from .errors import PositionError
from .reading import Source, _text
from .records import Record

_MAX_GAMES = 1_000_000


class Estimate(NamedTuple):
    """A measured value, and its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class MatchResult:
    """The games of a match by their numbers, and their sum. The engine is White in the odd ones.

    The scores are shares of the points. `adjudicated` games are among the `draws`, and `duplicates`
    repeat another game move for move. `openings` counts the different first six plies.
    """

    games: dict[int, Game] = field(repr=False)
    white_wins: int
    black_wins: int
    draws: int
    adjudicated: int
    duplicates: int
    openings: int
    engine_wins: int
    opponent_wins: int
    white_score: Estimate
    engine_score: Estimate
    elo_difference: Estimate
    _terms: _Terms = field(repr=False)

    def records(self) -> list[Record]:
        """The games in order, each with its round, its players and any adjudication."""
        contest = _native.Match(self._terms)
        return [Record._of(contest.record(*numbered)) for numbered in self.games.items()]

    @property
    def pentanomial(self) -> tuple[int, int, int, int, int]:
        """How many pairs of games gave the engine no points, a half, and so on up to two."""
        run = _native.MatchRun(_native.Match(self._terms), _MAX_GAMES, None)
        for numbered in self.games.items():
            run.add(*numbered)
        return run.pentanomial()


class MatchError(RuntimeError):
    """A match could not go on. `result` has the games that were finished."""

    result: MatchResult


class MatchInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a match. `result` has the games that were finished."""

    result: MatchResult


@dataclass(frozen=True)
class _Terms:
    """All that a round depends on, besides its number."""

    opening: Game
    levels: tuple[int, int]
    networks: tuple[bytes | None, ...]
    nodes: int | None
    time: float | None
    seed: int
    random_plies: int | None
    variety: int | None
    openings: str | None = None
    version: str = _native.VERSION


def match(
    game: Game | str = "progressive",
    games: int = 100,
    *,
    nodes: int | None = None,
    time: float | None = None,
    level: int = 8,
    opponent_level: int | None = None,
    network: str | os.PathLike[str] | None = None,
    opponent_network: str | os.PathLike[str] | None = None,
    seed: int = 0,
    random_plies: int | None = None,
    variety: int | None = None,
    openings: Source | None = None,
    executor: Executor | None = None,
    pgn: str | os.PathLike[str] | None = None,
    resume: MatchResult | None = None,
    on_game: Callable[[int, Game], object] | None = None,
) -> MatchResult:
    """Plays engine games that go on from `game`, or from the start of that variant.

    The keywords are the flags of the command `heterodox match`, with `time` in seconds for a turn.
    Without it, a seed gives the same games on any `executor`. The default has a thread a core.
    `openings` has a FEN or an EPD on each line, and is a source that `read_records` takes.

    `on_game` gets each new game's number and the game, as it ends. Finished games are never lost.
    They are added to the file `pgn`, from which the same call resumes. And `MatchInterrupted` and
    `MatchError` hold them as a `result`, which can be given as `resume`.
    """
    if not 1 <= games <= _MAX_GAMES:
        raise ValueError(f"games is from 1 to {_MAX_GAMES}, not {games}")
    if nodes is not None and time is not None:
        raise ValueError("a turn is limited by nodes or by time, not by both")
    paths = (network, opponent_network)
    terms = _Terms(
        opening=Game(game) if isinstance(game, str) else game.copy(),
        levels=(level, level if opponent_level is None else opponent_level),
        networks=tuple(None if it is None else _native.network_bytes(it) for it in paths),
        nodes=nodes,
        time=time,
        seed=seed,
        random_plies=random_plies,
        variety=variety,
        openings=None if openings is None else _text(openings, PositionError),
    )
    contest = _native.Match(terms)
    if resume is not None and resume._terms != terms:
        earlier = _native.Match(resume._terms)
        raise ValueError(f"the match to resume has another opening, or other terms: {earlier}")

    with ExitStack() as stack:
        run = stack.enter_context(_jobs.started(partial(_native.MatchRun, contest, games, pgn)))
        stack.callback(run.finish)
        stack.callback(_contest.cache_clear)
        finished = dict(run.take_resumed())

        def keep(number: int, played: Game) -> None:
            run.add(number, finished.setdefault(number, played))
            _jobs.show_warnings(run)

        def announce(number: int, played: Game) -> None:
            if on_game:
                on_game(number, played.copy())

        def result() -> MatchResult:
            counted = sorted(item for item in finished.items() if 1 <= item[0] <= games)
            return MatchResult(games=dict(counted), _terms=terms, **run.tally())

        for number, played in resume.games.items() if resume else ():
            keep(number, played)
        try:
            play = partial(_play, pickle.dumps(terms))
            _jobs.run_all(executor, play, iter(run.next_round, None), keep, announce)
        except (KeyboardInterrupt, Exception) as cause:
            kind = MatchError if isinstance(cause, Exception) else MatchInterrupted
            stopped = kind(f"{cause!r}; {len(finished)} of {games} games were finished")
            stopped.result = result()
            raise stopped from cause
        return result()


@lru_cache(maxsize=1)
def _contest(pickled: bytes) -> _native.Match:
    """A worker reads a match's openings and networks once, and not for each game."""
    terms = pickle.loads(pickled)
    _jobs.check_version(terms.version)
    return _native.Match(terms)


def _play(pickled: bytes, number: int, cancellation: _jobs.Cancellation) -> Game:
    played = _contest(pickled).play(number, cancellation.is_set)
    if played is None:
        raise RuntimeError("the match was stopped")
    return played
