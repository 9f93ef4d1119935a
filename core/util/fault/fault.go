// Package fault describes mistakes in a user's input: where each is, and how to mend it.
package fault

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// Error is a mistake at one place in a scenario.
type Error struct {
	Path    string // such as "explore.epsilon"; the page shows the message beside that control
	Line    int    // of a script, from 1; otherwise 0
	Message string
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s line %d: %s", e.Path, e.Line, e.Message)
	case e.Path == "":
		return e.Message
	}
	return e.Path + ": " + e.Message
}

// Is compares messages only, so that errors.Is still finds a mistake after it has been given another path, as when it
// is in one of a race's rivals.
func (e *Error) Is(target error) bool {
	other, isMistake := target.(*Error)
	return isMistake && other.Message == e.Message
}

// At returns the mistake at path.
func At(path, format string, args ...any) error {
	return &Error{Path: path, Message: fmt.Sprintf(format, args...)}
}

// First returns the first mistake, or nil.
func First(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Within refuses a value outside [low, high], and NaN.
func Within[T int | int64 | float64](path string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return At(path, "%v is out of range; use %v to %v", value, low, high)
}

// Positive refuses a value that is not finite and above 0.
func Positive(path string, value float64) error {
	if value > 0 && !math.IsInf(value, 0) {
		return nil
	}
	return At(path, "%v is out of range; use a number above 0", value)
}

// Length refuses a text of more than that many characters.
func Length(path, text string, most int) error {
	if length := utf8.RuneCountInString(text); length > most {
		return At(path, "%d characters is past the limit of %d", length, most)
	}
	return nil
}

// Word finds word among known, exactly or else in another letter case. What names the kind of word.
func Word(path, what, word string, known []string) (string, error) {
	match := -1
	for i, candidate := range known {
		if candidate == word {
			return word, nil
		}
		if match < 0 && strings.EqualFold(candidate, word) {
			match = i
		}
	}
	if match < 0 {
		return "", Unknown(path, what, word, known)
	}
	return known[match], nil
}

// Unknown refuses a word, and offers the nearest known one or else the choices.
func Unknown(path, what, word string, known []string) error {
	const listed = 16
	if nearest := Nearest(word, known); nearest != "" {
		return At(path, "unknown %s %s; did you mean %s?", what, Quote(word), Quote(nearest))
	}
	choices := make([]string, 0, listed+1)
	for _, candidate := range known[:min(len(known), listed)] {
		choices = append(choices, Quote(candidate))
	}
	if len(known) > listed {
		choices = append(choices, "…")
	}
	return At(path, "unknown %s %s; use one of %s", what, Quote(word), strings.Join(choices, ", "))
}

// Quote puts a user's text in a message, cut to a readable length.
func Quote(text string) string {
	const longest = 40
	if cut := fmt.Sprintf("%.*s", longest, text); len(cut) < len(text) {
		text = cut + "…"
	}
	return fmt.Sprintf("%q", text)
}

// Nearest gives the known word of which word is most likely a misspelling, or "" if none is close.
func Nearest(word string, known []string) string {
	if len(word) > 64 {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	nearest, least := "", min(len(typed), 2+len(typed)/4)
	for _, candidate := range known {
		if distance := editDistance(typed, []rune(strings.ToLower(candidate))); distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// editDistance is Levenshtein's.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
