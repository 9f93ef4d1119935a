package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/study/scenario"
)

// ReadFolder takes a folder of submissions. Files and folders that a platform has named for a student make one row for
// that student. Any other file is a student, and so is any other folder, unless it holds the work of several.
func ReadFolder(root fs.FS, options Options) (*Roster, error) {
	reader := folderReader{root: root, options: options}
	all, err := reader.submissionsIn(".")
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("the folder has no student's file in it")
	}
	class := &Roster{Platform: reader.platform}
	for i, s := range all {
		text, unreadable := s.text()
		class.Students = append(class.Students, Student{Place: fmt.Sprint("file ", i+1), Line: i + 1, Submission: text, Unreadable: unreadable})
	}
	addColumn := func(heading string, cell func(s submission) string) {
		if !slices.ContainsFunc(all, func(s submission) bool { return cell(s) != "" }) {
			return
		}
		class.Header = append(class.Header, heading)
		for i, s := range all {
			class.Students[i].Cells = append(class.Students[i].Cells, cell(s))
		}
	}
	addColumn("name", func(s submission) string { return s.Name })
	addColumn("id", func(s submission) string { return s.ID })
	addColumn("email", func(s submission) string { return s.Email })
	addColumn("file", submission.paths)
	return class, nil
}

// submission is all that one student handed in. It has no person if no platform named one.
type submission struct {
	person
	files []file
}

// file is a file, or a folder with nothing in it.
type file struct {
	path       string
	text       string // kept only if it holds a link
	isAnswer   bool
	unreadable error
}

func (s submission) isNamed() bool { return s.person != person{} }

func (s submission) answers() (count int) {
	for _, f := range s.files {
		if f.isAnswer {
			count++
		}
	}
	return count
}

func (s submission) paths() string {
	var paths []string
	for _, f := range s.files {
		paths = append(paths, f.path)
	}
	return strings.Join(paths, ", ")
}

// text joins the files that hold links. If there are none, a file that could not be read may be why.
func (s submission) text() (text string, unreadable error) {
	for _, f := range s.files {
		if f.text != "" {
			text += f.text + "\n\n"
		}
		unreadable = cmp.Or(unreadable, f.unreadable)
	}
	if text != "" {
		return text, nil
	}
	return "", unreadable
}

// merged is the files of several submissions, as one person's.
func merged(owner person, parts ...submission) submission {
	whole := submission{person: owner}
	for _, part := range parts {
		whole.files = append(whole.files, part.files...)
	}
	return whole
}

type folderReader struct {
	root     fs.FS
	options  Options
	platform string
}

var (
	// clutter is what operating systems and platforms put in a folder for themselves.
	clutter = regexp.MustCompile(`(?i)^(\..*|__MACOSX|Thumbs\.db|desktop\.ini|submission_metadata\.(yml|csv))$`)
	// listing is a platform's list of the submissions or their grades, unless it holds an answer.
	listing = regexp.MustCompile(`(?i)^(index\.html?|(grades|metadata|manifest).*\.(csv|xlsx?|xml|json|ya?ml))$`)
)

func (r *folderReader) submissionsIn(folder string) (all []submission, err error) {
	entries, err := fs.ReadDir(r.root, folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return clutter.MatchString(entry.Name()) })
	for _, entry := range entries {
		paths = append(paths, path.Join(folder, entry.Name()))
	}
	listed, err := gradescopeSubmitters(r.root, folder)
	if err != nil {
		return nil, err
	}
	maps.Copy(listed, receiptsIn(r.root, paths))

	for i, entry := range entries {
		within, err := r.submissionsAt(paths[i], entry.IsDir())
		if err != nil {
			return nil, err
		}
		whole := merged(person{}, within...)
		switch owner, by, found := ownerOf(entry.Name()); {
		case len(listed[paths[i]]) > 0:
			for _, member := range listed[paths[i]] {
				all = add(all, merged(member, whole), false)
			}
			delete(listed, paths[i])
		case found:
			all, r.platform = add(all, merged(owner, whole), by.ambiguous), cmp.Or(r.platform, by.platform)
		case whole.answers() == 0 && listing.MatchString(entry.Name()):
		case whole.answers() > 1 || slices.ContainsFunc(within, submission.isNamed):
			all = append(all, within...) // a section's folder, or one for late work
		default:
			all = append(all, whole)
		}
	}
	for _, missing := range slices.Sorted(maps.Keys(listed)) {
		for _, member := range listed[missing] {
			all = add(all, submission{member, []file{{path: missing, unreadable: errors.New("the submission is not in the folder")}}}, false)
		}
	}
	return all, nil
}

// add joins a submission to an earlier one of the same person. Where it is ambiguous that they are the same, it does
// not join two answers.
func add(all []submission, next submission, ambiguous bool) []submission {
	at := slices.IndexFunc(all, func(s submission) bool { return s.isNamed() && s.person == next.person })
	if at < 0 || ambiguous && all[at].answers()+next.answers() > 1 {
		return append(all, next)
	}
	all[at] = merged(next.person, all[at], next)
	return all
}

// submissionsAt reads a file or a folder. It gives at least one submission, so that an empty folder has its row.
func (r *folderReader) submissionsAt(name string, isFolder bool) ([]submission, error) {
	if !isFolder {
		text, err := readText(r.root, name)
		if !hasLink(text) {
			text = ""
		}
		read := []submission{{files: []file{{name, text, r.options.holdsAnswer(text), err}}}}
		if r.options.Pace != nil {
			return read, r.options.Pace()
		}
		return read, nil
	}
	within, err := r.submissionsIn(name)
	if len(within) == 0 {
		within = []submission{{files: []file{{path: name}}}}
	}
	return within, err
}

func readText(root fs.FS, name string) (string, error) {
	opened, err := root.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }()
	if info, err := opened.Stat(); err == nil && info.Size() > scenario.MaxBytes {
		return "", scenario.ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(opened, scenario.MaxBytes+1))
	if err != nil {
		return "", fmt.Errorf("the file is damaged (%w)", err)
	}
	return scenario.Text(data)
}
