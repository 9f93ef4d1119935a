package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
)

// notation is how a sheet writes numbers.
type notation struct {
	decimal        rune // '.' or ','; 0 if the file does not show which
	commaSeparated bool // then a point is a decimal mark, unless the file shows otherwise
}

var (
	// eitherWay is 1,234 or 1.234, in which the mark could be a decimal one or could separate the thousands.
	eitherWay = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	grouped   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(_\d{3})+(\.\d*)?$`)
	millions  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3}){2,}$`)
	integer   = regexp.MustCompile(`^(0|-?[1-9]\d*)$`)
)

// findNotation takes the decimal mark from the first number that can be read only one way. A probability has no
// thousands, and a fraction's marks show nothing.
func findNotation(probs, rewards []string, separator rune) notation {
	for i, cell := range slices.Concat(probs, rewards) {
		at := strings.LastIndexAny(cell, ".,")
		switch {
		case at < 0 || strings.Contains(cell, "/"):
		case millions.MatchString(plainSigns(cell)):
			return notation{decimal: '.'}
		case strings.Count(cell, cell[at:at+1]) == 1 && (i < len(probs) || !eitherWay.MatchString(plainSigns(cell))):
			return notation{decimal: rune(cell[at])}
		}
	}
	return notation{commaSeparated: separator == ','}
}

// mayMislead reports whether a cell is a number such as 1,234, whose reading only the file's other numbers have settled.
func (n notation) mayMislead(cell string) bool {
	return (n.decimal == ',' || strings.Contains(cell, ",")) && eitherWay.MatchString(plainSigns(cell))
}

func plainSigns(cell string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '−', '–':
			return '-'
		case ' ', '\u00a0', '\u202f', '\'', '’':
			return '_'
		}
		return r
	}, cell)
}

// read takes a decimal number, a percentage or a fraction.
func (n notation) read(cell string) (float64, error) {
	if cell == "" {
		return 0, errors.New("the cell is empty; write a number")
	}
	top, bottom, isFraction := strings.Cut(cell, "/")
	if !strings.ContainsAny(top, "0123456789") {
		return 0, fmt.Errorf("%s is not a number", fault.Quote(cell))
	}
	if percent, isPercent := strings.CutSuffix(cell, "%"); isPercent {
		top, bottom, isFraction = percent, "100", true
	}
	x, err := n.readDecimal(strings.TrimSpace(top))
	if err != nil || !isFraction {
		return x, err
	}
	divisor, err := n.readDecimal(strings.TrimSpace(bottom))
	return x / divisor, err
}

func (n notation) readDecimal(cell string) (float64, error) {
	text := plainSigns(cell)
	switch n.decimal {
	case ',':
		text = strings.ReplaceAll(strings.ReplaceAll(text, ".", "_"), ",", ".")
	case '.':
		text = strings.ReplaceAll(text, ",", "_")
	default:
		if eitherWay.MatchString(text) && (!n.commaSeparated || strings.Contains(text, ",")) {
			return 0, fmt.Errorf("%s could have decimals or thousands; write it with no mark for thousands, or with a fourth decimal", fault.Quote(cell))
		}
	}
	if strings.Contains(text, "_") && grouped.MatchString(text) {
		text = strings.ReplaceAll(text, "_", "")
	}
	x, err := loose.Number(text)
	if err != nil && n.decimal != 0 {
		return 0, fmt.Errorf("%s is not a number, in a file whose decimal mark is %q", fault.Quote(cell), n.decimal)
	}
	return x, err
}
