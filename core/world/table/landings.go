package table

import "example.com/mixwell/core/mdp"

// Landings gives, for each pair of the table's MDP, the next state that each of its rows names.
func (s *Spec) Landings(m *mdp.MDP) [][]mdp.Landing {
	rowsOf := map[[2]string][]Row{}
	for _, row := range s.Transitions.Rows {
		if pair := [2]string{row.State, row.Action}; row.Prob > 0 {
			rowsOf[pair] = append(rowsOf[pair], row)
		}
	}
	landings := make([][]mdp.Landing, m.K())
	for k, outcomes := range m.Outcomes {
		// The MDP has an outcome for each row, in order, with the probabilities rescaled to sum to 1.
		for i, row := range rowsOf[[2]string{m.States[m.StateOf[k]], m.Actions[m.ActionOf[k]]}] {
			landings[k] = append(landings[k], mdp.Landing{Place: row.Next, Prob: outcomes[i].Prob, Ends: row.Done})
		}
	}
	return landings
}
