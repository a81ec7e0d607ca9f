import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import heterodox

TERMS = {"game": "oz-septimal", "games": 12, "level": 3, "opponent_level": 1, "seed": 5}
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)


@pytest.fixture(scope="module")
def expected():
    return heterodox.match(**TERMS)


def test_a_match_is_summed_and_recorded(expected):
    assert list(expected.games) == list(range(1, 13))
    assert expected.engine_wins + expected.opponent_wins + expected.draws == 12
    assert expected.engine_score.low > 0.5
    assert sum(expected.pentanomial) == 6
    assert sum(i * n for i, n in enumerate(expected.pentanomial)) == round(
        24 * expected.engine_score.value
    )
    assert expected.records()[1].tags["White"] == "Heterodox level 1"
    assert pickle.loads(pickle.dumps(expected)) == expected
    assert heterodox.match(**{**TERMS, "seed": 6}).games != expected.games


def test_a_dask_cluster_that_loses_a_worker_plays_the_same_games(expected):
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        workers = list(client.run(os.getpid).values())
        assert len(set(workers)) == 2

        def kill_one(number, game):
            if len(workers) == 2:
                os.kill(workers.pop(), KILL)

        result = heterodox.match(**TERMS, executor=client.get_executor(), on_game=kill_one)
        assert len(workers) == 1
    assert result == expected


def test_a_broken_pool_leaves_its_games_to_resume_from(expected):
    def kill_all(number, game):
        for child in multiprocessing.active_children():
            child.kill()

    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with pool, pytest.raises(heterodox.MatchError, match="BrokenProcessPool") as stopped:
        heterodox.match(**{**TERMS, "games": 500}, executor=pool, on_game=kill_all)
    assert 0 < len(stopped.value.result.games) < 500
    assert heterodox.match(**TERMS, resume=stopped.value.result) == expected
    with pytest.raises(ValueError, match="seed 5"):
        heterodox.match(**{**TERMS, "seed": 6}, resume=stopped.value.result)


def test_a_file_keeps_the_games_of_a_stopped_match(expected, tmp_path):
    path, new = tmp_path / "match.pgn", []

    def interrupt(number, game):
        # To read the file does not cost the lock.
        assert list(heterodox.read_records(path))
        with pytest.raises(OSError, match="still running"):
            heterodox.match(**TERMS, pgn=path)
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool, pytest.raises(heterodox.MatchInterrupted) as stopped:
        heterodox.match(**TERMS, pgn=path, executor=pool, on_game=interrupt)
    kept = stopped.value.result.games
    assert len(list(heterodox.read_records(path))) == len(kept) > 0

    with open(path, "a") as file:
        file.write('[Event "Heterodox match"]\n[Si')
    with pytest.warns(UserWarning, match="cut short"):
        result = heterodox.match(**TERMS, pgn=path, on_game=lambda number, _: new.append(number))
    assert (result, sorted([*kept, *new])) == (expected, list(range(1, 13)))

    text = path.read_text()
    with pytest.raises(OSError, match="has seed 5, but this match has seed 6"):
        heterodox.match(**{**TERMS, "seed": 6}, pgn=path)
    assert path.read_text() == text


@needs_fork
def test_forked_workers_neither_keep_nor_release_the_lock(expected, tmp_path):
    path = tmp_path / "match.pgn"

    def try_again(number, game):
        with pytest.raises(OSError, match="still running"):
            heterodox.match(**TERMS, pgn=path)

    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        heterodox.match(**{**TERMS, "games": 2}, pgn=path, executor=pool, on_game=try_again)
        assert heterodox.match(**TERMS, pgn=path, executor=pool) == expected


@needs_fork
def test_a_killed_match_is_resumed_while_its_workers_live_on(expected, tmp_path):
    path = tmp_path / "match.pgn"
    script = f"""
import concurrent.futures, multiprocessing, os, heterodox
pool = concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
die = lambda *_: os.kill(os.getpid(), 9)
heterodox.match(**{TERMS}, pgn={str(path)!r}, executor=pool, on_game=die)
"""
    killed = subprocess.Popen([sys.executable, "-c", script], start_new_session=True)
    try:
        assert killed.wait() == -KILL
        assert heterodox.match(**TERMS, pgn=path) == expected
    finally:
        os.killpg(killed.pid, KILL)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_match_stops_when_its_futures_are_cancelled(kind):
    def cancel(number, game):
        pool.shutdown(wait=False, cancel_futures=True)

    with kind(1) as pool, pytest.raises(heterodox.MatchError, match="Cancelled") as stopped:
        heterodox.match(**{**TERMS, "games": 500}, executor=pool, on_game=cancel)
    assert 0 < len(stopped.value.result.games) < 500
