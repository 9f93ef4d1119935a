# Greedy Q-learning that pays itself a
# bonus for what it has seldom tried.
bonus = slider("bonus", 0, 1, 0.1)
RATE = 0.5
# An untried action looks as if it paid
# the whole bonus for ever.
first = bonus / (1 - gamma)
Q = defaultdict(lambda: first)

def values(s):
    return {a: Q[s, a] for a in s.actions}

def choose(s):
    q = values(s)
    top = max(q.values())
    ties = [a for a in q if q[a] == top]
    return random.choice(ties)

def learn(s, action, reward, next):
    n = s.visits[action]
    target = reward + bonus / math.sqrt(n)
    if next is not None:
        ahead = max(values(next).values())
        target += gamma * ahead
    error = target - Q[s, action]
    Q[s, action] += RATE * error
