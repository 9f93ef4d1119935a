package scene

import (
	"math"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/wasm/scene/picture"
)

// luminance is WCAG's, with weights for red, green and blue.
func luminance(c picture.Colour, weights [3]float64) (sum float64) {
	for i, weight := range weights {
		sum += weight * math.Pow((float64(c[i])/255+0.055)/1.055, 2.4)
	}
	return sum
}

// Without one kind of cone, its primary adds little. Even if it adds nothing, lightness alone must give the order.
func TestMoreVisitsAreDarkerToAnyEye(t *testing.T) {
	for _, eye := range [][3]float64{{0.21, 0.72, 0.07}, {0, 0.9, 0.1}, {0.8, 0, 0.2}, {0.23, 0.77, 0}} {
		for _, dark := range []bool{false, true} {
			own := themeFor(dark)
			last := luminance(own.never, eye)
			for tenth := range 11 {
				next := luminance(trodden.at(float64(tenth)/10), eye)
				if next > 0.95*last {
					t.Errorf("to %v, tenth %d has luminance %.3f after %.3f", eye, tenth, next, last)
				}
				last = next
			}
			if wall := luminance(own.wall, eye); wall > 0.6*last {
				t.Errorf("to %v, a wall has luminance %.3f, and the darkest floor %.3f", eye, wall, last)
			}
		}
	}
}

func TestNoEditOfTheExplorerMovesTheScale(t *testing.T) {
	colours := map[picture.Colour]bool{}
	for _, edit := range []string{"", "&explore.weights.right=5", "&explore.kind=r-max", "&slip=0", "&explore.kind=softmax"} {
		opened := mdptest.Must(link.Parse("#example=two-prizes"+edit, mdp.Unpaced))
		a := mdptest.Must(new(analysis.Analyser).Analyse(opened.Scenario, nil, mdp.Unpaced))
		colours[ShareScale(a).Colour(0.002)] = true
	}
	if len(colours) != 1 {
		t.Errorf("one share has the colours %v", colours)
	}
}

func TestTheLegendReachesLearnedValuesBelowZero(t *testing.T) {
	optimal := worth([]float64{0.2, 0.8})
	wider := optimal.reaching([]float64{-0.3, 0.5})
	if ramp := wider.legend(""); ramp.Low != -0.8 || ramp.High != 0.8 || wider.Colour(0.5) != optimal.Colour(0.5) {
		t.Errorf("got %+v", ramp)
	}
}
