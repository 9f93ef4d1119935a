package analysis

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
)

// keyOf digests the inputs of a stage.
func keyOf(inputs ...any) string {
	var data []byte
	for _, input := range inputs {
		switch v := input.(type) {
		case mdp.Policy:
			for _, x := range v {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
			}
		case mdp.Faint:
			for _, k := range slices.Sorted(maps.Keys(v)) {
				data = binary.LittleEndian.AppendUint64(data, uint64(k))
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v[k]))
			}
		case mdp.Kept:
			data, _ = binary.Append(data, binary.LittleEndian, []bool(v)) // a slice of bools can't fail
		default:
			encoded, _ := json.Marshal(v) // nor can a part of a checked scenario
			data = append(append(data, encoded...), 0)
		}
	}
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:16])
}

// WorldKey is equal for two analyses of the same MDP.
func (w *World) WorldKey() string { return w.key }

// WalkKey is equal for two analyses of the same MDP, policy and Shares.
func (a *Analysis) WalkKey() string {
	if a.Counted > 0 {
		return keyOf(a.stepsKey, a.Counted, a.TimeLimit())
	}
	return keyOf(a.key, a.walk.key)
}

// StepsKey is equal for two analyses whose runs take the same steps, as far as both go.
func (a *Analysis) StepsKey() string { return a.stepsKey }

func (a *Analysis) keyOfSteps() string {
	switch s := a.Scenario; {
	case !s.Walks():
		return keyOf(a.key, s.Seed)
	case a.Recorded():
		return keyOf(a.key, s.Explore.Recording.ID)
	case a.ScriptLearns():
		return a.keyOfScriptedSteps()
	case a.Learns():
		return keyOf(a.key, s.Seed, s.Explore.Kind, s.Explore.Values, s.TimeLimit)
	}
	return keyOf(a.key, a.Scenario.Seed, a.walk.key)
}

// RunKey is equal for two analyses whose runs are the same.
func (a *Analysis) RunKey() string {
	s := a.Scenario
	inputs := []any{a.stepsKey, a.Budget, s.Unit, s.Learners, s.World.Redraw}
	switch {
	case !s.Walks():
	case s.Detect == scenario.DetectAnytime:
		inputs = append(inputs, s.Detect)
	case a.Detects():
		inputs = append(inputs, s.Detect, s.Alpha)
	case !a.Learns():
		inputs = append(inputs, a.Sub.Kept)
	}
	return keyOf(inputs...)
}
