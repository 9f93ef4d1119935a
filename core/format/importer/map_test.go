package importer_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// Each of these is SFH above F#G.
var maps = []string{
	"SFH\nF#G\n", "s f h\r\nf # g", "\ufeffS;F;H\r\nF;#;G\r\n;;\r\n", "Cliff\nSFH\nF#G", "My little lake\n\n  SFH\n  F#G\n\n",
	"Map\nSFH\nF#G", "  SFH\nF#G ", "S  F   H\nF # G", "2 3\nSFH\nF#G", "My lake\n3x2\nS F H\nF # G", "2\nSFH\nF#G",
	"```text\nSFH\nF#G\n```", "lake = \"\"\"\nSFH\nF#G\n\"\"\"", "\"SFH\",\n\"F#G\"", "SFH,,\nF#G,,", "'SFH',\n'F#G'",
	"# Exported: 2020\nS,F,H\nF,#,G", "# Exported: 2020\nS F H\nF # G",
	"|S|F|H|\n|F|#|G|", "S, F, H\nF, #, G", "sep=;\nMy lake;;\n;;\nS;F;H\nF;#;G", ",,,\n,S,F,H\n,F,#,G",
	",0,1,2\n0,S,F,H\n1,F,#,G", "0,1,2\nS,F,H\nF,#,G", "   0  1  2\n0  S  F  H\n1  F  #  G",
	`["SFH", "F#G"]`, "desc = [\n  'SFH',  # the top\n  'F#G',\n]\n", `[['S', 'F', 'H'], ['F', '#', 'G']]`,
	`("S F H", "F # G")`, `[b'SFH', b'F#G']`, `[["SFH"], ["F#G"]]`, "['S', 'F', 'H']\n['F', '#', 'G']",
	"[[b'S' b'F' b'H']\n [b'F' b'#' b'G']]", `array(['SFH', 'F#G'], dtype='<U3')`,
	"import numpy as np\n# A lake\nlake = np.array([['S', 'F',\n 'H'], ['F', '#', 'G']], dtype=object)  # small",
	`[np.str_('SFH'), np.bytes_(b'F#G')]`,
}

// Each of these is S.. above ... above #.G.
var blankFloors = []string{
	"S  \n   \n# G", "  S  \n     \n  # G  \n\n", `["S  ", "   ", "# G"]`,
	`[['S', '', ''], ['', '', ''], ['#', ' ', 'G']]`,
}

func TestEveryFormOfAMap(t *testing.T) {
	for want, texts := range map[string][]string{
		"SFH F#G": maps, "S.. ... #.G": blankFloors,
		"SFFF FHFH FFFH HFFG": {file("numpy-repr.txt")},
		"..G. .X.. S...":      {file("blank-floor-list.txt")},
		"..... ..... SXXXG":   {".....\n.....\nSXXXG"},
		"XXXX XS#X X.GX XXXX": {"XXXX\nXS#X\nX.GX\nXXXX"},
		"##### #S..# #.#G#":   {"#####\n#S  #\n# #G#", "  #####  \n  #S  #  \n  # #G#  ", "# # # # #\n# S     #\n#   # G #"},
		"S...G":               {"S   G"},
		"S#. .#G":             {"S# \n #G"},
	} {
		for _, text := range texts {
			if got, err := read(text); err != nil {
				t.Errorf("%q: %v", text, err)
			} else if rows := got.Scenario.World.Map; strings.Join(rows, " ") != want {
				t.Errorf("%q gave %q", text, rows)
			}
		}
	}
}

