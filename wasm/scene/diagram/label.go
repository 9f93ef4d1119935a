package diagram

import (
	"math"
	"strings"
	"unicode"

	"example.com/mixwell/core/util/words"
)

const (
	chipHeight  = 15
	lineHeight  = 12
	wordGap     = 2.5
	longestName = 14 // characters
)

// label is some words in a box whose corner is the origin.
type label struct {
	width, height float64
	words         []Wording
}

// labelOf stacks the chips of an arrow's actions over its arrivals. One short line of each is written as one line.
func labelOf(l *link) label {
	const longestLine = 44
	var lines [][]Wording
	perLine := len(l.actions)
	if perLine > 2 {
		perLine = int(math.Ceil(math.Sqrt(float64(perLine))))
	}
	for i, action := range l.actions {
		if i%perLine == 0 {
			lines = append(lines, nil)
		}
		text := shortened(action)
		chip := Wording{"action", text, l.wedges[i], Box{Width: max(chipHeight, textWidth(text)+7), Height: chipHeight}}
		lines[len(lines)-1] = append(lines[len(lines)-1], chip)
	}
	for _, f := range l.arrivals {
		if line := f.words(); line != nil {
			lines = append(lines, line)
		}
	}
	if len(lines) == 2 && len(l.actions) == 1 && lineWidth(lines[0])+lineWidth(lines[1]) <= longestLine {
		return stacked(append(lines[0], lines[1]...))
	}
	return stacked(lines...)
}

func startLabel(chance float64) label {
	if chance == 1 {
		return stacked([]Wording{word("start", "start")})
	}
	return stacked([]Wording{word("start", "start")}, []Wording{word("start", chanceText(chance))})
}

func (f arrival) words() (line []Wording) {
	if f.chance != 1 {
		line = append(line, word("chance", chanceText(f.chance)))
	}
	size := words.Number(math.Abs(f.reward), 4)
	if f.reward > 0 {
		line = append(line, word("gain", "+"+size))
	} else if f.reward < 0 {
		line = append(line, word("loss", "−"+size))
	}
	return line
}

// chanceText has three digits, or as many more as keep what is uncertain from reading 1.
func chanceText(chance float64) string {
	digits := 3
	for digits < 16 && words.Number(chance, digits) == "1" {
		digits++
	}
	return words.Number(chance, digits)
}

func word(kind, text string) Wording {
	return Wording{Kind: kind, Text: text, Box: Box{Width: textWidth(text) + 1, Height: lineHeight}}
}

func lineWidth(line []Wording) float64 {
	width := -wordGap
	for _, w := range line {
		width += w.Box.Width + wordGap
	}
	return width
}

// stacked centres lines under one another.
func stacked(lines ...[]Wording) (l label) {
	for _, line := range lines {
		l.width = max(l.width, lineWidth(line))
	}
	for i, line := range lines {
		if i > 0 && line[0].Kind == "action" {
			l.height += wordGap
		}
		x, height := (l.width-lineWidth(line))/2, line[0].Box.Height
		for _, w := range line {
			w.Box.X, w.Box.Y = x, l.height+(height-w.Box.Height)/2
			l.words = append(l.words, w)
			x += w.Box.Width + wordGap
		}
		l.height += height
	}
	return l
}

// shortened cuts the middle out of a long name, since names that are alike tend to differ at one end.
func shortened(name string) string {
	if letters := []rune(name); len(letters) > longestName {
		return string(letters[:longestName-5]) + "…" + string(letters[len(letters)-4:])
	}
	return name
}

// textWidth is about that of semibold Inter. The page shrinks any text that turns out wider than its box.
func textWidth(text string) (width float64) {
	for _, letter := range text {
		switch {
		case strings.ContainsRune(" .,:;'!|ijlI", letter):
			width += 0.3
		case strings.ContainsRune("frt()-1", letter):
			width += 0.44
		case strings.ContainsRune("mwMW%@…", letter) || letter >= 0x2e80:
			width++
		case unicode.IsUpper(letter):
			width += 0.73
		case unicode.IsLower(letter):
			width += 0.6
		default:
			width += 0.66
		}
	}
	return FontSize * width
}
