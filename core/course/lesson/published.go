package lesson

// This file puts a lesson in a link, which opens on any copy of Mixwell, and reads it back. What it writes is a released format.

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

const (
	publishedVersion = 1
	maxPublished     = 16 << 20 // bytes of JSON
	maxBlocks        = 500
)

type stored struct {
	Version float64 `json:"version"`
	Lesson
}

// Publish gives the fragment, with its #, of a link that holds the lesson as students get it.
func (l *Lesson) Publish() (string, error) {
	public := l.withoutSecrets()
	text, err := json.Marshal(stored{publishedVersion, public})
	if err != nil {
		return "", err
	}
	return "#" + (&link.Link{Lesson: l.Name, Published: string(text)}).Fragment(), checkSize(len(text), len(l.Blocks))
}

func checkSize(bytes, blocks int) error {
	if bytes > maxPublished || blocks > maxBlocks {
		return fmt.Errorf("the lesson is past the limit of %d MB with its images, or of %d blocks", maxPublished>>20, maxBlocks)
	}
	return nil
}

// Open reads a link that Publish made, and checks it as far as the page relies on it. Anyone may have made the link, so the
// page must clean the HTML.
func Open(address string) (l Lesson, err error) {
	parsed, err := link.Parse(address, mdp.Unpaced)
	if err != nil {
		return l, err
	}
	if parsed.Published == "" {
		return l, errors.New("it holds no published lesson")
	}
	if err := checkSize(len(parsed.Published), 0); err != nil {
		return l, err
	}
	var held stored
	err = json.Unmarshal([]byte(parsed.Published), &held)
	switch {
	case held.Version > publishedVersion:
		return l, fmt.Errorf("this lesson is version %v, and this Mixwell reads up to version %d; use a newer Mixwell", held.Version, publishedVersion)
	case err != nil || held.Version != publishedVersion || held.Name == "":
		return l, errors.New("the lesson is damaged; ask its author to publish it again")
	}
	if err := checkSize(0, len(held.Blocks)); err != nil {
		return l, err
	}
	id := fmt.Sprintf("%.12x", sha256.Sum256([]byte(parsed.Published)))
	l = Lesson{Name: strings.ToLower(held.Name), Title: held.Title, Author: held.Author, From: id, Blocks: []Block{}}
	for i, block := range held.Blocks {
		if err := l.checkPublished(block); err != nil {
			return l, fmt.Errorf("block %d of the lesson: %w", i+1, err)
		}
		l.Blocks = append(l.Blocks, block)
	}
	return l, nil
}

func (l *Lesson) checkPublished(b Block) error {
	if b.Ask != nil && b.Ask.Points == nil || b.Prediction != nil && len(b.Prediction.Options) == 0 {
		return errors.New("it is damaged")
	}
	if b.Figure != nil {
		checked := *b.Figure // checking may respell the link, by which a reader's work is named
		if err := checked.check(); err != nil {
			return err
		}
	}
	return fault.First(l.checkTask(b), l.checkPredictionID(b.Prediction))
}

// ForStudents is the lesson as a built site has it. Homework loses every answer, solution and hidden test.
func (l *Lesson) ForStudents() Lesson {
	if len(l.Tasks()) == 0 {
		return *l
	}
	return l.withoutSecrets()
}

func (l *Lesson) withoutSecrets() Lesson {
	public := *l
	public.Blocks = slices.Clone(l.Blocks)
	for i, b := range public.Blocks {
		if b.Ask != nil {
			ask := *b.Ask
			ask.Answer, public.Blocks[i].Ask = nil, &ask
		} else if b.Figure != nil && b.Figure.Challenge != nil {
			public.Blocks[i].Figure = &Figure{Link: b.Figure.Link, Challenge: challenge.WithoutSecrets(b.Figure.Link, b.Figure.Challenge)}
			public.Blocks[i].Tests = len(b.Figure.Challenge.Hidden)
		}
	}
	return public
}
