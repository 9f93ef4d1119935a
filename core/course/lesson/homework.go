package lesson

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Task gives the ID and the points of a block that is marked, which is an ask or a challenge with points.
func (b *Block) Task() (id string, points float64, marked bool) {
	switch {
	case b.Ask != nil:
		return b.Ask.ID, *b.Ask.Points, true
	case b.Figure != nil && b.Figure.Challenge != nil && b.Figure.Challenge.Points != nil:
		return b.Figure.Challenge.ID, *b.Figure.Challenge.Points, true
	}
	return "", 0, false
}

// Tasks lists the blocks that are marked. A lesson that has any is homework.
func (l *Lesson) Tasks() []Block {
	return slices.DeleteFunc(slices.Clone(l.Blocks), func(b Block) bool {
		_, _, marked := b.Task()
		return !marked
	})
}

var plainID = regexp.MustCompile(`^[\pL\pN][\pL\pN _.-]{0,39}$`)

// checkTask refuses a block whose marks could not be told from another's.
func (l *Lesson) checkTask(b Block) error {
	id, points, marked := b.Task()
	taken := slices.ContainsFunc(l.Tasks(), func(other Block) bool {
		otherID, _, _ := other.Task()
		return strings.EqualFold(otherID, id)
	})
	switch {
	case !marked && b.Figure != nil && b.Figure.Challenge != nil && b.Figure.Challenge.Hidden != nil:
		return errors.New(`only the grader runs hidden tests; give the challenge "points" and an "id"`)
	case !marked:
		return nil
	case !plainID.MatchString(id):
		return fault.At("id", `a block with points needs one, of up to 40 letters, digits, spaces and "_.-"`)
	case taken || strings.EqualFold(id, "total") || strings.EqualFold(id, "notes"):
		return fmt.Errorf("the id %s is taken, by another block or by a column of the marks; choose another", fault.Quote(id))
	}
	return fault.Within("points", points, 0, 1e6)
}
