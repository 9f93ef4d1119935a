package cli_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp/mdptest"
)

const quiz = "testdata/version-1/quiz.md"

func read(path string) string { return string(mdptest.Must(os.ReadFile(path))) }

func handIn(answers string) string {
	return "https://example.org/#lesson=quiz&work=" + link.Pack([]byte(`{"version": 1, "answers": {`+answers+"}}"))
}

func mark(links, input string) []map[string]string {
	out, _, err := run(&cli.Grade{Links: links, Lesson: quiz, Timeout: time.Minute}, input)
	return byHeading(mdptest.Must(out, err))
}

func agent(body string) string {
	return fmt.Sprintf(`"agent": {"explore": {"source": %q}}`, "def choose(s):\n    "+body)
}

func TestAStoredHandInKeepsItsMarks(t *testing.T) {
	folder := t.TempDir()
	mdptest.Must(0, os.WriteFile(filepath.Join(folder, "jo.txt"), []byte(read("testdata/version-1/hand-in.txt")), 0o600))
	if rows := mark(folder, ""); fmt.Sprint(rows) != "[map[agent:4 even:2 file:jo.txt lab:8 notes: pick:0.5 sum:1 total:15.5]]" {
		t.Errorf("got %v", rows)
	}
}

func TestAnAnswerThatTheClockStopsHasNoMarkAndNoTotal(t *testing.T) {
	class := "Name,Total,Link\nJo,3," + handIn(agent("return random.choice(s.actions)")+`, "sum": 0.3`) + "\nAl,4," + handIn(`"sum": 0.3`)
	out, told, err := run(&cli.Grade{Links: "-", Lesson: quiz}, class)
	says(t, mdptest.Must(told, err), "1 answer could not be marked")
	says(t, out, "Name,Total (copied),", "Jo,3,1,0,0,,0,,", "agent: not marked: it was still running after 0s", "Al,4,1,0,0,0,0,1,")
}

func TestAHugeAnswerCostsOnlyItself(t *testing.T) {
	var many strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&many, `"%d": 0, `, i)
	}
	huge := handIn(`"pick": 1, "sum": [` + strings.Repeat(`{"":0},`, 1e6) + "0]")
	rows := mark("-", "Name,Link\nA,"+huge+"\nB,"+handIn(many.String()+`"sum": 0.3`)+"\nC,"+handIn(`"sum": 0.3`))
	if got := fmt.Sprint(rows[0]["total"], " ", rows[1]["total"], " ", rows[2]["total"]); got != "0.5 0 1" {
		t.Errorf("got %v", rows)
	}
	says(t, rows[0]["notes"]+rows[1]["notes"], "sum: the answer is not a number", "damaged")
}

func TestAFolderGivesEachStudentARow(t *testing.T) {
	folder := t.TempDir()
	for name, answers := range map[string]string{"Ana Ruiz_501": `"sum": 0.3, "pick": 1`, "Bo Li_502": `"pick": 1`} {
		inner := filepath.Join(folder, name+"_assignsubmission_file")
		mdptest.Must(0, os.Mkdir(inner, 0o700))
		mdptest.Must(0, os.WriteFile(filepath.Join(inner, "quiz-hand-in.txt"), []byte(handIn(answers)), 0o600))
	}
	var got []string
	for _, row := range mark(folder, "") {
		got = append(got, row["name"]+" "+row["total"])
	}
	if fmt.Sprint(got) != "[Ana Ruiz 1.5 Bo Li 0.5]" {
		t.Errorf("got %q", got)
	}
}

func TestHandInsOfEverySort(t *testing.T) {
	const even, lopsided = `"explore": {"weights": {"up": 1, "down": 1, "left": 1, "right": 1}}`, `"explore": {"weights": {"up": 1}}`
	cases := []struct{ submission, total, note string }{
		{handIn(`"sum": 0.31, "pick": 1`), "1.5", "even: no answer"},
		{handIn(`"sum": 0.3101, "pick": 0`), "0", "sum: not right. pick: not right"},
		{handIn(`"sum": "0.29", "pick": {}, "even": 3, "gone": 1`), "1", "pick: the answer is not a number. even: the answer is not of the kind that a challenge takes"},
		{handIn(`"even": {` + lopsided + `}`), "0", "even: p_min is 0, not above 0.2"},
		// Only the free keys count, whether the others would help, harm or be refused.
		{handIn(`"even": {"world": {"map": ["S.."]}, "seed": 9, ` + even + `}`), "2", "even: judged with the question's own world.map"},
		{handIn(`"even": {"gamma": 7, ` + even + `}`), "2", ""},
		{handIn(`"even": {"explore": {"kind": "softmax"}}`), "0", "does not allow Softmax on Q*"},
		{handIn(`"even": {"explore": {"kind": "sarsa"}}`), "0", "does not allow Sarsa"},
		{handIn(`"even": {"explore": {"kind": "weights", "weights": {"up": 1}, "overrides": {"0,0": {"up": 1, "down": 1, "left": 1, "right": 1}}}}`), "0", "p_min is 0"},
		{handIn(`"agent": {"explore": {"source": "def policy(s): return [1, 1, 1, 1]"}}`), "0", "does not allow a fixed script; it allows a script that learns"},
		{handIn(agent("return 'right'") + `, "sum": 0.3`), "1", "agent: it meets the goal, but not in hidden test 1 of 1"},
		{handIn(agent("return 'right' if s.col < 3 else s.visits['x']")), "0", "hidden test 1 of 1, where the script stops at line 2"},
		{handIn(agent("while True: pass") + `, "pick": 1`), "0.5", "was stopped"},
		{handIn(agent("return random.choice(s.actions)")), "4", "agent: the script is identical to that of line 16"},
		{handIn(agent("return  random.choice(s.actions)\n")), "4", "agent: the script is identical to that of line 15"},
		{handIn(`"lab": {"sweeps": 21, "horizon": 3}`), "8", "lab: judged with the question's own horizon"},
		{handIn(`"lab": {"sweeps": 9}`), "0", "lab: greedyLoss is"},
		{handIn(`"sum": 0.3`)[:60], "0", "cut off"},
		{"https://example.org/#lesson=quiz&work=" + link.Pack([]byte(`{"version": 2}`)), "0", "use a newer Mixwell"},
		{"https://example.org/#lesson=quiz&work=" + link.Pack([]byte(`[1]`)), "0", "damaged"},
		{"https://example.org/#lesson=quiz", "0", "holds no work"},
		{"For https://example.org/#lesson=quiz here is " + handIn(`"sum": 0.3`) + ".", "1", ""},
		{handIn(`"sum": 0.3`) + " or " + handIn(`"sum": 0.4`), "0", "several different hand-ins"},
		{strings.Replace(handIn(`"sum": 0.3`), "quiz", "week-2", 1), "1", `is for the lesson "week-2"`},
		{"", "0", "no link"},
	}
	roster := "Name,Work,Group\n"
	for i, c := range cases {
		roster += fmt.Sprintf("No. %d,\"%s\",A\n", i, c.submission)
	}
	rows := mark("-", roster)
	for i, c := range cases {
		if row := rows[i]; row["Name"] != fmt.Sprint("No. ", i) || row["Group"] != "A" || row["total"] != c.total || !strings.Contains(row["notes"], c.note) {
			t.Errorf("row %d is %v, not %s with %q", i, row, c.total, c.note)
		}
		for _, secret := range []string{"G..S", "0,3", "0.3 "} {
			if strings.Contains(rows[i]["notes"], secret) {
				t.Errorf("row %d gives away %s: %s", i, secret, rows[i]["notes"])
			}
		}
	}
}

