"""At Mixwell's limits, here lowered, training goes on and the file still opens."""

import os

import gymnasium as gym
import numpy as np
import pytest

import mixwell
from support import Saved, export, lake, wander


def test_recording_stops_at_the_most_steps(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(mixwell, "_MAX_STEPS", 100)
    env, Q = lake(), np.zeros((16, 4))
    env.track(Q)
    wander(env, 30, Q)
    env.new_run()
    with pytest.warns(match="up to 100 steps") as warned:
        steps = wander(env, 500, Q)
        env.new_run()
        wander(env, 5, Q)
    saved = Saved(env)
    assert len(warned) == 1 and len(saved.runs) == 2
    assert saved.steps(1) == steps[:70] and saved.tables(1)[70][0, 0] == 100


def test_recording_stops_at_the_most_runs() -> None:
    env = lake()
    for _ in range(100):
        wander(env, 2)
        env.new_run()
    with pytest.warns(match="up to 100 runs"):
        wander(env, 2)
    assert Saved(env).report()["scenario"]["runs"] == 100


def test_noisy_rewards_stop_the_recording() -> None:
    noise = np.random.default_rng(0)
    env = mixwell.watch(gym.wrappers.TransformReward(gym.make("FrozenLake-v1"), lambda _: noise.normal()))
    with pytest.warns(match="far more outcomes") as warned:
        steps = wander(env, 3000)
    assert len(warned) == 1 and Saved(env).steps() == steps[: 152 + 1000]


def test_readings_are_thinned_alike_in_every_run(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(mixwell, "_MAX_TABLE_VALUES", 30 * 64)
    env = lake()
    for _ in range(4):
        env.new_run()
        env.track(Q := np.zeros((16, 4)))
        wander(env, 300, Q)
    saved = Saved(env)
    for run in range(4):
        assert [table[0, 0] for table in saved.tables(run).values()] == saved.runs[run]["readAt"]
        assert saved.runs[run]["readAt"] == [0, 4, 10, 25, 63, 158, 300]


@pytest.mark.parametrize(("runs", "most", "all_steps"), [(1, 30_000, True), (1, 12_000, False), (3, 45_000, False)])
def test_a_file_is_cut_down_to_fit(runs: int, most: int, all_steps: bool, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(mixwell, "_MAX_BYTES", most)
    env, noise = lake(), np.random.default_rng(0)
    env.track(lambda: noise.normal(size=(16, 4)))
    for _ in range(runs):
        env.new_run()
        steps = wander(env, 25_000)
    with pytest.warns(match="cut down"):
        saved = Saved(env)
    kept = saved.steps()[:-1]
    assert os.path.getsize("run.json") <= most and kept == steps[: len(kept)]
    assert (sum(run["length"] for run in saved.runs) == runs * 25_000) == all_steps
    assert saved.report()["own"]["steps"][-1] == saved.runs[0]["length"]


def test_steps_are_wider_past_32768_outcomes() -> None:
    rows = [[s, a, "", 1, 0, True] for s in range(600) for a in range(60)]
    env = mixwell.make(export({"world": {"transitions": rows}}))
    steps = wander(env, 100_000)
    saved = Saved(env)
    assert len(saved.recording["outcomes"]) > 32768
    assert [(int(s), int(a)) for s, a, *_ in saved.steps()] == [step[:2] for step in steps]
    assert saved.report()["visits"][7][3] == sum(step[:2] == (7, 3) for step in steps)
