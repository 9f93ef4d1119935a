package sample

import (
	"math"
	"math/bits"
	"slices"
)

// unitBits is the precision of a draw. Probabilities are rounded to whole units of 2⁻³², and the tables are built
// in integers, so that the last bit of a float can't change a walk from one machine to the next.
const unitBits = 32

// column is one slot of Walker's alias method: a draw below limit gives choice[0], and any other choice[1].
type column struct {
	choice [2]choice
	limit  uint32
	_      [3]uint32 // so that finding a column takes a shift, and no multiplication
}

// choice is what a draw gives: an index, and in a walk also the table for the next draw, which saves each step a
// look-up. The index is its high half.
type choice uint64

func choiceOf(index int, then aliasTable) choice { return choice(index)<<32 | choice(then) }
func (c choice) index() int32                    { return int32(c >> 32) }
func (c choice) then() aliasTable                { return aliasTable(c) }

// aliasTable locates one distribution among the columns. It has a power of two of them, so the top bits of a
// draw pick one. It holds the first column, and in its low six bits the shift that leaves those top bits.
type aliasTable uint32

func (t aliasTable) first() uint64 { return uint64(t) >> 6 }

type aliasTables []column

// draw maps 64 random bits to a choice, without a branch.
func (columns aliasTables) draw(t aliasTable, random uint64) choice {
	unit := random >> (64 - unitBits)
	c := &columns[t.first()+unit>>(uint64(t)&63)]
	second := choice(int64(uint64(c.limit)-1-unit) >> 63) // all ones, or none
	return c.choice[0] ^ (c.choice[0]^c.choice[1])&second
}

// add appends the table that gives base+i with probability chances[i], by Vose's construction.
func (columns *aliasTables) add(base int, chances []float64) aliasTable {
	levels := bits.Len(uint(len(chances) - 1))
	first, shift := len(*columns), unitBits-levels
	width, units := int64(1)<<shift, toUnits(chances, 1<<levels)
	*columns = append(*columns, make([]column, len(units))...)
	added := (*columns)[first:]

	var short, long []int
	file := func(i int) {
		if units[i] < width {
			short = append(short, i)
		} else {
			long = append(long, i)
		}
	}
	for i := range units {
		file(i)
	}
	fill := func(i, other int) {
		// The limit wraps to 0 only in a full column, whose two choices are the same.
		added[i] = column{limit: uint32(int64(i)*width + units[i]), choice: [2]choice{choiceOf(base+i, 0), choiceOf(base+other, 0)}}
	}
	for len(short) > 0 {
		i, donor := short[len(short)-1], long[len(long)-1]
		short, long = short[:len(short)-1], long[:len(long)-1]
		fill(i, donor)
		units[donor] -= width - units[i]
		file(donor)
	}
	for _, i := range long {
		fill(i, i)
	}
	return aliasTable(first<<6 | shift)
}

// toUnits rounds each probability. The first of the largest takes up the difference, so that they sum to 2³².
func toUnits(chances []float64, size int) []int64 {
	units, spare := make([]int64, size), int64(1)<<unitBits
	for i, chance := range chances {
		units[i] = int64(math.Round(chance * (1 << unitBits)))
		spare -= units[i]
	}
	for spare != 0 {
		largest := slices.Index(units, slices.Max(units))
		change := max(spare, -units[largest])
		units[largest] += change
		spare -= change
	}
	return units
}
