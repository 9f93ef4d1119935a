package homework_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

// In the corridor V* at the start is γ², and under the hidden test γ³.
const parts = `
scenario: {world: {map: [S..G]}, gamma: 0.1, runs: 0}
link: controls=gamma
challenge:
  id: patient
  goal: Wait.
  needs:
    - {figure: optimal, above: 0.2, points: 0.1}
    - {figure: optimal, above: 0.6, points: 0.2}
  points: 1
  hidden: [{world: {map: [S...G]}}]
  solution: gamma=0.9`

const week = "# Week 3\n```figure" + parts + "\n```\n```ask\n{id: sum, points: 1, question: 1 + 1, answer: 2, within: 0}\n```\n" +
	"```ask\n{id: why, points: 2, question: Say why., text: true}\n```"

func handIn(answers string) string {
	return "https://example.org/#lesson=week&work=" + link.Pack([]byte(`{"version": 1, "answers": {`+answers+"}}"))
}

var (
	options   = roster.Options{IsAnswer: homework.IsHandIn}
	full      = handIn(`"patient": {"gamma": 0.9}, "sum": 2, "why": "=1+1 <b>"`)
	half      = handIn(`"patient": {"gamma": 0.9}, "sum": 3`)
	anyMarked = examinerWith(inProcess)
)

func marked(students *roster.Roster) *homework.Class {
	class := mdptest.Must(homework.Gather(new(mdptest.Must(lesson.Parse("week", []byte(week)))), students, mdp.Unpaced))
	var marks []homework.Mark
	for _, job := range class.Jobs {
		marks = append(marks, class.Tasks[job.Task].MarkIn(class.HandIns[job.Students[0]].Link, anyMarked))
	}
	class.Marked(marks)
	return class
}

func fromSheet(rows ...string) *homework.Class {
	return marked(mdptest.Must(roster.Read([]byte(strings.Join(rows, "\n")), options)))
}

func fromFolder(files map[string]string) *homework.Class {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return marked(mdptest.Must(roster.ReadFolder(folder, options)))
}

func writes(t *testing.T, class *homework.Class, format string, rows ...string) {
	t.Helper()
	if got := string(mdptest.Must(class.Write(format)).Data); got != strings.Join(rows, "\n")+"\n" {
		t.Errorf("%s gives\n%s", format, got)
	}
}

func TestANeedEarnsItsPointsOnlyIfItIsMetEverywhere(t *testing.T) {
	task := taskOf("figure", parts)
	for gamma, want := range map[float64]string{
		0.3:  "0 [V* at the start is 0.09, not above 0.2]",
		0.5:  "0 [V* at the start is 0.25, not above 0.6, and another need is missed in a hidden test]",
		0.7:  "0.1 [V* at the start is 0.49, not above 0.6]",
		0.8:  "0.1 [it meets the goal, but not in hidden test 1 of 1]",
		0.85: "1 []",
	} {
		if mark := task.Mark(fmt.Appendf(nil, `{"gamma": %v}`, gamma), anyMarked); fmt.Sprint(mark.Points, " ", mark.Notes) != want {
			t.Errorf("γ = %v gets %+v", gamma, mark)
		}
	}
	if points := taskOf("figure", strings.Replace(parts, "  points: 1\n", "", 1)).Points; points != 0.3 {
		t.Errorf("its needs alone make %v points", points)
	}
	mdptest.Refuses(t, check(taskOf("figure", strings.Replace(parts, "gamma: 0.1", "gamma: 0.7", 1)), anyMarked), "already meets a need that has points")
}

func TestTheSheetCopiesAWrittenAnswerAndCountsSuccess(t *testing.T) {
	class := fromSheet("Name,Link", "Ana,"+full, "Bo,"+half, "Cy,")
	writes(t, class, "csv", "Name,patient,sum,why,total,notes", `Ana,1,1,'=1+1 <b>,2,"why: to be marked by hand, and not in the total"`,
		"Bo,1,0,,1,sum: not right. why: no answer", "Cy,0,0,,0,no link")
	if got := fmt.Sprint(class.SuccessAt(0), class.SuccessAt(1), class.SuccessAt(2)); got != "{2 2 1} {2 1 0.5} {2 1 0}" {
		t.Error(got)
	}
}

