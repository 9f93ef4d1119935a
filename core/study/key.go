package study

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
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
