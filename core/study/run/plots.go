package run

// This file gathers the numbers that a script gives to plot(name, value).

import (
	"maps"
	"math"
	"slices"
)

// PlotPrefix goes before a plot's name, to make it the name of a cost in a link.
const PlotPrefix = "plot:"

// PlotSummary is one plot over all runs. Each place counts the runs that had plotted it by then.
type PlotSummary struct {
	Name  string `json:"name"`
	Steps []int  `json:"steps"`
	Band  Band   `json:"band"`
}

// PlotNames lists the names that any of the runs has plotted, in order.
func PlotNames(runs []Curves) (names []string) {
	for _, c := range runs {
		if len(c.Points) > 0 { // a name that has been plotted is at every later point
			names = slices.AppendSeq(names, maps.Keys(c.Points[len(c.Points)-1].Plots))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Plot is one run's values of that name, by checkpoint. Before the first they are +Inf, which a report writes as null.
func (c Curves) Plot(name string) Nullable {
	values := make(Nullable, len(c.Points))
	for i, point := range c.Points {
		values[i] = math.Inf(1)
		if value, has := point.Plots[name]; has {
			values[i] = value
		}
	}
	return values
}

func summarisePlots(checkpoints []int, runs []Curves) (plots []PlotSummary) {
	for _, name := range PlotNames(runs) {
		plot := PlotSummary{Name: name}
		for i, step := range checkpoints {
			var values []float64
			for _, c := range runs {
				if i >= len(c.Points) {
					continue
				}
				if value, has := c.Points[i].Plots[name]; has {
					values = append(values, value)
				}
			}
			if values != nil {
				plot.Steps = append(plot.Steps, step)
				plot.Band.Add(values)
			}
		}
		plots = append(plots, plot)
	}
	return plots
}
