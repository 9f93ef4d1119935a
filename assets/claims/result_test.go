package claims_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/lab"
)

// result is what an experiment shows.
type result struct{ *lab.Result }

func experiment(link string) result {
	parsed := open(link)
	e := mdptest.Must(lab.Find(parsed.Lab))
	key := fmt.Sprint(e.Name, mdptest.Must(e.Configure(parsed.Set)))
	if parsed.Scenario != nil {
		key += string(parsed.Scenario.JSON())
	}
	return once(key, func() result {
		return result{mdptest.Must(e.Run(lab.Request{Set: parsed.Set, Scenario: parsed.Scenario, Pace: mdp.Unpaced}))}
	})
}

// ownWorld is a link to the scenario that an experiment runs on by default.
func ownWorld(link string) string {
	return linkTo(json.RawMessage(mdptest.Must(lab.Find(open(link).Lab)).World))
}

func (r result) words() (all string) {
	for _, chart := range r.Charts {
		all += strings.Join(chart.Remarks, " ") + " "
	}
	return all
}

// numbersIn finds a phrase in the findings, and reads the number at each %v, and at each %s, which has a noun too.
// It is nil without the phrase.
func (r result) numbersIn(format string) []float64 {
	const number = `(-?\d(?:[\d,.]*\d)?(?:e-?\d+)?)`
	phrase := regexp.QuoteMeta(strings.Join(strings.Fields(format), " "))
	pattern := strings.NewReplacer("%v", number, "%s", number+` (?:more |next )?[a-z]+`).Replace(phrase)
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.words())
	if match == nil {
		return nil
	}
	numbers := []float64{}
	for _, text := range match[1:] {
		numbers = append(numbers, mdptest.Must(strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)))
	}
	return numbers
}

// curve is one line of a chart.
type curve struct{ *lab.Series }

// curve is the first line with that label on the chart.
func (r result) curve(chart, label string) curve {
	for _, c := range r.Charts {
		for _, series := range c.Series {
			if c.Name == chart && series.Label == label {
				return curve{series}
			}
		}
	}
	panic(fmt.Sprintf("%s has no line %q on a chart %q", r.Name, label, chart))
}

func (c curve) at(x float64) float64 { return c.Y[slices.Index(c.X, x)] }
func (c curve) first() float64       { return c.Y[0] }
func (c curve) last() float64        { return c.Y[len(c.Y)-1] }
func (c curve) lastX() float64       { return c.X[len(c.X)-1] }

// from is the part of the line from x on.
func (c curve) from(x float64) curve {
	at, _ := slices.BinarySearch(c.X, x)
	return curve{&lab.Series{X: c.X[at:], Y: c.Y[at:]}}
}

func log10s(values []float64) (logs []float64) {
	for _, value := range values {
		logs = append(logs, math.Log10(value))
	}
	return logs
}

// slope is that of the best line on log-log axes.
func (c curve) slope() float64 {
	_, slope := stat.LinearRegression(log10s(c.X), log10s(c.Y), nil, false)
	return slope
}

// perDecade is what the best line in log x gains for each factor of ten.
func (c curve) perDecade() float64 {
	_, slope := stat.LinearRegression(log10s(c.X), c.Y, nil, false)
	return slope
}

// straightness is the fraction of the variance that a line in log x explains.
func (c curve) straightness() float64 { return math.Pow(stat.Correlation(log10s(c.X), c.Y, nil), 2) }

// over is the ratio to another line, point by point.
func (c curve) over(other curve) (ratios []float64) {
	for i, y := range c.Y {
		ratios = append(ratios, y/other.Y[i])
	}
	return ratios
}
