import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import heterodox
from heterodox import Game
from heterodox.rl import Batch, Encoding, env

WIDE = "[wide:capablanca]\ncrowds = true\nseries = scottish"
# One definition of each shape stands for the rest.
VARIANTS = [name for name in heterodox.variants() if heterodox.to_ini(name) is None]
VARIANTS += ["wild-zero-relay+white=rookies+black=clobberers", "gardner", "clobber", "grand", WIDE]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", VARIANTS)
def test_pettingzoos_own_tests(variant):
    api_test(env(variant, max_plies=80), num_cycles=100)
    seed_test(lambda: env(variant, max_plies=40), num_cycles=30)


def test_the_player_whose_king_is_mated_loses_whoever_chose_the_move():
    environment, encoding = env("progressive"), Encoding("progressive")
    environment.reset()
    agents = []
    for text in ["f3", "e5", "g4", "Qh4#"]:
        agents.append(environment.agent_selection)
        environment.step(encoding.action(environment.unwrapped.game().parse_move(text)))
    assert agents == ["player_0", "player_1", "player_1", "player_0"]
    assert environment.rewards == {"player_0": -1, "player_1": 1}
    assert all(environment.terminations.values())
    assert not environment.observe(environment.agent_selection)["action_mask"].any()


@pytest.mark.parametrize("variant", ["progressive", "italian", "zero-relay", "oz-septimal", WIDE])
def test_a_batch_agrees_with_single_environments(variant):
    rng, batch = np.random.default_rng(0), Batch(variant, 3, max_plies=150)
    singles = [env(variant, max_plies=150).unwrapped for _ in range(len(batch))]
    seen, ends = batch.reset(), 0
    for _ in range(400):
        for index, single in enumerate(singles):
            own = single.observe(single.agent_selection)
            assert single.agent_selection == f"player_{seen.player[index]}"
            assert np.array_equal(own["observation"], seen.observation[index])
            assert np.array_equal(own["action_mask"], seen.action_mask[index])
            assert own["action_mask"].sum() == len(batch.game(index).legal_moves)
        actions = [rng.choice(np.flatnonzero(mask)) for mask in seen.action_mask]
        seen = batch.step(actions)
        for index, single in enumerate(singles):
            single.step(actions[index])
            assert list(single.rewards.values()) == list(seen.rewards[index])
            assert single.terminations["player_0"] == seen.terminated[index]
            assert single.truncations["player_0"] == seen.truncated[index]
            if seen.terminated[index] or seen.truncated[index]:
                single.reset()
                ends += 1
    assert ends >= 6


def test_a_batch_rewards_the_winner():
    start = Game("chess", "7r/8/8/8/8/k7/8/K7 b - - 0 1")
    batch = Batch(start, 2)
    step = batch.step([batch.encoding.action(start.parse_move(it)) for it in ["Rh1#", "Rh2"]])
    assert step.rewards.tolist() == [[-1, 1], [0, 0]]
    assert (step.terminated.tolist(), step.player.tolist()) == ([True, False], [1, 0])


def test_an_environment_can_be_copied():
    environment = env("zero-relay")
    environment.reset()
    twin = copy.deepcopy(environment)
    twin.step(Encoding("zero-relay").action(Game("zero-relay").parse_move("Qc2")))
    assert (environment.unwrapped.game().plies(), twin.unwrapped.game().plies()) == (0, 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Batch("chess", 2).step([796, 0]), heterodox.IllegalMoveError, "0 .* game 1"),
        (lambda: Batch("chess", 2).step([796, -1]), heterodox.IllegalMoveError, "-1"),
        (lambda: Batch("chess", 2).step([796]), ValueError, "2 games, but 1"),
        (lambda: Batch("chess", 1).step([796.0]), TypeError, "integer"),
        (lambda: Batch("chess", 10**9), ValueError, "size is from 1"),
        (lambda: env("chess", max_plies=0), ValueError, "max_plies"),
        (lambda: env("chess").unwrapped.step(10**30), heterodox.IllegalMoveError, "not legal"),
        (lambda: Encoding("chess").observe(Game("relay")), ValueError, "not of relay"),
    ],
)
def test_bad_input_gets_its_reason(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_an_observation_is_not_taken_for_an_image():
    """Stable-Baselines3 takes a box of bytes for one if all its bounds are 0 and 255."""
    environment = env("zero-relay")
    environment.reset()
    space, seen = environment.observation_space("player_0"), environment.observe("player_0")
    assert space.contains(seen)
    assert space["observation"].high.min() == 1
    assert sorted(environment.unwrapped.legal_actions()) == list(
        np.flatnonzero(seen["action_mask"])
    )
