import copy
import io
import pickle

import pytest

import heterodox
from heterodox import Game, Record, RecordError, read_record, read_records

ANNOTATED = """[White "René"]
[Variant "zero-relay"]

{Hello} 1. Qc2! {crowd} (1. e4 e5 (1... d5)) 1... a6 1-0
"""


def test_the_sample_files_read_as_the_command_reads_them(root):
    folder = root / "tests/vectors/records"
    rows = [line.split("\t") for line in (folder / "expected.tsv").read_text().splitlines()[1:]]
    assert len(rows) > 20
    for name, variant, number, plies, *fen in rows:
        games = []
        for record in read_records(folder / name, variant, on_error=games.append):
            games.append(record)
        found = games[int(number) - 1]
        if plies == "error":
            assert isinstance(found, RecordError), name
        else:
            assert [len(found.mainline_moves()), found.end().game().fen()] == [int(plies), *fen]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_every_kind_of_source_gives_the_same_record(tmp_path, encoding):
    path = tmp_path / "game.pgn"
    path.write_text(ANNOTATED, encoding=encoding, newline="\r\n")
    with open(path, "rb") as binary, open(path, encoding=encoding) as text:
        sources = [path, binary, text, path.read_bytes(), "\ufeff" + ANNOTATED]
        assert {read_record(it).pgn() for it in sources} == {read_record(ANNOTATED).pgn()}


def test_the_tree_is_read_edited_and_written():
    record = read_record(ANNOTATED)
    first, other = record.variations
    assert (record.tags["White"], record.result, record.comment) == ("René", "1-0", "Hello")
    assert (first.move.san(), first.nags, first.comment) == ("Qc2", [1], "crowd")
    assert [node.move.san() for node in other.variations] == ["e5", "d5"]
    assert other.end().game().move_stack == [other.move, *other.mainline_moves()]
    assert record.to_game().outcome().winner == "white"

    record.end().add_variation("Pc2e4", comment='a } and a "')
    record.variations.reverse()
    record.tags["Event"] = 'Club "night"'
    again = read_record(str(record))
    assert [move.san() for move in again.mainline_moves()] == ["e4", "e5"]
    assert again.tags["Event"] == 'Club "night"'
    assert again.variations[1].end().move.is_borrowed()
    assert read_record(record.sheet()).pgn() == again.pgn()


def test_an_edit_that_spoils_a_record_is_refused():
    record = read_record(ANNOTATED)
    with pytest.raises(heterodox.IllegalMoveError):
        record.add_variation("e5")
    record.end().variations.append(record.variations[0])
    with pytest.raises(ValueError, match="twice"):
        record.pgn()


def test_a_long_record_is_pickled_and_copied():
    record = read_record("Nf3 Nf6 Ng1 Ng8 " * 2000)
    assert len(record.mainline_moves()) == 8000
    assert pickle.loads(pickle.dumps(record)).pgn() == copy.deepcopy(record).pgn() == record.pgn()


def test_errors_and_warnings_are_located(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[Event "a"]\n\n1. e4 Ke3 *\n\n[Event "b"]\n\n1. e4+ *\n')
    with pytest.raises(RecordError, match=r"games\.pgn:3:7: Ke3 is illegal"):
        list(read_records(path))
    errors = []
    [good] = read_records(path, on_error=errors.append)
    [error] = pickle.loads(pickle.dumps(errors))
    assert (error.line, error.column, len(error.read_so_far.mainline_moves())) == (3, 7, 1)
    assert [warning[:2] for warning in good.warnings] == [(7, 4)]


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("", RecordError, "no game"),
        ("games.pgn", RecordError, "Path"),
        ("1. e4 1-0\n\n1. d4 1-0", RecordError, "several"),
        ("1. Qd1-c2 Bf8-g7", RecordError, 'variant="zero-relay"'),
        ("1. e4 e5 2. Df3 Lc5", RecordError, 'letters="de"'),
        (b"\x1f\x8b\x08\x00\x00\x00\x00\x00", RecordError, "compressed"),
        (7, TypeError, "not int"),
    ],
)
def test_what_is_not_one_game_says_why(source, error, words):
    with pytest.raises(error, match=words):
        read_record(source)


def test_games_come_as_a_stream_and_its_failure_is_passed_on():
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if chunk := super().read(size):
                return chunk
            raise OSError("the disk is gone")

    records = read_records(Failing((ANNOTATED + "\n").encode() * 2000))
    assert next(records).variant == "zero-relay"
    with pytest.raises(OSError, match="gone"):
        list(records)


def test_a_review_marks_a_missed_mate_in_a_copy():
    game = Game("chess", "k7/8/K7/8/8/8/8/7R w - - 0 1")
    game.push("Rb1")
    record = Record(game)
    reviewed = heterodox.review(record)
    assert reviewed.variations[0].comment == "Missed mate in 1 ply"
    assert reviewed.variations[1].move.san() == "Rh8#"
    assert record.pgn() == game.pgn()


def test_an_orthodox_game_is_chess_and_keeps_its_tag():
    moves = "1. e4 e5 2. Nf3 Resigns"
    plain, tagged = read_record(moves), read_record(f'[Variant "Standard"]\n{moves}', "relay")
    assert [(it.variant, it.result) for it in (plain, tagged)] == [("chess", "1-0")] * 2
    assert "Variant" not in plain.pgn()
    assert '[Variant "Standard"]' in tagged.pgn()
    assert read_record("1. e4 * e5").variant == "progressive"
    assert read_record(moves, "progressive").result == "0-1"


def test_tags_are_read_alone():
    text = '[White "Ann"]\n\n1. e4 Ke3 *\n\n[White "Bo"]\n[Variant "atomic"]\n\n1. e4 *\n'
    assert list(heterodox.read_tags(text)) == [
        {"White": "Ann"},
        {"White": "Bo", "Variant": "atomic"},
    ]
