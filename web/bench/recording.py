"""Usage: recording.py FOLDER. Times a FrozenLake Q-learning loop with and without recording, and writes that as JSON.

It also saves recordings of a million steps and of ten million in the folder.
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import gymnasium as gym

import mixwell

SLICE = 10_000


def train(env: gym.Env) -> Iterator[float]:
    """Yield the processor time of each slice of steps. The table is lists, as NumPy's slowness would hide the cost."""
    Q, rng = [[0.0] * 4 for _ in range(16)], random.Random(0)
    if isinstance(env, mixwell.Watched):
        env.track(Q)
    state, _ = env.reset(seed=0)
    while True:
        began = time.process_time()
        for _ in range(SLICE):
            action = rng.randrange(4) if rng.random() < 0.5 else Q[state].index(max(Q[state]))
            after, reward, terminated, truncated, _ = env.step(action)
            Q[state][action] += 0.1 * (reward + 0.95 * max(Q[after]) - Q[state][action])
            state = env.reset()[0] if terminated or truncated else after
        yield time.process_time() - began


def main(folder: Path) -> None:
    env = mixwell.watch(gym.make("FrozenLake-v1"))
    plain, watched = train(gym.make("FrozenLake-v1")), train(env)
    # They take turns, so that a change in the machine's load falls on both.
    pairs = [(next(plain), next(watched)) for _ in range(1_000_000 // SLICE)]
    env.save(folder / "million.json")
    for _ in range(9_000_000 // SLICE):
        next(watched)
    env.save(folder / "ten-million.json")
    figures = {
        "plain": statistics.median(alone for alone, _ in pairs) / SLICE * 1e6,
        "ratio": statistics.median(recorded / alone for alone, recorded in pairs),
    }
    json.dump(figures, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
