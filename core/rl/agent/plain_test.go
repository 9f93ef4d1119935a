package agent_test

import (
	"cmp"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/kind"
)

var plainKinds = []string{
	"q-learning", "sarsa", "expected-sarsa", "double-q", "dyna-q", "least-tried", "optimistic-q", "r-max", "e3", "mbie-eb",
}

// plain is each of plainKinds as textbooks give it, with no thought for speed.
type plain struct {
	agent.Env
	name        string
	v           kind.Values
	q, escape   []float64
	halves      [2][]float64
	halfN       [2][]int
	seen        [][]mdp.Step // by pair
	tried       []int32
	t, episodes int
	waiting     *mdp.Step
}

func newPlain(name string, v kind.Values, env agent.Env) *plain {
	p := &plain{Env: env, name: name, v: v, seen: make([][]mdp.Step, env.K())}
	p.q = slices.Repeat([]float64{v.Number("initial")}, env.K())
	if name == "optimistic-q" {
		p.q = slices.Repeat([]float64{env.Hi}, env.K())
	}
	p.halves, p.halfN = [2][]float64{slices.Clone(p.q), slices.Clone(p.q)}, [2][]int{make([]int, env.K()), make([]int, env.K())}
	p.plan()
	return p
}

func (p *plain) n(k int) float64 { return float64(len(p.seen[k])) }

func (p *plain) each(s int32, score func(k int) float64) (scores []float64) {
	for k := p.First[s]; k < p.First[s+1]; k++ {
		scores = append(scores, score(k))
	}
	return scores
}

func (p *plain) greedy(s int32, score func(k int) float64) []float64 {
	scores := p.each(s, score)
	top := slices.Max(scores)
	for i, x := range scores {
		scores[i] = map[bool]float64{true: 1}[x >= top-1e-10*math.Abs(top)]
	}
	mdp.Normalise(scores)
	return scores
}

func of(q []float64) func(int) float64 { return func(k int) float64 { return q[k] } }

func (p *plain) known(s int) bool { return slices.Min(p.each(int32(s), p.n)) >= p.v.Number("m") }

func (p *plain) policy(s int32) []float64 {
	fewest := p.greedy(s, func(k int) float64 { return -p.n(k) })
	fade, best := 1.0, p.greedy(s, of(p.q))
	if p.v.Has("decay") {
		fade = p.v.Number("decay") / (p.v.Number("decay") + float64(p.t))
	}
	switch choice := p.v.Word("choice"); {
	case p.name == "least-tried", p.name == "e3" && !p.known(int(s)), choice == "ucb" && slices.Min(p.each(s, p.n)) == 0:
		return fewest
	case p.name == "e3" && p.top(p.escape, s) >= p.v.Number("threshold"):
		return p.greedy(s, of(p.escape))
	case choice == "ucb":
		visits := 0.0
		for _, n := range p.each(s, p.n) {
			visits += n
		}
		return p.greedy(s, func(k int) float64 { return p.q[k] + p.bonus()*math.Sqrt(math.Log(visits)/p.n(k)) })
	case choice == "softmax":
		best = p.each(s, func(k int) float64 { return math.Exp((p.q[k] - p.top(p.q, s)) / (p.v.Number("temperature") * fade)) })
		mdp.Normalise(best)
	case choice != "":
		for i, epsilon := 0, max(p.v.Number("epsilon")*fade*math.Pow(cmp.Or(p.v.Number("epsilonFactor"), 1), float64(p.episodes)), p.v.Number("epsilonMin")); i < len(best); i++ {
			best[i] = epsilon/float64(len(best)) + (1-epsilon)*best[i]
		}
	}
	return best
}

func (p *plain) bonus() float64 {
	if p.v.Has("c") {
		return p.v.Number("c")
	}
	return p.v.Number("bonus") * max(math.Abs(p.LeastReward), math.Abs(p.MostReward))
}

func (p *plain) top(q []float64, next int32) float64 {
	if int(next) == p.End() {
		return 0
	}
	return slices.Max(p.each(next, of(q)))
}

func (p *plain) mean(q []float64, next int32, chances func() []float64) (sum float64) {
	if int(next) != p.End() {
		for i, chance := range chances() {
			sum += chance * q[p.First[next]+i]
		}
	}
	return sum
}

func (p *plain) move(q []float64, step mdp.Step, x, n float64) {
	rate := map[string]float64{
		"constant": p.v.Number("step"), "1/t": 1 / n, "polynomial": math.Pow(n, -p.v.Number("omega")), "rescaled": 1 / (1 + (1-p.Gamma)*(n-1)),
	}[p.v.Word("rate")]
	q[step.Pair] += rate * (step.Reward + p.Gamma*x - q[step.Pair])
}

