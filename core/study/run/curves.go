package run

import (
	"encoding/binary"
	"errors"
	"math"

	"example.com/mixwell/core/exact/bound"
)

// Curves is one run's results so far.
type Curves struct {
	Points   []Point // by checkpoint
	Episodes []Episode
}

// Point is a run at one checkpoint.
type Point struct {
	Costs  []float64 // by cost; 0 for one that goes by episode
	Scores []Score   // by learner
}

// Pack writes the curves as floats, so that they can go from one Worker to another. The bytes of several runs may
// be joined end to end.
func (c Curves) Pack() (data []byte) {
	put := func(values ...float64) {
		for _, x := range values {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
	}
	put(float64(len(c.Points)), float64(len(c.Episodes)))
	for _, point := range c.Points {
		put(point.Costs...)
		for _, s := range point.Scores {
			put(s.Values...)
			put(s.Basis.Samples, s.Basis.Sweeps, s.Basis.Unions)
		}
	}
	for _, episode := range c.Episodes {
		put(episode.Reward, float64(episode.Steps))
	}
	return data
}

// Unpack reads what Pack wrote, for any number of runs. It must be told how many learners each has.
func Unpack(data []byte, learners int) (runs []Curves, err error) {
	floats := make([]float64, len(data)/8)
	for i := range floats {
		floats[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
	}
	take := func(count int) (taken []float64) {
		taken, floats = floats[:count:count], floats[count:]
		return taken
	}
	for len(floats) >= 2 {
		sizes := take(2)
		if sizes[0]*float64(len(Costs)+learners*(len(Measures)+3))+2*sizes[1] > float64(len(floats)) || !(min(sizes[0], sizes[1]) >= 0) {
			return nil, errors.New("the runs are not those of this scenario")
		}
		c := Curves{Points: make([]Point, int(sizes[0])), Episodes: make([]Episode, int(sizes[1]))}
		for i := range c.Points {
			c.Points[i].Costs = take(len(Costs))
			for range learners {
				values, basis := take(len(Measures)), take(3)
				c.Points[i].Scores = append(c.Points[i].Scores, Score{values, bound.Basis{Samples: basis[0], Sweeps: basis[1], Unions: basis[2]}})
			}
		}
		for i := range c.Episodes {
			episode := take(2)
			c.Episodes[i] = Episode{episode[0], int(episode[1])}
		}
		runs = append(runs, c)
	}
	return runs, nil
}
