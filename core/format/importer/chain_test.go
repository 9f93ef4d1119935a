package importer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
)

// Each of these is the chain of chain-matrix.csv, with states 0, 1 and 2, or else a, b and c.
var chains = []string{
	file("chain-matrix.csv"), `{"P": [[0, 1, 0], [0.25, 0, 0.75], [0, 1, 0]]}`,
	"0;1;0;\r\n0,25;0;0,75;\r\n0;1;0;\r\n;;;", "0 1 0\n1/4 0 3/4\n0 1 0", "0\t100%\t0\n25%\t0\t75%\n0\t100%\t0",
	"0 1 0\n0,25 0 0,75\n0 1 0", ",1,\n.25,,.75\n,1,", "My chain of three states\n0, 1, 0\n0.25, 0, 0.75\n0, 1, 0",
	"3\n0 1 0\n.25 0 .75\n0 1 0", "3 3\n0 1 0\n.25 0 .75\n0 1 0", "0.0e+00 1.0e+00 0.0e+00\n2.5e-01 0.0e+00 7.5e-01\n0 1 0",
	"```csv\n0,1,0\n25e-2,0,75e-2\n0,1,0\n```\n",
	"Table 1\n0 1 0\n.25 0 .75\n0 1 0", "# my chain\n0 1 0\n.25 0 .75\n0 1 0",
	"0,1,2\n0,1,0\n.25,0,.75\n0,1,0", ",0,1,2\n0,0,1,0\n1,.25,0,.75\n2,0,1,0", "from,0,1,2\n0,0,1,0\n1,.25,0,.75\n2,0,1,0",
	"      0    1     2\n0  0.00  1.0  0.00\n1  0.25  0.0  0.75\n2  0.00  1.0  0.00",
	"a,b,c\n0,1,0\n.25,0,.75\n0,1,0", "a,0,1,0\nb,.25,0,.75\nc,0,1,0", "Weather,,,\n,a,b,c\na,0,1,0\nb,.25,0,.75\nc,0,1,0",
	"from\\to,c,a,b\na,0,0,1\nb,.75,.25,0\nc,0,0,1", "  a b c\na 0 1 0\nb .25 0 .75\nc 0 1 0",
	"| | a | b | c |\n|---|---|---|---|\n| a | 0 | 1 | 0 |\n| b | .25 | 0 | .75 |\n| c | 0 | 1 | 0 |",
	"[[0, 1, 0], [0.25, 0, 0.75], [0, 1, 0]]", "P = np.array([[0, 1, 0],\n [1/4, 0, 3/4],\n [0, 1, 0]])",
	"[[0.   1.   0.  ]\n [0.25 0.\n 0.75]\n [0.   1.   0.  ]]", "P = [0 1 0; .25 0 .75; 0 1 0];",
	"tensor([[0.0000, 1.0000, 0.0000], [0.2500, 0.0000, 0.7500], [0.0000, 1.0000, 0.0000]], dtype=torch.float64)",
}

// moves writes each row as its state, its next state and its probability.
func moves(text string) string {
	imported, err := read(text)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range imported.Scenario.World.Transitions.Rows {
		rows = append(rows, fmt.Sprintf("%s>%s:%v", row.State, row.Next, row.Prob+row.Reward))
	}
	slices.Sort(rows)
	return strings.Join(rows, " ")
}

func TestEveryFormOfAChain(t *testing.T) {
	numbered := strings.NewReplacer("a", "0", "b", "1", "c", "2")
	for _, text := range chains {
		if got := moves(text); numbered.Replace(got) != "0>1:1 1>0:0.25 1>2:0.75 2>1:1" {
			t.Errorf("%q gave %s", text, got)
		}
	}
	for text, want := range map[string]string{
		"0 1\n1 0":                      "0>1:1 1>0:1",
		"0,1\n0.5,0.5":                  "0>1:1 1>0:0.5 1>1:0.5",
		"0,1\n0,1\n1,0":                 "0>1:1 1>0:1",
		",2,1\n1,1,0\n2,.5,.5":          "1>2:1 2>1:0.5 2>2:0.5",
		",x,y\nx,0,1\ny,1,0":            "x>y:1 y>x:1",
		"[,1] [,2]\n[1,] 0 1\n[2,] 1 0": "[1,]>[2,]:1 [2,]>[1,]:1",
	} {
		if got := moves(text); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestMistakesInAMatrix(t *testing.T) {
	for text, phrase := range map[string]string{
		"0.5,0.1\n0.5,0.9":                 "transpose",
		`{"P": [[0.5, 0.1], [0.5, 0.9]]}`:  "transpose",
		"0.5,0.5\n0.5,0.4":                 "line 2: the probabilities",
		"NaN,1,0\n.25,0,.75\n0,1,0":        `line 1, entry 1: "NaN"`,
		",a,b\na,n/a,.5\nb,.5,.5":          `line 2, entry 1: "n/a"`,
		"1,0\n.5,.5\n.2,.8":                "is square",
		"0.5,0.5\n0,0":                     `state "1" has only zeros`,
		"0.5,0.5,0\n0,0.5,0.5":             "is square",
		"0,0,1,0.5,3\n0,0,0,0.5,3":         "needs a header",
		"0.5,0.5,0\n0,0.5,O.5\n0,0,1":      "line 2, entry 3",
		",a,bb\na,0.5,0.5\nb,0.5,0.5":      `no row is labelled "bb"`,
		",a,a\na,0.5,0.5\na,0.5,0.5":       `two states are labelled "a"`,
		",dry,wet\ndry,7,3\nwet,4,6":       "probability 7 is out of range",
		"[[[0.5, 0.5], [0, 1]], [[1, 0]]]": "more than two dimensions",
		`{"P": [[1]], "R": [1, 2]}`:        "R: give numbers",
	} {
		_, err := read(text)
		mdptest.Refuses(t, err, phrase)
	}
}
