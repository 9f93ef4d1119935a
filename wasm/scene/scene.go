package scene

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/wasm/scene/picture"
)

// maxLabelled is the most cells whose values are sent to be written on them.
const maxLabelled = 1200

// Scene is one view of an analysis. Call one of its views on a new one.
type Scene struct {
	Picture picture.Picture
	Legend  Legend
	Values  []*float64 // by cell
	// Profiles, if the view has any, are drawn in the place of the picture.
	Profiles []Profile

	a       *analysis.Analysis
	theme   theme
	wedgeOf []int // by action
	pointer uint8 // how a chosen action is marked
}

// New has the walls and the tiles that are no states.
func New(a *analysis.Analysis, dark bool) *Scene {
	s := &Scene{a: a, theme: themeFor(dark), wedgeOf: WedgesOf(a), pointer: picture.Dot, Legend: Legend{Keys: []Key{}}}
	wedges := compassOf(a)
	if wedges.arrows {
		s.pointer = picture.Arrow
	}
	s.Picture = picture.New(a.Placement.Rows, a.Placement.Cols, len(wedges.actions), s.theme.background)
	if world := &a.Scenario.World; world.IsMap() {
		colours := map[rune]picture.Colour{}
		for letter, tile := range world.Legend() {
			kind, _ := markOf(letter, tile, *world.StepReward)
			colours[letter] = s.tileColour(letter, kind)
		}
		for cell, letter := range world.Letters() {
			s.Picture.SetCell(cell, colours[letter], picture.Solid)
		}
	}
	for _, cell := range a.Placement.Cells {
		s.Picture.SetCell(cell, s.theme.plain, picture.Wedged)
		for wedge := range wedges.actions {
			s.Picture.SetWedge(cell, wedge, s.theme.plain, 0) // stays so for an action that the state lacks
		}
	}
	s.paintTableTiles()
	return s
}

func (s *Scene) tileColour(letter rune, kind string) picture.Colour {
	switch {
	case letter == grid.Wall:
		return s.theme.wall
	case kind == "prize":
		return s.theme.prize
	case kind == "pit" || kind == "cliff":
		return s.theme.pit
	}
	return s.theme.plain
}

// paint colours every pair, and returns all the flags that it used.
func (s *Scene) paint(kept mdp.Kept, look func(k int) (picture.Colour, uint8)) (used uint8) {
	for k, state := range s.a.StateOf {
		colour, flags := look(k)
		if kept != nil && !kept[k] {
			flags = picture.Hatched
		}
		s.Picture.SetWedge(s.a.Placement.Cells[state], s.wedgeOf[s.a.ActionOf[k]], colour, flags)
		used |= flags
	}
	if kept != nil && used&picture.Hatched != 0 {
		s.key("pruned", s.theme.pruned, "hatch")
	}
	return used
}

func (s *Scene) key(label string, colour picture.Colour, mark string) {
	s.Legend.Keys = append(s.Legend.Keys, Key{label, CSS(colour), mark})
}

func (s *Scene) pointerKey(label string, colour picture.Colour) {
	s.key(label, colour, map[uint8]string{picture.Arrow: "arrow", picture.Dot: "dot"}[s.pointer])
}

func (s *Scene) pointIf(chosen bool) uint8 {
	if chosen {
		return s.pointer
	}
	return 0
}

// label writes each state's value, and strikes out the dead ends and the values of −∞.
func (s *Scene) label(v []float64, deadEnds []int) {
	if cells := s.a.Placement.Rows * s.a.Placement.Cols; cells <= maxLabelled {
		s.Values = make([]*float64, cells)
		for state, cell := range s.a.Placement.Cells {
			s.Values[cell] = &v[state]
		}
	}
	var endless []int
	for state := range s.a.N() {
		if math.IsInf(v[state], -1) {
			endless = append(endless, state)
		}
	}
	for _, state := range slices.Concat(deadEnds, endless) {
		cell := s.a.Placement.Cells[state]
		s.Picture.SetCell(cell, s.theme.plain, picture.Crossed)
		if s.Values != nil {
			s.Values[cell] = nil
		}
	}
	s.paintTableTiles()
	if len(deadEnds) > 0 {
		s.key("dead end", s.theme.pruned, "cross")
	}
	if len(endless) > 0 {
		s.key("never ends, so is worth −∞", s.theme.pruned, "cross")
	}
}

