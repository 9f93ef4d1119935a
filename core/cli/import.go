package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

// Import is the command that converts a file.
type Import struct {
	File string   `arg:"" help:"The file, or - for standard input."`
	Onto string   `placeholder:"SCENARIO" help:"Read the file as a CSV of steps that an agent took in this scenario's world: a file, an example's name or a link."`
	Tile []string `sep:"none" placeholder:"LETTER=MEANING" help:"What a map's letter is: floor, wall, start, prize, pit, hole, cliff, or a number, which ends the episode with that reward."`
}

// Run prints the scenario. What was assumed goes to standard error.
func (c *Import) Run(t *Terminal) error {
	tiles, err := parseTiles(c.Tile)
	if err != nil {
		return err
	}
	var opened *importer.Import
	if c.Onto == "" {
		opened, err = t.open(c.File, tiles)
	} else {
		opened, err = c.readSteps(t, tiles)
	}
	if err != nil {
		return err
	}
	_, err = t.Out.Write(opened.Scenario.Pretty())
	return err
}

// readSteps streams the file, which may be far larger than any other.
func (c *Import) readSteps(t *Terminal, tiles map[string]string) (*importer.Import, error) {
	base, err := t.open(c.Onto, tiles)
	if err != nil {
		return nil, fmt.Errorf("--onto: %w", err)
	}
	in := t.In
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	opened, err := importer.ReadSteps(base.Scenario, in, mdp.Unpaced)
	if err != nil {
		return nil, err
	}
	for _, assumption := range opened.Assumed {
		t.tell(assumption)
	}
	return opened, nil
}

// parseTiles cuts each flag at its last "=", since that sign may itself be a map's letter.
func parseTiles(flags []string) (map[string]string, error) {
	tiles := map[string]string{}
	for _, flag := range flags {
		at := strings.LastIndexByte(flag, '=')
		if at < 1 {
			return nil, fault.At("--tile", "%s should be a letter and its meaning, such as W=wall", fault.Quote(flag))
		}
		letter, meaning := flag[:at], flag[at+1:]
		if earlier, given := tiles[letter]; given && earlier != meaning {
			return nil, fault.At("--tile", "%s is given two meanings; remove one", fault.Quote(letter))
		}
		tiles[letter] = meaning
	}
	return tiles, nil
}

// howToAnswer writes out the command that answers a question, with the answers given so far.
func howToAnswer(question *importer.Question, source string, given map[string]string) string {
	command := "mixwell import " + shellWord(source)
	add := func(letter, meaning string) {
		if strings.HasPrefix(letter, "-") { // on its own it would be taken for a flag
			command += " --tile=" + shellWord(letter+"="+meaning)
		} else {
			command += " --tile " + shellWord(letter+"="+meaning)
		}
	}
	for _, letter := range slices.Sorted(maps.Keys(given)) {
		add(letter, given[letter])
	}
	for _, letter := range question.Letters {
		add(letter.Letter, cmp.Or(letter.Likely, "MEANING"))
	}
	return "Answer with import --tile, which prints a scenario that every command takes. For example:\n  " + command
}

var plainWord = regexp.MustCompile(`^[\w./-][\w./=-]*$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
