package run

import "example.com/mixwell/core/study/analysis"

// Cost is a measure of online performance: how the agent itself fares while it explores. It has a value at each
// checkpoint, or else one for each episode.
type Cost struct {
	Named
	ByEpisode    bool `json:"byEpisode,omitempty"`
	MoreIsBetter bool `json:"-"` // in a race
	// Quantity names it within a phrase, such as a race's "by …". If it goes by episode, the phrase says which episodes.
	Quantity string `json:"-"`

	ofRun     func(*analysis.World, *Run) float64
	ofEpisode func(Episode) float64
}

// Costs lists them. Each has a chart, a column in the exports and a key in the report.
var Costs = []Cost{
	{
		Named:        Named{"reward", "Reward so far", "total reward so far, undiscounted", "The sum of all the rewards that the agent has received so far."},
		Quantity:     "reward so far",
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) float64 { return r.Reward },
	},
	{
		Named: Named{
			"regret", "Cumulative regret", "cumulative regret",
			"The value that the agent has lost by its actions: V*(s) − Q*(s,a), summed over its steps. The curve is flat only while every action is optimal.",
		},
		Quantity: "cumulative regret",
		ofRun: func(w *analysis.World, r *Run) (total float64) {
			for k, visits := range r.Visits {
				total += float64(visits) * w.Optimum.Gap[k] // Σ n(s,a)·(V*(s) − Q*(s,a))
			}
			return total
		},
	},
	{
		Named:     Named{"episodeReward", "Reward in each episode", "total reward in the episode", "The sum of the rewards in each episode, for the first 1,000 episodes."},
		Quantity:  "reward",
		ByEpisode: true, MoreIsBetter: true, ofEpisode: func(e Episode) float64 { return e.Reward },
	},
	{
		Named:     Named{"episodeSteps", "Steps in each episode", "steps in the episode", "How many steps each episode took, for the first 1,000 episodes."},
		Quantity:  "steps",
		ByEpisode: true, ofEpisode: func(e Episode) float64 { return float64(e.Steps) },
	},
	{
		Named:        Named{"episodes", "Episodes ended", "episodes ended so far", "How many episodes the agent has finished so far."},
		Quantity:     "episodes ended",
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) float64 { return float64(r.source.Ends()) },
	},
	{
		Named:        Named{"tried", "Pairs tried", "pairs tried at least once", "How many state-action pairs the agent has tried at least once."},
		Quantity:     "pairs tried",
		MoreIsBetter: true, ofRun: func(_ *analysis.World, r *Run) (tried float64) {
			for _, visits := range r.Visits {
				tried += float64(min(1, visits))
			}
			return tried
		},
	},
}

// Series is one run's values of the cost with that index in Costs: by checkpoint, or by episode.
func (c Curves) Series(cost int) []float64 {
	values := []float64{}
	if Costs[cost].ByEpisode {
		for _, episode := range c.Episodes {
			values = append(values, Costs[cost].ofEpisode(episode))
		}
		return values
	}
	for _, point := range c.Points {
		values = append(values, point.Costs[cost])
	}
	return values
}

// CostNames lists the names of Costs.
func CostNames() (names []string) {
	for _, cost := range Costs {
		names = append(names, cost.Name)
	}
	return names
}
