package roster

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// person is a student as a platform names them. The tags are the keys of Gradescope's metadata.
type person struct {
	Name  string `yaml:":name"`
	ID    string `yaml:":sid"`
	Email string `yaml:":email"`
}

// The platforms whose IDs are needed to give the marks back.
const (
	Moodle = "Moodle"
	Canvas = "Canvas"
)

// naming is how a course platform names the file or the folder of a submission.
type naming struct {
	platform string         // set for those whose marks can be written
	pattern  *regexp.Regexp // with a group for the student's name and one for their id, where the platform gives them
	// A person could have chosen such names too, so two files that fit may yet be two students'.
	ambiguous bool
}

var (
	moodle      = naming{platform: Moodle, pattern: regexp.MustCompile(`^(?P<name>.+)_(?P<id>\d+)_assignsubmission_`)}
	blackboard  = naming{pattern: regexp.MustCompile(`^.+?_(?P<id>[^_]+)_attempt_\d{4}(?:-\d\d){5}`)}
	brightspace = naming{pattern: regexp.MustCompile(`^(?P<id>\d+)-\d+ - (?P<name>.+?) ?- \pL+\.? \d+, \d{4}`)}
	canvas      = naming{platform: Canvas, pattern: regexp.MustCompile(`^(?P<name>[\p{Ll}\p{Lo}-]+)(?:_LATE)?_(?P<id>\d+)_(?:\d{4,}_|(?:text|link)\.html$)`), ambiguous: true}

	// A Blackboard receipt is named for the attempt alone, and opens with the student's name and user name.
	receiptFile = regexp.MustCompile(`_attempt_\d{4}(?:-\d\d){5}\.txt$`)
	receiptName = regexp.MustCompile(`^Name: *(.+) \((.+)\)`)
)

// ownerOf finds whom a platform has named a file or a folder for.
func ownerOf(entry string) (owner person, by naming, found bool) {
	for _, platform := range []naming{moodle, blackboard, brightspace, canvas} {
		if match := platform.pattern.FindStringSubmatchIndex(entry); match != nil {
			group := func(name string) string { return string(platform.pattern.ExpandString(nil, name, entry, match)) }
			return person{Name: group("$name"), ID: group("$id")}, platform, true
		}
	}
	return person{}, naming{}, false
}

// receiptsIn gives the students of a folder's Blackboard receipts, by the path of each file of the attempt.
func receiptsIn(root fs.FS, entries []string) map[string][]person {
	students := map[string][]person{}
	for _, receipt := range entries {
		if !receiptFile.MatchString(receipt) {
			continue
		}
		text, _ := readText(root, receipt) // without it, the student goes by the user name in the file's name
		named := receiptName.FindStringSubmatch(text)
		for _, entry := range entries {
			if named != nil && strings.HasPrefix(entry, strings.TrimSuffix(receipt, ".txt")) {
				students[entry] = []person{{Name: named[1], ID: named[2]}}
			}
		}
	}
	return students
}

const gradescopeMetadata = "submission_metadata.yml"

// gradescopeSubmitters gives the students of each submission that a folder's metadata lists, by the submission's path.
func gradescopeSubmitters(root fs.FS, folder string) (map[string][]person, error) {
	var metadata map[string]struct {
		Submitters []person `yaml:":submitters"`
	}
	file := path.Join(folder, gradescopeMetadata)
	data, err := fs.ReadFile(root, file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if yaml.Unmarshal(data, &metadata) != nil {
		return nil, fmt.Errorf("%s is damaged, so the students have no names; export the submissions again", file)
	}
	submitters := map[string][]person{}
	for name, submission := range metadata {
		submitters[path.Join(folder, name)] = submission.Submitters
	}
	return submitters, nil
}
