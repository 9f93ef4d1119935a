# Q-learning, acting ε-greedily.
epsilon = slider("epsilon", 0, 1, 0.1)
rate = slider("rate", 0, 1, 0.1)
Q = defaultdict(float)

def values(s):
    return {a: Q[s, a] for a in s.actions}

def best(s):
    return max([Q[s, a] for a in s.actions])

def choose(s):
    if random.random() < epsilon:
        return random.choice(s.actions)
    top = best(s)
    ties = [a for a in s.actions
            if Q[s, a] == top]
    return random.choice(ties)

def learn(s, action, reward, next):
    target = reward
    if next is not None:
        target += gamma * best(next)
    error = target - Q[s, action]
    Q[s, action] += rate * error
