package importer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/table"
)

// toolbox reads pymdptoolbox's P[a][s][next], and R as [s], [s][a] or [a][s][next]. A row of zeros is an action that
// its state lacks.
func (r *reading) toolbox(rawP, rawR []byte, spec table.Spec, start []float64) error {
	var chain [][]float64
	if readNumbers(rawP, &chain) && len(chain) > 0 && isMatrix(chain, len(chain), len(chain)) {
		return r.toolboxChain(chain, rawR, spec, start)
	}
	var p [][][]float64
	if !readNumbers(rawP, &p) || len(p) == 0 || !hasShape(p, len(p), len(p[0])) {
		return fault.At("P", "give numbers in the shape (actions, states, states), or (states, states) for a Markov chain")
	}
	actions, states := len(p), len(p[0])
	reward := readRewards(rawR, actions, states)
	if reward == nil {
		return fault.At("R", "give numbers in the shape (%[2]d), (%[2]d, %[1]d) or (%[1]d, %[2]d, %[2]d), to go with "+
			"P's %[1]d actions and %[2]d states", actions, states)
	}
	if actions == states && states > 1 {
		r.assume("There are as many actions as states. P is read as P[action][state][next], and an R of two " +
			"dimensions as R[state][action].")
	}
	return r.setArrays(p, reward, spec, start, func(a, s string) string { return "P[" + a + "][" + s + "]" })
}

// toolboxChain reads P[s][next], with R as [s] or [s][next], or with none.
func (r *reading) toolboxChain(p [][]float64, rawR []byte, spec table.Spec, start []float64) error {
	if err := checkOrientation(p); err != nil {
		return fault.At("P", "%v", err)
	}
	reward := readRewards(rawR, 1, len(p))
	var byOutcome [][]float64
	switch {
	case rawR == nil:
		reward = func(_, _, _ int) float64 { return 0 }
	case readNumbers(rawR, &byOutcome) && isMatrix(byOutcome, len(p), len(p)):
		reward = func(_, s, next int) float64 { return byOutcome[s][next] }
	case reward == nil:
		return fault.At("R", "give numbers in the shape (%[1]d) or (%[1]d, %[1]d), to go with P's %[1]d states", len(p))
	}
	r.noteChain(rawR != nil)
	return r.setArrays([][][]float64{p}, reward, spec, start, func(_, s string) string { return "P[" + s + "]" })
}

type rewards func(a, s, next int) float64

// setArrays makes a row of each entry of p that is not 0. Place names the entries of an action and a state.
func (r *reading) setArrays(
	p [][][]float64, reward rewards, spec table.Spec, start []float64, place func(a, s string) string,
) (err error) {
	actions, states := len(p), len(p[0])
	if spec.Start, err = nameStart(start, states); err != nil {
		return err
	}
	var rows []table.Row
	var lacking []string
	for s := range states {
		state, firstOfState := strconv.Itoa(s), len(rows)
		for a := range actions {
			action, firstOfPair := strconv.Itoa(a), len(rows)
			for next, prob := range p[a][s] {
				if prob != 0 {
					rows = append(rows, table.Row{
						State: state, Action: action, Next: strconv.Itoa(next), Prob: prob, Reward: reward(a, s, next),
					})
				}
			}
			if len(rows) == firstOfPair {
				lacking = append(lacking, place(action, state))
			}
			if len(rows) > table.MaxRows {
				return errTooManyRows
			}
		}
		if len(rows) == firstOfState {
			return fault.At("P", "state %d %s", s, leadsNowhere)
		}
	}
	if lacking != nil {
		r.assume("A row of zeros is an action that its state lacks: %s.", listed(lacking))
	}
	return r.setTable(spec, rows, func(i int) string { return place(rows[i].Action, rows[i].State) }, "")
}

func readRewards(raw []byte, actions, states int) rewards {
	var byState []float64
	var byPair [][]float64
	var byOutcome [][][]float64
	switch {
	case readNumbers(raw, &byState) && len(byState) == states:
		return func(_, s, _ int) float64 { return byState[s] }
	case readNumbers(raw, &byPair) && isMatrix(byPair, states, actions):
		return func(a, s, _ int) float64 { return byPair[s][a] }
	case readNumbers(raw, &byOutcome) && hasShape(byOutcome, actions, states):
		return func(a, s, next int) float64 { return byOutcome[a][s][next] }
	}
	return nil
}

// readNumbers refuses null, which Unmarshal would leave as 0.
func readNumbers(raw []byte, into any) bool {
	return !bytes.Contains(raw, []byte("null")) && json.Unmarshal(raw, into) == nil
}

func hasShape(x [][][]float64, actions, states int) bool {
	return len(x) == actions && !slices.ContainsFunc(x, func(m [][]float64) bool { return !isMatrix(m, states, states) })
}

func isMatrix(m [][]float64, rows, cols int) bool {
	return len(m) == rows && !slices.ContainsFunc(m, func(row []float64) bool { return len(row) != cols })
}
