package diagnose

import (
	"errors"
	"regexp"
	"strings"

	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/lexer"
)

// failure is the place at which the parser gave up.
type failure struct {
	text
	script     *Script
	message    string // the parser's
	at         int    // the token that it could not take
	first, end int    // the statement that holds that token
}

// causes are tried in order, and each gives nil unless it is the cause. Quotes and brackets come early, since the
// tokens after an unclosed one are not what the student meant.
var causes = []func(*failure) *Diagnosis{
	(*failure).foreignComment,
	(*failure).unclosedString,
	(*failure).strangeCharacter,
	(*failure).bracedBlock,
	(*failure).bracketNearby,
	(*failure).brokenLine,
	(*failure).badIndentation,
	(*failure).reservedWord,
	(*failure).importing,
	(*failure).absentStatement,
	(*failure).foreignOperator,
	(*failure).foreignLiteral,
	(*failure).chainedComparison,
	(*failure).generator,
	(*failure).annotation,
	(*failure).missingElse,
	(*failure).strayElse,
	(*failure).elseWithCondition,
	(*failure).misplacedElse,
	(*failure).missingColon,
	(*failure).wrongKeyword,
	(*failure).badHeader,
	(*failure).badCollection,
	(*failure).oneEquals,
	(*failure).repetition,
	(*failure).strayPunctuation,
	(*failure).missingSeparator,
	(*failure).missingValue,
	(*failure).missingName,
	(*failure).bracketAnywhere,
}

func (s *Script) explainSyntax(err syntax.Error) Diagnosis {
	f := s.parse(s.Source)
	if f == nil || err.Msg == "excessive nesting" {
		return Diagnosis{int(err.Pos.Line), err.Msg}
	}
	for _, cause := range causes {
		if found := cause(f); found != nil {
			return *found
		}
	}
	return *f.say(f.at, "%s is not expected here (%s)", f.shown(f.at), f.message)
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
	inner := s.firstError(f.edited(f.replace(f.at, "if 0 else")))
	if inner != nil && inner.at-added > f.at && inner.at-added < f.end {
		f.at, f.message = inner.at-added, inner.message
	}
	return f
}

func (s *Script) firstError(source string) *failure {
	if !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	_, err := s.Options.Parse(s.FileName, source, 0)
	parsing, failed := errors.AsType[syntax.Error](err)
	if !failed {
		return nil
	}
	f := &failure{text: newText(source), script: s, message: parsing.Msg}
	if offset := f.offset(parsing.Pos); placedAtStart.MatchString(f.message) {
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

// clears reports whether, after some edits at or before token i, the parser gets past that token.
func (f *failure) clears(i int, edits ...edit) bool {
	return f.precedes(i, f.script.parse(f.edited(edits...)))
}

// precedes reports whether token i comes before the failure, if any, of an edited source. Places are compared by their
// distance from the end of the source, which earlier edits leave alone.
func (f *failure) precedes(i int, after *failure) bool {
	return after == nil || len(after.source)-after.near(0).Start < len(f.source)-f.token(i).Start
}

// passes reports whether edits get the parser past the token at fault. That is enough to confirm a cause for which
// there is other evidence, and it allows for a second slip in the statement.
func (f *failure) passes(edits ...edit) bool { return f.clears(f.at, edits...) }

// mends reports whether edits make the whole statement parse, and suit the indentation of the next.
func (f *failure) mends(edits ...edit) bool {
	after := f.script.parse(f.edited(edits...))
	if after != nil && after.aboutIndentation() {
		return f.precedes(f.end+1, after)
	}
	return f.precedes(f.end, after)
}
