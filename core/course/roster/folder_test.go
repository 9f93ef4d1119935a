package roster_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/mdp/mdptest"
)

// files holds each file's text by its path. A path that ends in a slash is an empty folder.
type files map[string]string

func (f files) folder() fs.FS {
	folder := fstest.MapFS{}
	for name, text := range f {
		if empty, isFolder := strings.CutSuffix(name, "/"); isFolder {
			folder[empty] = &fstest.MapFile{Mode: fs.ModeDir}
		} else {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return folder
}

func (f files) zipped() fs.FS {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	mdptest.Must(0, archive.AddFS(f.folder()))
	mdptest.Must(0, archive.Close())
	return mdptest.Must(zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len())))
}

const (
	pdf      = "%PDF\x00\xff"
	metadata = `---
submission_1:
  :submitters:
  - :name: Ana Ruiz
    :sid: '0071'
    :email: ana@example.edu
  :created_at: 2026-10-01 12:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: "Bo L\xED"
    :sid: 0072
  - :name: Cy Dow
    :sid:
submission_3:
  :submitters:
  - :name: Di Fox
`
	attempt = "_attempt_2026-10-01-12-00-00"
)

func TestEachStudentOfAFolderHasOneRow(t *testing.T) {
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"a file each": {
			files{"ana.txt": handIn(1), "bo.txt": "forgot", "cy.pdf": pdf, ".DS_Store": pdf, "Thumbs.db": pdf, "__MACOSX/._ana.txt": pdf},
			[]string{"file", "ana.txt → 1", "bo.txt →", "cy.pdf → unreadable"},
		},
		"a folder each": {
			files{"ana.txt": handIn(1), "bo/a/hw.txt": handIn(2), "bo/notes.pdf": pdf, "bo/task.txt": assignment, "cy/": "", "grades.csv": "Name"},
			[]string{"file", "ana.txt → 1", "bo/a/hw.txt, bo/notes.pdf, bo/task.txt → 2", "cy →"},
		},
		"folders of several students, whose answers may be the same": {
			files{"late/ana.txt": handIn(1), "late/bo.txt": handIn(1), "late/cy.txt": "", "b/di/hw.txt": handIn(2), "b/ed/hw.txt": handIn(3)},
			[]string{"file", "b/di/hw.txt → 2", "b/ed/hw.txt → 3", "late/ana.txt → 1", "late/bo.txt → 1", "late/cy.txt →"},
		},
		"Moodle, with two students of one name": {
			files{
				"Ana Ruiz_1_assignsubmission_file/hw.txt": handIn(1), "Ana Ruiz_1_assignsubmission_onlinetext/onlinetext.html": handIn(1),
				"Ana Ruiz_2_assignsubmission_file_hw.txt": handIn(2),
			},
			[]string{
				"name|id|file", "Ana Ruiz|1|Ana Ruiz_1_assignsubmission_file/hw.txt, Ana Ruiz_1_assignsubmission_onlinetext/onlinetext.html → 1",
				"Ana Ruiz|2|Ana Ruiz_2_assignsubmission_file_hw.txt → 2",
			},
		},
		"Gradescope, in the folder that its zip makes, with a group and a lost submission": {
			files{"x/submission_metadata.yml": metadata, "x/submission_1/hw.txt": handIn(1), "x/submission_2/hw.txt": handIn(2), "x/submission_9/hw.txt": handIn(9)},
			[]string{
				"name|id|email|file", "Ana Ruiz|0071|ana@example.edu|x/submission_1/hw.txt → 1", "Bo Lí|0072||x/submission_2/hw.txt → 2",
				"Cy Dow|||x/submission_2/hw.txt → 2", "|||x/submission_9/hw.txt → 9", "Di Fox|||x/submission_3 → unreadable",
			},
		},
		"Canvas": {
			files{"libo_LATE_102_text.html": handIn(1), "dowcy_103_77001_hw.txt": handIn(2), "dowcy_103_77002_notes.pdf": pdf},
			[]string{"name|id|file", "dowcy|103|dowcy_103_77001_hw.txt, dowcy_103_77002_notes.pdf → 2", "libo|102|libo_LATE_102_text.html → 1"},
		},
		"names that only look like Canvas's": {
			files{"hw_1_2026_ana.txt": handIn(1), "hw_1_2026_bo.txt": handIn(2)},
			[]string{"name|id|file", "hw|1|hw_1_2026_ana.txt → 1", "hw|1|hw_1_2026_bo.txt → 2"},
		},
		"Blackboard, whose receipt may hold the link": {
			files{
				"HW_a_r" + attempt + ".txt": "Name: Ana Ruiz (a_r)\r\nAssignment: HW", "HW_a_r" + attempt + "_hw.txt": handIn(1),
				"HW_bli" + attempt + ".txt": "Name: Bo Li (bli)\nSubmission Field:\n" + handIn(2) + "\n\nComments:",
				"HW_cy" + attempt + ".txt":  "Nom : Cy", "HW_cy" + attempt + "_hw.txt": handIn(3),
			},
			[]string{
				"name|id|file", "Ana Ruiz|a_r|HW_a_r" + attempt + ".txt, HW_a_r" + attempt + "_hw.txt → 1", "Bo Li|bli|HW_bli" + attempt + ".txt → 2",
				"|cy|HW_cy" + attempt + ".txt, HW_cy" + attempt + "_hw.txt → 3",
			},
		},
		"Brightspace": {
			files{"index.html": "<table>", "12-34 - Ana Ruiz-Li - Oct 1, 2026 1200 PM/hw.txt": handIn(1)},
			[]string{"name|id|file", "Ana Ruiz-Li|12|12-34 - Ana Ruiz-Li - Oct 1, 2026 1200 PM/hw.txt → 1"},
		},
	} {
		for _, folder := range []fs.FS{c.files.folder(), c.files.zipped()} {
			if diff := cmp.Diff(c.want, rowsOf(mdptest.Must(roster.ReadFolder(folder, forHandIns)))); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
		}
	}
}

func TestAFolderWithoutStudentsOrNamesIsRefused(t *testing.T) {
	for phrase, folder := range map[string]files{
		"no student's file":                  {".DS_Store": pdf},
		"submission_metadata.yml is damaged": {"submission_metadata.yml": "a: [", "submission_1/hw.txt": handIn(1)},
	} {
		_, err := roster.ReadFolder(folder.folder(), forHandIns)
		mdptest.Refuses(t, err, phrase)
	}
}
