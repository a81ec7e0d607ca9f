"""A game with its tags, comments, glyphs and variations."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._native import Engine, Game, Move

if TYPE_CHECKING:
    from ._native import _Flat


class RecordWarning(NamedTuple):
    """Something doubtful in the text of a game that was read all the same."""

    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.message}"


class Node:
    """A place in a record: its start, or the position after a `move`.

    `variations` are the nodes that can follow, the main line's first. `comment` comes after the
    move, `starting_comment` before it, and `nags` are the numbers of its glyphs. All may be edited.
    """

    __slots__ = ("comment", "move", "nags", "parent", "starting_comment", "variations")

    def __init__(self, parent: Node | None, move: Move | None) -> None:
        self.parent = parent
        self.move = move
        self.variations: list[Node] = []
        self.starting_comment = ""
        self.comment = ""
        self.nags: list[int] = []

    def add_variation(self, move: Move | str, *, comment: str = "") -> Node:
        """Adds a move after any that already follow this node, and returns its node."""
        position = self.game() if self.move is None else self.move._after()
        node = Node(self, position.parse_move(move))
        node.comment = comment
        self.variations.append(node)
        return node

    def mainline(self) -> Iterator[Node]:
        """The nodes that follow this one, by the first variation of each."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def mainline_moves(self) -> list[Move]:
        """The moves of those nodes."""
        return [node.move for node in self.mainline() if node.move is not None]

    def end(self) -> Node:
        """The last of those nodes, or else this one."""
        return [self, *self.mainline()][-1]

    def game(self) -> Game:
        """A game with the moves that lead here."""
        record, nodes = self._path()
        game = record._start.copy()
        game.push([node.move for node in nodes if node.move is not None])
        return game

    def _path(self) -> tuple[Record, list[Node]]:
        """Its record, and the nodes from that record's first move to here."""
        node, nodes = self, []
        while node.parent is not None and node.move is not None:
            nodes.append(node)
            node = node.parent
        if not isinstance(node, Record):
            raise ValueError("the node is not part of a record")
        return node, nodes[::-1]

    def _place(self) -> tuple[Record, list[int]]:
        """Its record, and which variation leads towards it at each move."""
        record, nodes = self._path()
        forks = list(zip([record, *nodes], nodes, strict=False))
        if any(node not in parent.variations for parent, node in forks):
            raise ValueError("the node has been removed from its record")
        return record, [parent.variations.index(node) for parent, node in forks]

    # A copy of a node is the node in the same place of a copy of its record.
    def __reduce__(self) -> tuple[object, ...]:
        return _node_at, self._place()

    def __copy__(self) -> Node:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<Node {self.move.san() if self.move else 'start'}>"


def _node_at(node: Node, choices: list[int]) -> Node:
    for choice in choices:
        node = node.variations[choice]
    return node


class Record(Node):
    """The first node of a record, with its `tags`, `result` and `warnings`. It prints as PGN.

    It is made from a game's moves and result. `Variant`, `FEN`, `SetUp` and `Result` are written
    for it, and are not among its tags, but for a `Variant` tag that orthodox chess or a game
    by definition came with.
    """

    __slots__ = ("_start", "result", "tags", "warnings")

    def __init__(self, game: Game) -> None:
        self._fill(_native.tree_of_game(game))

    @property
    def variant(self) -> str:
        """The variant string of its rules."""
        return self._start.variant

    def to_game(self) -> Game:
        """The main line as a game, ended as the record says."""
        return _native.tree_to_game(self._json())

    def pgn(self) -> str:
        """The record in PGN's export format. Raises `ValueError` if an edit has made it invalid."""
        return _native.write_tree(self._json(), False)

    def sheet(self) -> str:
        """The record as the game's own players write it."""
        return _native.write_tree(self._json(), True)

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        players = " - ".join(repr(self.tags.get(name, "?")) for name in ("White", "Black"))
        return f"<Record {self._start.variant_name} {players} {self.result}>"

    # Pickle and copy would recurse once for each move of the tree.
    def __reduce__(self) -> tuple[object, ...]:
        flat = self._flat()
        entries, flat["entries"] = flat["entries"], []
        parents, texts = [entry[0] for entry in entries], [entry[1].uci() for entry in entries]
        notes = {index: entry[2:] for index, entry in enumerate(entries) if any(entry[2:])}
        return _load, (flat, parents, texts, notes, self.warnings)

    @staticmethod
    def _of(flat: _Flat, warnings: list[RecordWarning] | None = None) -> Record:
        record = Record.__new__(Record)
        record._fill(flat)
        record.warnings += warnings or []
        return record

    def _fill(self, flat: _Flat) -> None:
        super().__init__(None, None)
        self._start = flat["start"]
        self.tags = dict(flat["tags"])
        self.comment = flat["comment"]
        self.result = flat["result"]
        self.warnings: list[RecordWarning] = []
        nodes: list[Node] = []
        for index, move, before, comment, nags in flat["entries"]:
            parent = self if index is None else nodes[index]
            node = Node(parent, move)
            node.starting_comment, node.comment, node.nags = before, comment, list(nags)
            parent.variations.append(node)
            nodes.append(node)

    def _flat(self) -> _Flat:
        entries = []
        queue: list[tuple[int | None, Node]] = [(None, node) for node in self.variations]
        seen = set()
        for index, (parent, node) in enumerate(queue):
            if node.move is None or node in seen:
                raise ValueError(f"{node!r} is in the wrong place, or in the record twice")
            seen.add(node)
            entries.append((parent, node.move, node.starting_comment, node.comment, node.nags))
            queue += [(index, child) for child in node.variations]
        return {
            "start": self._start,
            "tags": list(self.tags.items()),
            "comment": "\n".join(filter(None, (self.starting_comment, self.comment))),
            "entries": entries,
            "result": self.result,
        }

    def _json(self) -> str:
        flat = self._flat()
        entries = [
            {"parent": parent, "ply": move.uci(), "before": before, "comment": after, "nags": nags}
            for parent, move, before, after, nags in flat["entries"]
        ]
        start = {"start": None, "variant": self.variant, "fen": self._start.fen()}
        return json.dumps({**flat, **start, "entries": entries}, default=list)


def _load(
    flat: _Flat,
    parents: list[int | None],
    texts: list[str],
    notes: dict[int, tuple[str, str, list[int]]],
    warnings: list[RecordWarning],
) -> Record:
    """The record of a pickle, which has only its moves' texts and the notes that exist."""
    moves = _native.moves_of_tree(flat["start"], parents, texts)
    flat["entries"] = [
        (parent, move, *notes.get(index, ("", "", [])))
        for index, (parent, move) in enumerate(zip(parents, moves, strict=True))
    ]
    return Record._of(flat, warnings)


def review(
    record: Record | Game,
    engine: Engine | None = None,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> Record:
    """A copy of a record, with the missed mates and blunders of its main line marked.

    The limits hold for each search. With none, a review is the same on every machine.
    """
    record = Record(record) if isinstance(record, Game) else record
    return Record._of(_native.review_tree(record._json(), engine, time, depth, nodes))
