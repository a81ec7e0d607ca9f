import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import heterodox

TERMS = {"game": "oz-septimal", "nodes": [20, 60], "games": 6, "value_games": 4, "seed": 3}


@pytest.fixture(scope="module")
def expected():
    return heterodox.report(**TERMS)


def test_a_report_has_its_figures_its_words_and_its_page(expected):
    assert [it["games"] for it in expected.figures["strengths"]] == [6, 6]
    assert expected.interval[0] <= expected.white_score <= expected.interval[1]
    assert (expected.worth_playing, expected.piece_values) == (None, {})
    assert str(expected).startswith("oz-septimal: The data do not decide")
    assert expected.openings[0]["line"] in expected.html
    assert pickle.loads(pickle.dumps(expected)) == expected


def test_other_processes_give_the_same_report(expected):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert heterodox.report(**TERMS, executor=pool) == expected


def test_an_interrupted_report_is_written_and_resumes(expected, tmp_path):
    page, seen = tmp_path / "game.html", []

    def interrupt(share, games):
        if games >= 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        heterodox.report(**TERMS, out=page, on_progress=interrupt)
    assert "The data do not decide" in page.read_text("utf-8")

    resumed = heterodox.report(**TERMS, out=page, on_progress=lambda *now: seen.append(now))
    assert (resumed, page.read_text("utf-8")) == (expected, expected.html)
    assert all(games >= 3 for _, games in seen)


def test_it_ends_when_its_minutes_do():
    report = heterodox.report("chess", minutes=0.005, nodes=[10**9])
    assert (report.figures["games"], report.worth_playing) == (0, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"minutes": -1}, "minutes is"), ({"nodes": [0]}, "nodes is"), ({"games": 0}, "games is")],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        heterodox.report("chess", **arguments)
