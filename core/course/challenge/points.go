package challenge

import (
	"math"
	"slices"

	"example.com/mixwell/core/util/fault"
)

// Rounded is a sum of points without the error of floating point, so that 0.1 and 0.2 make 0.3.
func Rounded(points float64) float64 { return math.Round(points*1e6) / 1e6 }

// checkPoints makes a challenge with no points of its own worth those of its needs.
func (c *Challenge) checkPoints() error {
	ofNeeds := c.pointsOfNeeds(slices.Repeat([]Reading{{Met: true}}, len(c.Needs)))
	switch {
	case ofNeeds > 0 && c.Points == nil:
		c.Points = &ofNeeds
	case c.Points != nil && *c.Points >= 0 && *c.Points < ofNeeds:
		return fault.At("challenge.points", "its needs have %v points between them; give it at least that many, or leave this out", ofNeeds)
	}
	return nil
}

// PointsFor is all of the points if every need is met, and otherwise those of the needs that are.
func (c *Challenge) PointsFor(readings []Reading) float64 {
	if c.Points != nil && len(readings) > 0 && !slices.ContainsFunc(readings, Reading.missed) {
		return *c.Points
	}
	return c.pointsOfNeeds(readings)
}

func (c *Challenge) pointsOfNeeds(readings []Reading) (sum float64) {
	for i, reading := range readings {
		if reading.Met {
			sum += c.Needs[i].Points
		}
	}
	return Rounded(sum)
}
