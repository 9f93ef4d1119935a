package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/lexer"
)

var resolutionHints = []Hint{
	NewHint(`^return statement not within a function`, "this return is outside any function; indent it under its def"),
	NewHint(`^(break|continue) not in a loop`, "this $1 is outside any loop; indent it under its for or while"),
	NewHint(`^can't assign to callexpr`,
		"a call can't be assigned to; to set an item, use square brackets, as in w[key] = 1"),
	NewHint(`^can't assign to (binaryexpr|literal|unaryexpr|condexpr)`,
		"only a name or an item can be on the left of =, and a name has only letters, digits and _"),
	NewHint(`^load statement within`, noLoad),
}

// foreignNames gives what to write for a name of another language, in lower case.
var foreignNames = map[string]string{
	"true": "True", "false": "False", "none": "None", "null": "None", "nil": "None", "infinity": "math.inf",
}

// foreignFunctions is the same for names that are called.
var foreignFunctions = map[string]string{
	"ln": "math.log", "length": "len", "xrange": "range", "power": "pow", "printf": "print", "println": "print",
	"argmax": "max(d, key=d.get) for a dict d", "argmin": "min(d, key=d.get) for a dict d",
	"mean": "sum(xs) / len(xs)",
}

var absentBuiltins = strings.Fields(`bin callable complex eval exec exit format frozenset globals hex id input iter
	locals next object oct open quit setattr slice super vars`)

func (s *Script) explainResolution(err resolve.Error) Diagnosis {
	t := newText(s.Source)
	at := t.tokenFrom(t.offset(err.Pos))
	if first, end := t.statement(at); err.Msg == "can't assign to callexpr" && t.token(first).Is("for") {
		return *t.say(at, `a comma is missing before the "(" after %s`, t.shown(t.find(at, end, "(")-1))
	}
	if !strings.HasPrefix(err.Msg, "undefined: ") {
		return Diagnosis{int(err.Pos.Line), reword(resolutionHints, err.Msg)}
	}
	u := undefined{text: t, script: s, at: at, position: err.Pos}
	u.name = t.token(u.at).Text
	message := fmt.Sprintf("%.40s is not defined", u.name)
	if advice := u.advise(); advice != "" {
		message += "; " + advice
	}
	return Diagnosis{int(err.Pos.Line), message}
}

// undefined is a use of a name that has no value.
type undefined struct {
	text
	script   *Script
	name     string
	at       int
	position syntax.Position
}

func (u undefined) advise() string {
	s, next := u.script, u.token(u.at+1)
	called := next.Is("(")
	if meant := foreignNames[strings.ToLower(u.name)]; meant != "" {
		return "write " + meant
	}
	if next.Is(".") && slices.Contains(s.Fields, u.token(u.at+2).Text) && u.visible(s.Owner) && u.scope() == "" &&
		len(nearest(u.name, u.ownNames())) == 0 {
		return fmt.Sprintf("did you mean %s.%s?", s.Owner, u.token(u.at+2).Text)
	}
	if advice := slices.DeleteFunc([]string{u.bareWord(), u.scope()}, isEmpty); len(advice) > 0 {
		return strings.Join(advice, "; otherwise, ")
	}
	if member := u.moduleMember(called); member != "" {
		return "write " + member
	}
	if advice := cmp.Or(u.misspelling(u.ownNames()), s.Absent[u.name]); advice != "" {
		return advice
	}
	switch {
	case called && foreignFunctions[u.name] != "":
		return "write " + foreignFunctions[u.name]
	case called && u.name == "assert":
		return noAssert
	case called && slices.Contains(absentBuiltins, u.name):
		return "this function of Python's is not here"
	}
	if first, _ := u.statement(u.at); first == u.at {
		if meant := nearest(u.name, []string{"return", "pass", "break", "continue"}); len(meant) > 0 {
			return fmt.Sprintf("did you mean %s?", meant[0])
		}
	}
	return u.misspelling(u.builtinNames(called))
}