func (s *Scene) shares(scale Scale, label, zero string, kept mdp.Kept, share func(k int) float64) {
	anyZero := false
	s.paint(kept, func(k int) (picture.Colour, uint8) {
		if x := share(k); x > 0 {
			return scale.Colour(x), 0
		}
		anyZero = true
		return s.theme.never, 0
	})
	s.Legend.Ramp = scale.legend(label)
	if anyZero {
		s.key(zero, s.theme.never, "")
	}
}

// ShareScale is the colour scale of stationary probabilities and visit frequencies. A map's counts every cell, so that drawing a wall does not move it.
func ShareScale(a *analysis.Analysis) Scale {
	if a.Scenario.World.IsMap() {
		return frequency(a.Placement.Rows * a.Placement.Cols * len(a.Actions))
	}
	return frequency(a.K())
}

// Visits is a run's visit frequency of each pair, on the scale of Stationary. Nil for kept hatches nothing.
func (s *Scene) Visits(visits []int, steps int, kept mdp.Kept) {
	s.shares(ShareScale(s.a), "visit frequency", "never tried", kept, func(k int) float64 {
		return float64(visits[k]) / float64(max(1, steps))
	})
}

// Stationary is p(s,a).
func (s *Scene) Stationary(kept mdp.Kept) {
	c := s.a.Chain
	s.shares(ShareScale(s.a), "stationary probability", ZeroShare(c), kept, func(k int) float64 { return c.P[k] })
}

// ZeroShare names the pairs whose stationary probability reads 0.
func ZeroShare(c *chain.Chain) string {
	return zeroLabel(c.P, c.Recurs, "probability 0", "probability under 1e-300")
}

// zeroLabel names the pairs whose figure reads 0. They are only tiny if any of them is truly positive.
func zeroLabel(figures []float64, positive func(k int) bool, zero, tiny string) string {
	for k, figure := range figures {
		if figure == 0 && positive(k) {
			return tiny
		}
	}
	return zero
}

// Spread is a distribution over states.
func (s *Scene) Spread(shares []float64) {
	s.shares(frequency(s.a.N()), "probability of being here", "out of reach so far", nil, func(k int) float64 {
		return shares[s.a.StateOf[k]]
	})
}

// Policy is π, with the likeliest actions of each state that has favourites.
func (s *Scene) Policy() {
	a := s.a
	zero := zeroLabel(a.Policy, a.Chain.Chooses, "never chosen", "probability under 1e-300")
	s.shares(probability(), "probability of the action, π(a|s)", zero, nil, func(k int) float64 { return a.Policy[k] })
	uniform, favoured := a.Uniform(), false
	for k, likeliest := range a.Greedy(a.Policy, a.KeepAll()) {
		if cell, wedge := a.Placement.Cells[a.StateOf[k]], s.wedgeOf[a.ActionOf[k]]; likeliest > uniform[k] {
			colour, _ := s.Picture.Wedge(cell, wedge)
			s.Picture.SetWedge(cell, wedge, colour, s.pointer)
			favoured = true
		}
	}
	if favoured {
		s.pointerKey("likeliest action", probability().Colour(0.25))
	}
}

// SubMDP is the kept pairs, with their optimal values and policy. If truly is not nil, the kept set is an
// estimate of it, and its mistakes are marked.
func (s *Scene) SubMDP(sub *prune.SubMDP, truly mdp.Kept) {
	extra, missed := rgb(0xf2c14e), rgb(0xdc9ccb)
	s.key("kept", s.theme.kept, "")
	s.paint(sub.Kept, func(k int) (picture.Colour, uint8) {
		colours := [2]picture.Colour{s.theme.pruned, s.theme.kept}
		if truly != nil && truly[k] != sub.Kept[k] {
			colours = [2]picture.Colour{missed, extra}
		}
		if !sub.Kept[k] {
			return colours[0], 0
		}
		return colours[1], s.pointIf(sub.Policy[k] > 0)
	})
	s.label(sub.V, sub.DeadEnds)
	s.pointerKey("best kept action", s.theme.kept)
	if truly != nil {
		s.key("kept by mistake", extra, "")
		s.key("pruned by mistake", missed, "hatch")
	}
}

