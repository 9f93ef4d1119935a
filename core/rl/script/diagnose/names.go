package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"example.com/mixwell/core/util/fault"
)

var resolutionHints = []Hint{
	NewHint(`^return statement not within a function`, "this return is outside any function; indent it under its def"),
	NewHint(`^(break|continue) not in a loop`, "this $1 is outside any loop; indent it under its for or while"),
	NewHint(`^can't assign to callexpr`, "a call can't be assigned to; to set an item, use square brackets, as in w[key] = 1"),
	NewHint(`^can't assign to sliceexpr`,
		"a slice can't be assigned to here; set each item in a loop, or write items.clear() and then items.extend(new)"),
	NewHint(`^can't assign to `, "only a name or an item can be on the left of =, and a name has only letters, digits and _"),
	NewHint(`^can't use \w+ expression in augmented assignment`, "+= and its like change one name or item at a time"),
	NewHint(`^load statement within`, "nothing can be loaded; math is already here"),
}

// foreignNames gives what to write for a name of another language or library.
var foreignNames = map[string]string{
	"true": "True", "false": "False", "null": "None", "ln": "math.log",
	"argmax": "max(d, key=d.get) for a dict d", "mean": "sum(xs) / len(xs)",
}

// undefinedName matches Starlark's message, which may offer the nearest of the variables that are in reach.
var undefinedName = regexp.MustCompile(`^undefined: (\S+)(?: \(did you mean (\S+)\?\))?$`)

func (s *Script) explainResolution(err resolve.Error) Diagnosis {
	match := undefinedName.FindStringSubmatch(err.Msg)
	if match == nil {
		return Diagnosis{int(err.Pos.Line), reword(resolutionHints, err.Msg)}
	}
	t := newText(s.Source)
	message := fmt.Sprintf("%.40s is not defined", match[1])
	if advice := s.adviseOnName(t, t.tokenFrom(t.offset(err.Pos)), match[2]); advice != "" {
		message += "; " + advice
	}
	return Diagnosis{int(err.Pos.Line), message}
}

// adviseOnName says what to write for the undefined name at a token, or gives "". NearVariable is the variable that
// Starlark suggested, if any.
func (s *Script) adviseOnName(t text, at int, nearVariable string) string {
	name, next := t.token(at).Text, t.token(at+1)
	called := next.Is("(")
	namesSlider := t.token(at-2).Is("slider") && t.token(at-1).Is("(")
	switch member := s.moduleMember(name, called); {
	case namesSlider || slices.Contains(s.Strings, name) && !next.Is("(", ".", "["):
		return fmt.Sprintf("write it in quotes, as %q, if it is a string", name)
	case foreignNames[name] != "":
		return "write " + foreignNames[name]
	case member != "":
		return "write " + member
	case called && name == "assert":
		return noAssert
	case s.Owner != "" && slices.Contains(s.Fields, name) && !called:
		return fmt.Sprintf("did you mean %s.%s?", s.Owner, name)
	case s.Absent[name] != "" && fault.Nearest(name, []string{nearVariable}) == "":
		return s.Absent[name]
	case nearVariable == "" && s.Owner != "" && s.Owner != name && next.Is(".") && slices.Contains(s.Fields, t.token(at+2).Text):
		return fmt.Sprintf("did you mean %s.%s?", s.Owner, t.token(at+2).Text)
	}
	if line := t.lineThatBinds(name); line > 0 {
		return fmt.Sprintf("the %s of line %d does not exist yet, or exists only inside its own function or comprehension", name, line)
	}
	if meant := cmp.Or(nearVariable, fault.Nearest(name, append(s.builtinNames(called), "return"))); meant != "" {
		return fmt.Sprintf("did you mean %s?", meant)
	}
	return ""
}

// lineThatBinds finds where a name is assigned, defined, looped over or a parameter, or else gives 0.
func (t text) lineThatBinds(name string) int {
	for i, token := range t.tokens {
		if !token.Is(name) {
			continue
		}
		first, _ := t.statement(i)
		if i == first && t.token(i+1).Is("=") || t.token(i-1).Is("for") || t.token(first).Is("def") && t.find(first, i, ":", "=") < 0 {
			return token.Line
		}
	}
	return 0
}

// moduleMember gives the full name of a module's function that is called, or of its constant that is not.
func (s *Script) moduleMember(name string, called bool) string {
	for _, module := range s.Modules {
		member, _ := s.Predeclared[module].(starlark.HasAttrs).Attr(name) // the error is that it has none
		if _, callable := member.(starlark.Callable); member != nil && callable == called {
			return module + "." + name
		}
	}
	return ""
}

// builtinNames lists the built-in functions, or else the other built-in values.
func (s *Script) builtinNames(functions bool) (names []string) {
	for _, scope := range []starlark.StringDict{s.Predeclared, starlark.Universe} {
		for _, name := range scope.Keys() {
			if _, callable := scope[name].(starlark.Callable); callable == functions {
				names = append(names, name)
			}
		}
	}
	return names
}
