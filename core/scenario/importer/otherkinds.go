package importer

import (
	"cmp"
	"errors"
	"regexp"
)

// otherKinds are files that people open by mistake, since they have to do with Mixwell in some other way.
var otherKinds = []struct {
	surely, perhaps *regexp.Regexp // a map's file may have what only perhaps marks the kind
	err             error
}{
	{
		regexp.MustCompile("(?m)^(```|~~~)"), regexp.MustCompile(`\A\s*(#+ \S|---\s)`),
		errors.New("the file is Markdown, and not a scenario, a map or a table. " +
			"To show a lesson, put it in a folder and run mixwell serve --lessons FOLDER"),
	},
	{
		regexp.MustCompile(`(?m)^(def|class) \w+ *[(:]`), regexp.MustCompile(`(?m)^(import \w|from [\w.]+ import |print\(|\w+ = [\w{])`),
		errors.New("the file is Python code, and not a scenario, a map or a table. " +
			"Paste a script into the script editor. If the code builds a world, run it, and open what it writes with json.dump"),
	},
}

// namingOtherKind says what a text is, if it could not be read because it is some other kind of file.
func namingOtherKind(text string, err error) error {
	if err == nil {
		return nil
	}
	var likeliest error
	for _, kind := range otherKinds {
		if kind.surely.MatchString(text) {
			return kind.err
		}
		if errors.Is(err, errUnknownForm) && kind.perhaps.MatchString(top(text)) {
			likeliest = kind.err // Python comes last, since its comments look like headings
		}
	}
	return cmp.Or(likeliest, err)
}
