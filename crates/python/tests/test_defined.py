import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import heterodox
from heterodox import Game, VariantError, read_definitions, read_record
from heterodox.rl import Encoding

FILE = """# Ours
[tiny:gardner]
promotedPieceType = n:q

[house:chess]
pieceDrops = true

[crowded:capablanca]
crowds = true
relay = both
series = italian

[road:shako]
road = d5 e5 f6 g6
roadShifts = true
"""
TINY, HOUSE, CROWDED, ROAD = read_definitions(FILE)


def test_relay_is_played_in_series():
    game = heterodox.Game("[relay-in-series:zero-relay]\nseries = scottish")
    game.push(["Qc2", "e5"])
    assert pickle.loads(pickle.dumps(game)).player == "black"
    game.push(heterodox.Engine().analyse(game, nodes=10_000).best)
    assert (game.player, repr(game)) == ("white", f"<Game relay-in-series '{game.fen()}'>")


@pytest.mark.parametrize("section", [TINY, CROWDED, ROAD], ids=lambda it: it.name)
def test_a_definition_travels_with_its_game(section):
    game, rng = Game(section.variant), random.Random(section.name)
    while not game.is_game_over() and game.plies() < 40:
        game.push(rng.choice(game.legal_moves))
    record = pickle.loads(pickle.dumps(heterodox.Record(game)))
    texts = [record.pgn(), record.sheet()]
    assert [read_record(text).to_game() for text in texts] == [game, game]
    assert pickle.loads(pickle.dumps(game)) == game
    assert Game(heterodox.to_ini(game.variant), game.fen()) == game.copy(stack=False)
    assert repr(record).startswith(f"<Record {section.name} '")
    assert heterodox.to_words(game.variant)[0] == f"The board is {game.files}\xd7{game.ranks}."


def test_what_is_saved_of_a_shipped_game_holds_its_definition():
    game = Game("gardner")
    assert (game.variant, heterodox.to_ini("zero-relay")) == ("gardner", None)
    for value in game, game.legal_moves[0], heterodox.Record(game), Encoding("gardner"):
        assert b"startFen=rnbqk/" in pickle.dumps(value)


def test_a_promoted_form_is_written_as_in_fen():
    game = Game(TINY.variant, "2+N1k/5/5/5/K3N b - - 0 1")
    pieces = pickle.loads(pickle.dumps(game.pieces_at("c5") + game.pieces_at("e1")))
    assert [str(piece) for piece in pieces] == ["+N", "N"]


def test_a_move_of_one_definition_is_none_of_another():
    own, other = Game("3check"), Game("[3check:3check]\nnMoveRule = 9")
    move = own.parse_move("e4")
    assert move in set(Game(heterodox.to_ini("3check")).legal_moves)
    assert move not in other.legal_moves
    for call in other.push, other.parse_move:
        with pytest.raises(heterodox.IllegalMoveError, match="another game"):
            call(move)
    with pytest.raises(ValueError, match="not of another definition"):
        Encoding(own.variant).observe(other)


@pytest.mark.parametrize(
    ("tag", "moves", "result"),
    [
        ("King of the Hill", "e3 a6 Ke2 a5 Kd3 a4 Kd4#", "1-0"),
        ("Three-check", "e4 e5 Bc4 a6 Bxf7+ Kxf7 Qh5+ Ke7 Qxe5#", "1-0"),
        ("Antichess", "e3 b5 Bxb5", "*"),
        ("Horde", "a5 e6", "*"),
        ("Racing Kings", "Kg3 Kb3", "*"),
    ],
)
def test_lichess_names_its_variants_and_their_wins_are_no_mates(tag, moves, result):
    record = read_record(f'[Variant "{tag}"]\n\n{moves}')
    game = record.to_game()
    assert (game.result(), game.is_checkmate(), game.is_stalemate()) == (result, False, False)
    assert f'[Variant "{tag}"]' in record.pgn()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "variants.ini"
    path.write_text(FILE, encoding=encoding, newline="\r\n")
    tiny, house, *rest = read_definitions(path)
    assert [tiny, *rest] == [TINY, CROWDED, ROAD]
    error = pickle.loads(pickle.dumps(house.error))
    assert (house.variant, error.line, error.key) == (None, 6, "pieceDrops")
    assert str(error) == f"line 6: pieceDrops: {error.cause}"
    for arguments in ['[Variant "Tiny"] 1. a3'], ["1. a3", "tiny"]:
        assert read_record(*arguments, definitions=path).variant == TINY.variant
    with pytest.raises(heterodox.RecordError, match="refused at line 6"):
        read_record('[Variant "house"] 1. e4', definitions=path)
    with pytest.raises(VariantError, match="Path"):
        read_definitions(str(path))


def test_a_match_takes_its_openings_to_other_processes(tmp_path):
    fens = [f"{back}/ppppp/5/PPPPP/{back.upper()} w - - 0 1" for back in ("knbqr", "rbknq")]
    path, saved = tmp_path / "openings.epd", tmp_path / "match.pgn"
    path.write_text("\n".join(fens), encoding="utf-8-sig", newline="\r\n")
    terms = {"game": TINY.variant, "games": 4, "nodes": 200, "openings": path}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = heterodox.match(**terms, executor=pool, pgn=saved)
    assert sorted(game.root().fen() for game in result.games.values()) == sorted(fens * 2)
    assert result == heterodox.match(**terms) == heterodox.match(**terms, pgn=saved)
    with pytest.raises(heterodox.PositionError, match="line 2: not a position of tiny"):
        heterodox.match(TINY.variant, openings=f"{fens[0]}\n8/8 w")
