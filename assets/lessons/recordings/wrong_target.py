"""It explores well, but its target looks at the state that it has just left."""

from pathlib import Path

import gymnasium as gym
import numpy as np

import mixwell

env = mixwell.watch(gym.make("FrozenLake-v1", is_slippery=False), gamma=0.95)
Q = np.zeros((16, 4))
env.track(Q)

rng = np.random.default_rng(0)
env.reset(seed=0)
epsilon = 1.0

for _ in range(1000):
    s, _ = env.reset()
    done = False
    while not done:
        if rng.random() < epsilon:
            a = rng.integers(4)
        else:
            a = np.argmax(Q[s])
        s2, r, terminated, truncated, _ = env.step(a)
        target = r + 0.95 * Q[s].max()
        Q[s, a] += 0.1 * (target - Q[s, a])
        s, done = s2, terminated or truncated
    epsilon *= 0.999  # after each episode

env.save(Path(__file__).with_suffix(".json"))
