"""A reader of saved recordings that shares nothing with the module, and ways to take steps and to run Mixwell."""

import base64
import json
import struct
import subprocess
import zlib
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

import mixwell

BINARY = Path(__file__).resolve().parents[3] / ".tools" / "mixwell"
LEFT, DOWN, RIGHT, UP = range(4)


def command(*words: str, given: Any = None) -> str:
    done = subprocess.run([BINARY, *words], input=json.dumps(given), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def export(scenario: dict[str, Any] | str) -> dict[str, Any]:
    return json.loads(
        command("export", "-", given=scenario) if isinstance(scenario, dict) else command("export", scenario)
    )


def lake(slippery: bool = False, **options: Any) -> mixwell.Watched:
    env = mixwell.watch(gym.make("FrozenLake-v1", is_slippery=slippery, **options))
    env.reset(seed=0)
    return env


def wander(env: gym.Env, count: int, Q: np.ndarray | None = None) -> list[tuple]:
    """Take random steps from a reset, and give (state, action, reward, next, cut) for each. Q[0, 0] counts them."""
    rng, steps = np.random.default_rng(count), []
    state, _ = env.reset(seed=count)
    for _ in range(count):
        action = rng.integers(env.action_space.n)
        after, reward, terminated, truncated, _ = env.step(action)
        steps.append((state, action, reward, None if terminated else after, truncated and not terminated))
        state = env.reset()[0] if terminated or truncated else after
        if Q is not None:
            Q[0, 0] += 1
    return steps


class Saved:
    """What an environment saves, in the present folder."""

    def __init__(self, env: mixwell.Watched) -> None:
        env.save("run.json")
        self.scenario = json.loads(Path("run.json").read_text())
        self.recording = self.scenario["explore"]["recording"]
        self.runs = self.recording["runs"]

    def steps(self, run: int = 0) -> list[tuple]:
        outcomes = self.recording["outcomes"]
        codes = struct.iter_unpack("<H" if len(outcomes) <= 32768 else "<I", self._inflate(run, "steps"))
        steps = [(*outcomes[code // 2], code % 2 == 1) for (code,) in codes]
        assert len(steps) == self.runs[run]["length"]
        return steps

    def tables(self, run: int = 0) -> dict[int, np.ndarray]:
        shape = -1, len(self.recording["states"]), len(self.recording["actions"])
        changes = np.frombuffer(self._inflate(run, "tables"), "<u8").reshape(shape)
        return dict(zip(self.runs[run]["readAt"], np.bitwise_xor.accumulate(changes).view("<f8"), strict=True))

    def report(self) -> dict[str, Any]:
        return json.loads(command("run", "-", "--json", given=self.scenario))

    def _inflate(self, run: int, key: str) -> bytes:
        return zlib.decompress(base64.b64decode(self.runs[run][key], validate=True))
