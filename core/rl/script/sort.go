package script

import (
	"strings"

	"example.com/mixwell/core/rl/script/lexer"
)

// Learns reports whether a script is one that learns: it defines choose, and no policy. It reads only the tokens, so
// it has an answer for a script with a mistake too.
func Learns(source string) bool {
	if !strings.Contains(source, "choose") {
		return false
	}
	source = lexer.WithPlainLineEnds(source)
	tokens := lexer.Scan(source)
	chooses, policyIsTable := false, false
	defIndent := -1 // of the top-level function that the token is in, if any
	for i, token := range tokens[:len(tokens)-1] {
		next := tokens[i+1]
		starts := i == 0 || tokens[i-1].Kind == lexer.Newline || token.Is("def")
		if starts && token.Start-(strings.LastIndexByte(source[:token.Start], '\n')+1) <= defIndent {
			defIndent = -1
		}
		switch {
		case defIndent >= 0:
		case token.Is("def") && next.Is("policy"):
			return false
		case token.Is("def"):
			chooses = chooses || next.Is("choose")
			defIndent = token.Start - (strings.LastIndexByte(source[:token.Start], '\n') + 1)
		case starts && token.Is("choose") && next.Is("="):
			chooses = true
		case token.Is("policy") && next.Is("=") && tokens[i+2].Is("{", "[", "dict", "defaultdict"):
			policyIsTable = true // a script that learns may keep a table of that name
		case token.Is("policy") && !policyIsTable:
			return false
		}
	}
	return chooses
}
