package homework_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/util/fault"
)

const (
	stay     = "def choose(s): return 'left'"
	straight = "def choose(s): return 'right'"
)

// walkToThePrize gives 3 points for a script that earns in a corridor.
const walkToThePrize = `{
	"scenario": {"world": {"map": ["S.G"]}, "explore": {"source": "` + stay + `"}, "budget": 20, "runs": 1, "learners": []},
	"link": "controls=code",
	"challenge": {"id": "walk", "points": 3, "goal": "Earn.", "needs": [{"figure": "reward", "above": 9}],
		"solution": {"explore": {"source": "` + straight + `"}}}
}`

func taskOf(kind, block string) *homework.Task {
	parsed := mdptest.Must(lesson.Parse("set", []byte("# A set\n```"+kind+"\n"+block+"\n```")))
	return &mdptest.Must(homework.Tasks(&parsed))[0]
}

func examinerWith(host func(*script.Job) (*script.Result, error)) challenge.Examiner {
	return challenge.Examiner{Host: func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return host(job) }, Pace: mdp.Unpaced}
}

func inProcess(job *script.Job) (*script.Result, error) { return interpreter.Run(job), nil }

func scripted(source string) json.RawMessage {
	return fmt.Appendf(nil, `{"explore": {"source": %q}}`, source)
}

func check(task *homework.Task, examiner challenge.Examiner) error {
	var errs []error
	for _, check := range task.Checks() {
		errs = append(errs, check(examiner))
	}
	return fault.First(errs...)
}

func TestASolutionIsTriedOnItsSeedAndTheNextTen(t *testing.T) {
	for unlucky := 1; unlucky <= 12; unlucky++ {
		err := check(taskOf("figure", walkToThePrize), examinerWith(func(job *script.Job) (*script.Result, error) {
			if job.Walk.Stream == sample.ForRun(uint64(unlucky), 0) {
				job.Source = stay
			}
			return inProcess(job)
		}))
		switch {
		case unlucky == 1:
			mdptest.Refuses(t, err, "its solution fails (reward earned is 0, not above 9)")
		case unlucky <= 11:
			mdptest.Refuses(t, err, fmt.Sprintf("with a seed higher by %d, its solution fails", unlucky-1))
		case err != nil:
			t.Error(err)
		}
	}
}

func TestAQuestionThatNoControlCanSolveIsRefused(t *testing.T) {
	task := taskOf("figure", `{"scenario": {"world": {"map": ["S.G"]}, "runs": 0}, "challenge": {"id": "prize", "points": 1, "goal": "Pay more.",
		"needs": [{"figure": "optimal", "above": 2}], "free": ["world.tiles"], "solution": {"world": {"tiles": {"G": {"reward": 5}}}}}}`)
	mdptest.Refuses(t, check(task, examinerWith(inProcess)), "its solution changes world.tiles, which no control")
}

func TestAStartMayBeBarredButMustRun(t *testing.T) {
	starting := func(source string) *homework.Task {
		return taskOf("figure", strings.NewReplacer(stay, source, `"goal"`, `"kinds": ["agent"], "goal"`).Replace(walkToThePrize))
	}
	if err := check(starting("def policy(s): return 'right'"), examinerWith(inProcess)); err != nil {
		t.Error(err)
	}
	mdptest.Refuses(t, check(starting("def choose(s): return 1 // 0"), examinerWith(inProcess)), "its start does not run")
}

func TestEqualAnswersAreJudgedOnce(t *testing.T) {
	var jobs atomic.Int64
	counting := examinerWith(func(job *script.Job) (*script.Result, error) {
		jobs.Add(1)
		return inProcess(job)
	})
	taskOf("figure", walkToThePrize).Mark(scripted(straight), counting)
	ofOne, task := jobs.Swap(0), taskOf("figure", walkToThePrize)
	var class sync.WaitGroup
	for student := range 20 {
		class.Go(func() {
			given := fmt.Appendf(nil, `{"title": "No. %d", "explore": {"source": %q}}`, student, straight)
			if mark := task.Mark(given, counting); mark.Points != 3 {
				t.Errorf("student %d gets %+v", student, mark)
			}
		})
	}
	class.Wait()
	if jobs.Load() != ofOne {
		t.Errorf("the class took %d jobs, and one answer takes %d", jobs.Load(), ofOne)
	}
	if mark := task.Mark(scripted(stay), counting); mark.Points != 0 {
		t.Errorf("another answer gets %+v", mark)
	}
}

func TestAStalledAnswerIsNotMarked(t *testing.T) {
	stalling := examinerWith(func(*script.Job) (*script.Result, error) { return nil, script.ErrStalled })
	if mark := taskOf("figure", walkToThePrize).Mark(scripted(straight), stalling); !mark.Unmarked || !strings.HasPrefix(mark.Notes[0], "not marked") {
		t.Errorf("got %+v", mark)
	}
}

func TestAHugeAnswerIsLostWithoutBeingDecoded(t *testing.T) {
	list := "[" + strings.Repeat(`{"":0},`, 2e6) + "0]"
	for answer, task := range map[string]*homework.Task{
		list:                       taskOf("ask", `{"id": "sum", "points": 1, "question": "1 + 1?", "answer": 2, "within": 0}`),
		`{"rivals": ` + list + "}": taskOf("figure", walkToThePrize),
	} {
		given := json.RawMessage(answer)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mark := task.Mark(given, examinerWith(inProcess))
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; mark.Points != 0 || mark.Unmarked || taken > 1<<20 {
			t.Errorf("%s gets %+v, for %d bytes", task.ID, mark, taken)
		}
	}
}
