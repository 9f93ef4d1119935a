package interpreter

import (
	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/lexer"
)

// readable ends each line in "\n", and turns "import math" into "pass", since math is already in scope.
func readable(source string) string {
	source = lexer.WithPlainLineEnds(source)
	tokens, text := lexer.Scan(source), []byte(source)
	for i := 0; i+2 < len(tokens); i++ {
		keyword, module, next := tokens[i], tokens[i+1], tokens[i+2]
		starts := i == 0 || tokens[i-1].Is("\n", ";")
		ends := next.Is("\n", ";") || next.Kind == lexer.End
		if starts && ends && keyword.Is("import") && module.Is("math") {
			copy(text[keyword.Start:], "pass  ")
			copy(text[module.Start:], "    ")
		}
	}
	return string(text)
}

// definition returns the last top-level def of a function, or nil.
func definition(file *syntax.File, function string) (last *syntax.DefStmt) {
	for _, statement := range file.Stmts {
		if def, isDef := statement.(*syntax.DefStmt); isDef && def.Name.Name == function {
			last = def
		}
	}
	return last
}

// firstParameter returns the name of a def's first parameter, or "".
func firstParameter(def *syntax.DefStmt) string { return parameterAt(def, 0) }

func parameterAt(def *syntax.DefStmt, place int) string {
	if def != nil && len(def.Params) > place {
		if parameter, isPlain := def.Params[place].(*syntax.Ident); isPlain {
			return parameter.Name
		}
	}
	return ""
}
