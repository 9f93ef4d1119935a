// Package claims_test holds every sentence that tells a student what will happen to a test.
//
// A source is an example's note, a lesson, an experiment's words, the sample chapter or the findings in
// docs/paper.md. Each of its sentences is either quoted whole by a claim, whose check does what the sentence says and
// measures what it promises, or listed by its opening words as background. So a sentence that is new or reworded
// fails here until it has been tried.
package claims_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
)

// claim is some sentences of a source, and their check.
type claim struct {
	quote string
	check func(*student)
}

// account says what is known of each sentence of a source.
type account struct {
	claims []claim
	// background has the opening words of sentences that promise nothing: definitions, proofs, history and the
	// names of what is on screen.
	background []string
}

func accounts() map[string]account {
	all := map[string]account{
		"lesson backups": backupsLesson(), "lesson greedy": greedyLesson(), "lesson samples": samplesLesson(),
		"lesson models": modelsLesson(), "lesson rates": ratesLesson(), "lesson stationary": stationaryLesson(),
		"lesson mixing": mixingLesson(), "lesson pruning": pruningLesson(), "lesson anytime": anytimeLesson(),
		"lesson walker": walkerLesson(), "lesson price": priceLesson(), "lesson unseen": unseenLesson(),
		"lesson cliff": cliffLesson(), "lesson optimism": optimismLesson(), "lesson deep": deepLesson(),
		"lesson diagnosis": diagnosisLesson(), "lesson offline": offlineLesson(), "lesson prediction": predictionLesson(),
		"chapter": chapter(), "paper": paperFindings(),
	}
	maps.Copy(all, notes())
	maps.Copy(all, raceNotes())
	maps.Copy(all, textbookNotes())
	maps.Copy(all, learnerExperiments())
	maps.Copy(all, explorerExperiments())
	return all
}

// quickSources have claims that take about a second or less. Those of the others are slow tests.
var quickSources = []string{
	"lesson backups", "lesson greedy", "lesson walker", "lesson stationary", "experiment value-iteration",
	"note two-prizes", "note four-rooms", "note four-by-three", "note cliff-walking", "note frozen-lake-8x8",
	"note combination-lock", "note narrow-door", "note deep-sea", "note casino",
}

func TestEveryClaimHolds(t *testing.T) {
	accounts := accounts()
	for name, source := range sources() {
		for _, claim := range accounts[name].claims {
			words := strings.Fields(claim.quote)
			t.Run(name+"/"+strings.Join(words[:min(5, len(words))], " "), func(t *testing.T) {
				if !slices.Contains(quickSources, name) {
					mdptest.Slow(t)
				}
				t.Parallel()
				s := &student{T: t, source: source}
				claim.check(s)
				if s.checks == 0 {
					t.Error("the check asserts nothing")
				}
				if t.Failed() {
					t.Logf("the text says: %s", strings.Join(words, " "))
				}
			})
		}
	}
}

func TestEverySentenceIsAccountedFor(t *testing.T) {
	accounts := accounts()
	for name, source := range sources() {
		for _, gap := range accounts[name].gaps(source.passages) {
			t.Errorf("%s: %s", name, gap)
		}
		delete(accounts, name)
	}
	for name := range accounts {
		t.Errorf("%s has claims, but no longer exists", name)
	}
}

// gaps lists the quotes that the passages lack, and the sentences that nothing quotes.
func (a account) gaps(passages []string) (gaps []string) {
	if len(a.claims) == 0 {
		gaps = append(gaps, "it has no claim")
	}
	written := sentences(passages...)
	left := slices.Clone(written)
	for _, claim := range a.claims {
		for _, quoted := range sentences(claim.quote) {
			if !slices.Contains(written, quoted) {
				gaps = append(gaps, "it no longer says: "+quoted)
			}
			left = slices.DeleteFunc(left, func(sentence string) bool { return sentence == quoted })
		}
	}
	for _, opening := range a.background { // each excuses just one sentence
		at := slices.IndexFunc(left, func(sentence string) bool { return strings.HasPrefix(sentence, opening) })
		if at < 0 {
			gaps = append(gaps, fmt.Sprintf("no background sentence starts with %q", opening))
			continue
		}
		left = slices.Delete(left, at, at+1)
	}
	for _, sentence := range left {
		gaps = append(gaps, "no claim quotes: "+sentence)
	}
	return gaps
}

func TestChangedTextIsNoticed(t *testing.T) {
	a := account{claims: []claim{{quote: "Set γ to 0.5. It falls."}}, background: []string{"An agent"}}
	for text, want := range map[string]int{
		"An agent acts. Set γ to\n0.5. It falls.":                0,
		"An agent acts. Set γ to 0.5. It falls. Then it rises.":  1,
		"An agent acts. Set γ to 0.5. It falls. An agent tires.": 1,
		"An agent acts. Set γ to 0.5. It falls fast.":            2,
		"Set γ to 0.5. It falls.":                                1,
	} {
		if gaps := a.gaps([]string{text}); len(gaps) != want {
			t.Errorf("%q should have %d gaps, and has %q", text, want, gaps)
		}
	}
}
