import pickle

import heterodox


def test_every_pickle_of_every_release_loads(root):
    pickles = sorted(root.glob("tests/stored/*/python/*.pickle"))
    assert pickles
    for path in pickles:
        rows = (line.split("\t") for line in path.with_name("index.tsv").read_text().splitlines())
        _, kind, expected = next(row for row in rows if row[0] == path.name)
        loaded = pickle.loads(path.read_bytes())
        assert type(loaded) is getattr(heterodox, kind), path.name
        for value in loaded, pickle.loads(pickle.dumps(loaded)):
            if kind == "Move":
                assert value.san() == expected, path.name
            else:
                game = value.end().game() if kind == "Record" else value
                assert (game.fen(), bool(game.move_stack)) == (expected, True), path.name
