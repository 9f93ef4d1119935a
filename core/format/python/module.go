// Package python gives what a student's own Python needs: the module that records an agent, a world in Gymnasium's
// form, and a notebook with both.
package python

import (
	"encoding/json"
	"strings"

	"example.com/mixwell/assets"
)

// Module is mixwell.py, whose show() uses the page at site. With no site, that is a local "mixwell serve".
func Module(site string) []byte {
	if site == "" {
		return []byte(assets.PythonModule)
	}
	const assignment = "\nSITE = "
	before, rest, _ := strings.Cut(assets.PythonModule, assignment)
	_, after, _ := strings.Cut(rest, "\n")
	quoted, _ := json.Marshal(site) // a string can't fail, and Python reads it as JSON does
	return []byte(before + assignment + string(quoted) + "\n" + after)
}
