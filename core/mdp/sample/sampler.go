package sample

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Tables holds what a sampler draws from. It never changes, so all runs share one.
type Tables struct {
	walking bool
	columns aliasTables
	moves   []mdp.Step   // each action with each of its outcomes, so that one draw settles both
	sources []aliasTable // by state when walking, otherwise by pair
	start   aliasTable
	restart int32
}

// Walk makes the tables for following a fixed policy. A step takes one draw, and a new start takes one more.
func Walk(m *mdp.MDP, policy mdp.Policy) *Tables {
	t := newTables(m, true)
	for s := range m.N() {
		t.addSource(m, m.First[s], policy[m.First[s]:m.First[s+1]])
	}
	for i := int(t.sources[0].first()); i < len(t.columns); i++ {
		for side := range t.columns[i].choice {
			if c := &t.columns[i].choice[side]; int(c.index()) < len(t.moves) && t.moves[c.index()].Next < t.restart {
				*c = choiceOf(int(c.index()), t.sources[t.moves[c.index()].Next])
			}
		}
	}
	return t
}

// Parallel makes the tables for parallel sampling, PS(M): a step from each pair in turn, over and over.
func Parallel(m *mdp.MDP) *Tables {
	t := newTables(m, false)
	for k := range m.K() {
		t.addSource(m, k, []float64{1})
	}
	return t
}

// Paying is the Parallel tables of an MDP that differs from t's only in its rewards, given by outcome.
func (t *Tables) Paying(rewards []float64) *Tables {
	paying := *t
	paying.moves = slices.Clone(t.moves)
	for i, reward := range rewards {
		paying.moves[i].Reward = reward
	}
	return &paying
}

func newTables(m *mdp.MDP, walking bool) *Tables {
	t := &Tables{walking: walking, restart: int32(m.Restart())}
	t.start = t.columns.add(0, m.Start)
	return t
}

func (t *Tables) addSource(m *mdp.MDP, firstPair int, weights []float64) {
	base := len(t.moves)
	var chances []float64
	for i, weight := range weights {
		for _, o := range m.Outcomes[firstPair+i] {
			t.moves = append(t.moves, mdp.Step{Pair: int32(firstPair + i), Next: int32(o.Next), Reward: o.Reward})
			chances = append(chances, weight*o.Prob)
		}
	}
	t.sources = append(t.sources, t.columns.add(base, chances))
}

// Sampler is one run's source of steps. A copy goes on from the same point.
type Sampler struct {
	tables *Tables
	random Random
	ends   int
	at     int32 // the agent's state; under parallel sampling, the next pair
}

// Sampler starts a run.
func (t *Tables) Sampler(random Random) Sampler {
	s := Sampler{tables: t, random: random}
	if t.walking {
		s.at = t.columns.draw(t.start, s.random.Uint64()).index()
	}
	return s
}

// Walker is the state from which the next step is taken. Under parallel sampling there is none, and ok is false.
func (s *Sampler) Walker() (state int, ok bool) { return int(s.at), s.tables.walking }

// Fill draws the next len(steps) steps. How a run is cut into batches does not change it.
func (s *Sampler) Fill(steps []mdp.Step) {
	if s.tables.walking {
		s.walk(steps)
	} else {
		s.sweep(steps)
	}
}

func (s *Sampler) walk(steps []mdp.Step) {
	t := s.tables
	columns, moves, restart := t.columns, t.moves, t.restart
	random, at, source := s.random, s.at, t.sources[s.at]
	for i := 0; i < len(steps); {
		for at = 0; i < len(steps) && at < restart; i++ {
			random += gamma
			taken := columns.draw(source, mix(random))
			step := &moves[taken.index()]
			steps[i], at, source = *step, step.Next, taken.then()
		}
		if at >= restart {
			random += gamma
			at = t.columns.draw(t.start, mix(random)).index()
			source = t.sources[at]
			if last := &steps[i-1]; last.Next == restart {
				last.Next = at
			} else {
				s.ends++
			}
		}
	}
	s.random, s.at = random, at
}

func (s *Sampler) sweep(steps []mdp.Step) {
	t := s.tables
	random, pair := s.random, int(s.at)
	for i := range steps {
		random += gamma
		steps[i] = t.moves[t.columns.draw(t.sources[pair], mix(random)).index()]
		if steps[i].Next == t.restart {
			random += gamma
			steps[i].Next = t.columns.draw(t.start, mix(random)).index()
		}
		pair++
		if pair == len(t.sources) {
			pair = 0
		}
	}
	s.random, s.at = random, int32(pair)
}
