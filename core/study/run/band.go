package run

import (
	"math"
	"slices"
)

// Band is the median, the mean, and the 10% and 90% quantiles over runs, at each place along a curve.
type Band struct {
	Median Plotted `json:"median"`
	Mean   Plotted `json:"mean"`
	Low    Plotted `json:"low"`
	High   Plotted `json:"high"`
	// Last is over each run's last value. It differs from the band's end only if the runs differ in length.
	Last Spread `json:"last"`
}

// Add extends the band by one place, given each run's value there. It reorders the values.
func (b *Band) Add(values []float64) {
	total := 0.0
	for _, value := range values {
		total += value
	}
	places := make([]int, 0, 6) // those that Quantile reads
	for _, fraction := range []float64{0.5, 0.1, 0.9} {
		below := int(fraction * float64(len(values)-1))
		places = append(places, below, below+1)
	}
	sortAt(values, 0, places)
	b.Median, b.Mean = append(b.Median, Quantile(values, 0.5)), append(b.Mean, total/float64(len(values)))
	b.Low, b.High = append(b.Low, Quantile(values, 0.1)), append(b.High, Quantile(values, 0.9))
}

// sortAt is quicksort, but for the parts that hold none of the places. The values begin at place start.
func sortAt(values []float64, start int, places []int) {
	if len(values) < 2 || !slices.ContainsFunc(places, func(place int) bool { return place >= start && place < start+len(values) }) {
		return
	}
	pivot, less, more := values[len(values)/2], 0, len(values)
	for i := 0; i < more; i++ {
		if value := values[i]; value < pivot {
			values[i], values[less] = values[less], value
			less++
		} else if value > pivot {
			more--
			values[i], values[more] = values[more], value
			i--
		}
	}
	sortAt(values[:less], start, places)
	sortAt(values[more:], start+more, places)
}

// first is the band's first n places.
func (b *Band) first(n int) Band {
	first := Band{Median: b.Median[:n], Mean: b.Mean[:n], Low: b.Low[:n], High: b.High[:n]}
	if n > 0 {
		first.Last = Spread{Extended(b.Median[n-1]), Extended(b.Low[n-1]), Extended(b.High[n-1])}
	}
	return first
}

// bandOf summarises one curve from each run. Where the curves differ in length, each place counts those that reach it.
func bandOf(byRun [][]float64) Band {
	b := Band{Median: []float64{}, Mean: []float64{}, Low: []float64{}, High: []float64{}}
	values := make([]float64, 0, len(byRun))
	for place := 0; ; place++ {
		values = values[:0]
		for _, series := range byRun {
			if place < len(series) {
				values = append(values, series[place])
			}
		}
		if len(values) == 0 {
			return b
		}
		b.Add(values)
	}
}

// bandAt is bandOf for a series with a value at each point. A run's end counts there only if it is at a checkpoint.
func bandAt(checkpoints []int, runs []Curves, series func(Curves) []float64) Band {
	var lasts []float64
	b := bandOf(ByRun(runs, func(c Curves) []float64 {
		values := series(c)
		last := len(values) - 1
		if last < 0 {
			return nil
		}
		lasts = append(lasts, values[last])
		if c.Points[last].Step != checkpoints[last] {
			return values[:last]
		}
		return values
	}))
	if lasts != nil {
		b.Last = SpreadOf(lasts)
	}
	return b
}

// Quantile interpolates linearly between sorted values, as NumPy does by default.
func Quantile(sorted []float64, fraction float64) float64 {
	place := fraction * float64(len(sorted)-1)
	below := int(place)
	if rest := place - float64(below); rest > 0 && sorted[below] != sorted[below+1] && !math.IsInf(sorted[below], -1) {
		return sorted[below] + rest*(sorted[below+1]-sorted[below])
	}
	return sorted[below]
}
