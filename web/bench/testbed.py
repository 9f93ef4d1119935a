"""The ten-armed testbed with ε = 0.1, vectorised over the runs, as a baseline. It prints the mean total reward."""

import numpy as np

RUNS, PULLS, ARMS, EPSILON = 2000, 1000, 10, 0.1

random = np.random.default_rng(1)
means = random.standard_normal((RUNS, ARMS))
estimates, counts, runs = np.zeros((RUNS, ARMS)), np.zeros((RUNS, ARMS)), np.arange(RUNS)
total = 0.0
for _ in range(PULLS):
    arms = np.where(random.random(RUNS) < EPSILON, random.integers(ARMS, size=RUNS), estimates.argmax(axis=1))
    rewards = means[runs, arms] + random.standard_normal(RUNS)
    counts[runs, arms] += 1
    estimates[runs, arms] += (rewards - estimates[runs, arms]) / counts[runs, arms]
    total += rewards.mean()
print(total)