// Optimal is V*, with the optimal actions.
func (s *Scene) Optimal() {
	s.values("optimal value V*", "optimal action", s.a.Optimum.V, s.a.Optimum.V, s.a.Optimum.Policy, s.a.KeepAll())
}

// Value is a policy's values, on a scale that also holds V*.
func (s *Scene) Value(v []float64) { s.stateValues("policy value V^π", v, v) }

// Predicted is an estimate of V^π, on the scale of the truth.
func (s *Scene) Predicted(v, truth []float64) { s.stateValues("estimated value V", v, truth) }

func (s *Scene) stateValues(label string, v, truth []float64) {
	a := s.a
	scale := worth(slices.Concat(truth[:a.N()], a.Optimum.V[:a.N()])).reaching(v[:a.N()])
	s.paint(nil, func(k int) (picture.Colour, uint8) { return scale.Colour(v[a.StateOf[k]]), 0 })
	s.Legend.Ramp = scale.legend(label)
	s.label(v, nil)
	s.alongLine(label, v, truth, nil)
}

// Evaluated is a policy's values and the actions that are greedy on them, on the scale of the values that they approach.
func (s *Scene) Evaluated(values plan.Values, limit []float64) {
	all := s.a.KeepAll()
	s.values("policy value V", "greedy action", values.V, limit, s.a.Greedy(values.Q, all), all)
}

// Unknown greys out the pairs of a view that are not known, and gives the number that are.
func (s *Scene) Unknown(known func(pair int) bool) (count int) {
	a := s.a
	for k, state := range a.StateOf {
		if known(k) {
			count++
		} else {
			s.Picture.SetWedge(a.Placement.Cells[state], s.wedgeOf[a.ActionOf[k]], s.theme.unknown, 0)
		}
	}
	if count < a.K() {
		s.key("not yet known", s.theme.unknown, "")
	}
	return count
}

// Learned is any Q's values and greedy actions, on the scale of V*.
func (s *Scene) Learned(label string, q []float64, kept mdp.Kept) {
	v := make([]float64, s.a.N())
	s.a.StateValues(v, q, kept, s.a.Lo)
	s.values(label, "greedy action", v, s.a.Optimum.V, s.a.Greedy(q, kept), kept)
}

// values draws v, on the scale of the true values that it stands for.
func (s *Scene) values(label, chosen string, v, truth []float64, greedy mdp.Policy, kept mdp.Kept) {
	a := s.a
	scale, optimal := worth(truth[:a.N()]), a.Optimum.Policy
	var coloured []float64
	for k, state := range a.StateOf {
		if kept[k] {
			coloured = append(coloured, v[state])
		}
	}
	scale = scale.reaching(append(coloured, 0))
	s.pointerKey(chosen, scale.Colour(0))
	// A state with no preference gets no marks, or an untaught grid would be all red.
	undecided, anyUndecided := make([]bool, a.N()), false
	for state := range undecided {
		here := greedy[a.First[state]:a.First[state+1]]
		undecided[state] = len(here) > 1 && !slices.Contains(here, 0) && kept[a.First[state]]
		anyUndecided = anyUndecided || undecided[state]
	}
	used := s.paint(kept, func(k int) (picture.Colour, uint8) {
		flags := s.pointIf(greedy[k] > 0 && !undecided[a.StateOf[k]])
		if !kept[k] {
			return s.theme.pruned, 0
		} else if flags != 0 && optimal[k] == 0 {
			flags |= picture.Wrong
		}
		return scale.Colour(v[a.StateOf[k]]), flags
	})
	s.Legend.Ramp = scale.legend(label)
	if used&picture.Wrong != 0 {
		s.key("greedy, but not optimal", scale.Colour(0), "wrong")
	}
	if anyUndecided {
		s.key("all actions tie", scale.Colour(0), "")
	}
	s.label(v, a.DeadEnds(kept))
	s.alongLine(label, v, truth, greedy)
}
