package run

import (
	"encoding/binary"
	"errors"
	"math"

	"example.com/mixwell/core/exact/bound"
)

// Curves is one run's results so far.
type Curves struct {
	// Points is by checkpoint. A recorded run that ends between two has its end as its last point.
	Points   []Point
	Episodes []Episode
	Own      Own // if the explorer holds values
	Ended    bool
}

// Point is a run at one checkpoint.
type Point struct {
	Step   int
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
	truth := map[bool]float64{true: 1}
	put(float64(len(c.Points)), float64(len(c.Episodes)), float64(len(c.Own.Readings)), truth[c.Ended])
	put(c.Own.PlannerRegret, float64(c.Own.Untried), float64(c.Own.Wrong), truth[c.Own.Rewarded], truth[c.Own.Changed])
	for _, reading := range c.Own.Readings {
		put(float64(reading.Step), reading.Regret)
	}
	for _, point := range c.Points {
		put(float64(point.Step))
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
	const headLength = 9
	for len(floats) >= headLength {
		head := take(headLength)
		points, episodes, readings := head[0], head[1], head[2]
		if points*float64(1+len(Costs)+learners*(len(Measures)+3))+2*(episodes+readings) > float64(len(floats)) || !(min(points, episodes, readings) >= 0) {
			return nil, errors.New("the runs are not those of this scenario")
		}
		c := Curves{Points: make([]Point, int(points)), Episodes: make([]Episode, int(episodes)), Ended: head[3] == 1}
		c.Own = Own{PlannerRegret: head[4], Untried: int(head[5]), Wrong: int(head[6]), Rewarded: head[7] == 1, Changed: head[8] == 1}
		for range int(readings) {
			reading := take(2)
			c.Own.Readings = append(c.Own.Readings, OwnRegret{int(reading[0]), reading[1]})
		}
		for i := range c.Points {
			c.Points[i].Step = int(take(1)[0])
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
