package chain

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// Best is the fixed policy with the greatest p_min.
type Best struct {
	MinProbability float64
	Policy         mdp.Policy // nil if no policy keeps returning to every pair
}

// BestExplorer solves the linear program max t, subject to p ≥ t, Σp = 1 and the balance of flow.
// With p = t·(1 + y) that is min Σy, subject to y ≥ 0 and the balance of 1 + y.
//
// The answer is checked: the policy's own p_min, found by elimination, must meet the program's bound.
// The result is nil if it does not, which takes stationary probabilities that differ beyond a float's precision, and
// past MaxDensePairs.
func BestExplorer(m *mdp.MDP, pattern *sparse.Pattern, pace mdp.Pace) (*Best, error) {
	if m.K() > MaxDensePairs {
		return nil, nil
	}
	uniform, err := New(m, pattern, m.Uniform(), pace)
	if err != nil {
		return nil, err
	}
	if slices.Contains(uniform.Class[:m.N()], -1) {
		return &Best{}, nil
	}
	if m.K() == m.N() { // there is only one policy
		return &Best{MinProbability: uniform.MinProbability(), Policy: m.Uniform()}, nil
	}
	extra, err := minimiseSum(balance(m), pace)
	if extra == nil {
		return nil, err
	}
	policy, totals := make(mdp.Policy, m.K()), make([]float64, len(uniform.Entered))
	for k, y := range extra {
		policy[k] = 1 + y
		totals[uniform.Class[m.StateOf[k]]] += 1 + y
	}
	total := 0.0
	for class, classTotal := range totals { // the start, and no policy, decides each closed class's weight
		total = max(total, classTotal/uniform.Entered[class])
	}
	if math.IsNaN(total) || math.IsInf(total, 0) {
		return nil, nil
	}
	for s := range m.N() {
		mdp.Normalise(policy[m.First[s]:m.First[s+1]])
	}
	achieved, err := New(m, pattern, policy, pace)
	if err != nil || math.Abs(achieved.MinProbability()*total-1) > 1e-7 {
		return nil, err
	}
	return &Best{MinProbability: achieved.MinProbability(), Policy: policy}, nil
}

// balance has a row for each state: inflow − outflow of y ≤ outflow − inflow of 1. The rows sum to 0, so
// together the inequalities are equalities.
func balance(m *mdp.MDP) dense {
	rows := newDense(m.N(), m.K()+1)
	for k, outcomes := range m.Outcomes {
		s := m.StateOf[k]
		flow := func(next int, chance float64) {
			if next != s {
				rows[next][k] += chance
				rows[s][k] -= chance
			}
		}
		for _, o := range outcomes {
			if o.Next < m.N() {
				flow(o.Next, o.Prob)
				continue
			}
			for start, chance := range m.Start {
				flow(start, o.Prob*chance)
			}
		}
	}
	for _, row := range rows {
		for _, x := range row[:m.K()] {
			row[m.K()] -= x
		}
	}
	return rows
}

// minimiseSum solves min Σy, subject to A·y ≤ b and y ≥ 0, by Lemke's dual simplex method on the condensed
// tableau [A b]. The program must be feasible. It returns nil if the method cycles.
func minimiseSum(tableau dense, pace mdp.Pace) ([]float64, error) {
	const negligible = 1e-10
	last := len(tableau[0]) - 1
	cost := slices.Repeat([]float64{1}, last+1)
	inRow, inColumn := slices.Repeat([]int{-1}, len(tableau)), make([]int, last) // variables; −1 is a slack
	for j := range inColumn {
		inColumn[j] = j
	}
	for range 20 * (last + len(tableau)) {
		if err := pace(); err != nil {
			return nil, err
		}
		leaving, entering, worst := -1, -1, -negligible
		for i, row := range tableau {
			// A row with nothing to pivot on is infeasible by rounding alone.
			if row[last] < worst {
				if j := dualRatio(row[:last], cost); j >= 0 {
					leaving, entering, worst = i, j, row[last]
				}
			}
		}
		if leaving < 0 {
			y := make([]float64, last)
			for i, variable := range inRow {
				if variable >= 0 {
					y[variable] = max(0, tableau[i][last])
				}
			}
			return y, nil
		}
		pivot(append(tableau[:len(tableau):len(tableau)], cost), leaving, entering)
		inRow[leaving], inColumn[entering] = inColumn[entering], inRow[leaving]
	}
	return nil, nil
}

// dualRatio is Harris's test: of the columns that keep the costs non-negative, to within rounding, it takes
// the largest pivot.
func dualRatio(row, cost []float64) int {
	const leastPivot, slack = 1e-9, 1e-11
	limit := math.Inf(1)
	for j, x := range row {
		if x < -leastPivot {
			limit = min(limit, (max(cost[j], 0)+slack)/-x)
		}
	}
	entering := -1
	for j, x := range row {
		if x < -leastPivot && cost[j]/-x <= limit && (entering < 0 || x < row[entering]) {
			entering = j
		}
	}
	return entering
}

func pivot(tableau dense, leaving, entering int) {
	lead := tableau[leaving]
	scale := 1 / lead[entering]
	lead[entering] = 1
	for j := range lead {
		lead[j] *= scale
	}
	for i, row := range tableau {
		factor := row[entering]
		if i == leaving || factor == 0 {
			continue
		}
		row[entering] = 0
		for j, x := range lead {
			row[j] -= factor * x
		}
	}
}
