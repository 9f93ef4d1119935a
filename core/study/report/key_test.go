package report_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
)

// Each edit changes one input, and the results with it. A cache whose key lacks that input would answer with the
// results from before the edit.
func TestEveryInputIsInItsKeys(t *testing.T) {
	const settings = `"gamma": 0.9, "alpha": 0.01, "detect": "exact", "sampling": "walk", "budget": 1200, "seed": 1,
		"runs": 1, "learners": [{"kind": "phased", "m": 2}, {"kind": "q-learning", "rate": "constant", "step": 0.5}]`
	common := [][2]string{
		{`"gamma": 0.9`, `"gamma": 0.8`}, {`0.01`, `0.2`}, {`exact`, `counts`}, {`exact`, `anytime`},
		{`walk`, `parallel`}, {`1200`, `1300`}, {`"seed": 1`, `"seed": 2`},
		{`"m": 2`, `"m": 3`}, {`"step": 0.5`, `"step": 0.4`}, {`phased`, `indirect`},
	}
	for text, edits := range map[string][][2]string{
		`"world": {"map": ["S.g"], "slip": 0.1, "stepReward": 0, "tiles": {"g": {"reward": 2, "terminal": true}}},
		"explore": {"source": "def policy(s):\n  return [1, slider('pull', 0, 5, 1), 1, 1]", "sliders": {"pull": 2}}`: {
			{`S.g`, `.Sg`}, {`"slip": 0.1`, `"slip": 0.3`}, {`"stepReward": 0`, `"stepReward": -1`},
			{`"reward": 2`, `"reward": 3`}, {`"pull": 2`, `"pull": 4`}, {`return [1`, `return [3`},
		},
		`"world": {"transitions": [["a", "go", "b", 0.25, 1], ["a", "go", "a", 0.75, 0], ["a", "wait", "a", 1, 0],
			["b", "go", "", 1, 7, true]], "start": {"a": 3, "b": 1}},
		"explore": {"temperature": 0.5, "overrides": {}}`: {
			{`1, 7`, `1, 8`}, {`"b", 0.25`, `"b", 0.251`}, {`"wait", "a"`, `"wait", "b"`}, {`"a": 3`, `"a": 1`},
			{`"temperature": 0.5`, `"temperature": 5`}, {`{}`, `{"a": {"go": 1, "wait": 5}}`},
		},
	} {
		text = "{" + text + ", " + settings + "}"
		for _, edit := range append(edits, common...) {
			shared, edited := new(analysis.Analyser), strings.Replace(text, edit[0], edit[1], 1)
			before := mdptest.Must(shared.Analyse(parse(text), inProcess, mdp.Unpaced))
			reportJSON(before, 1)
			after, fresh := mdptest.Must(shared.Analyse(parse(edited), inProcess, mdp.Unpaced)), analyse(edited)
			if !bytes.Equal(reportJSON(after, 1), reportJSON(fresh, 1)) {
				t.Errorf("after the edit %q, the cached report is not the fresh one", edit)
			}
			if fmt.Sprint(runAll(before, 1).Curves) == fmt.Sprint(runAll(fresh, 1).Curves) {
				t.Errorf("the edit %q should change the runs", edit)
			}
			if before.RunKey() == after.RunKey() {
				t.Errorf("the edit %q leaves the runs' key as it was", edit)
			}
		}
	}
}
