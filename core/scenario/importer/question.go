package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/fault"
)

// Question is the error for a map with letters whose meaning would be a guess. Read takes the answers as its tiles.
type Question struct {
	Letters  []Letter `json:"letters"`
	Meanings []string `json:"meanings"`
	Rows     []string `json:"rows"` // the map as read, for a preview
}

// Letter is what some cells of a map hold. A space stands for an empty cell too.
type Letter struct {
	Letter string `json:"letter"`
	Count  int    `json:"count"`
	Likely string `json:"likely,omitempty"` // a suggestion, which is never applied unasked
}

func (q *Question) Error() string {
	var names []string
	doubts := ""
	for _, letter := range q.Letters {
		names = append(names, letterName(letter.Letter))
		if usual := standardMeaning(letter.Letter); usual != "" {
			doubts += fmt.Sprintf(" (%q is usually a %s, but may not be here)", letter.Letter, usual)
		}
	}
	verb := "mean"
	if len(names) == 1 {
		verb = "means"
	}
	return fmt.Sprintf("the map does not say what %s %s%s; a letter can be %s",
		joinWords(names, "and"), verb, doubts, joinWords(q.Meanings, "or"))
}

func letterName(letter string) string {
	if letter == blank {
		return "a blank"
	}
	return fault.Quote(letter)
}

// The meanings of a letter.
const (
	asFloor = "floor"
	asWall  = "wall"
	asStart = "start"
	asPrize = "prize"
	asPit   = "pit"
	asHole  = "hole"
	asCliff = "cliff"
)

func meanings() []string { return []string{asFloor, asWall, asStart, asPrize, asPit, asHole, asCliff} }

// standardLetters has the letter of each of the meanings, in their order.
const standardLetters = ".#SGXHC"

// standardMeaning is empty for a letter that is not a standard one, in either case.
func standardMeaning(letter string) string {
	if letter = strings.ToUpper(letter); letter == "F" {
		return asFloor
	}
	if at := strings.Index(standardLetters, letter); at >= 0 && len(letter) == 1 {
		return meanings()[at]
	}
	return ""
}

// legend gives the standard letter for each of the drawing's own, or asks.
func (r *reading) legend(d drawing) (map[string]string, error) {
	letters := d.letters()
	answers, err := r.answers(letters)
	if err != nil {
		return nil, err
	}
	if doubtful := d.doubtful(letters, answers); doubtful != nil {
		return nil, &Question{Letters: doubtful, Meanings: meanings(), Rows: d.preview()}
	}
	legend := map[string]string{}
	var taken []string
	for _, l := range letters {
		meaning, answered := answers[l.Letter]
		switch {
		case r.isOwn(l.Letter):
			legend[l.Letter] = l.Letter
			continue
		case answered:
			legend[l.Letter] = string(standardLetters[slices.Index(meanings(), meaning)])
			continue
		case l.Letter == blank:
			legend[l.Letter], meaning = ".", asFloor
		default:
			legend[l.Letter], meaning = strings.ToUpper(l.Letter), standardMeaning(l.Letter)
		}
		taken = append(taken, letterName(l.Letter)+" as "+meaning)
	}
	if taken != nil {
		r.assume("The map is read with %s.", joinWords(taken, "and"))
	}
	return legend, nil
}

// answers checks the tiles. One that names no letter of the map stands for that letter in the other case.
func (r *reading) answers(letters []Letter) (map[string]string, error) {
	r.tilesUsed = true
	answers := map[string]string{}
	for _, l := range letters {
		if r.isOwn(l.Letter) {
			answers[l.Letter] = cmp.Or(standardMeaning(l.Letter), asFloor) // it is not asked about, and keeps its own tile
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.tiles)) {
		meaning, err := fault.Word("tile "+fault.Quote(name), "meaning", r.tiles[name], meanings())
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(letters, func(l Letter) bool { return l.Letter == name })
		if at < 0 {
			at = slices.IndexFunc(letters, func(l Letter) bool {
				return strings.EqualFold(l.Letter, name) && r.tiles[l.Letter] == ""
			})
		}
		if at < 0 {
			r.assume("The map has no %s.", fault.Quote(name))
			continue
		}
		answers[letters[at].Letter] = meaning
	}
	return answers, nil
}

// doubtful lists the letters to ask about: those that are not standard, and the standard ones that the map seems to
// use in another sense. One round of answers settles them all.
func (d drawing) doubtful(letters []Letter, answers map[string]string) (doubtful []Letter) {
	present, drawn := map[string]bool{}, map[string]bool{}
	for _, l := range letters {
		meaning, answered := answers[l.Letter]
		if !answered {
			meaning = standardMeaning(l.Letter)
		}
		present[meaning], drawn[strings.ToUpper(l.Letter)] = true, true
	}
	for _, l := range letters {
		if _, answered := answers[l.Letter]; answered {
			continue
		}
		letter, meaning, border := strings.ToUpper(l.Letter), standardMeaning(l.Letter), d.borderShare(l.Letter)
		isHazard := meaning == asPit || meaning == asHole || meaning == asCliff
		fencesIn := border > 0.75 || meaning == asPit && border > 0.5
		mayBeFinish := letter == "F" && !present[asPrize] && (drawn["."] || drawn[blank])
		switch {
		case meaning == "":
			l.Likely = likelyMeaning(letter, border, present)
		case isHazard && fencesIn && !drawn["#"]:
			l.Likely = asWall
		case mayBeFinish:
			l.Likely = asPrize
		case !present[asStart] && l.Count == 1 && (isHazard || letter == "F"):
			l.Likely = meaning
		default:
			continue
		}
		doubtful = append(doubtful, l)
	}
	if len(doubtful) == 1 && doubtful[0].Letter == blank && !d.inSheet && !present[asFloor] {
		return nil // nothing else can be the floor
	}
	return doubtful
}

// likelyMeaning goes by what is common in the maps of courses and games.
func likelyMeaning(letter string, borderShare float64, present map[string]bool) string {
	isAmong := func(letters string) bool { return slices.Contains(strings.Split(letters, ""), letter) }
	switch {
	case isAmong(" 0_·□"):
		return asFloor
	case isAmong("W1%+|█■") || borderShare > 0.75:
		return asWall
	case isAmong("AP@2") && !present[asStart]:
		return asStart
	case isAmong("ET$*23") && !present[asPrize]:
		return asPrize
	}
	return ""
}
