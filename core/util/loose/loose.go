// Package loose reads the values of parsed JSON as people write them: a number may be in quotes.
package loose

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Number takes a JSON number, or a decimal number in quotes.
func Number(value any) (float64, error) {
	var text string
	switch v := value.(type) {
	case float64:
		return v, nil
	case int:
		return float64(v), nil
	case json.Number:
		text = string(v)
	case string:
		text = strings.TrimSpace(v)
	}
	x, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is too large", Describe(value))
	}
	if err != nil || strings.ContainsAny(text, "xXnN_") { // hexadecimal, Inf and NaN
		return 0, fmt.Errorf("%s is not a number; write one such as 0.25 or 1e6", Describe(value))
	}
	return x, nil
}

// Whole is Number, for a whole number.
func Whole(value any) (int, error) {
	x, err := Number(value)
	switch {
	case err != nil:
		return 0, err
	case x != math.Trunc(x):
		return 0, fmt.Errorf("%s is not a whole number", Describe(value))
	case math.Abs(x) > 1<<62:
		return 0, fmt.Errorf("%s is too large", Describe(value))
	}
	return int(x), nil
}

// Truth takes true, false, 1 or 0, in quotes or not.
func Truth(value any) (bool, error) {
	switch strings.ToLower(fmt.Sprint(value)) {
	case "true", "1":
		return true, nil
	case "false", "0":
		return false, nil
	}
	return false, fmt.Errorf("%s is neither true nor false", Describe(value))
}

// Describe names a value in a message.
func Describe(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return fault.Quote(v)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(value))
}
