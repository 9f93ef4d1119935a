"""The steps and the world that watch() records."""

import os
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import mixwell
from support import DOWN, LEFT, RIGHT, Saved, lake, wander

TAXI = next(name for name in gym.registry if name.startswith("Taxi"))


class Coin(gym.Env):
    """Two states, numbered from 5, with no table and no start distribution. Each step ends the episode."""

    observation_space = gym.spaces.Discrete(2, start=5)
    action_space = gym.spaces.Discrete(1)
    table = {5: [[(1.0, 5, 0.5, True)]], 6: [[(1.0, 5, 0.5, True)]]}

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple:
        return options["state"], {}

    def step(self, action: Any) -> tuple:
        return 5, np.float32(0.5), np.True_, False, {}


@pytest.mark.parametrize("name", ["FrozenLake-v1", "CliffWalking-v1", TAXI])
def test_it_records_each_step_and_changes_none(name: str) -> None:
    env = mixwell.watch(gym.make(name, max_episode_steps=9))
    assert wander(env, 3000) == wander(gym.make(name, max_episode_steps=9), 3000) == Saved(env).steps()


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_it_passes_gymnasiums_check() -> None:
    env = mixwell.watch(gym.make("FrozenLake-v1"), gamma=0.5)
    check_env(env, skip_render_check=True)
    assert env.spec.make().gamma == 0.5


def test_the_world_is_the_environments() -> None:
    env = lake()
    env.step(LEFT)
    scenario = Saved(env).scenario
    world = scenario["world"]
    assert (scenario["title"], scenario["gamma"], scenario["timeLimit"]) == ("FrozenLake-v1", 0.95, 100)
    assert (world["start"], world["columns"], len(world["transitions"])) == ({"0": 1}, 4, 64)
    assert world["transitions"][1] == [0, DOWN, 4, 1, 0]
    assert world["transitions"][14 * 4 + RIGHT] == [14, RIGHT, 15, 1, 1, True]


def test_the_cliff_has_its_width_and_no_time_limit() -> None:
    env = mixwell.watch(gym.make("CliffWalking-v1"))
    wander(env, 1)
    scenario = Saved(env).scenario
    assert scenario["world"]["columns"] == 12 and "timeLimit" not in scenario


@pytest.mark.parametrize(("limits", "kept"), [([7, 50], 7), ([50, 7], 7), ([10_001], None)])
def test_the_shortest_time_limit_counts(limits: list[int], kept: int | None) -> None:
    env = gym.make("CliffWalking-v1")
    for limit in limits:
        env = gym.wrappers.TimeLimit(env, limit)
    wander(env := mixwell.watch(env), 1)
    assert Saved(env).scenario.get("timeLimit") == kept


def test_with_no_start_distribution_the_resets_give_one() -> None:
    env = mixwell.watch(Coin(), P=Coin.table)
    for state, action in [(5, 0), (6, np.array(0)), (6, np.int8(0))]:
        env.reset(options={"state": state})
        env.step(action)
    saved = Saved(env)
    assert saved.scenario["world"]["start"] == {"5": 1, "6": 2}
    assert saved.recording["outcomes"] == [[5, 0, 0.5, None], [6, 0, 0.5, None]]
    assert saved.report()["visits"] == [[1], [2]]


def test_a_reset_cuts_an_episode_that_has_not_ended() -> None:
    env = lake()
    for actions in [[RIGHT], [], [RIGHT, DOWN], [LEFT]]:
        env.reset()
        for action in actions:
            env.step(action)
    assert [step[3:] for step in Saved(env).steps()] == [(1, True), (1, False), (None, False), (0, False)]


def test_a_truncated_step_is_cut_only_while_it_is_the_last() -> None:
    env = lake(max_episode_steps=1)
    env.step(LEFT)
    assert [step[4] for step in Saved(env).steps()] == [True]
    env.step(LEFT)
    assert [step[4] for step in Saved(env).steps()] == [False, True]


def test_runs() -> None:
    env = lake()
    env.new_run()
    first = wander(env, 50)[:-1]
    env.new_run()
    env.new_run()
    second = wander(env, 20)
    env.new_run()
    saved = Saved(env)
    assert (len(saved.runs), saved.steps(0)[:-1], saved.steps(1)) == (2, first, second)
    assert saved.steps(0)[-1][3] is None or saved.steps(0)[-1][4]
    assert saved.report()["scenario"]["runs"] == 2


def test_steps_after_the_end_of_an_episode_are_left_out() -> None:
    env = lake()
    with pytest.warns(match="outside an episode") as warned:
        for action in [RIGHT, DOWN, LEFT, LEFT]:
            env.step(action)
    env.reset()
    env.step(DOWN)
    assert len(warned) == 1 and [step[3] for step in Saved(env).steps()] == [1, None, 4]


@pytest.mark.parametrize(("reward", "stored"), [(-1.0, -1), (float("nan"), None)])
def test_mixwell_refuses_rewards_that_a_wrapper_changed(reward: float, stored: float | None) -> None:
    env = mixwell.watch(gym.wrappers.TransformReward(gym.make("FrozenLake-v1"), lambda paid: paid * 0 + reward))
    wander(env, 2000)
    saved = Saved(env)
    assert {step[2] for step in saved.steps()} == {stored} and len(saved.recording["outcomes"]) < 152
    with pytest.raises(RuntimeError, match="step 1 .*wrapper"):
        saved.report()


@pytest.mark.parametrize(
    ("env", "options", "cause"),
    [
        (gym.make("CartPole-v1"), {}, "observation space is Box"),
        (gym.make("Blackjack-v1"), {}, "observation space is Tuple"),
        (gym.make_vec("FrozenLake-v1", 2), {}, "one Gymnasium environment"),
        (Coin(), {}, "has no P"),
        (Coin(), {"P": {}}, "P is empty"),
        (Coin(), {"P": {5: {0: [(1.0, 5, 0)]}}}, r"P\[5\]\[0\] does not"),
        (Coin(), {"P": np.ones((2, 1, 2))}, r"P\[0\]\[0\] does not"),
        (Coin(), {"P": [[[(1.0, 5, np.inf, True)]]]}, "not finite"),
        (Coin(), {"P": Coin.table, "gamma": 1.5}, "gamma is 1.5"),
        (gym.make("FrozenLake-v1", desc=["S" + "F" * 2000]), {}, "2,001 states"),
    ],
)
def test_bad_input_is_refused_at_once(env: gym.Env, options: dict[str, Any], cause: str) -> None:
    with pytest.raises((TypeError, ValueError), match=cause):
        mixwell.watch(env, **options)


def test_a_failed_save_leaves_the_old_file(monkeypatch: pytest.MonkeyPatch) -> None:
    Path("run.json").write_text("old")
    env = lake()
    with pytest.raises(ValueError, match="no step has been recorded"):
        env.save("run.json")
    env.step(LEFT)
    with pytest.raises(FileNotFoundError, match="nowhere/run.json"):
        env.save("nowhere/run.json")

    def fill_the_disk(path: Path, text: str, encoding: str) -> None:
        path.write_bytes(text[:10].encode())
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(OSError, match="No space left"):
        env.save("run.json")
    assert os.listdir() == ["run.json"] and Path("run.json").read_text() == "old"
