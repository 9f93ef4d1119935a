# %% [markdown]
# # Your agent in a Mixwell world
#
# Run all the cells. The last one shows where the agent went, and whether its exploration or its update holds it back.
# Then edit the loop, and run it again. If Gymnasium is missing, run `%pip install gymnasium` first.
#
# The two folded cells write the module `mixwell.py` beside this notebook, and hold the world.

# %% [module]

# %% [world]
# The world, as `mixwell export` prints it.
import json

WORLD = json.loads("{}")

# %%
import numpy as np

import mixwell

STEPS = 50_000
EPSILON = 0.1  # the probability of a random action
STEP_SIZE = 0.1

env = mixwell.make(WORLD)  # or: mixwell.watch(gymnasium.make("FrozenLake-v1"), gamma=0.95)
Q = np.zeros((env.observation_space.n, env.action_space.n))
env.track(Q)

actions_at = {state: np.array(list(actions)) for state, actions in env.P.items()}  # a state may lack some actions
rng = np.random.default_rng(0)
state, _ = env.reset(seed=0)

for _ in range(STEPS):
    # Exploration: ε-greedy, with ties broken at random.
    choices = actions_at[state]
    if rng.random() >= EPSILON:
        choices = choices[Q[state, choices] == Q[state, choices].max()]
    action = choices[rng.integers(len(choices))]
    after, reward, terminated, truncated, _ = env.step(action)

    # The update: Q-learning.
    ahead = 0 if terminated else Q[after, actions_at[after]].max()
    Q[state, action] += STEP_SIZE * (reward + env.gamma * ahead - Q[state, action])

    state = env.reset()[0] if terminated or truncated else after

# %%
env.show()  # or env.save("run.json"), and open that file on Mixwell's page
