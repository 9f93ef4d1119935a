"""Mixwell's worlds as Gymnasium environments."""

import json
from collections import Counter
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import mixwell
from support import Saved, command, export, wander

UNEVEN = {"world": {"transitions": [["end", "go", "b", 1, 1], ["b", "go", "end", 1, 0], ["b", "stay", "b", 1, 2]]}}


@pytest.mark.filterwarnings(
    "ignore:.*different from the unwrapped", "ignore:.*not having a spec", "ignore:.*state lacks"
)
@pytest.mark.parametrize("scenario", ["two-prizes", "#example=cliff-walking&timeLimit=5", "river-swim", UNEVEN])
def test_it_passes_gymnasiums_check(scenario: str | dict) -> None:
    env = mixwell.make(export(scenario))
    check_env(env)
    assert env.observation_space.n == len(env.P) == len(env.state_names)


@pytest.mark.parametrize("name", ["four-by-three", "cliff-walking", "river-swim", "deep-sea"])
def test_value_iteration_on_its_table_gives_mixwells_values(name: str) -> None:
    env = mixwell.make(export(name))
    V = np.zeros(len(env.P))
    for _ in range(3000):
        V = [
            max(sum(p * (r + env.gamma * V[after] * (not done)) for p, after, r, done in rows) for rows in at.values())
            for at in env.P.values()
        ]
    report = json.loads(command("run", f"#example={name}&runs=0", "--json"))
    assert env.state_names[:-1] == report["states"] and V[:-1] == pytest.approx(report["optimal"]["value"])


def test_steps_follow_the_table_and_restarts_spread_over_the_starts() -> None:
    env = mixwell.make(export({"world": {"map": ["SCS"], "slip": 0.2}}))
    steps = [step for step in wander(env, 40_000) if step[:2] == (0, env.action_names.index("right"))]
    shares = {outcome: count / len(steps) for outcome, count in Counter(step[2:4] for step in steps).items()}
    assert shares == pytest.approx({(-100, 0): 0.4, (-100, 1): 0.4, (0, 0): 0.2}, abs=0.03)
    assert np.sum(Saved(env).report()["visits"]) == 40_000


def test_a_recording_has_the_scenarios_own_world_and_names() -> None:
    scenario = {"title": "Mine", "world": {"map": ["S.G"]}, "gamma": 0.5, "timeLimit": 3}
    env = mixwell.make(export(scenario))
    env.track([[0, 1, 0, 0]] * 3)
    env.reset()
    for action in ["up", "right", "left"]:
        *_, truncated, _ = env.step(env.action_names.index(action))
    saved = Saved(env)
    assert (
        truncated and {key: saved.scenario[key] for key in ("title", "gamma", "timeLimit")}.items() <= scenario.items()
    )
    assert saved.scenario["world"]["map"] == ["S.G"] and saved.recording["states"] == ["0,0", "0,1"]
    assert saved.steps()[1:] == [("0,0", "right", 0, "0,1", False), ("0,1", "left", 0, "0,0", True)]
    assert saved.report()["own"]["limit"] == "none"


def test_an_action_that_a_state_lacks_does_nothing() -> None:
    env = mixwell.make(export({"world": UNEVEN["world"] | {"start": {"end": 1}}}))
    state, info = env.reset()
    assert (state, info["action_mask"].tolist()) == (0, [1, 0])
    with pytest.warns(match="state lacks"):
        assert env.step(1)[:3] == (0, 0, False)
    with pytest.raises(ValueError, match="no action 2"):
        env.step(2)
    env.step(0)
    assert Saved(env).steps() == [("end", "go", 1, "b", False)]


def test_it_reads_a_path_or_an_address(tmp_path: Path) -> None:
    Path("world.json").write_text(command("export", "river-swim"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.handle_request).start()
        served = mixwell.make(f"http://127.0.0.1:{server.server_port}/world.json")
    assert served.P == mixwell.make("world.json").P == mixwell.make(tmp_path / "world.json").P


def test_bad_input_is_refused() -> None:
    whole = command("export", "river-swim")
    for text, cause in [
        (whole[: len(whole) // 2], "cut off"),
        (json.dumps(UNEVEN), "not what `mixwell export SCENARIO` prints"),
        ("[]", "not what `mixwell export SCENARIO` prints"),
        (json.dumps(json.loads(whole) | {"format": 2}), "newer"),
    ]:
        Path("world.json").write_text(text)
        with pytest.raises(ValueError, match=cause):
            mixwell.make("world.json")
