// Package grid turns a map of letters into an MDP.
package grid

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

// The letters whose meaning is fixed.
const (
	Floor = '.'
	Wall  = '#'
	Start = 'S'
)

// Tile says what a letter means. A field that is nil keeps its default.
type Tile struct {
	Reward   *float64 `json:"reward,omitempty"`
	Terminal *bool    `json:"terminal,omitempty"`
	Restart  *bool    `json:"restart,omitempty"`
	Slip     *float64 `json:"slip,omitempty"` // for steps from this tile
	Wind     []int    `json:"wind,omitempty"` // rows and columns that are added to each move from this tile
	// To makes the tile a teleport or an exit: its every action pays Reward, and leads to the state of that name, or to Exit.
	To string `json:"to,omitempty"`
}

// Exit is the To of a tile whose every action ends the episode.
const Exit = "end"

// Ends reports whether a step onto the tile ends the episode.
func (t Tile) Ends() bool { return t.Terminal != nil && *t.Terminal }

// Restarts reports whether a step onto the tile sends the agent back to a start.
func (t Tile) Restarts() bool { return t.Restart != nil && *t.Restart }

// HasWind reports whether any of the map's tiles has wind.
func (s *Spec) HasWind() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.Tiles)), func(t Tile) bool { return t.Wind != nil })
}

// Legend is the standard letters, with the map's own tiles laid over them.
func (s *Spec) Legend() map[rune]Tile {
	legend := map[rune]Tile{
		Floor: {}, 'F': {}, Wall: {}, Start: {},
		'G': {Reward: new(1.0), Terminal: new(true)},
		'X': {Reward: new(-1.0), Terminal: new(true)},
		'H': {Reward: new(0.0), Terminal: new(true)},
		'C': {Reward: new(-100.0), Restart: new(true)},
	}
	for name, change := range s.Tiles {
		letter, _ := utf8.DecodeRuneInString(name)
		tile := legend[letter]
		legend[letter] = Tile{
			Reward: or(change.Reward, tile.Reward), Slip: or(change.Slip, tile.Slip),
			Terminal: or(change.Terminal, tile.Terminal), Restart: or(change.Restart, tile.Restart),
			Wind: change.Wind, To: change.To,
		}
	}
	return legend
}

func or[T any](given, fallback *T) *T {
	if given != nil {
		return given
	}
	return fallback
}

func (s *Spec) checkTiles(legend map[rune]Tile) error {
	for _, name := range slices.Sorted(maps.Keys(s.Tiles)) {
		path := "world.tiles." + name
		letter, size := utf8.DecodeRuneInString(name)
		tile := legend[letter]
		switch {
		case size == 0 || size != len(name) || !unicode.IsGraphic(letter):
			return fault.At("world.tiles", "%s is not one character; name each tile by its letter on the map", fault.Quote(name))
		case letter == Wall:
			return fault.At(path, "the wall can't be changed; use another letter")
		case tile.Ends() && tile.Restarts():
			return fault.At(path, "a tile can't be both terminal and restart; set one of them to false")
		case letter == Start && (tile.Ends() || tile.Restarts()):
			return fault.At(path, "a start can't be terminal or restart; use another letter")
		case tile.To != "" && (tile.Ends() || tile.Restarts() || tile.Slip != nil || tile.Wind != nil):
			return fault.At(path, `"to" decides all that happens on a tile, so it can't be terminal or restart, or have slip or wind; use another letter`)
		case tile.Wind != nil && (len(tile.Wind) != 2 || max(slices.Max(tile.Wind), -slices.Min(tile.Wind)) > MaxSide):
			return fault.At(path+".wind", "give [rows, columns], each within ±%d, such as [-1, 0] for a wind that blows up", MaxSide)
		case tile.Wind != nil && (tile.Ends() || tile.Restarts()):
			return fault.At(path+".wind", "no step is taken from a terminal or restart tile, so its wind would do nothing; remove it")
		}
		if err := checkSlipAndReward(path+".slip", tile.Slip, path+".reward", tile.Reward); err != nil {
			return err
		}
	}
	return nil
}

// checkTeleports refuses a tile on the map that leads to no state. The rest of the map must have been checked.
func (s *Spec) checkTeleports(legend map[rune]Tile) error {
	letters := s.Letters()
	rows, cols := s.Size()
	for _, letter := range slices.Sorted(maps.Keys(legend)) {
		to, path := legend[letter].To, "world.tiles."+string(letter)+".to"
		if to == "" || to == Exit || !slices.Contains(letters, letter) {
			continue
		}
		row, col, ok := Position(to)
		if !ok || row >= rows || col >= cols {
			return fault.At(path, `%s is no cell of the map; write %q, or "row,column" from "0,0" to %q`, fault.Quote(to), Exit, Name(rows-1, cols-1))
		}
		if there := letters[row*cols+col]; there == Wall || legend[there].Ends() || legend[there].Restarts() {
			return fault.At(path, "a teleport leads to row %d, column %d, which must be a state, and not a wall, prize, pit or cliff", row, col)
		}
	}
	return nil
}

func checkSlipAndReward(slipPath string, slip *float64, rewardPath string, reward *float64) error {
	var none float64
	return fault.First(
		fault.Within(slipPath, *or(slip, &none), 0, 1),
		fault.Within(rewardPath, *or(reward, &none), -mdp.MaxReward, mdp.MaxReward),
	)
}
