"""Whatever a worker may return can be pickled, and a copy stands on its own."""

import copy
import pickle

import numpy as np
import pytest

from heterodox import Engine, Game, GameError, Record, Solver, read_record
from heterodox.rl import Batch

WAYS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("again", WAYS)
def test_a_node_of_a_long_game_is_in_its_own_parent(again):
    game = Game("progressive")
    game.push(["Nf3", "Nf6", "Ng1", "Ng8"] * 500)
    node = Record(game).end().parent.add_variation("Nh5", comment="rim")
    other = again(node)
    assert other is not node
    assert (other.parent.variations[1], other.comment, other.game()) == (other, "rim", node.game())
    node.parent.variations.remove(node)
    with pytest.raises(ValueError, match="removed"):
        again(node)


@pytest.mark.parametrize("again", WAYS)
def test_a_record_keeps_its_notes(again):
    record = read_record('[Event "x"]\n\n{hi} 1. e4 $1 e5 ({or} 1... c5 {sharp}) 2. Nf3 1-0')
    assert again(record).pgn() == record.pgn()


@pytest.mark.parametrize("again", WAYS)
def test_what_a_search_finds_is_plain_data(again):
    analysis = Engine().analyse(Game("zero-relay"), nodes=500, lines=2)
    solution = Solver().solve_stipulation("#2", "kbK5/pp6/1P6/8/8/8/8/R7")
    for found in (analysis, solution):
        assert (again(found), str(again(found))) == (found, str(found))
    assert again(analysis).lines[1].line[0].san() == analysis.lines[1].line[0].san()


def first_actions(batch):
    return batch.legal_actions().actions[:, 0]


@pytest.mark.parametrize("again", WAYS)
def test_a_batch_goes_on_as_its_original_does(again):
    batch = Batch([Game("chess"), Game("chess", "k7/8/8/8/8/8/P7/K7 w - - 0 1")], max_plies=3)
    batch.step(first_actions(batch))
    other = again(batch)
    steps = [[it.step(first_actions(it)) for _ in range(3)] for it in (batch, other)]
    for ours, theirs in zip(*steps, strict=True):
        assert all(map(np.array_equal, ours, theirs))
    assert [step.truncated.all() for step in steps[1]] == [False, True, False]


def test_a_tree_search_can_branch_and_restart_a_batch():
    batch = Batch("zero-relay", 2, masks=False)
    actions, counts = batch.legal_actions()
    mask = Batch("zero-relay").observe().action_mask[0]
    assert sorted(actions[0, : counts[0]]) == list(np.flatnonzero(mask))
    assert batch.step(actions[0, :2]).action_mask.shape == (2, 0)

    children = batch.copy([1, 1, 0])
    assert list(children.keys()) == [batch.game(index).key for index in (1, 1, 0)]
    assert len(set(children.keys())) == 2
    children.reset([True, False, False])
    ending = Game("zero-relay", "k7/8/8/8/8/8/P7/K7 w - - 0 1")
    children.reset([2], [ending])
    assert [children.game(index) for index in range(3)] == [
        Game("zero-relay"),
        batch.game(1),
        ending,
    ]
    assert (children.legal_actions().actions[2, 5:] == -1).all()

    with pytest.raises(ValueError, match="not of chess"):
        children.reset([0], [Game("chess")])
    with pytest.raises(GameError, match="over"):
        children.reset([0], [Game("zero-relay", "k7/8/8/8/8/8/8/K7 w - - 0 1")])
    with pytest.raises(IndexError):
        children.copy([3])
