package grid

import (
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Brush is what a drawing tool puts in a cell.
type Brush struct {
	Tool  string  `json:"tool"`          // floor, wall, start, prize, pit, cliff, ice, wind, exit or teleport
	Value float64 `json:"value"`         // the slip of ice, the strength of wind, or else the tile's reward
	Way   string  `json:"way,omitempty"` // the action in whose direction wind blows
}

// BrushValues gives the value that a brush starts with, for each tool that takes one.
func BrushValues() map[string]float64 {
	legend := (&Spec{}).Legend()
	return map[string]float64{
		"prize": *legend['G'].Reward, "pit": *legend['X'].Reward, "cliff": *legend['C'].Reward, "ice": 0.6,
		"wind": 1, "exit": 1, "teleport": 10,
	}
}

// Draw returns a copy of a checked map with the brush applied to the given cells. It finds or invents a
// letter for the tile, and forgets a letter whose last cell it covers. A teleport is drawn on the first cell, and leads to the last.
func (s Spec) Draw(brush Brush, cells []int) (Spec, error) {
	s.Tiles = maps.Clone(s.Tiles)
	_, cols := s.Size()
	to := ""
	if brush.Tool == "teleport" && len(cells) > 0 {
		last := cells[len(cells)-1]
		if last == cells[0] {
			return s, fault.At("brush", "drag from the teleport's cell to the cell that it leads to")
		}
		to, cells = Name(last/cols, last%cols), cells[:1]
	}
	letter, err := s.letterFor(brush, to)
	if err != nil {
		return s, err
	}
	before, after := s.Letters(), s.Letters()
	for _, cell := range cells {
		if cell >= 0 && cell < len(after) {
			after[cell] = letter
		}
	}
	if !slices.Contains(after, Start) {
		return s, fault.At("world.map", "that would cover the last start; draw another start first")
	}
	standard := (&Spec{}).Legend()
	maps.DeleteFunc(s.Tiles, func(name string, _ Tile) bool {
		tileLetter := []rune(name)[0]
		_, isStandard := standard[tileLetter]
		return !isStandard && slices.Contains(before, tileLetter) && !slices.Contains(after, tileLetter)
	})
	s.Map = nil
	for row := range slices.Chunk(after, cols) {
		s.Map = append(s.Map, string(row))
	}
	return s, nil
}

func (s *Spec) letterFor(brush Brush, to string) (rune, error) {
	var want Tile
	var preferred string
	switch brush.Tool {
	case "floor":
		return Floor, nil
	case "wall":
		return Wall, nil
	case "start":
		return Start, nil
	case "prize":
		want, preferred = Tile{Reward: &brush.Value, Terminal: new(true)}, "Gg"
	case "pit":
		want, preferred = Tile{Reward: &brush.Value, Terminal: new(true)}, "XHx"
	case "cliff":
		want, preferred = Tile{Reward: &brush.Value, Restart: new(true)}, "Cc"
	case "ice":
		want, preferred = Tile{Slip: &brush.Value}, "i"
	case "wind":
		if brush.Value != math.Round(brush.Value) || brush.Value < 1 || brush.Value > MaxSide {
			return 0, fault.At("brush", "the strength of wind is a whole number of cells, from 1 to %d", MaxSide)
		}
		way, cells := directions[max(0, slices.Index(Actions(), brush.Way))], int(brush.Value)
		want, preferred = Tile{Wind: []int{cells * way[0], cells * way[1]}}, "wW"
	case "exit":
		want, preferred = Tile{Reward: &brush.Value, To: Exit}, "eE"
	case "teleport":
		want, preferred = Tile{Reward: &brush.Value, To: to}, "tT"
	default:
		return 0, fault.Unknown("world.map", "tool", brush.Tool, append(slices.Sorted(maps.Keys(BrushValues())), "floor", "wall", "start"))
	}
	if err := checkSlipAndReward("brush", want.Slip, "brush", want.Reward); err != nil {
		return 0, err
	}
	legend, candidates := s.Legend(), []rune(preferred+"abdefhjklmnopqrtuvwyz123456789ABDEIJKLMNOPQRTUVWYZ")
	for _, letter := range candidates {
		if tile, taken := legend[letter]; taken && tile.sameAs(want) {
			return letter, nil
		}
	}
	for _, letter := range candidates {
		if _, taken := legend[letter]; !taken {
			if s.Tiles == nil {
				s.Tiles = map[string]Tile{}
			}
			s.Tiles[string(letter)] = want
			return letter, nil
		}
	}
	return 0, fault.At("world.tiles", "every letter is in use; reuse a reward that is already on the map")
}

func (t Tile) sameAs(other Tile) bool {
	same := func(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }
	return same(t.Reward, other.Reward) && same(t.Slip, other.Slip) && t.Ends() == other.Ends() && t.Restarts() == other.Restarts() &&
		slices.Equal(t.Wind, other.Wind) && t.To == other.To
}

// Resize returns a copy that is cut, or padded with floor, at the bottom and the right.
func (s Spec) Resize(rows, cols int) (Spec, error) {
	if err := fault.First(fault.Within("world.rows", rows, 1, MaxSide), fault.Within("world.cols", cols, 1, MaxSide)); err != nil {
		return s, err
	}
	resized := make([]string, rows)
	for row := range resized {
		line := strings.Repeat(string(Floor), cols)
		if row < len(s.Map) {
			line = s.Map[row] + line
		}
		resized[row] = string([]rune(line)[:cols])
	}
	s.Map = resized
	if !slices.Contains(s.Letters(), Start) {
		return s, fault.At("world.map", "that would cut off the last start; draw another start first")
	}
	return s, nil
}
