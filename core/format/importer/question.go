package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
	"example.com/mixwell/core/world/grid"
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
	// IsNumber says that the letter can be its own meaning: a tile that ends the episode with that reward.
	IsNumber bool `json:"isNumber,omitempty"`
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
	return fmt.Sprintf("the map does not say what %s %s%s; a letter can be %s, or a number, which ends the episode with that reward",
		joinWords(names, "and"), verb, doubts, strings.Join(q.Meanings, ", "))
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
	letter = strings.ToUpper(letter)
	if letter == "F" {
		return asFloor
	}
	if at := strings.Index(standardLetters, letter); at >= 0 && len(letter) == 1 {
		return meanings()[at]
	}
	return ""
}

// legend translates each letter of the drawing into a map's letter, and gives tiles for any that are not standard. If a
// meaning is in doubt, the error is a *Question.
func (r *reading) legend(d drawing) (legend map[string]string, tiles map[string]grid.Tile, err error) {
	letters := d.letters()
	answers, err := r.answers(letters)
	if err != nil {
		return nil, nil, err
	}
	if doubtful := d.doubtful(letters, answers); doubtful != nil {
		return nil, nil, &Question{Letters: doubtful, Meanings: meanings(), Rows: d.preview()}
	}
	legend, tiles = map[string]string{}, map[string]grid.Tile{}
	var taken []string
	for _, l := range letters {
		meaning, answered := answers[l.Letter]
		reward, isReward := asReward(meaning)
		switch {
		case r.isSettled(l.Letter):
			legend[l.Letter] = l.Letter
			continue
		case isReward:
			legend[l.Letter] = r.freeLetter(tiles)
			tiles[legend[l.Letter]] = grid.Tile{Reward: &reward, Terminal: new(true)}
			r.assume("%s becomes the tile %s, which ends the episode with a reward of %v.", letterName(l.Letter), legend[l.Letter], reward)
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
	if len(tiles) == 0 {
		return legend, nil, nil
	}
	return legend, tiles, nil
}

// asReward reads a letter or a meaning that is a number.
func asReward(text string) (reward float64, isNumber bool) {
	reward, err := loose.Number(text)
	return reward, err == nil
}

// freeLetter is the first from A on that has no meaning yet.
func (r *reading) freeLetter(tiles map[string]grid.Tile) string {
	for next := 'A'; ; next++ {
		letter := string(next)
		if _, taken := tiles[letter]; !taken && unicode.IsLetter(next) && standardMeaning(letter) == "" && !r.isSettled(letter) {
			return letter
		}
	}
}

// answers checks the meanings that the user gave, and returns them by letter. A meaning given for "w" applies to "W" if
// the map has only that.
func (r *reading) answers(letters []Letter) (map[string]string, error) {
	r.tilesUsed = true
	answers := map[string]string{}
	for _, l := range letters {
		if r.isSettled(l.Letter) {
			answers[l.Letter] = cmp.Or(standardMeaning(l.Letter), asFloor) // it is not asked about, and keeps its own tile
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.tiles)) {
		meaning, err := fault.Word("tile "+fault.Quote(name), "meaning", r.tiles[name], meanings())
		if _, isReward := asReward(r.tiles[name]); isReward {
			meaning = r.tiles[name]
		} else if err != nil {
			return nil, fmt.Errorf("%w (or give a number, for a tile that ends the episode with that reward)", err)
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
	// Numbers that stand for kinds of cell are single digits, and one of them is the wall.
	hasRewards := drawn["#"] || slices.ContainsFunc(letters, func(l Letter) bool {
		_, isNumber := asReward(l.Letter)
		return isNumber && len(l.Letter) > 1
	})
	for _, l := range letters {
		if _, answered := answers[l.Letter]; answered {
			continue
		}
		letter, meaning, border := strings.ToUpper(l.Letter), standardMeaning(l.Letter), d.borderFraction(l.Letter)
		isHazard := meaning == asPit || meaning == asHole || meaning == asCliff
		fencesIn := border > 0.75 || meaning == asPit && border > 0.5
		mayBeFinish := letter == "F" && !present[asPrize] && (drawn["."] || drawn[blank])
		reward, isNumber := asReward(letter)
		l.IsNumber = isNumber
		switch {
		case reward != 0 && hasRewards && (present[asStart] || letter != "2"):
			l.Likely = l.Letter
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
func likelyMeaning(letter string, borderFraction float64, present map[string]bool) string {
	isAmong := func(letters string) bool { return slices.Contains(strings.Split(letters, ""), letter) }
	switch {
	case isAmong(" 0_·□"):
		return asFloor
	case isAmong("W1%+|█■") || borderFraction > 0.75:
		return asWall
	case isAmong("AP@2") && !present[asStart]:
		return asStart
	case isAmong("ET$*23") && !present[asPrize]:
		return asPrize
	}
	return ""
}
