package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/mixwell/core/util/fault"
)

// NotJSON gives the place of text's first syntax error, and says how to mend it.
func NotJSON(text string) error {
	at, message := syntaxError(text), ""
	before := strings.TrimRight(text[:at], " \t\r\n")
	switch {
	case strings.TrimSpace(text) == "":
		message = "there is no text"
	case at == len(text):
		at, message = len(before), "the text ends before every bracket and quote is closed; the file may be cut off"
	case isInQuotes(text[:at]):
		message = mistakeInQuotes(text[at])
	case strings.HasSuffix(before, ",") && strings.ContainsRune("}]", rune(text[at])):
		at, message = len(before)-1, fmt.Sprintf("a comma can't come just before %c; remove it", text[at])
	default:
		at, message = mistakeOutsideQuotes(text, at)
	}
	line := strings.Count(text[:at], "\n") + 1
	column := utf8.RuneCountInString(text[strings.LastIndexByte(text[:at], '\n')+1:at]) + 1
	return &fault.Error{Path: "JSON", Line: line, Message: fmt.Sprintf("column %d: %s", column, message)}
}

// syntaxError is the offset of the first byte that JSON can't go on with, or else the length of the text.
func syntaxError(text string) int {
	// No JSON goes on with a zero byte, so there is always an error.
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+"\x00"), new(json.RawMessage)))
	return int(syntax.Offset) - 1
}

func canGoOn(start, more string) bool { return syntaxError(start+more) == len(start+more) }

// isInQuotes reports whether some JSON stops inside a string. Only there can a tilde follow; the four b's before it
// complete any escape that is under way.
func isInQuotes(start string) bool { return canGoOn(start, "bbbb~") }

func mistakeInQuotes(stray byte) string {
	switch {
	case stray == '\n' || stray == '\r':
		return `a text in quotes must end on its line; close the quote, or write a line break as \n`
	case stray < ' ':
		return `a text in quotes can't hold a tab or a control character; write a tab as \t`
	}
	return `a backslash in quotes must be written twice, as \\`
}

const wordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-."

var (
	word       = regexp.MustCompile(`^[\pL\d_+.-]+`)
	likeNumber = regexp.MustCompile(`(?i)^[-+]?([.\d]|nan$|inf$|infinity$)`)
	constants  = map[string]string{"true": "true", "false": "false", "null": "null", "none": "null"}
)

// mistakeOutsideQuotes moves the place back to the start of the word that it is in, if any.
func mistakeOutsideQuotes(text string, at int) (place int, message string) {
	stray, _ := utf8.DecodeRuneInString(text[at:])
	wordStart := len(strings.TrimRight(text[:at], wordLetters))
	bare := word.FindString(text[wordStart:])
	startsValue := strings.ContainsRune(`"[{`, stray) || wordStart == at && bare != ""
	switch {
	case stray == '#' || strings.HasPrefix(text[at:], "//") || strings.HasPrefix(text[at:], "/*"):
		return at, "JSON can't hold a comment; remove it"
	case json.Valid([]byte(text[:at])):
		return at, "there is more after the last closing bracket; remove it, or check that the brackets pair up"
	case strings.ContainsRune("'‘’“”„", stray):
		return at, fmt.Sprintf(`write each quote as ", and not as %c`, stray)
	case canGoOn(text[:at], ":"):
		return at, "a colon is missing after the key"
	case startsValue && canGoOn(text[:at], ","):
		return at, "a comma is missing before this, or a quote within a text lacks its backslash"
	case bare == "" || wordStart < at && json.Valid([]byte(bare)):
		return at, fmt.Sprintf("%q is out of place", string(stray))
	case constants[strings.ToLower(bare)] != "":
		return wordStart, fmt.Sprintf("write %s as %s", bare, constants[strings.ToLower(bare)])
	case likeNumber.MatchString(bare) && canGoOn(text[:wordStart], "0"):
		return wordStart, fault.Quote(bare) + " is not a number; write one such as 0.25 or 1e6"
	}
	return wordStart, fmt.Sprintf("%.40s needs double quotes around it", bare)
}