func TestMoodleGetsItsOwnWorksheetBackWithScaledGrades(t *testing.T) {
	const header = "Identifier,Grade,Maximum Grade,Online text,Last modified (grade),Feedback comments"
	odd := strings.Replace(half, "week", "%3Cb%3E", 1)
	class := fromSheet(header, "Participant 1,,100.00,<p>"+odd+"</p>,-,", "Participant 2,,100.00,,-,", "Participant 3,7,100.00,Soon,-,Old")
	writes(t, class, "moodle", header,
		"Participant 1,25,100.00,<p>"+odd+"</p>,-,this hand-in is for the lesson &#34;&lt;b&gt;&#34;. sum: not right. why: no answer",
		"Participant 2,,100.00,,-,", "Participant 3,7,100.00,Soon,-,no link")
	writes(t, fromFolder(map[string]string{"Bo Li_502_assignsubmission_file/a.txt": half}), "moodle",
		"Identifier,Full name,Grade,Last modified (grade),Feedback comments", "Participant 502,Bo Li,1,-,sum: not right. why: no answer")
	_, err := fromSheet("Name,Link", "Ana,"+full).Write("moodle")
	mdptest.Refuses(t, err, "grading worksheet")
}

func TestCanvasGetsEachStudentsLatestAttemptAndOnlyItsOwnIDs(t *testing.T) {
	const header = "Student,ID,SIS User ID,SIS Login ID,Section,Week 3"
	writes(t, fromSheet("name,id,sis_id,section,attempt,5501: Link", "Ana,101,0071,RL,2,"+half, "Ana,101,0071,RL,1,"+full,
		"Bo,102,,RL,9,"+half, "Bo,102,,RL,10,"+full, "Ana,103,,RL,1,"), "canvas", header, "Ana,101,0071,,RL,1", "Bo,102,,,RL,2", "Ana,103,,,RL,")
	writes(t, fromFolder(map[string]string{"libo_LATE_102_text.html": full}), "canvas", header, "libo,102,,,,2")
	writes(t, fromSheet("ID,Email,Name,Link", "1,a@example.org,Ana,"+full, "2,anonymous,Bo,"+full, "3,anonymous,Cy,"+half, "4,A@example.org,Ana,"+half),
		"canvas", header, "Ana,,,A@example.org,,1", "Bo,,,anonymous,,2", "Cy,,,anonymous,,1")
}

func TestGradescopeGetsTheResultsOfOneHandIn(t *testing.T) {
	var results struct {
		Score float64
		Tests []struct {
			Name  string
			Score float64
			Most  float64 `json:"max_score"`
		}
	}
	mdptest.Must(0, json.Unmarshal(mdptest.Must(fromFolder(map[string]string{"a.pdf": "\x00", "b.txt": half}).Write("gradescope")).Data, &results))
	if got := fmt.Sprint(results); got != "{1 [{patient 1 1} {sum 0 1} {why 0 0}]}" {
		t.Error(got)
	}
	_, err := fromSheet("Name,Link", "Ana,"+full, "Bo,"+half).Write("gradescope")
	mdptest.Refuses(t, err, "one hand-in")
}

func TestARecordingIsAnAnswerOnlyWhereItIsNamed(t *testing.T) {
	base := mdptest.Must(scenario.Parse(`{"world": {"map": ["S.G"]}, "learners": []}`, mdp.Unpaced))
	recorded := func(episodes int) json.RawMessage {
		steps := "state,action,reward,next_state,terminated\n" + strings.Repeat("\"0,0\",right,0,\"0,1\",false\n\"0,1\",right,1,end,true\n", episodes)
		return mdptest.Must(importer.ReadSteps(base, strings.NewReader(steps), mdp.Unpaced)).Scenario.JSON()
	}
	allowing := strings.Replace(walkToThePrize, `"goal"`, `"kinds": ["agent", "recorded"], "goal"`, 1)
	for _, c := range []struct {
		block    string
		episodes int
		want     string
	}{{allowing, 10, "3 []"}, {allowing, 11, "0 [this question needs runs of exactly 20 steps"}, {walkToThePrize, 10, "0 [this question does not allow a recording"}} {
		if mark := taskOf("figure", c.block).Mark(recorded(c.episodes), anyMarked); !strings.HasPrefix(fmt.Sprint(mark.Points, " ", mark.Notes), c.want) {
			t.Errorf("got %+v, not %s", mark, c.want)
		}
	}
	_, err := lesson.Parse("set", []byte("# A set\n```figure\n"+strings.Replace(allowing, `"goal"`, `"hidden": ["slip=0.1"], "goal"`, 1)+"\n```"))
	mdptest.Refuses(t, err, "a recording can't be run again")
}
