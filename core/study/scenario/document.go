package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
)

// The limits of a file. A table's rows do not count towards maxValues.
const (
	MaxBytes  = 32 << 20
	maxDepth  = 12
	maxValues = 200_000
)

// mayBeNull lists the keys whose default is "none". Elsewhere a null is most likely a NaN that was lost.
const mayBeNull = "title note target m sweeps phases decay overrides sliders tiles start columns timelimit"

// ErrTooLarge refuses input past MaxBytes.
var ErrTooLarge = fmt.Errorf("the input is past the limit of %d MB", MaxBytes>>20)

// Text decodes a file: UTF-8, or whatever its byte-order mark names.
func Text(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", ErrTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil || strings.ContainsRune(string(text), 0) {
		return "", errors.New(`the file is not UTF-8 text; save it again as UTF-8 (in Excel, "CSV UTF-8")`)
	}
	return string(text), nil
}

// Document is a scenario's JSON, parsed but not yet checked.
type Document map[string]any

// Parse reads and checks a scenario.
func Parse(text string, pace mdp.Pace) (*Scenario, error) {
	document, err := ReadDocument(text, pace)
	if err != nil {
		return nil, err
	}
	return document.Scenario()
}

// ReadDocument parses JSON token by token, so as to refuse a repeated key, and to stop at a limit before
// memory is spent.
func ReadDocument(text string, pace mdp.Pace) (Document, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLarge
	}
	r := reader{Decoder: json.NewDecoder(strings.NewReader(text)), pace: pace}
	r.UseNumber()
	root, err := r.value("", 0)
	if err == nil {
		if _, end := r.Token(); !errors.Is(end, io.EOF) {
			err = &json.SyntaxError{}
		}
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, NotJSON(text)
	}
	if err != nil {
		return nil, err
	}
	document, isObject := root.(map[string]any)
	if !isObject {
		return nil, errors.New(`a scenario is a JSON object, such as {"world": {"map": ["S..G"]}}`)
	}
	return document, nil
}

type reader struct {
	*json.Decoder
	pace   mdp.Pace
	values int
}

func (r *reader) value(path string, depth int) (any, error) {
	r.values++
	if r.values > maxValues {
		return nil, fault.At(path, "the scenario is past the limit of %d values, not counting a table's rows", maxValues)
	}
	if depth > maxDepth {
		return nil, fault.At(fmt.Sprintf("%.60s", path), "nesting is past the limit of %d levels", maxDepth)
	}
	if depth > 1 && depth < 4 && recordingPath.MatchString(path) {
		return r.recording(path)
	}
	token, err := r.Token()
	switch {
	case err != nil:
		return nil, err
	case token == json.Delim('{'):
		return r.object(path, depth)
	case token != json.Delim('['):
		return token, nil
	case strings.EqualFold(path, "world.transitions"):
		return r.transitions()
	}
	list := []any{}
	for r.More() {
		item, err := r.value(fmt.Sprintf("%s[%d]", path, len(list)), depth+1)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err = r.Token()
	return list, err
}

func (r *reader) object(path string, depth int) (any, error) {
	object := map[string]any{}
	for r.More() {
		token, err := r.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		if _, twice := object[key]; twice {
			return nil, fault.At(path, "the key %s is given twice; remove one", fault.Quote(key))
		}
		if object[key], err = r.value(join(path, key), depth+1); err != nil {
			return nil, err
		}
		if object[key] == nil && !slices.Contains(strings.Fields(mayBeNull), strings.ToLower(key)) {
			return nil, fault.At(join(path, key), "null is no value; give one, or remove the key for its default")
		}
		if path == "" && strings.EqualFold(key, "version") {
			// A later format may break every other rule, so say this first.
			if version, err := loose.Number(object[key]); err == nil && version > Version {
				return nil, fault.At("version", "this scenario is version %v, and this Mixwell reads up to version %d; use a newer Mixwell", version, Version)
			}
		}
	}
	_, err := r.Token()
	return object, err
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return fmt.Sprintf("%s.%.200s", path, key)
}
