package run

import "example.com/mixwell/core/study/analysis"

// Cost is a measure of online performance: how the agent itself fares while it explores. It has a value at each
// checkpoint, or else one for each episode.
type Cost struct {
	Named
	ByEpisode    bool `json:"byEpisode,omitempty"`
	MoreIsBetter bool `json:"-"` // in a race
	// SinceLast is true of an average over the steps since the last checkpoint. At the first there are none, and it is 0.
	SinceLast bool `json:"sinceLast,omitempty"`
	// Quantity names it within a phrase, such as a race's "by …". If it goes by episode, the phrase says which episodes.
	Quantity string `json:"-"`

	total     func(*tally) float64
	ofEpisode func(Episode) float64
}

// tally is a run's totals so far.
type tally struct{ steps, reward, regret, episodes, tried, optimal float64 }

func tallyOf(w *analysis.World, r *Run) tally {
	t := tally{steps: float64(r.Steps), reward: r.Reward, episodes: float64(r.source.Ends())}
	for k, visits := range r.Visits {
		t.regret += float64(visits) * w.Optimum.Gap[k] // Σ n(s,a)·(V*(s) − Q*(s,a))
		t.tried += float64(min(1, visits))
		if w.Optimum.Policy[k] > 0 {
			t.optimal += float64(visits)
		}
	}
	return t
}

// at is the cost at a checkpoint, given the totals there and at the one before.
func (c *Cost) at(now, before *tally) float64 {
	if c.SinceLast {
		return (c.total(now) - c.total(before)) / max(1, now.steps-before.steps)
	}
	return c.total(now)
}

// Costs lists them. Each has a chart, a column in the exports and a key in the report.
var Costs = []Cost{
	{
		Named:        Named{"reward", "Reward so far", "total reward so far, undiscounted", "The sum of all the rewards that the agent has received so far."},
		Quantity:     "reward so far",
		MoreIsBetter: true, total: func(t *tally) float64 { return t.reward },
	},
	{
		Named: Named{
			"regret", "Cumulative regret", "cumulative regret",
			"The value that the agent has lost by its actions: V*(s) − Q*(s,a), summed over its steps. The curve is flat only while every action is optimal.",
		},
		Quantity: "cumulative regret",
		total:    func(t *tally) float64 { return t.regret },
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
		MoreIsBetter: true, total: func(t *tally) float64 { return t.episodes },
	},
	{
		Named:        Named{"tried", "Pairs tried", "pairs tried at least once", "How many state-action pairs the agent has tried at least once."},
		Quantity:     "pairs tried",
		MoreIsBetter: true, total: func(t *tally) float64 { return t.tried },
	},
	{
		Named:        Named{"optimal", "Optimal actions so far", "optimal actions so far", "How many of the agent's actions so far were optimal."},
		Quantity:     "optimal actions so far",
		MoreIsBetter: true, total: func(t *tally) float64 { return t.optimal },
	},
	{
		Named:        Named{"optimalShare", "% optimal action", "% of actions that are optimal", "How many of the agent's actions were optimal, in percent, since the curve's last point."},
		Quantity:     "% optimal action at the end",
		MoreIsBetter: true, SinceLast: true, total: func(t *tally) float64 { return 100 * t.optimal },
	},
	{
		Named:        Named{"rewardRate", "Average reward", "average reward of a step", "The agent's mean reward for each step since the curve's last point."},
		Quantity:     "average reward at the end",
		MoreIsBetter: true, SinceLast: true, total: func(t *tally) float64 { return t.reward },
	},
}

// Series is one run's values of the cost with that index in Costs: by checkpoint, or by episode.
func (c Curves) Series(cost int) []float64 {
	values := make([]float64, 0, len(c.Points))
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