func check(text string) error {
	parsed, err := lesson.Parse("mine", []byte(text))
	if err != nil {
		return err
	}
	return (&cli.Terminal{Out: io.Discard, Err: io.Discard}).CheckHomework([]lesson.Lesson{parsed})
}

func TestTheWorkedSetsAreFair(t *testing.T) {
	mdptest.Slow(t)
	for _, path := range []string{quiz, "../../docs/homework/first-course.md", "../../docs/homework/the-paper.md", "../../docs/homework/td-control.md"} {
		if err := check(read(path)); err != nil {
			t.Error(err)
		}
	}
}

func TestUnfairHomeworkIsRefusedWithItsCure(t *testing.T) {
	mdptest.Slow(t)
	for edit, want := range map[[2]string]string{
		{`"above": 0.2`, `"above": 0.05`}:                         `"even": its start already passes`,
		{`"above": 0.2`, `"above": 0.3`}:                          "its solution fails (p_min is 0.25, not above 0.3); mend",
		{`"explore.weights.right=1"`, `"gamma=0.5"`}:              "its solution changes gamma, which a student can't",
		{`, "solution": {"sweeps": 21}`, ``}:                      `it has no "solution"`,
		{`["G..S"]`, `["G#.S"]`}:                                  "its solution fails hidden test 1",
		{`"kinds": ["agent"]`, `"free": ["explore", "seed"]`}:     "the seed can't be free",
		{`"kinds": ["agent"]`, `"kinds": ["agnt"]`}:               `did you mean "agent"`,
		{`"id": "pick"`, `"id": "SUM"`}:                           `the id "SUM" is taken`,
		{`"id": "lab", `, ``}:                                     "a block with points needs one",
		{`"answer": 1}`, `"answer": 2}`}:                          "the index of the right one, from 0",
		{`, "within": 0.01`, ``}:                                  "how far from the answer",
		{"```ask\n{\"id\": \"sum\"", "```json\n{\"id\": \"sum\""}: "this would show an answer as text",
		{`["G..S"]}}`, `["G..S"]}}, "gamma=2"`}:                   "challenge.hidden[1]: gamma",
	} {
		mdptest.Refuses(t, check(strings.Replace(read(quiz), edit[0], edit[1], 1)), want)
	}
}

func TestASolutionThatNeedsLuckIsRefused(t *testing.T) {
	// This is the regret that a weight of 2 gives with the seed 1, but not with most others.
	const lucky = "# Lucky\n```figure\n{\"scenario\": %s, \"link\": \"controls=weights\", \"challenge\": {\"id\": \"q\", \"points\": 1, " +
		`"goal": "Go.", "needs": [{"figure": "regret", "below": 0.026}], "solution": {"explore": {"weights": {"up": 1, "down": 1, "left": 1, "right": 2}}}}}` + "\n```"
	mdptest.Refuses(t, check(fmt.Sprintf(lucky, read("../../docs/homework.json"))), "with a seed higher by", "raise the runs")
}

// Whatever a hand-in holds, it costs nobody else a mark.
func FuzzHandIn(f *testing.F) {
	f.Add(`"sum": 0.3, "pick": 1, "lab": {"sweeps": 21}`)
	f.Add(`"even": {"world": {"map": ["S.."]}, "explore": {"weights": {"up": 1}, "overrides": {"0,0": {"up": 1}}}}`)
	f.Add(`"even": {"explore": null, "rivals": [{}]}, "agent": {"explore": {"kind": "r-max"}}, "@1": []`)
	f.Fuzz(func(t *testing.T, answers string) {
		rows := mark("-", "Name,Work\nA,"+handIn(answers)+"\nB,"+handIn(`"sum": 0.3`)+"\n")
		if len(rows) != 2 || rows[0]["total"] == "" || rows[1]["total"] != "1" {
			t.Errorf("got %v", rows)
		}
	})
}
