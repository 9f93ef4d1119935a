package interpreter

import (
	"slices"
	"strings"

	"example.com/mixwell/core/rl/script/lexer"
)

// rewritten rewrites the imports of the modules that are in scope, and "is None", which Starlark lacks. Each line stays
// where it was, and ends in "\n".
func rewritten(source string, modules []string) string {
	source = lexer.WithPlainLineEnds(source)
	tokens := lexer.Scan(source)
	var out strings.Builder
	copied := 0
	replace := func(first, last lexer.Token, text string) {
		out.WriteString(source[copied:first.Start] + text + strings.Repeat("\\\n", last.Line-first.Line))
		copied = last.End
	}
	for i := 0; i+2 < len(tokens); i++ {
		switch token := tokens[i]; {
		case token.Is("is") && tokens[i+1].Is("None"):
			replace(token, token, "==")
		case token.Is("is") && tokens[i+1].Is("not") && tokens[i+2].Is("None"):
			replace(token, tokens[i+1], "!=")
		case token.Is("import", "from") && (i == 0 || tokens[i-1].Is("\n", ";")):
			length := slices.IndexFunc(tokens[i:], func(t lexer.Token) bool { return t.Is("\n", ";") || t.Kind == lexer.End })
			if assignment, known := asAssignment(tokens[i:i+length], modules); known {
				replace(token, tokens[i+length-1], assignment)
				i += length - 1
			}
		}
	}
	return out.String() + source[copied:]
}

// asAssignment turns "from math import exp, log as ln" into "exp, ln = math.exp, math.log", and an import that
// names nothing new into "pass".
func asAssignment(statement []lexer.Token, modules []string) (assignment string, known bool) {
	owner, items := "", statement[1:]
	if statement[0].Is("from") {
		if len(items) < 2 || !items[0].Is(modules...) || !items[1].Is("import") {
			return "", false
		}
		owner, items = items[0].Text+".", items[2:]
	}
	var names, values []string
	for {
		if len(items) == 0 || items[0].Kind != lexer.Name || owner == "" && !items[0].Is(modules...) {
			return "", false
		}
		name, value := items[0].Text, owner+items[0].Text
		items = items[1:]
		if len(items) >= 2 && items[0].Is("as") && items[1].Kind == lexer.Name {
			name, items = items[1].Text, items[2:]
		}
		if name != value {
			names, values = append(names, name), append(values, value)
		}
		if len(items) == 0 || !items[0].Is(",") {
			break
		}
		items = items[1:]
	}
	if len(names) == 0 {
		return "pass", len(items) == 0
	}
	return strings.Join(names, ", ") + " = " + strings.Join(values, ", "), len(items) == 0
}
