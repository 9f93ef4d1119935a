package mdp

import "slices"

// In a Draft, whose states are yet to be counted, these stand for the two extra nodes.
const (
	ToEnd     = -1
	ToRestart = -2
)

// Choice is one action of a state in a Draft.
type Choice struct {
	Action   int
	Outcomes []Outcome // with positive weights, which Build rescales to sum to 1
}

// Draft is an MDP in the making. Its maker has checked it.
type Draft struct {
	States, Actions []string
	Start           []float64  // weights, by state
	Choices         [][]Choice // by state, in the order of Actions
}

// Build leaves out the states that no policy can reach, and also returns each remaining state's place in
// the draft.
func (d *Draft) Build(gamma float64) (m *MDP, origin []int) {
	m = &MDP{Actions: d.Actions, Gamma: gamma, Layout: Layout{First: []int{0}}}
	renumbered := make([]int, len(d.States))
	outcomes := 0
	for s, reached := range d.reachable() {
		if !reached {
			continue
		}
		for _, choice := range d.Choices[s] {
			m.StateOf = append(m.StateOf, len(origin))
			m.ActionOf = append(m.ActionOf, choice.Action)
			outcomes += len(choice.Outcomes)
		}
		renumbered[s] = len(origin)
		origin = append(origin, s)
		m.First = append(m.First, m.K())
		m.States = append(m.States, d.States[s])
		m.Start = append(m.Start, d.Start[s])
	}
	Normalise(m.Start)

	store := make([]Outcome, 0, outcomes)
	m.Outcomes = make([][]Outcome, 0, m.K())
	for _, s := range origin {
		for _, choice := range d.Choices[s] {
			from, total := len(store), 0.0
			for _, o := range choice.Outcomes {
				total += o.Prob
			}
			for _, o := range choice.Outcomes {
				next := m.Restart()
				if o.Next == ToEnd {
					next = m.End()
				} else if o.Next != ToRestart {
					next = renumbered[o.Next]
				}
				m.bound(next, o.Reward)
				store = append(store, Outcome{Next: next, Prob: o.Prob / total, Reward: o.Reward})
			}
			m.Outcomes = append(m.Outcomes, store[from:len(store):len(store)])
		}
	}
	return m, origin
}

// bound widens Lo and Hi to allow for an outcome.
func (m *MDP) bound(next int, reward float64) {
	if next != m.End() {
		reward = ForEver(reward, m.Gamma)
	}
	m.Lo, m.Hi = min(m.Lo, reward), max(m.Hi, reward)
}

// Paying is a copy whose outcomes, in order, have those rewards.
func (m *MDP) Paying(rewards []float64) *MDP {
	paying, store := *m, slices.Concat(m.Outcomes...)
	paying.Lo, paying.Hi, paying.Outcomes = 0, 0, make([][]Outcome, m.K())
	for i, reward := range rewards {
		store[i].Reward = reward
		paying.bound(store[i].Next, reward)
	}
	for k, outcomes := range m.Outcomes {
		paying.Outcomes[k], store = store[:len(outcomes):len(outcomes)], store[len(outcomes):]
	}
	return &paying
}

func (d *Draft) reachable() []bool {
	reached := make([]bool, len(d.States))
	var queue []int
	visit := func(s int) {
		if s >= 0 && !reached[s] {
			reached[s] = true
			queue = append(queue, s)
		}
	}
	for s, weight := range d.Start {
		if weight > 0 {
			visit(s)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, choice := range d.Choices[queue[i]] {
			for _, o := range choice.Outcomes {
				visit(o.Next)
			}
		}
	}
	return reached
}
