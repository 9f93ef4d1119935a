package run

import "errors"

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
	Step   int                // or episode, if the budget counts those
	Costs  []float64          // by cost; 0 for one that goes by episode
	Scores []Score            // by learner
	Plots  map[string]float64 // what a script has plotted, by name
}

// Pack writes the curves as floats, so that they can go from one Worker to another. The bytes of several runs may
// be joined end to end.
func (c Curves) Pack() []byte {
	w := packer{data: make([]byte, 0, 8*(len(c.Points)*(len(Costs)+8)+2*len(c.Episodes)))} // enough with no learner
	c.carry(&w, 0)
	return w.data
}

// Unpack reads what Pack wrote, for any number of runs. It must be told how many learners each has.
func Unpack(data []byte, learners int) (runs []Curves, err error) {
	for r := (packer{data: data, reads: true}); len(r.data) > 0; {
		var c Curves
		c.carry(&r, learners)
		if r.failed {
			return nil, errors.New("the runs are not those of this scenario")
		}
		runs = append(runs, c)
	}
	return runs, nil
}

// carry lists the fields once, for both ways: p either writes each, or fills it in.
func (c *Curves) carry(p *packer, learners int) {
	own := &c.Own
	p.truths(&c.Ended, &own.Rewarded, &own.Changed)
	p.wholes(&own.Untried, &own.Wrong)
	p.number(&own.PlannerRegret)
	each(p, &own.Readings, func(r *OwnRegret) {
		p.wholes(&r.Step)
		p.number(&r.Regret)
		p.truths(&r.Diverged)
	})
	each(p, &c.Episodes, func(e *Episode) {
		p.number(&e.Reward)
		p.wholes(&e.Steps)
	})
	each(p, &c.Points, func(point *Point) {
		p.wholes(&point.Step)
		each(p, &point.Costs, p.number)
		each(p, &point.Scores, func(s *Score) {
			each(p, &s.Values, p.number)
			p.number(&s.Basis.Samples)
			p.number(&s.Basis.Sweeps)
			p.number(&s.Basis.Unions)
		})
		p.named(&point.Plots)
		p.failed = p.failed || p.reads && (len(point.Scores) != learners || len(point.Costs) != len(Costs))
	})
}
