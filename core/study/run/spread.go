package run

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"example.com/mixwell/core/study/analysis"
)

// Extended is a number that may be infinite. JSON has no such number, so it is then written as null.
type Extended float64

// MarshalJSON implements json.Marshaler.
func (x Extended) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(x), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(x))
}

// Nullable is numbers for a report, in which an infinite one is written as null.
type Nullable []float64

// MarshalJSON implements json.Marshaler.
func (all Nullable) MarshalJSON() ([]byte, error) {
	return marshalAll(all, func(float64) string { return "null" })
}

// Plotted is numbers for the page, in which an infinite one is written as 1e999. JavaScript reads that as Infinity.
type Plotted []float64

// MarshalJSON implements json.Marshaler.
func (all Plotted) MarshalJSON() ([]byte, error) {
	return marshalAll(all, func(x float64) string { return strconv.Itoa(int(math.Copysign(1, x))) + "e999" })
}

func marshalAll(all []float64, infinite func(float64) string) ([]byte, error) {
	if !slices.ContainsFunc(all, func(x float64) bool { return math.IsInf(x, 0) }) {
		return json.Marshal(all)
	}
	written := make([]any, len(all))
	for i, x := range all {
		written[i] = x
		if math.IsInf(x, 0) {
			written[i] = json.RawMessage(infinite(x))
		}
	}
	return json.Marshal(written)
}

// Spread is the median of one metric over the runs, with its 10% and 90% quantiles.
type Spread struct {
	Median Extended `json:"median"`
	Low    Extended `json:"low"`
	High   Extended `json:"high"`
}

// SpreadOf takes one value for each run.
func SpreadOf(values []float64) Spread {
	sorted := slices.Sorted(slices.Values(values))
	at := func(fraction float64) Extended { return Extended(Quantile(sorted, fraction)) }
	return Spread{Median: at(0.5), Low: at(0.1), High: at(0.9)}
}

// AllEnded reports whether these are all of a scenario's runs, each at its end.
func AllEnded(a *analysis.Analysis, runs []Curves) bool {
	return len(finished(runs)) == a.Scenario.Runs
}
