// Package diagnose puts Starlark's errors in the words of a student who is thinking in Python.
//
// Advice rests on the tokens at the error's position, and never on the text of strings or comments. Where a cause is
// a guess, it is confirmed: the repair is made on a copy of the script, and the error must go away.
//
// The package knows nothing of what a script is for. The caller describes that in a Script.
package diagnose

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Script is a source, with the setting in which it runs.
type Script struct {
	FileName    string
	Source      string // its lines end in "\n"
	Options     *syntax.FileOptions
	Predeclared starlark.StringDict

	// Strings are words that a student may forget to quote, such as the names of actions.
	Strings []string
	// Fields may be written without their Owner, which is the name of a parameter: row for s.row.
	Owner  string
	Fields []string
	// Modules are those that may be imported.
	Modules []string
	// Absent gives advice on names, modules and statements that a student may expect, but that the setting lacks.
	Absent map[string]string
	// Hints reword the errors of a run that are peculiar to the setting. They come before the general ones.
	Hints []Hint
}

// Diagnosis is what is wrong, and where.
type Diagnosis struct {
	Line    int // from 1, or 0 if no line is at fault
	Message string
}

// Explain diagnoses an error from parsing, compiling or running the script.
func (s *Script) Explain(err error) Diagnosis {
	found := Diagnosis{Message: err.Error()}
	if parsing, ok := errors.AsType[syntax.Error](err); ok {
		found = s.explainSyntax(parsing)
	} else if names, ok := errors.AsType[resolve.ErrorList](err); ok {
		found = s.explainResolution(names[0])
	} else if running, ok := errors.AsType[*starlark.EvalError](err); ok {
		found = s.explainRun(running)
	}
	found.Message = fmt.Sprintf("%.400s", strings.ReplaceAll(found.Message, "builtin_function_or_method", "function"))
	return found
}