// The answers name exactly the letters that are asked about.
var questions = []struct{ text, answers, want string }{
	{file("x-walls.txt"), "X=wall", "####### #S.#..# #..#.G# #.....# #######"},
	{file("x-walls.txt"), "X=pit", "XXXXXXX XS.X..X X..X.GX X.....X XXXXXXX"},
	{file("w-walls.txt"), "W=wall,E=prize", "##### #S.## #..G# #####"},
	{file("game-art-nested.txt"), "W=wall,A=start, =floor", "####### #..S..# #.....# #.G..## #######"},
	{"[['start', 'floor', 'prize']]", "start=start,floor=floor,prize=prize", "S.G"},
	{". . +1\n. # -1\nS . 0.5", "+1=1,-1=-1,0.5=0.5", "..A .#B S.D"},
	{"xSxx\nx..G\nxxxx", "x=wall", "#S## #..G ####"},
	{"XS.X\nX..X\nX.GX", "X=wall", "#S.# #..# #.G#"},
	{"XXXXX\nXS GX\nXXXXX", "X=floor, =wall", "..... .S#G. ....."},
	{"HHHH\nHSGH\nHHHH", "H=wall", "#### #SG# ####"},
	{"AWE.\n....", "A=start,W=wall,E=prize", "S#G. ...."},
	{"WAWE\nW..W", "W=wall,A=start,E=prize", "#S#G #..#"},
	{"S..\n.#F", "F=prize", "S.. .#G"},
	{"X..\n.#G", "X=start", "S.. .#G"},
	{"%%%%\n%P %\n%$%%", "%=wall,P=start, =floor,$=prize", "#### #S.# #G##"},
	{"+--+\n|SG|\n+--+", "+=wall,-=wall,|=wall", "#### #SG# ####"},
	{"██\nSG", "█=wall", "## SG"},
	{"S. \n..G", " =wall", "S.# ..G"},
	{"S,,\n,,\n#,,G\n,,", " =floor", "S.. ... #.G ..."},
	{"S A P C\n. . . G", "A=pit,P=pit", "SXXC ...G"},
	{"0123\n0000", "0=floor,1=wall,2=start,3=prize", ".#SG ...."},
	{"2 3\n2 0 1\n0 0 3", "2=start,0=floor,1=wall,3=prize", "S.# ..G"},
	{"2,0,1\n0,1,0\n0,0,3", "2=start,0=floor,1=wall,3=prize", "S.# .#. ..G"},
	{"0,1,2\n0,1,0\n0,0,3", "0=floor,1=wall,2=start,3=prize", ".#S .#. ..G"},
	{"S 0 1\n0 0 G", "0=floor,1=wall", "S.# ..G"},
	{"array([[ 2.,  0., -1.],\n       [ 0.,  0., 10.]])", "2=start,0=floor,-1=pit,10=prize", "S.X ..G"},
	{"[[2 0 1]\n [0 0 1]]", "2=start,0=floor,1=wall", "S.# ..#"},
	{"2.000e+00 0.000e+00\n0.000e+00 1.000e+00", "2=start,0=floor,1=prize", "S. .G"},
	{"[['S', 0], [None, np.int64(1)]]", "0=floor,None=wall,1=prize", "S. #G"},
}

func TestALetterIsAskedAboutAndNeverGuessed(t *testing.T) {
	for _, c := range questions {
		_, err := read(c.text)
		question, asked := errors.AsType[*importer.Question](err)
		if !asked {
			t.Errorf("%q asked nothing, and gave %v", c.text, err)
			continue
		}
		tiles := map[string]string{}
		for answer := range strings.SplitSeq(c.answers, ",") {
			letter, meaning, _ := strings.Cut(answer, "=")
			tiles[letter] = meaning
		}
		unanswered := func(l importer.Letter) bool { return tiles[l.Letter] == "" }
		if len(question.Letters) != len(tiles) || slices.ContainsFunc(question.Letters, unanswered) {
			t.Errorf("%q asked about %v", c.text, question.Letters)
		} else if got, err := importer.Read([]byte(c.text), tiles, mdp.Unpaced); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if rows := got.Scenario.World.Map; strings.Join(rows, " ") != c.want {
			t.Errorf("%q gave %q", c.text, rows)
		}
	}
}

func TestAQuestionHoldsAllThatADialogNeeds(t *testing.T) {
	_, err := read(file("w-walls.txt"))
	want := &importer.Question{
		Letters:  []importer.Letter{{Letter: "W", Count: 15, Likely: "wall"}, {Letter: "E", Count: 1, Likely: "prize"}},
		Meanings: []string{"floor", "wall", "start", "prize", "pit", "hole", "cliff"},
		Rows:     []string{"WWWWW", "WS.WW", "W..EW", "WWWWW"},
	}
	if !reflect.DeepEqual(err, error(want)) {
		t.Errorf("got %#v", err)
	}
	imported := mdptest.Must(importer.Read([]byte(file("w-walls.txt")), map[string]string{"w": "Wall", "E": "prize"}, mdp.Unpaced))
	mdptest.Near(t, "V* at the start", optimal(imported)[0], 0.9025, 1e-14)
}

func TestMistakesInAMapOrItsTiles(t *testing.T) {
	for _, c := range []struct{ text, letter, meaning, phrase string }{
		{"SWG", "W", "wal", `did you mean "wall"`},
		{"W.G", "W", "wall", "no start"},
		{plain, "W", "wall", "not a text map"},
		{"S.W\n.G", "W", "wall", `row ".G" has 2 tiles`},
		{"F,NaN,W\nS,F,G", "W", "wall", `"F,NaN,W"`},
		{"FFH # the top row\nSFG", "W", "wall", "not a scenario, a map"},
		{"S,F,W\nF,G", "W", "wall", "has 2 tiles"},
		{"[['S', 'W'], ['G']", "W", "wall", "no closing bracket"},
		{"['SW' * 3]", "W", "wall", `it has "* 3]"`},
		{"array([[0, ..., 1]])", "1", "wall", "tolist"},
	} {
		_, err := importer.Read([]byte(c.text), map[string]string{c.letter: c.meaning}, mdp.Unpaced)
		mdptest.Refuses(t, err, c.phrase)
	}
}

