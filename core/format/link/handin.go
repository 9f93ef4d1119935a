package link

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// handInVersion is the latest version of a hand-in.
const handInVersion = 1

// maxAnswers is far more than any lesson has blocks.
const maxAnswers = 10_000

// Answers reads the work of a hand-in. Each answer is left as JSON, so that a bad one does not spoil the rest.
func (l *Link) Answers() (map[string]json.RawMessage, error) {
	var work struct {
		Version float64
		Answers answers
	}
	err := json.Unmarshal([]byte(l.Work), &work)
	switch {
	case l.Work == "":
		return nil, errors.New("the link holds no work; a hand-in comes from the lesson's Hand in button")
	case work.Version > handInVersion:
		return nil, fmt.Errorf("this hand-in is version %v, and this Mixwell reads up to version %d; use a newer Mixwell", work.Version, handInVersion)
	case err != nil || work.Version != handInVersion || work.Answers == nil || l.Lesson == "":
		return nil, errors.New("the hand-in is damaged; press Hand in again, and copy the whole of the link")
	}
	return work.Answers, nil
}

// answers maps a task's ID to the student's answer.
type answers map[string]json.RawMessage

// UnmarshalJSON reads nothing from what is no object, or has more than maxAnswers. Millions of tiny answers would take
// far more memory than their text.
func (a *answers) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	read := answers{}
	for decoder.More() {
		if len(read) == maxAnswers {
			return nil
		}
		// The text is valid JSON, so neither can fail.
		var answer json.RawMessage
		id, _ := decoder.Token()
		_ = decoder.Decode(&answer)
		read[id.(string)] = answer
	}
	*a = read
	return nil
}