func isEmpty(text string) bool { return text == "" }

// bareWord advises on a string without its quotes, or a field without its owner.
func (u undefined) bareWord() string {
	s, next := u.script, u.token(u.at+1)
	switch {
	case slices.Contains(s.Strings, u.name) && !next.Is("(", ".", "["):
		return fmt.Sprintf("write it in quotes, as %q, if it is a string", u.name)
	case slices.Contains(s.Fields, u.name) && !next.Is("(") && u.visible(s.Owner):
		return fmt.Sprintf("did you mean %s.%s?", s.Owner, u.name)
	}
	return ""
}

// compile parses and resolves a source, and returns the errors in its names. The file is nil if it does not parse.
func (s *Script) compile(source string) (*syntax.File, resolve.ErrorList) {
	file, _ := s.Options.Parse(s.FileName, source, 0)
	if file == nil {
		return nil, nil
	}
	mistakes, _ := errors.AsType[resolve.ErrorList](resolve.File(file, s.Predeclared.Has, starlark.Universe.Has))
	return file, mistakes
}

// visible reports whether another name would be defined in the place of this one.
func (u undefined) visible(name string) bool {
	file, mistakes := u.script.compile(u.edited(u.replace(u.at, name)))
	return name != "" && file != nil && !slices.ContainsFunc(mistakes, func(e resolve.Error) bool {
		return e.Pos.Line == u.position.Line && e.Pos.Col == u.position.Col
	})
}

// scope advises on a name that the script does define, but out of reach.
func (u undefined) scope() (advice string) {
	file, _ := u.script.compile(u.source)
	named := func(b *resolve.Binding) bool { return b.First != nil && b.First.Name == u.name }
	globals := file.Module.(*resolve.Module).Globals
	if at := slices.IndexFunc(globals, named); at >= 0 {
		return fmt.Sprintf("it gets its value only later, on line %d", globals[at].First.NamePos.Line)
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if def, isDef := node.(*syntax.DefStmt); isDef && advice == "" {
			start, end := def.Span()
			outside := u.position.Line < start.Line || u.position.Line > end.Line
			if outside && slices.ContainsFunc(def.Function.(*resolve.Function).Locals, named) {
				advice = fmt.Sprintf("the %s of the function %s exists only inside that function", u.name, def.Name.Name)
			}
		}
		return true
	})
	return advice
}

// moduleMember gives the full name of a module's function that is called, or of its constant that is not.
func (u undefined) moduleMember(called bool) string {
	for _, name := range u.script.Predeclared.Keys() {
		if module, isModule := u.script.Predeclared[name].(*starlarkstruct.Module); isModule {
			member, found := module.Members[u.name]
			if _, callable := member.(starlark.Callable); found && callable == called {
				return name + "." + u.name
			}
		}
	}
	return ""
}

// ownNames lists the names in the script, but for built-in ones and those that follow a dot.
func (u undefined) ownNames() (names []string) {
	for i, token := range u.tokens {
		builtin := starlark.Universe.Has(token.Text) || u.script.Predeclared.Has(token.Text)
		if token.Kind == lexer.Name && !builtin && !u.token(i-1).Is(".") {
			names = append(names, token.Text)
		}
	}
	return names
}

// builtinNames lists the built-in functions, or else the other built-in values.
func (u undefined) builtinNames(functions bool) (names []string) {
	for _, scope := range []starlark.StringDict{u.script.Predeclared, starlark.Universe} {
		for _, name := range scope.Keys() {
			if _, callable := scope[name].(starlark.Callable); callable == functions {
				names = append(names, name)
			}
		}
	}
	return names
}

func (u undefined) misspelling(known []string) string {
	const mostTried = 8
	near := nearest(u.name, known)
	for _, name := range near[:min(len(near), mostTried)] {
		if u.visible(name) {
			return fmt.Sprintf("did you mean %s?", name)
		}
	}
	return ""
}
