package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
	"example.com/mixwell/core/world/table"
)

// transitions reads a table's rows one at a time. They bypass mapstructure, which is too slow for them.
func (r *reader) transitions() (*table.Transitions, error) {
	var rows []table.Row
	var fields [7]any // one more than a row has, to notice a long one
	for r.More() {
		if len(rows) == table.MaxRows {
			return nil, fault.At("world.transitions", "the table is past the limit of %d rows", table.MaxRows)
		}
		if len(rows)%256 == 0 {
			if err := r.pace(); err != nil {
				return nil, err
			}
		}
		err := r.Decode(&fields)
		if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !wrongType {
			return nil, err
		}
		if err != nil || fields[6] != nil || fields[4] == nil {
			return nil, fault.At(table.RowPath(len(rows)), "a row is [state, action, next, probability, reward], and then true if it ends the episode")
		}
		row, err := Row([6]any(fields[:6]))
		if err != nil {
			return nil, fault.At(table.RowPath(len(rows)), "%v", err)
		}
		rows = append(rows, row)
		clear(fields[:])
	}
	if _, err := r.Token(); err != nil {
		return nil, err
	}
	return table.New(rows, table.RowPath)
}

// Row reads state, action, next, probability, reward and done from parsed JSON.
func Row(fields [6]any) (row table.Row, err error) {
	var errs [6]error
	row.State, errs[0] = name(fields[0])
	row.Action, errs[1] = name(fields[1])
	row.Prob, errs[3] = loose.Number(fields[3])
	row.Reward, errs[4] = loose.Number(fields[4])
	if fields[5] != nil {
		row.Done, errs[5] = loose.Truth(fields[5])
	}
	row.Next, errs[2] = name(fields[2])
	if row.Done { // the next state need have no name
		errs[2] = nil
	}
	for i, err := range errs {
		if err != nil {
			return row, fmt.Errorf("its %s: %w", [...]string{"state", "action", "next state", "probability", "reward", "done"}[i], err)
		}
	}
	return row, nil
}

func name(value any) (string, error) {
	if text, isString := value.(string); isString {
		return text, nil
	}
	if digits, isNumber := value.(json.Number); isNumber && !strings.ContainsAny(string(digits), ".eE") {
		return string(digits), nil
	}
	if x, err := loose.Number(value); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return strconv.Itoa(int(x)), nil
	}
	return "", fmt.Errorf("%s is not a name; use a string or a whole number", loose.Describe(value))
}
