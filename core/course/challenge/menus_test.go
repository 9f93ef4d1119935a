package challenge_test

import (
	"os"
	"slices"
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/explore"
)

// eachChallenge tests those of the standard lessons and the worked homework.
func eachChallenge(t *testing.T, test func(t *testing.T, q *challenge.Question, controls []string)) {
	lessons := slices.Concat(mdptest.Must(lesson.Load(mdptest.Must(assets.Lessons()))), mdptest.Must(lesson.Load(os.DirFS("../../../docs/homework"))))
	for _, l := range lessons {
		for _, block := range l.Blocks {
			if f := block.Figure; f != nil && f.Challenge != nil {
				t.Run(l.Name+" "+f.Challenge.ID, func(t *testing.T) {
					t.Parallel()
					test(t, mdptest.Must(challenge.Pose(f.Link, f.Challenge, mdp.Unpaced)), mdptest.Must(link.Parse(f.Link, mdp.Unpaced)).View.Controls)
				})
			}
		}
	}
}

// menuChoices lists what one press in a menu can do to a figure with those controls. It counts reading s.q as one.
func menuChoices(q *challenge.Question, controls []string) (changes []any) {
	has := func(control string) bool { return slices.Contains(controls, control) }
	if has("sampling") {
		changes = append(changes, "sampling=walk", "sampling=parallel")
	}
	if has("detect") {
		changes = append(changes, "detect=exact", "detect=counts", "detect=anytime")
	}
	if !has("explore") && !has("code") {
		return changes
	}
	for _, kind := range explore.Kinds.Names() {
		changes = append(changes, "explore.kind="+kind)
	}
	for _, param := range q.Start().Scenario.Explore.Declared().Params {
		for _, choice := range param.Choices {
			changes = append(changes, map[string]any{"explore": map[string]any{param.Key: choice.Name}})
		}
	}
	if q.Free == nil { // the page offers Starters only then
		for _, starter := range assets.Starters() {
			changes = append(changes, scripted(starter))
		}
	}
	return append(changes, scripted(told))
}

func TestNoChoiceInAMenuSolvesAChallenge(t *testing.T) {
	mdptest.Slow(t)
	eachChallenge(t, func(t *testing.T, q *challenge.Question, controls []string) {
		if !mdptest.Must(examiner.Judge(q, answer(q, q.Solution))).Passed {
			t.Error("its solution fails")
		}
		for _, change := range menuChoices(q, controls) {
			changed, err := q.Changed(q.Start(), change)
			if err != nil {
				continue // the kind needs a field that a menu can't give
			}
			if mdptest.Must(examiner.Judge(q, q.Answer(changed))).Passed {
				t.Errorf("%.80v solves it", change)
			}
		}
	})
}

func TestTheFirstGamblerStaysEpsilonGreedy(t *testing.T) {
	lessons := mdptest.Must(lesson.Load(mdptest.Must(assets.Lessons())))
	blocks := lessons[slices.IndexFunc(lessons, func(l lesson.Lesson) bool { return l.Name == "price" })].Blocks
	last := blocks[len(blocks)-1].Figure
	q := mdptest.Must(challenge.Pose(last.Link, last.Challenge, mdp.Unpaced))
	tuned := answer(q, "explore.choice=ucb&explore.bonus=0.3")
	mdptest.Refuses(t, examiner.Admit(q, tuned), "does not let you change", "explore.choice")
	if mdptest.Must(examiner.Judge(q, tuned)).Passed {
		t.Error("UCB solves it")
	}
}