func (p *plain) observe(step mdp.Step) {
	k := int(step.Pair)
	if int(step.Next) == p.End() {
		p.episodes++
	}
	if p.waiting != nil {
		p.move(p.q, *p.waiting, p.q[k], p.n(int(p.waiting.Pair)))
	}
	// Equal outcomes stand together, in the order in which they first came, as Dyna's draw counts them.
	at := len(p.seen[k])
	if first := slices.Index(p.seen[k], step); first >= 0 && p.name == "dyna-q" {
		at = first
	}
	p.seen[k], p.t, p.waiting = slices.Insert(p.seen[k], at, step), p.t+1, nil
	switch n := p.n(k); p.name {
	case "q-learning", "dyna-q":
		p.move(p.q, step, p.top(p.q, step.Next), n)
		if n == 1 {
			p.tried = append(p.tried, step.Pair)
		}
		for range p.v.Whole("planning") {
			past := p.seen[p.tried[p.Random.Below(len(p.tried))]]
			again := past[p.Random.Below(len(past))]
			p.move(p.q, again, p.top(p.q, again.Next), float64(len(past)))
		}
	case "sarsa":
		if int(step.Next) == p.End() {
			p.move(p.q, step, 0, n)
		} else {
			p.waiting = &step
		}
	case "expected-sarsa":
		p.move(p.q, step, p.mean(p.q, step.Next, func() []float64 { return p.policy(step.Next) }), n)
	case "double-q":
		coin := p.Random.Below(2)
		updated, other := p.halves[coin], p.halves[1-coin]
		p.halfN[coin][k]++
		p.move(updated, step, p.mean(other, step.Next, func() []float64 { return p.greedy(step.Next, of(updated)) }), float64(p.halfN[coin][k]))
		p.q[k] = (updated[k] + other[k]) / 2
	case "optimistic-q":
		h := 1 / (1 - p.Gamma)
		p.q[k] += (h + 1) / (h + n) * (step.Reward + p.Gamma*min(p.Hi, p.top(p.q, step.Next)) + p.bonus()/math.Sqrt(n) - p.q[k])
	default:
		if _, exponent := math.Frexp(n); n == p.v.Number("m") || p.name == "mbie-eb" && n == math.Ldexp(0.5, exponent) {
			p.plan()
		}
	}
}

// solve gives Q* of the model in which a usable pair has its first samples, and any other is worth the given value.
func (p *plain) solve(usable func(k int) bool, worth float64, reward func(mdp.Step) float64) []float64 {
	m := &mdp.MDP{Layout: *p.Layout, Gamma: p.Gamma, Start: make([]float64, p.N()), Outcomes: make([][]mdp.Outcome, p.K())}
	m.Start[0] = 1
	for k, samples := range p.seen {
		if !usable(k) {
			m.Outcomes[k] = []mdp.Outcome{{Next: p.End(), Prob: 1, Reward: worth}}
			continue
		}
		if p.v.Has("m") {
			samples = samples[:p.v.Whole("m")]
		}
		for _, step := range samples {
			m.Outcomes[k] = append(m.Outcomes[k], mdp.Outcome{Next: int(step.Next), Prob: 1 / float64(len(samples)), Reward: reward(step)})
		}
	}
	m.Lo = math.Inf(-1)
	v, q := append(mdptest.Optimal(m, m.KeepAll()), 0, 0), make([]float64, p.K())
	for k := range q {
		q[k] = m.Backup(k, v)
	}
	return q
}

func (p *plain) plan() {
	paid := func(step mdp.Step) float64 { return step.Reward }
	inKnown := func(k int) bool { return p.known(p.StateOf[k]) }
	switch p.name {
	case "r-max":
		p.q = p.solve(func(k int) bool { return p.n(k) >= p.v.Number("m") }, p.Hi, paid)
	case "e3":
		p.q, p.escape = p.solve(inKnown, p.Lo, paid), p.solve(inKnown, 1, func(mdp.Step) float64 { return 0 })
	case "mbie-eb":
		p.q = p.solve(func(k int) bool { return p.n(k) > 0 }, p.Hi+p.bonus()/(1-p.Gamma),
			func(step mdp.Step) float64 { return step.Reward + p.bonus()/math.Sqrt(p.n(int(step.Pair))) })
	}
}
