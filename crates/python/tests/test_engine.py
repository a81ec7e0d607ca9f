import pickle
import signal
import subprocess
import sys
import threading

import pytest

import heterodox
from heterodox import Engine, Game, Score, Solver


def test_several_lines_and_progress():
    game, depths = Game("oz-septimal"), []
    found = Engine().analyse(game, depth=4, lines=3, on_progress=lambda it: depths.append(it.depth))
    scores = [line.score for line in found.lines]
    assert scores == sorted(scores, reverse=True)
    assert len({line.best[0] for line in found.lines}) == 3
    assert (depths[0], found.depth, found.score_for("black")) == (1, 4, -found.score)
    assert Engine().analyse(game, nodes=500, root_moves=["a3"]).best[0].san() == "a3"


def test_a_series_is_planned_whole():
    game = Game()
    game.push(["b3", "e5", "c3", "Ba3", "Bxa3", "f6"])
    found = Engine().analyse(game)
    assert found.score == pickle.loads(pickle.dumps(Score(mate=4))) > Score(cp=900)
    game.push(found.best)
    assert (game.is_checkmate(), game.result()) == (True, "0-1")
    with pytest.raises(heterodox.GameError, match="over"):
        Engine().analyse(game)


def test_the_solver_finds_proves_and_gives_up():
    solver = Solver()
    fools = solver.solve(Game(), plies=4, mates=100)
    assert (fools.status, len(fools.mates), fools.is_exhaustive) == ("mate", 8, True)
    assert not solver.solve(Game(), plies=4, mates=7).is_exhaustive
    assert solver.solve(Game(), plies=3).status == "none"
    assert Solver().solve(Game(), plies=9, nodes=1).status == "unknown"
    [mate] = solver.solve_stipulation("h#1", "1k6/8/1K6/8/8/8/8/2R5").mates
    assert [move.san() for move in mate] == ["Ka8", "Rc8#"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Engine(9), ValueError, "level is from 1 to 8"),
        (lambda: Engine(network=__file__), ValueError, "not a network"),
        (lambda: Engine(network="no.nn"), FileNotFoundError, "no.nn"),
        (lambda: Engine().analyse(Game(), time=float("nan")), ValueError, "time"),
        (lambda: Engine().analyse(Game(), nodes=-1), ValueError, "nodes"),
        (lambda: Engine().analyse(Game(), root_moves=["e5"]), heterodox.IllegalMoveError, "e5"),
        (lambda: Solver().solve(Game("relay")), ValueError, "no series"),
        (lambda: Solver().solve_stipulation("r#2", "8"), ValueError, "stipulation"),
    ],
)
def test_bad_input_gets_its_reason(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_search_lets_other_threads_run_and_a_callback_ends_it():
    engine, game, other_has_run = Engine(), Game("zero-relay"), threading.Event()
    searching, refusals = threading.Event(), []

    def other():
        searching.wait()
        game.push("e4")
        try:
            engine.analyse(game, nodes=1)
        except RuntimeError as error:
            refusals.append(str(error))
        other_has_run.set()

    def report(_):
        if other_has_run.is_set():
            raise LookupError
        searching.set()

    threading.Thread(target=other).start()
    with pytest.raises(LookupError):
        engine.analyse(game, depth=99, on_progress=report)
    assert "busy" in refusals[0]


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent Ctrl-C there")
@pytest.mark.parametrize(
    "call",
    [
        "Game().perft(12)",
        "Engine().analyse(Game('zero-relay'), depth=99)",
        "Engine(threads=2).analyse(Game('oz-septimal'), depth=99)",
        "Solver(threads=2).solve_stipulation('h#9', Game().fen().split()[0], mates=10**6)",
        "review(read_record('1. e4 e5', 'relay'), depth=99)",
        "match('relay', nodes=10**12)",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    # The second thread can print only if the call lets go of the GIL.
    script = f"""
import signal, threading
from heterodox import *
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, lambda: print("running", flush=True)).start()
    {call}
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"stopped\n"
        finally:
            child.kill()


MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"


def test_a_problem_has_its_tree_and_its_text():
    solution = Solver().solve_stipulation("#2*", MORPHY, variant="chess")
    [key], [attempt] = solution.keys, solution.tries
    assert (key.move.san(), attempt.move.san(), attempt.refutation.san()) == ("Ra6", "Ra5", "a6")
    assert len(solution.set_play) == 6
    assert str(solution).endswith("1... bxa6 2. b7#\n#2*: one solution.")
    game = Game("chess", f"{MORPHY} w - - 0 1")
    assert Solver().solve_stipulation("#2", game, twin="mirror").mates[0][0].san() == "Rh6"
    game.push([key.move, key.replies[0].move, key.replies[0].replies[0].move])
    assert game.is_checkmate()
    puzzle = Solver().find_puzzle(game)
    assert (puzzle.fen, puzzle.turns, puzzle.line[0]) == (f"{MORPHY} w - - 0 1", 2, key.move)
    assert Solver().find_puzzle(Game("chess")) is None
