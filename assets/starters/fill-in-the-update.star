# It acts ε-greedily on Q, but learns
# nothing until you finish learn.
epsilon = slider("epsilon", 0, 1, 0.1)
RATE = 0.1
Q = defaultdict(float)

def values(s):
    return {a: Q[s, a] for a in s.actions}

def choose(s):
    if random.random() < epsilon:
        return random.choice(s.actions)
    q = values(s)
    top = max(q.values())
    ties = [a for a in q if q[a] == top]
    return random.choice(ties)

def learn(s, action, reward, next):
    # Move Q[s, action] a share RATE of the
    # way to the reward plus gamma times the
    # best Q at next. At the end of an
    # episode, next is None and is worth 0.
    pass
