import copy
import json
import pickle
import random
import xml.etree.ElementTree as ElementTree

import pytest

import heterodox
from heterodox import Game


def played(variant, moves, fen=None):
    game = Game(variant, fen)
    game.push(moves.split())
    return game


@pytest.mark.parametrize(
    "name", ["relay", "oz-septimal", "wilder-mildewed", "ordinary-progressive"]
)
def test_vectors(root, name):
    lines = (root / f"tests/vectors/{name}.jsonl").read_text().splitlines()
    assert len(lines) > 50
    for row in map(json.loads, lines):
        game = Game(row["variant"], row["fen"])
        assert sorted(move.uci() for move in game.legal_moves) == sorted(row["moves"].split())
        assert (game.is_check(), game.perft(2)) == (row["check"], row["perft2"])


@pytest.mark.parametrize("variant", heterodox.variants())
def test_a_random_game_is_copied_pickled_and_taken_back(variant):
    game, rng = Game(variant), random.Random(variant)
    while not game.is_game_over() and game.plies() < 60:
        move = rng.choice(game.legal_moves)
        assert game.parse_move(move.san()) == move == pickle.loads(pickle.dumps(move))
        game.push(move)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    assert twins == [game] * 4
    assert eval(repr(game)) == game.copy(stack=False)
    moves = game.move_stack
    assert [game.pop() for _ in moves] == moves[::-1]
    assert game == Game(variant) == twins[0].root() != twins[0]


def test_player_and_side_differ_in_a_series():
    game = played("progressive", "e4 e5")
    assert (game.side, game.player, game.series, game.plies_left) == ("white", "black", 2, 1)
    assert str(game.resign()) == "White wins by resignation"
    assert (game.result(), game.reopen().ending, game.result()) == ("1-0", "resignation", "*")


def test_units_terrain_and_mildew():
    game = played("wilder-mildewed-zero-relay", "Qc2 a6 h3")
    assert [(it.color, it.name) for it in game.pieces_at("c2")] == [
        ("white", "Queen"),
        ("white", "Pawn"),
    ]
    assert pickle.loads(pickle.dumps(game.piece_map()))["c2"] == game.pieces_at("c2")
    assert (game.mildew, game.pieces_at("d1")) == ({"c2": 1}, [])
    assert Game("oz-septimal", road="c3,c4,d4").terrain == ["c3", "c4", "d4"]
    assert "QP" in str(game)
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert game.svg() == game._repr_svg_() != game.svg("black")


def test_a_draw_is_claimed():
    game = played("chess", "Nf3 Nf6 Ng1 Ng8 " * 2)
    assert (game.repetitions(), game.can_claim_draw(), game.is_game_over()) == (3, True, False)
    assert game.result(claim_draw=True) == "1/2-1/2"
    outcome = game.claim_draw()
    assert (outcome.winner, outcome.ending) == (None, "threefold-repetition")
    assert pickle.loads(pickle.dumps(game)).outcome() == pickle.loads(pickle.dumps(outcome))
    with pytest.raises(heterodox.IllegalMoveError, match="after the end"):
        game.push("e4")


def test_a_list_is_played_whole_or_not_at_all():
    game = Game("scottish")
    with pytest.raises(heterodox.IllegalMoveError, match="Ke3"):
        game.push(["e4", "e5", "Ke3"])
    assert game == Game("scottish")


def test_a_move_from_elsewhere_is_checked():
    knight = Game("chess").parse_move("Nf3")
    game = played("chess", "e4 e5")
    assert knight in game.legal_moves
    game.push([knight, "Nc6"])
    for other in (game, Game("oz-septimal")):
        with pytest.raises(heterodox.IllegalMoveError):
            other.push(knight)


PROMOTING = "7k/P7/8/8/8/8/8/K7 w - - 0 1"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("zero-realy"), heterodox.VariantError, "did you mean zero-relay"),
        (lambda: Game("chess", "8/8/8/8/8/8/8/8 w - -"), heterodox.PositionError, "one King"),
        (lambda: Game("chess", "x" * 10**6), heterodox.PositionError, "1024|KiB"),
        (lambda: Game("chess", road="c4"), heterodox.PositionError, "no Road"),
        (lambda: Game().push("e5"), heterodox.IllegalMoveError, "no White Pawn"),
        (lambda: Game().push("\ud800"), heterodox.InvalidMoveError, "move"),
        (lambda: Game("chess", PROMOTING).push("a8"), heterodox.AmbiguousMoveError, "a8=Q"),
        (lambda: Game().push(12), TypeError, "not int"),
        (lambda: Game().pop(), IndexError, "no move"),
        (lambda: Game().claim_draw(), heterodox.GameError, "no draw"),
        (lambda: Game().resign("red"), ValueError, "red"),
        (lambda: Game().perft(-1), ValueError, "depth is from 0 to 32"),
        (lambda: Game("oz-septimal").pieces_at("h1"), ValueError, "not on the board"),
    ],
)
def test_bad_input_gets_its_reason(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_damaged_text_is_refused_or_read():
    rng, refused, games = random.Random(1), 0, [Game(name) for name in heterodox.variants()]
    # Game by game, so that each definition is compiled once.
    for index in range(3000):
        game = games[index * len(games) // 3000]
        text = list(game.fen())
        text[rng.randrange(len(text))] = rng.choice("()/ 09KkQp-,:\0é♞")
        try:
            game = Game(game.variant, "".join(text))
            game.push("".join(rng.choices("abeNPY1248x-=O", k=rng.randrange(6))))
        except ValueError:
            refused += 1
    assert 2000 < refused < 3000


def test_a_draw_is_claimed_by_the_intended_move():
    game = Game("chess")
    game.push(["Nc3", "Nc6", "Nb1", "Nb8", "Nc3", "Nc6", "Nb1"])
    assert (game.can_claim_draw(), game.result(claim_draw=True)) == (True, "1/2-1/2")
    with pytest.raises(ValueError, match="no draw to claim"):
        game.claim_draw("e5")
    assert game.plies() == 7
    for move in ("Nb8", None):
        claimed = game.copy()
        assert claimed.claim_draw(move).ending == "threefold-repetition"
        assert claimed.peek().san() == "Nb8"


def test_play_goes_on_past_an_automatic_draw():
    game = Game("chess", "k7/8/8/8/8/8/8/K7 w - - 0 1")
    for _ in range(3):
        game.push(game.legal_moves[0])
    assert (game.plies(), game.outcome().ending) == (3, "insufficient-material")
    assert pickle.loads(pickle.dumps(game)) == game == heterodox.read_record(game.pgn()).to_game()


def test_a_move_stack_stays_as_it_was_asked_for():
    game = Game("chess")
    game.push(["e4", "e5", "Nf3"])
    before = game.move_stack
    game.pop()
    game.push("d4")
    assert [move.san() for move in before] == ["e4", "e5", "Nf3"]
    stack = game.move_stack
    assert (stack[-1].san(), stack[::-2], len(stack)) == ("d4", [stack[2], stack[0]], 3)
    assert stack == list(stack) == before[:2] + stack[2:] != before
    assert list(reversed(stack)) == stack[::-1]
    with pytest.raises(IndexError):
        stack[3]


def test_a_listed_move_that_is_held_never_changes():
    game, held = Game("chess"), []
    for ply in range(40):
        moves = game.legal_moves
        move = moves[ply * 7 % len(moves)]
        if ply % 3 == 0:
            held.append((move, move.san()))
        game.push(move)
    assert [move.san() for move, _ in held] == [san for _, san in held]
