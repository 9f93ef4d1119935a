# Thompson sampling, for a bandit whose
# arms pay 0 or 1. It draws each arm's
# chance from its Beta posterior, and
# pulls the best. It never looks ahead.
prior = slider("prior", 0.1, 10, 1)
wins = defaultdict(lambda: prior)
losses = defaultdict(lambda: prior)

def draw(s, a):
    return random.betavariate(
        wins[s, a], losses[s, a])

def choose(s):
    return max(s.actions,
               key=lambda a: draw(s, a))

def learn(s, action, reward, next):
    if reward > 0:
        wins[s, action] += 1
    else:
        losses[s, action] += 1

def mean(s, a):
    total = wins[s, a] + losses[s, a]
    return wins[s, a] / total

def values(s):
    return {a: mean(s, a) for a in s.actions}
