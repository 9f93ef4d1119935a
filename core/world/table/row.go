package table

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"example.com/mixwell/core/mdp"
)

// maxName is the longest name of a state or an action, in bytes.
const maxName = 200

// Row is one outcome of one pair. Next does not matter when Done.
type Row struct {
	State, Action, Next string
	Prob, Reward        float64
	Done                bool
}

func (r Row) problem() string {
	switch {
	case r.Prob == 0:
		return ""
	case r.State == "" || r.Action == "":
		return "the state and the action each need a name"
	case max(len(r.State), len(r.Action), len(r.Next)) > maxName:
		return fmt.Sprintf("a name is past the limit of %d bytes", maxName)
	case !(r.Prob > 0 && r.Prob <= 1+SumSlack):
		return fmt.Sprintf("the probability %v is out of range; use 0 to 1", r.Prob)
	case !(math.Abs(r.Reward) <= mdp.MaxReward):
		return fmt.Sprintf("the reward %v is out of range; use %v to %v", r.Reward, -mdp.MaxReward, mdp.MaxReward)
	}
	return ""
}

// MarshalJSON writes each row as [state, action, next, probability, reward], with true added if done.
func (t *Transitions) MarshalJSON() ([]byte, error) {
	quoted := map[string][]byte{}
	out := []byte{'['}
	for i, row := range t.Rows {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, '[')
		for _, name := range [...]string{row.State, row.Action, row.Next} {
			if quoted[name] == nil {
				quoted[name], _ = json.Marshal(name) // a string can't fail
			}
			out = append(append(out, quoted[name]...), ',')
		}
		out = append(strconv.AppendFloat(out, row.Prob, 'g', -1, 64), ',')
		out = strconv.AppendFloat(out, row.Reward, 'g', -1, 64)
		if row.Done {
			out = append(out, ",true"...)
		}
		out = append(out, ']')
	}
	return append(out, ']'), nil
}

func digest(rows []Row) string {
	hash := sha256.New()
	var data []byte
	for _, row := range rows {
		data = strconv.AppendBool(data[:0], row.Done)
		for _, name := range [...]string{row.State, row.Action, row.Next} {
			data = append(append(data, byte(len(name))), name...)
		}
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(row.Prob))
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(row.Reward))
		hash.Write(data)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