func TestMiniGridHasTwoCharactersToACell(t *testing.T) {
	mdptest.Near(t, "V* of the empty room", slices.Min(optimal(mdptest.Must(read(file("minigrid-empty.txt"))))), 0.857375, 1e-14)
	for text, want := range map[string]string{
		file("minigrid-empty.txt"):                                 "##### #S..# #...# #..G# #####",
		"WGWGWGWGWG\r\nWGVVVR  WG\r\nWG  __GGWG\r\nWGWGWGWGWG\r\n": "##### #SH.# #..G# #####",
		"WGWGWGWG\nWG<<GGWG\nWGWGWGWG":                             "#### #SG# ####",
		`["WGWGWGWGWG", "WG^^  GGWG", "WGWGWGWGWG"]`:               "##### #S.G# #####",
	} {
		if got := strings.Join(mdptest.Must(read(text)).Scenario.World.Map, " "); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
	_, err := read("WGWGWGWGWGWG\nWG>>KYLYGGWG\nWGWGWGWGWGWG")
	mdptest.Refuses(t, err, "MiniGrid", `"KY" is a key`)
}

func TestANumberCanBeTheRewardThatEndsAnEpisode(t *testing.T) {
	data := []byte(file("numbers-as-rewards.txt"))
	_, err := importer.Read(data, nil, mdp.Unpaced)
	question, _ := errors.AsType[*importer.Question](err)
	suggested := map[string]string{}
	for _, l := range question.Letters {
		suggested[l.Letter] = l.Likely
	}
	if want := map[string]string{" ": "floor", "1": "1", "10": "10", "-10": "-10"}; !reflect.DeepEqual(suggested, want) {
		t.Fatalf("it suggests %v", suggested)
	}
	// The 10 is five steps from the start, and is worth more than the 1, which is three. Beside it, it is worth 10.
	values := optimal(mdptest.Must(importer.Read(data, suggested, mdp.Unpaced)))
	mdptest.Near(t, "the best V*", slices.Max(values), 10, 1e-12)
	mdptest.Near(t, "V* at the start", values[len(values)-5], 10*math.Pow(0.95, 4), 1e-12)

	base := mdptest.Must(read(`{"map": ["SA"], "tiles": {"A": {"reward": 3}}}`)).Scenario
	world := mdptest.Must(importer.ReadOnto(base, []byte("S A 7"), map[string]string{"7": "0.5"}, mdp.Unpaced)).Scenario.World
	if legend := world.Legend(); world.Map[0] != "SAB" || *legend['A'].Reward != 3 || *legend['B'].Reward != 0.5 || !legend['B'].Ends() || len(base.World.Tiles) != 1 {
		t.Errorf("got %v", world)
	}
}

func TestAnotherKindOfFileIsNamed(t *testing.T) {
	for text, phrase := range map[string]string{
		"Q = {}\n\ndef choose(s):\n    return {\"a\": 1}\n":                                  "is Python code",
		"def policy(s):\n    return 1":                                                       "is Python code",
		"import numpy as np\n\nQ = np.zeros((16, 4))\nfor episode in range(10):\n    pass\n": "is Python code",
		"# My world\nimport json\njson.dump({\"P\": P}, file)\n":                             "is Python code",
		"# HW\n\n```ask\n{\"id\": \"a\"}\n```\n":                                             "is Markdown",
		"# Notes\n\nSome text, with {\"a\": 1} in it.\n":                                     "is Markdown",
		"# Notes\n\n```python\ndef policy(s):\n  return 1\n```\n":                            "is Markdown",
		"def learn(s, a, r, next, done):\n    pass":                                          "is Python code",
		"# Notes\n\n## Terms\n\nA state, action, next and reward\n":                          "is Markdown",
		"```json\n{\"world\": {},}\n```\nThat is all.":                                       "is Markdown",
		"{\"explore\": {\"source\": \"\ndef policy(s):\n  return 1\"}}":                      "must end on its line",
		"/* mine */\n{\"world\": {}}":                                                        "a comment",
		"[['#S.#', '#.G#'], ['#S #', '#G #']]":                                               "holds 2 maps",
	} {
		_, err := read(text)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestNumberedStatesAreNotMisspelt(t *testing.T) {
	const unentered = `{"0": {"0": [[1, 0, 0, false]]}, "1": {"0": [[1, 0, 0, false]]}}`
	if said := notes(unentered); strings.Contains(said, "spelling") || !strings.Contains(said, `No other state leads to "1"`) {
		t.Error(said)
	}
}
