"""Engine matches, played wherever an executor runs things."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._native import Game
from .records import Record

_MAX_GAMES = 1_000_000
# The games that are handed to the executor at a time.
_WINDOW = 1024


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
        contest = _native.Contest(self._terms)
        return [Record._of(contest.record(*numbered)) for numbered in self.games.items()]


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
    variety: int
    version: str = _native.VERSION


class _Cancellation(threading.Event):
    """Stops the games that are being played on this process's threads. A copy stops nothing."""

    def __reduce__(self) -> tuple[type[_Cancellation], tuple[()]]:
        return _Cancellation, ()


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
    variety: int = 40,
    executor: Executor | None = None,
    pgn: str | os.PathLike[str] | None = None,
    resume: MatchResult | None = None,
    on_game: Callable[[int, Game], object] | None = None,
) -> MatchResult:
    """Plays engine games that go on from `game`, or from the start of that variant.

    The keywords are the flags of the command `heterodox match`, with `time` in seconds for a turn.
    Without it, a seed gives the same games on any `executor`. The default has a thread a core.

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
        networks=tuple(None if it is None else _native.Contest.read_network(it) for it in paths),
        nodes=nodes,
        time=time,
        seed=seed,
        random_plies=random_plies,
        variety=variety,
    )
    contest = _native.Contest(terms)
    if resume is not None and resume._terms != terms:
        earlier = _native.Contest(resume._terms)
        raise ValueError(f"the match to resume has another opening, or other terms: {earlier}")

    with ExitStack() as stack:
        journal = None
        if pgn is not None:
            journal = stack.enter_context(closing(_native.Journal(pgn, contest)))
        finished = dict(journal.held()) if journal else {}

        def keep(number: int, played: Game) -> None:
            if number not in finished:
                finished[number] = played
                if journal:
                    journal.add(number, played)

        def result() -> MatchResult:
            counted = sorted(item for item in finished.items() if 1 <= item[0] <= games)
            return _result(terms, counted)

        for number, played in resume.games.items() if resume else ():
            keep(number, played)
        executor = executor or stack.enter_context(ThreadPoolExecutor(os.cpu_count()))
        numbers = [number for number in range(1, games + 1) if number not in finished]
        try:
            _play_all(executor, terms, numbers, keep, on_game)
        except (KeyboardInterrupt, Exception) as cause:
            kind = MatchError if isinstance(cause, Exception) else MatchInterrupted
            stopped = kind(f"{cause!r}; {len(finished)} of {games} games were finished")
            stopped.result = result()
            raise stopped from cause
        return result()


def _play_all(
    executor: Executor,
    terms: _Terms,
    numbers: Iterable[int],
    keep: Callable[[int, Game], None],
    on_game: Callable[[int, Game], object] | None,
) -> None:
    """Gives `keep` every game that is finished, however this ends."""
    cancellation, waiting = _Cancellation(), iter(numbers)
    running: dict[Future[Game], int] = {}
    try:
        while True:
            for _, number in zip(range(_WINDOW - len(running)), waiting, strict=False):
                running[executor.submit(_play, terms, number, cancellation)] = number
            if not running:
                return
            # Without a timeout, Windows would not wake for Ctrl-C.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                keep(running[future], future.result())
                number = running.pop(future)
                if on_game:
                    on_game(number, future.result().copy())
    finally:
        cancellation.set()
        for future, number in running.items():
            if not future.cancel() and future.done() and future.exception() is None:
                keep(number, future.result())


def _play(terms: _Terms, number: int, cancellation: _Cancellation) -> Game:
    if terms.version != _native.VERSION:
        raise RuntimeError(f"a worker has heterodox {_native.VERSION}, not {terms.version}")
    played = _native.Contest(terms).play(number, cancellation.is_set)
    if played is None:
        raise RuntimeError("the match was stopped")
    return played


def _result(terms: _Terms, games: list[tuple[int, Game]]) -> MatchResult:
    tally = _native.Tally(_native.Contest(terms), games)
    return MatchResult(
        games=dict(games),
        white_wins=tally.white_wins,
        black_wins=tally.black_wins,
        draws=tally.draws,
        adjudicated=tally.adjudicated,
        duplicates=tally.duplicates,
        openings=tally.openings,
        engine_wins=tally.engine_wins,
        opponent_wins=tally.opponent_wins,
        white_score=Estimate(*tally.white_score),
        engine_score=Estimate(*tally.engine_score),
        elo_difference=Estimate(*tally.elo_difference),
        _terms=terms,
    )
