package lesson_test

import (
	"encoding/json"
	"os"
	"testing"

	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp/mdptest"
)

func FuzzParse(f *testing.F) {
	f.Add(mdptest.Must(os.ReadFile("../../cli/testdata/version-1/quiz.md")))
	f.Add([]byte("# Title\n\n$x$ and | a |\n\n```ask\n{\"id\": \"a\", \"points\": 1, \"question\": \"?\", \"answer\": 2}\n```\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		parsed, err := lesson.Parse("mine", text)
		if err != nil {
			return
		}
		if _, err := json.Marshal(parsed.ForStudents()); err != nil {
			t.Errorf("it is accepted, and can't be put in a site: %v", err)
		}
	})
}
