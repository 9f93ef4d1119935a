package importer

import (
	"errors"
	"regexp"
	"strings"
)

// People open these kinds of file by mistake, since they have to do with Mixwell in some other way.
var (
	errMarkdown = errors.New("the file is Markdown, and not a scenario, a map or a table. " +
		"To show a lesson, put it in a folder and run mixwell serve --lessons FOLDER")
	errPython = errors.New("the file is Python code, and not a scenario, a map or a table. " +
		"To see a Gymnasium program here, add three lines that record it: choose File, and then Use in Python, or run mixwell python. " +
		"A Starlark script is pasted into the script editor. If the code builds a world, open what it writes with json.dump")
)

// otherKinds has the surest signs first. A lesson may quote Python, and Python's comments look like headings.
var otherKinds = []struct {
	sign   *regexp.Regexp
	kind   error
	isSure bool // otherwise a map or a table may have it too
}{
	{regexp.MustCompile("(?m)^(```|~~~)"), errMarkdown, true},
	{regexp.MustCompile(`(?m)^((def|class) \w+ *[(:]|import \w\w|from [\w.]+ import |for \w+ in .*:)`), errPython, true},
	{regexp.MustCompile(`(?m)^(print\(|\w+ = [\w{])`), errPython, false},
	{regexp.MustCompile(`(?m)^##+ \p{Lu}\p{Ll}{2}`), errMarkdown, true},
	{regexp.MustCompile(`\A\s*(#+ \S|---\s)`), errMarkdown, false},
}

// namingOtherKind says what a text is, if it could not be read because it is some other kind of file.
func namingOtherKind(text string, err error) error {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return err
	}
	for _, other := range otherKinds {
		if (other.isSure || errors.Is(err, errUnknownForm)) && other.sign.MatchString(top(text)) {
			return other.kind
		}
	}
	return err
}
