package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/util/words"
)

// Lab is the command that runs an experiment.
type Lab struct {
	Name     string   `arg:"" optional:"" help:"The experiment. Without it, they are listed."`
	JSON     bool     `name:"json" help:"Print the series and the findings as JSON."`
	Scenario string   `placeholder:"SCENARIO" help:"Run on this scenario, if the experiment takes one."`
	Set      []string `placeholder:"KEY=VALUE" help:"Change a setting."`
}

// Run lists the experiments, or runs one.
func (c *Lab) Run(t *Terminal) error {
	if c.Name == "" {
		return c.list(t)
	}
	experiment, err := lab.Find(c.Name)
	if err != nil {
		return err
	}
	const whole = 1000
	bar, shown := t.progress(whole, experiment.Name), 0
	request := lab.Request{Set: c.Set, Host: InChild, Pace: mdp.Unpaced, Show: func(r *lab.Result) {
		_ = bar.add(int(r.Progress*whole) - shown)
		shown = max(shown, int(r.Progress*whole))
	}}
	if c.Scenario != "" {
		opened, err := t.Open(c.Scenario)
		if err != nil {
			return err
		}
		request.Scenario = opened.Scenario
	}
	result, err := experiment.Run(request)
	bar.finish()
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(result)
	}
	var p page
	p.line("%s\n\n%s", experiment.Title, experiment.Claim)
	for _, chart := range result.Charts {
		p.chart(chart)
	}
	p.line("")
	for _, name := range slices.Sorted(maps.Keys(result.Findings)) {
		p.line("%s\t%s", name, words.Number(result.Findings[name], 4))
	}
	return p.print(t.Out)
}

func (c *Lab) list(t *Terminal) error {
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(lab.All())
	}
	var p page
	for _, e := range lab.All() {
		p.line("%s\t%s", e.Name, e.Title)
		var settings []string
		for _, s := range e.Settings {
			settings = append(settings, fmt.Sprintf("%s=%v", s.Key, s.Default))
		}
		if e.World != "" {
			settings = append(settings, "(takes --scenario)")
		}
		p.line("\t  %s", strings.Join(settings, " "))
	}
	return p.print(t.Out)
}

// chart prints a few evenly spread points of each series.
func (p *page) chart(chart lab.Chart) {
	const shown = 6
	p.line("\n%s (%s → %s)", chart.Title, chart.X, chart.Y)
	for _, s := range chart.Series {
		cells := []string{"  " + s.Label}
		for i, count := 0, min(shown, len(s.X)); i < count; i++ {
			at := i * (len(s.X) - 1) / max(1, count-1)
			cells = append(cells, words.Number(s.X[at], 3)+" → "+words.Number(s.Y[at], 3))
		}
		p.line("%s", strings.Join(cells, "\t"))
	}
	for _, remark := range chart.Remarks {
		p.line("  %s", remark)
	}
}
