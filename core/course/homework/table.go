package homework

import (
	"fmt"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/util/words"
)

// Marked takes the mark of each of the Jobs.
func (c *Class) Marked(marks []Mark) {
	for i, job := range c.Jobs {
		for _, student := range job.Students {
			c.HandIns[student].Marks[job.Task] = marks[i]
		}
	}
	c.Jobs = nil
	c.noteCopies()
}

// noteCopies adds a note to each script that another student also handed in, unless it is one of the page's starters.
// The note names rows, and not students, since a student may be shown it.
func (c *Class) noteCopies() {
	all, students := c.HandIns, c.Roster.Students
	const listed = 5
	for task := range c.Tasks {
		holders := map[string][]int{}
		for i, marked := range all {
			script := marked.Marks[task].Script
			holders[script] = append(holders[script], i)
		}
		delete(holders, "")
		for _, starter := range assets.Starters() {
			delete(holders, Fingerprint(starter))
		}
		for _, same := range holders {
			for _, i := range same {
				var others []string
				for _, other := range same[:min(len(same), listed+1)] {
					if other != i && len(others) < listed {
						others = append(others, students[other].Place)
					}
				}
				if more := len(same) - 1 - len(others); more > 0 {
					others = append(others, fmt.Sprint(more, " more"))
				}
				if mark := &all[i].Marks[task]; others != nil {
					mark.Notes = append(slices.Clip(mark.Notes), "the script is identical to that of "+strings.Join(others, ", "))
				}
			}
		}
	}
}

// Points is what the whole homework is worth, written answers included.
func (c *Class) Points() (sum float64) {
	for _, task := range c.Tasks {
		sum += task.Points
	}
	return challenge.Rounded(sum)
}

// Result is a student's total, and all the notes on their work.
type Result struct {
	Total *float64 `json:"total,omitempty"` // nil if some answer is not marked
	Notes []string `json:"notes,omitempty"`
}

// ResultOf adds up a student's marks.
func (c *Class) ResultOf(student int) Result {
	h := c.HandIns[student]
	result, sum := Result{Notes: slices.Clone(h.Notes)}, 0.0
	for i, mark := range h.Marks {
		sum += mark.Points
		if mark.Notes != nil {
			result.Notes = append(result.Notes, c.Tasks[i].ID+": "+strings.Join(mark.Notes, ", and "))
		}
	}
	if !slices.ContainsFunc(h.Marks, func(m Mark) bool { return m.Unmarked }) {
		result.Total = new(challenge.Rounded(sum))
	}
	return result
}

// Success is how a class did on one task, among those who handed in and whose answer was marked.
type Success struct {
	Of   int     `json:"of"`
	Full int     `json:"full"` // how many got all the points, or wrote an answer
	Mean float64 `json:"mean"`
}

// SuccessAt sums up a task.
func (c *Class) SuccessAt(task int) (s Success) {
	for _, h := range c.HandIns {
		mark := h.Marks[task]
		if h.Link == "" || mark.Unmarked {
			continue
		}
		s.Of++
		s.Mean += (mark.Points - s.Mean) / float64(s.Of)
		if points := c.Tasks[task].Points; mark.Text != "" || !c.Tasks[task].Written && mark.Points == points && (points > 0 || mark.Notes == nil) {
			s.Full++
		}
	}
	return s
}

// Warnings says what a person must still mark.
func (c *Class) Warnings() (warnings []string) {
	unmarked := 0
	for _, h := range c.HandIns {
		for _, mark := range h.Marks {
			if mark.Unmarked {
				unmarked++
			}
		}
	}
	if unmarked > 0 {
		warnings = append(warnings, words.Plural(unmarked, "answer")+
			` could not be marked, and may be right. The points and the total are blank where the notes say "not marked".`)
	}
	for _, task := range c.Tasks {
		if task.Written && task.Points > 0 {
			warnings = append(warnings, fmt.Sprintf("The answers to %q are written, so no total has their points, of which there are up to %v.", task.ID, task.Points))
		}
	}
	return warnings
}

// spreadsheet has the columns that were copied, the points or the text for each task, the total and the notes.
func (c *Class) spreadsheet() (*File, error) {
	var added []string
	for _, task := range c.Tasks {
		added = append(added, task.ID)
	}
	added = append(added, "total", "notes")
	rows := [][]any{sheet.Cells(append(c.Roster.HeaderBeside(added), added...))}
	for i, h := range c.HandIns {
		row, result := sheet.Cells(c.Roster.Students[i].Cells), c.ResultOf(i)
		for task, mark := range h.Marks {
			switch {
			case mark.Unmarked:
				row = append(row, nil)
			case c.Tasks[task].Written:
				row = append(row, mark.Text)
			default:
				row = append(row, mark.Points)
			}
		}
		rows = append(rows, append(row, orBlank(result.Total), strings.Join(result.Notes, ". ")))
	}
	return &File{Data: sheet.Bytes(rows)}, nil
}

func orBlank(points *float64) any {
	if points == nil {
		return nil
	}
	return *points
}
