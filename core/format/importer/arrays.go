package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/table"
)

// arrays reads an object with Gymnasium's or pymdptoolbox's P, and the keys that may go with it, such as "start".
func (r *reading) arrays(text string) error {
	var file map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return err
	}
	take := func(names ...string) json.RawMessage {
		for _, key := range slices.Sorted(maps.Keys(file)) {
			if slices.Contains(names, strings.ToLower(key)) {
				defer delete(file, key)
				return file[key]
			}
		}
		return nil
	}
	var spec table.Spec
	var start []float64
	if raw := take("start", "initial_state_distrib"); raw != nil && !readNumbers(raw, &start) {
		return fault.At("start", "give a list with a weight for each state")
	}
	if raw := take("columns"); raw != nil && !readNumbers(raw, &spec.Columns) {
		return fault.At("columns", "give a whole number")
	}
	if raw := take("gamma", "discount"); raw != nil && !readNumbers(raw, &r.gamma) {
		return fault.At("gamma", "give a number")
	}
	var err error
	if p := take("p"); p[0] == '{' {
		err = r.gymnasium(p, spec, start)
	} else {
		err = r.toolbox(p, take("r"), spec, start)
	}
	for _, key := range slices.Sorted(maps.Keys(file)) {
		r.assume("The key %s is not used.", fault.Quote(key))
	}
	return err
}

// nameStart turns a weight for each state, as in Gymnasium's initial_state_distrib, into weights by name. It accepts nil.
func nameStart(weights []float64, states int) (map[string]float64, error) {
	start := map[string]float64{}
	for s, weight := range weights {
		if weight != 0 {
			start[strconv.Itoa(s)] = weight
		}
	}
	if weights != nil && (len(start) == 0 || len(weights) != states) {
		return nil, fault.At("start", "give a weight for each of the %d states, and not all 0", states)
	}
	return start, nil
}

// gymnasium reads env.P: state → action → [(probability, next, reward, done)].
func (r *reading) gymnasium(raw []byte, spec table.Spec, start []float64) (err error) {
	const form = "in Gymnasium's P, each state and action has a list of [probability, next, reward, done]"
	var p map[int]map[int][]json.RawMessage
	if json.Unmarshal(raw, &p) != nil {
		return errors.New(form + ", with whole numbers as keys")
	}
	if spec.Start, err = nameStart(start, len(p)); err != nil {
		return err
	}
	var rows []table.Row
	for _, s := range slices.Sorted(maps.Keys(p)) {
		for _, a := range slices.Sorted(maps.Keys(p[s])) {
			if len(rows)+len(p[s][a]) > table.MaxRows {
				return errTooManyRows
			}
			for _, outcome := range p[s][a] {
				var fields [5]any
				if json.Unmarshal(outcome, &fields) != nil || fields[3] == nil || fields[4] != nil {
					return fault.At(fmt.Sprintf("P[%d][%d]", s, a), form)
				}
				row, err := scenario.Row([6]any{strconv.Itoa(s), strconv.Itoa(a), fields[1], fields[0], fields[2], fields[3]})
				if err != nil {
					return fault.At(fmt.Sprintf("P[%d][%d]", s, a), "%v", err)
				}
				rows = append(rows, row)
			}
			if err := r.pace(); err != nil {
				return err
			}
		}
	}
	if spec.Columns == 0 {
		spec.Columns = gridWidth(rows, len(p))
		if spec.Columns > 0 {
			r.assume("The states are drawn %d to a row.", spec.Columns)
		}
	}
	return r.setTable(spec, rows, func(i int) string { return fmt.Sprintf("P[%s][%s]", rows[i].State, rows[i].Action) }, "")
}

// gridWidth is the commonest jump in state number above 1, if the states fill rows of that length.
func gridWidth(rows []table.Row, states int) int {
	jumps, width := map[int]int{}, 0
	for _, row := range rows {
		from, _ := strconv.Atoi(row.State)
		to, _ := strconv.Atoi(row.Next)
		if jump := to - from; jump > 1 && jump <= table.MaxStates && states%jump == 0 {
			jumps[jump]++
			if jumps[jump] > jumps[width] {
				width = jump
			}
		}
	}
	return width
}
