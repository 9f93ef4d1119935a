package importer

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/world/table"
)

var printedDict = regexp.MustCompile(`^\s*\{\s*(\d+\s*:|')`)

// json tells the JSON forms apart by their keys. Whatever fits none is read as a scenario, for its errors.
func (r *reading) json(text string) (err error) {
	if printedDict.MatchString(text) {
		return errors.New("this is a Python dict as print writes it, which is not JSON; write it with json.dump")
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token() // the brace; a syntax error is reported below
	first, _ := decoder.Token()
	firstKey, _ := first.(string)
	if _, err := strconv.Atoi(firstKey); err == nil {
		if !json.Valid([]byte(text)) {
			return scenario.NotJSON(text)
		}
		return r.gymnasium([]byte(text), table.Spec{}, nil)
	}
	var file struct{ P, Scenario, World, Map, Transitions json.RawMessage }
	if strings.EqualFold(firstKey, "world") || json.Unmarshal([]byte(text), &file) != nil || file.World != nil {
		r.Scenario, err = scenario.Parse(text, r.pace)
		return err
	}
	switch {
	case file.Scenario != nil:
		r.assume("The file is a report or an export; this is its scenario.")
		text = string(file.Scenario)
	case file.P != nil:
		return r.arrays(text)
	case file.Map != nil || file.Transitions != nil:
		r.assume("The file is a world alone; every other setting has its default.")
		text = `{"world": ` + text + "}"
	}
	r.Scenario, err = scenario.Parse(text, r.pace)
	return err
}
