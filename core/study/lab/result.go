package lab

import (
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/sheet"
)

// Result is an experiment's curves and its headline numbers. A finding that is undefined is left out.
type Result struct {
	Name     string             `json:"name"`
	Title    string             `json:"title"`
	Settings map[string]float64 `json:"settings"`
	Charts   []Chart            `json:"charts"`
	Findings map[string]float64 `json:"findings"`

	Progress float64 `json:"progress"`
}

// Chart is series on common axes. X and Y are the axes' titles.
type Chart struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	X       string    `json:"x"`
	Y       string    `json:"y"`
	LogX    bool      `json:"logX,omitempty"`
	LogY    bool      `json:"logY,omitempty"`
	Series  []*Series `json:"series,omitempty"`
	Remarks []string  `json:"remarks,omitempty"` // what it shows, in words
}

// The roles of a series.
const (
	measured  = "measured"
	bounding  = "bound"
	reference = "reference" // an exact value or a fit
)

// The colours of the learners, as in the playground, and a neutral one.
const (
	indirectColour = iota
	phasedColour
	harmonicColour
	polynomialColour
	rescaledColour
	constantColour
	pessimisticColour
	neutral = -1
)

// Series is a curve. For one over runs, Y is the median, and Low and High are the 10% and 90% quantiles.
type Series struct {
	Label  string    `json:"label"`
	Role   string    `json:"role"`
	Colour int       `json:"colour"`
	X      []float64 `json:"x"`
	Y      []float64 `json:"y"`
	Low    []float64 `json:"low,omitempty"`
	High   []float64 `json:"high,omitempty"`
}

func (r *Result) series(chart int, label, role string, colour int) *Series {
	s := &Series{Label: label, Role: role, Colour: colour, X: []float64{}, Y: []float64{}}
	r.Charts[chart].Series = append(r.Charts[chart].Series, s)
	return s
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (s *Series) add(x, y float64) {
	if finite(y) {
		s.X, s.Y = append(s.X, x), append(s.Y, y)
	}
}

func (s *Series) addRuns(x float64, values []float64) {
	band := run.Band{Median: s.Y, Low: s.Low, High: s.High}
	band.Add(slices.Clone(values))
	s.X, s.Y, s.Low, s.High = append(s.X, x), band.Median, band.Low, band.High
}

func (s *Series) last() float64 {
	if len(s.Y) == 0 {
		return math.NaN()
	}
	return s.Y[len(s.Y)-1]
}

// fit is a least-squares line of y, or of ln y, against ln x.
type fit struct{ intercept, slope, rSquared float64 }

// fitFrom uses the points from x on. It is NaN with fewer than three.
func (s *Series) fitFrom(x float64, logY bool) fit {
	var xs, ys []float64
	for i, y := range s.Y {
		if logY {
			y = math.Log(y)
		}
		if s.X[i] >= x && finite(y) {
			xs, ys = append(xs, math.Log(s.X[i])), append(ys, y)
		}
	}
	if len(xs) < 3 {
		return fit{math.NaN(), math.NaN(), math.NaN()}
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	return fit{intercept, slope, stat.RSquared(xs, ys, nil, intercept, slope)}
}

// logSpaced gives whole numbers from first to last, about perDecade of them to a factor of ten.
func logSpaced(first, last, perDecade int) []int {
	ratio := float64(last) / float64(first)
	intervals := max(1, int(math.Round(math.Log10(ratio)*float64(perDecade))))
	points := make([]int, intervals+1)
	for i := range points {
		points[i] = int(math.Round(float64(first) * math.Pow(ratio, float64(i)/float64(intervals))))
	}
	return slices.Compact(points)
}

// WriteCSV writes a row for each point.
func (r *Result) WriteCSV(out io.Writer) error {
	w := sheet.NewWriter(out, "chart", "series", "role", "x", "y", "low", "high")
	for _, chart := range r.Charts {
		for _, s := range chart.Series {
			for i, x := range s.X {
				var low, high any
				if s.Low != nil {
					low, high = s.Low[i], s.High[i]
				}
				w.Write(chart.Name, s.Label, s.Role, x, s.Y[i], low, high)
			}
		}
	}
	return w.Close()
}
