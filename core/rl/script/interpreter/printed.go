package interpreter

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	maxPrinted    = 200 // lines
	maxLineLength = 300 // characters
)

// printout keeps the start of what a script prints.
type printout struct {
	lines   []string
	midLine bool // the last line has not been ended
}

func (p *printout) write(text string) {
	for piece := range strings.Lines(text) {
		if !p.midLine && len(p.lines) == maxPrinted {
			p.lines = append(p.lines, fmt.Sprintf("… (only the first %d lines are shown)", maxPrinted))
		}
		if len(p.lines) > maxPrinted {
			return
		}
		if !p.midLine {
			p.lines = append(p.lines, "")
		}
		piece, ended := strings.CutSuffix(piece, "\n")
		line := &p.lines[len(p.lines)-1]
		room := maxLineLength - utf8.RuneCountInString(*line)
		*line += strings.ToValidUTF8(fmt.Sprintf("%.*s", room, piece), "?")
		p.midLine = !ended
	}
}
