"""A report on whether a game is worth playing."""

from __future__ import annotations

import html
import json
import os
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from . import _jobs, _native
from ._native import Game

_BAR_WIDTH = 40


@dataclass(frozen=True)
class Report:
    """What `report` has found. It prints as its verdict, and a notebook shows its page.

    `white_score`, its 95% `interval` and `draw_rate` are shares from 0 to 1. `piece_values` are in
    Pawns, by letter. `worth_playing` is None if the data do not decide. `figures` has all that
    `heterodox report --json` writes, and `html` is the page.
    """

    verdict: str
    worth_playing: bool | None
    white_score: float
    interval: tuple[float, float]
    draw_rate: float
    piece_values: dict[str, float]
    openings: list[dict[str, Any]] = field(repr=False)
    figures: dict[str, Any] = field(repr=False)
    html: str = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        return f'<iframe srcdoc="{html.escape(self.html)}" width="100%" height="800"></iframe>'


@dataclass(frozen=True)
class _Terms:
    """All that a job depends on."""

    opening: Game
    network: bytes | None
    nodes: tuple[int, ...]
    seed: int
    variety: int | None
    version: str = _native.VERSION


class _TimeIsUpError(Exception):
    """Ends the wait for the jobs that are still with the executor."""


def report(
    game: Game | str = "progressive",
    minutes: float | None = None,
    out: str | os.PathLike[str] | None = None,
    *,
    nodes: Sequence[int] = (),
    games: int | None = None,
    value_games: int | None = None,
    network: str | os.PathLike[str] | None = None,
    seed: int = 0,
    variety: int | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[float, int], object] | None = None,
) -> Report:
    """Measures the balance, the pieces' values and the openings of `game`, or of that variant.

    The arguments are the flags of the command `heterodox report`. It takes ten minutes unless it
    is given `minutes` or `games`. Its games go to `executor`, which by default has a thread a core.

    With `out`, the page is written there however the call ends, and the games are kept beside it.
    The same call, or the command, then resumes from them. `on_progress` gets the share that is done
    and the games so far. Without it, a terminal or a notebook shows a progress bar.
    """
    terms = _Terms(
        opening=Game(game) if isinstance(game, str) else game.copy(),
        network=None if network is None else _native.network_bytes(network),
        nodes=tuple(nodes),
        seed=seed,
        variety=variety,
    )
    start = partial(_native.ReportRun, terms, minutes, games, value_games, out)
    with _jobs.started(start) as run, ExitStack() as stack:
        stack.callback(_worker.cache_clear)
        show = on_progress or stack.enter_context(_ProgressBar()).show

        def keep(_: str, done: str | None) -> None:
            if done is not None:
                run.add(done)
                _jobs.show_warnings(run)

        def go_on(*_: object) -> None:
            show(*run.progress())
            if run.seconds_left() == 0:
                raise _TimeIsUpError

        work = partial(_work, pickle.dumps(terms), time.time() + run.seconds_left())
        try:
            with suppress(_TimeIsUpError):
                _jobs.run_all(executor, work, iter(run.next_job, None), keep, go_on)
        finally:
            data, text, page = run.finish()

    figures = json.loads(data)
    return Report(
        verdict=figures["verdict"]["headline"],
        worth_playing=figures["verdict"]["worth_playing"],
        white_score=figures["white_score"],
        interval=tuple(figures["interval"]),
        draw_rate=figures["draw_rate"],
        piece_values=figures["piece_values"],
        openings=figures["openings"],
        figures=figures,
        html=page,
        _text=text,
    )


class _ProgressBar:
    """A line on standard error, where someone is watching that."""

    def __init__(self) -> None:
        self._is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._percent: int | None = None

    def __enter__(self) -> _ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._percent is not None:
            print(file=sys.stderr)

    def show(self, share: float, games: int) -> None:
        if self._is_watched and self._percent != int(100 * share):
            self._percent = int(100 * share)
            bar = ("#" * int(_BAR_WIDTH * share)).ljust(_BAR_WIDTH, "-")
            print(f"\r{bar} {self._percent:3}%  {games} games", end="", file=sys.stderr, flush=True)


@lru_cache(maxsize=1)
def _worker(pickled: bytes) -> _native.ReportWorker:
    """A worker reads a report's game and network once, and not for each job."""
    terms = pickle.loads(pickled)
    _jobs.check_version(terms.version)
    return _native.ReportWorker(terms)


def _work(
    pickled: bytes, deadline: float, job: str, cancellation: _jobs.Cancellation
) -> str | None:
    """The deadline stops a job in another process, which no cancellation reaches."""
    return _worker(pickled).run(job, lambda: cancellation.is_set() or time.time() >= deadline)
