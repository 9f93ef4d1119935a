package diagnose

import (
	"errors"
	"regexp"

	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/lexer"
)

// failure is the place at which the parser gave up.
type failure struct {
	text
	script     *Script
	message    string // the parser's, which is never shown
	at         int    // the token that it could not take
	first, end int    // the statement that holds that token
}

// causes are tried in order, and each gives nil unless it is the cause. Quotes and brackets come first, since the
// tokens after an unclosed one are not what the student meant.
var causes = []func(*failure) *Diagnosis{
	(*failure).unclosedString,
	(*failure).strangeCharacter,
	(*failure).unbalancedBracket,
	(*failure).brokenLine,
	(*failure).badIndentation,
	(*failure).reservedWord,
	(*failure).importing,
	(*failure).absentStatement,
	(*failure).absentOperator,
	(*failure).absentForm,
	(*failure).badElse,
	(*failure).missingColon,
	(*failure).oneEquals,
	(*failure).misspeltKeyword,
	(*failure).missingPart,
}

func (s *Script) explainSyntax(err syntax.Error) Diagnosis {
	f := s.parse(s.Source)
	if f == nil || err.Msg == "excessive nesting" {
		return Diagnosis{int(err.Pos.Line), "the brackets or blocks here are nested too deeply"}
	}
	for _, cause := range causes {
		if found := cause(f); found != nil {
			return *found
		}
	}
	if f.at == f.first {
		return *f.say(f.at, "a statement can't start with %s", f.shown(f.at))
	}
	return *f.say(f.at, "%s is not expected after %s", f.shown(f.at), f.shown(f.at-1))
}

const withoutElse = "conditional expression without else clause"

// Starlark places these errors at the start of the token at fault, and all others at its end.
var placedAtStart = regexp.MustCompile(`want primary expression$|^got (indent|outdent|end of file)|` +
	`^(unindent|unexpected|unparenthesized|conditional|invalid (hex|int))|escape`)

// parse gives nil if a source parses.
func (s *Script) parse(source string) *failure {
	f := s.firstError(source)
	if f == nil || f.message != withoutElse || f.find(f.at, f.end, "else") < 0 {
		return f
	}
	// Any slip in the condition of "x if condition else y" is blamed on the if. With an else put straight after the
	// if, the parser goes on to the slip itself.
	const added = 2 // tokens
	inner := s.firstError(f.replacing(f.at, "if 0 else"))
	if inner != nil && inner.at-added > f.at && inner.at-added < f.end {
		f.at, f.message = inner.at-added, inner.message
	}
	return f
}

func (s *Script) firstError(source string) *failure {
	t := newText(source)
	_, err := s.Options.Parse(s.FileName, t.source, 0)
	parsing, failed := errors.AsType[syntax.Error](err)
	if !failed {
		return nil
	}
	f := &failure{text: t, script: s, message: parsing.Msg}
	offset := f.offset(parsing.Pos)
	if placedAtStart.MatchString(f.message) {
		f.at = f.tokenFrom(offset)
	} else {
		f.at = f.tokenBefore(offset)
	}
	f.first, f.end = f.statement(f.at)
	return f
}

// near gives a token by its distance from the one at fault.
func (f *failure) near(distance int) lexer.Token { return f.token(f.at + distance) }

// head is the first token of the statement.
func (f *failure) head() lexer.Token { return f.token(f.first) }

// clears reports whether the parser gets past token i in a source that was repaired at or before that token. Places are
// compared by their distance from the end, which the repair leaves alone.
func (f *failure) clears(i int, repaired string) bool {
	after := f.script.parse(repaired)
	return after == nil || len(after.source)-after.near(0).Start < len(f.source)-f.token(i).Start
}
