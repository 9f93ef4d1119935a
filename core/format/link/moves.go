package link

import (
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// MaxMoves is the most actions that a link holds, of a person who drives the agent.
const MaxMoves = 5000

// joinMoves puts commas between the actions. A comma in a name is written ~c, and a tilde ~t.
func joinMoves(moves []string) string {
	escape, written := strings.NewReplacer("~", "~t", ",", "~c"), make([]string, len(moves))
	for i, name := range moves {
		written[i] = escape.Replace(name)
	}
	return strings.Join(written, ",")
}

func splitMoves(text string) (moves []string, err error) {
	if err := CheckMoves(strings.Count(text, ",") + 1); err != nil || text == "" {
		return nil, err
	}
	unescape := strings.NewReplacer("~t", "~", "~c", ",")
	for name := range strings.SplitSeq(text, ",") {
		moves = append(moves, unescape.Replace(name))
	}
	return moves, nil
}

// CheckMoves refuses more than MaxMoves actions.
func CheckMoves(count int) error {
	if count > MaxMoves {
		return fault.At("moves", "%s is past the limit of %s", words.Plural(count, "action"), words.Count(MaxMoves))
	}
	return nil
}
