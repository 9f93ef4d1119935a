package service

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// spread is the agent's distribution some steps after it left one state, kept so that playing it takes one step a frame.
type spread struct {
	*chain.Spread
	key       string
	from, now int
	curve     protocol.Spread
}

func (c *call) drawSpread(m *moment, drawn *scene.Scene, frame *protocol.Frame) (string, error) {
	from := slices.Index(m.States, m.view.Cell)
	if from < 0 {
		from = slices.Index(m.Start, slices.Max(m.Start))
	}
	d := c.spread
	c.spread = nil // it is this call's alone while it yields
	if d == nil || d.key != m.WalkKey() || d.from != from || d.now > m.time() {
		d = &spread{Spread: m.Chain.SpreadFrom(from, false), key: m.WalkKey(), from: from, curve: protocol.Spread{Cell: m.Placement.Cells[from]}}
	}
	for ; d.now < m.time(); d.now++ {
		if noted := d.curve.Times; noted == nil || float64(d.now) >= 1.03*noted[len(noted)-1] {
			d.curve.Times, d.curve.Distances = append(d.curve.Times, float64(d.now)), append(d.curve.Distances, d.Distance())
		}
		if err := c.Pace(); err != nil {
			return "", err
		}
		d.Step()
	}
	c.spread = d
	drawn.Spread(d.Shares())
	if m.TimeLimit() > 0 { // there is no mixing, and so no distance to give
		frame.Spread = &protocol.Spread{Cell: d.curve.Cell, Times: []float64{}, Distances: []float64{}}
		return fmt.Sprintf("Where the agent may be, %s after leaving %s%s. This view leaves out the time limit.",
			words.Plural(d.now, "step"), m.StateName(from), m.ifStopped()), nil
	}
	frame.Spread = &protocol.Spread{
		Cell: d.curve.Cell, Times: append(slices.Clone(d.curve.Times), float64(d.now)), Distances: append(slices.Clone(d.curve.Distances), d.Distance()),
	}
	return fmt.Sprintf("Where the agent may be, %s after leaving %s%s. The distance from stationarity is %s.",
		words.Plural(d.now, "step"), m.StateName(from), m.ifStopped(), words.Number(d.Distance(), 3)), nil
}
