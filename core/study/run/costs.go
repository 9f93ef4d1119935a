package run

import "example.com/mixwell/core/study/analysis"

// Cost is a way to say what a walk has cost. It has a figure at each checkpoint, or else one for each episode.
type Cost struct {
	Named
	ByEpisode    bool `json:"byEpisode,omitempty"`
	MoreIsBetter bool `json:"-"` // in a ranking

	ofRun     func(*analysis.World, *Run) float64
	ofEpisode func(Episode) float64
}

// Costs lists them. Each has a chart, a column in the exports and a key in the report.
var Costs = []Cost{
	{
		Named:        Named{"reward", "Reward so far", "reward so far, undiscounted", "What the explorer has earned on the way."},
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) float64 { return r.Reward },
	},
	{
		Named: Named{"regret", "Cumulative regret", "value given up by its actions so far", "What its actions have given up. It is flat only while every one is optimal."},
		ofRun: func(w *analysis.World, r *Run) (total float64) {
			for k, visits := range r.Visits {
				total += float64(visits) * w.Optimum.Gap[k] // Σ n(s,a)·(V*(s) − Q*(s,a))
			}
			return total
		},
	},
	{
		Named:     Named{"episodeReward", "Reward in each episode", "reward in the episode", "What each episode paid, up to the first 1,000."},
		ByEpisode: true, MoreIsBetter: true, ofEpisode: func(e Episode) float64 { return e.Reward },
	},
	{
		Named:     Named{"episodeSteps", "Steps in each episode", "steps in the episode", "How long each episode took, up to the first 1,000."},
		ByEpisode: true, ofEpisode: func(e Episode) float64 { return float64(e.Steps) },
	},
	{
		Named:        Named{"episodes", "Episodes ended", "episodes ended so far", "How many episodes the explorer has seen to their end."},
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) float64 { return float64(r.source.Ends()) },
	},
	{
		Named:        Named{"tried", "Pairs tried", "pairs tried at least once", "How much of the world the explorer has tried at least once."},
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) (tried float64) {
			for _, visits := range r.Visits {
				tried += float64(min(1, visits))
			}
			return tried
		},
	},
}

// Series is one run's figures for the cost at that place in Costs: by checkpoint, or by episode.
func (c Curves) Series(cost int) []float64 {
	figures := []float64{}
	if own := &Costs[cost]; own.ByEpisode {
		for _, episode := range c.Episodes {
			figures = append(figures, own.ofEpisode(episode))
		}
		return figures
	}
	for _, point := range c.Points {
		figures = append(figures, point.Costs[cost])
	}
	return figures
}

// CostNames lists the names of Costs.
func CostNames() (names []string) {
	for _, cost := range Costs {
		names = append(names, cost.Name)
	}
	return names
}
