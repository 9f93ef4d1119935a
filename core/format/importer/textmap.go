package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/world/grid"
)

// maxMapBytes is many times what the largest map takes in its wordiest form.
const maxMapBytes = 1 << 20

var errMapTooLarge = fmt.Errorf("the file has no header of transitions, and is too large for a map of up to %d by %d",
	grid.MaxSide, grid.MaxSide)

var (
	// wrapping is a line around a map that is no part of it: Python's three quotes, or Excel's sep=.
	wrapping    = regexp.MustCompile(`^\s*((\w+\s*=\s*)?("""|''')\\?|sep=.)\s*$`)
	sizeLine    = regexp.MustCompile(`^\s*(\d+)(?:[\s,;x×]+(\d+))?[\s,;]*$`)
	word        = regexp.MustCompile(`\pL\pL`)
	capitalised = regexp.MustCompile(`^\p{Lu}\p{Ll}+( |$)`)
)

// textMap reads a map that is plain, spaced or in the cells of a sheet, below any titles and a line with its size.
func (r *reading) textMap(text string) error {
	if len(text) > maxMapBytes {
		return errMapTooLarge
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if wrapping.MatchString(line) {
			lines[i] = ""
		}
	}
	first, title := r.passTitles(lines)
	filled := slices.IndexFunc(lines[first:], hasLetters)
	if filled < 0 {
		return errUnknownForm
	}
	if size := sizeLine.FindStringSubmatch(lines[first+filled]); size != nil {
		if below := splitLines(lines[first+filled+1:]); below.hasSize(size[1], size[2]) {
			r.assume("Line %d is taken as the map's size.", first+filled+1)
			return r.setMap(below, title)
		}
	}
	return r.setMap(splitLines(lines[first:]), title)
}

// passTitles gives the index of the first line below the titles.
func (r *reading) passTitles(lines []string) (first int, title string) {
	const mostTitles = 50
	titles := 0
	for i, line := range lines {
		switch {
		case !hasLetters(line):
			if titles > 0 {
				first = i + 1
			}
		case titles < mostTitles && isTitle(line, lines[i+1:]):
			r.noteTitle(&title, i+1, strings.Trim(line, sheet.Separators+`"# `))
			first, titles = i+1, titles+1
		default:
			return first, title
		}
	}
	return first, title
}

// noteTitle keeps the first title.
func (r *reading) noteTitle(title *string, line int, text string) {
	if *title == "" {
		*title = text
	}
	r.assume("Line %d, %s, is taken as a title.", line, fault.Quote(text))
}

// isTitle reports whether a line is a title. It must have a word, and several different letters that are no tiles, so
// that a row with a typo is not one. If it is as wide as the map's last row, the map must not use those letters either.
func isTitle(line string, below []string) bool {
	line = bare(line)
	foreign := ""
	for _, letter := range line {
		isNew := standardMeaning(string(letter)) == "" && !strings.ContainsRune(foreign, letter)
		if isNew && len(foreign) < 100 && (unicode.IsLetter(letter) || unicode.IsDigit(letter)) {
			foreign += string(letter)
		}
	}
	count := utf8.RuneCountInString(foreign)
	if !word.MatchString(line) || count < 2 || count == 2 && !capitalised.MatchString(line) {
		return false
	}
	at := lastIndexFunc(below, hasLetters)
	if at < 0 {
		return strings.Contains(line, " ") || !strings.ContainsAny(line, ".#")
	}
	last := bare(below[at])
	firstWord := strings.Fields(line)[0]
	switch width := utf8.RuneCountInString(last); {
	case isRowWithTypo(line, last):
		return false
	case len(firstWord) == width && strings.Trim(firstWord, standardLetters+"F") == "": // a row, with a remark after it
		return false
	case utf8.RuneCountInString(line) != width:
		return true
	}
	rows := slices.DeleteFunc(slices.Clone(below), func(row string) bool { return len(bare(row)) != len(last) })
	return !strings.Contains(line, ".") && !strings.ContainsAny(strings.Join(rows, ""), foreign)
}

// isRowWithTypo reports whether a line splits into as many cells as a row of the map does, and most of them are tiles.
func isRowWithTypo(line, row string) bool {
	separator := sheet.Separator(row, anySeparator, nil)
	both, _ := sheet.Rows(line+"\n"+row, separator) // neither holds a quote
	if len(both) != 2 || len(both[0].Cells) != len(both[1].Cells) {
		return false
	}
	tiles := slices.DeleteFunc(both[0].Cells, func(cell string) bool { return len(cell) > len("-1") })
	return 2*len(tiles) > len(both[1].Cells)
}

func lastIndexFunc(lines []string, matches func(string) bool) int {
	last := len(lines) - 1
	for last >= 0 && !matches(lines[last]) {
		last--
	}
	return last
}
