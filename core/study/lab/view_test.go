package lab_test

import (
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/lab"
)

func TestAViewNamesOnlyWhatItsExperimentHas(t *testing.T) {
	for _, e := range lab.All() {
		var charts, settings []string
		for _, chart := range e.Charts {
			charts = append(charts, chart.Name)
		}
		for _, setting := range e.Settings {
			settings = append(settings, setting.Key)
		}
		for _, view := range [][2][]string{
			{nil, nil}, {charts, settings}, {{strings.ToUpper(charts[0])}, {strings.ToUpper(settings[0]), "none"}},
		} {
			if err := e.CheckView(view[0], view[1]); err != nil {
				t.Errorf("%s refuses %v: %v", e.Name, view, err)
			}
		}
		for _, wrong := range []string{"nope", "", "submdp", charts[0] + "s"} {
			mdptest.Refuses(t, e.CheckView([]string{charts[0], wrong}, nil), append(charts, "show", e.Name)...)
			mdptest.Refuses(t, e.CheckView(nil, []string{wrong + "?"}), append(settings, "controls", "none")...)
		}
		if err := e.CheckView([]string{"grid"}, nil); (err == nil) != (e.Name == "value-iteration") {
			t.Errorf("showing the grid of %s gives %v", e.Name, err)
		}
	}
	e := mdptest.Must(lab.Find("value-iteration"))
	mdptest.Refuses(t, e.CheckView([]string{"nope"}, nil), `no chart "nope"; choose from grid, error, loss, return, trap`)
}
