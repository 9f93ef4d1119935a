package challenge

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/core/util/loose"
	"example.com/mixwell/core/util/words"
)

// Attempt is one setting of a question's figure: a scenario, or else an experiment's settings as KEY=VALUE. An experiment
// has a Scenario too if its link gives it a world.
type Attempt struct {
	Scenario *scenario.Scenario
	Set      []string
}

// Start is the figure as the question's author set it.
func (q *Question) Start() Attempt { return Attempt{q.link.Scenario, q.link.Set} }

// Changed is an attempt with a solution or a hidden test applied.
func (q *Question) Changed(a Attempt, change any) (_ Attempt, err error) {
	var settings [][2]string
	var set []string
	part, isObject := change.(map[string]any)
	text, isText := change.(string)
	switch {
	case isText:
		settings, set, err = link.Settings(text)
	case !isObject:
		err = fmt.Errorf("%s should be a link's settings, in quotes, or an object", loose.Describe(change))
	case q.experiment != nil:
		set, err = settingsIn(part)
	}
	switch {
	case err != nil:
	case q.experiment != nil && settings == nil:
		a.Set = slices.Concat(a.Set, set)
		_, err = q.experiment.Configure(a.Set)
	case q.experiment != nil || set != nil:
		err = errors.New("an experiment's settings are written set=KEY=VALUE, and a scenario's KEY=VALUE")
	case isText:
		a.Scenario, err = a.Scenario.With(settings)
	default:
		a.Scenario, err = withPart(a.Scenario, part)
	}
	return a, err
}

// withPart reads the part again as a document of its own, which is how a table's rows are read.
func withPart(s *scenario.Scenario, part map[string]any) (*scenario.Scenario, error) {
	text, _ := json.Marshal(part) // it came from JSON
	document, err := scenario.ReadDocument(string(text), mdp.Unpaced)
	if err != nil {
		return nil, err
	}
	return s.WithPart(document)
}

func settingsIn(object map[string]any) (set []string, err error) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		value, err := loose.Number(object[key])
		if err != nil {
			return nil, fmt.Errorf("%.40s: %w", key, err)
		}
		set = append(set, key+"="+sweep.Text(value))
	}
	return set, nil
}

// maxGrowth is the most bytes that an answer may add to its figure. The largest map, painted all over for each of its
// explorers, takes less.
const maxGrowth = 8 << 20

// Adopt takes the author's figure, and copies the free keys from an answer. It also lists
// the answer's other changes, which do not count.
// An answer may add runs, but take none away. With no answer, the attempt is Start.
func (q *Question) Adopt(answer json.RawMessage, pace mdp.Pace) (a Attempt, ignored []string, err error) {
	switch {
	case len(answer) == 0:
		return q.Start(), nil, nil
	case len(answer) > maxGrowth && len(answer) > maxGrowth+len(q.Answer(q.Start())):
		return a, nil, errors.New("the answer is too large to have come from the question's figure")
	case !strings.HasPrefix(strings.TrimSpace(string(answer)), "{"):
		return a, nil, errors.New("the answer is not of the kind that a challenge takes")
	}
	given, err := scenario.ReadDocument(string(answer), pace)
	if err != nil {
		return a, nil, err
	}
	a = q.Start()
	if q.experiment != nil {
		return q.adoptSettings(given)
	}
	whole, wholeErr := given.Scenario()
	if q.Free == nil {
		return Attempt{Scenario: whole}, nil, wholeErr
	}
	if wholeErr == nil {
		ignored = whole.Changes(a.Scenario, append(scenario.CosmeticKeys(), q.Free...))
	}
	adopted, err := a.Scenario.WithKeysOf(given, q.Free)
	if err != nil {
		return a, nil, err
	}
	if wholeErr == nil { // a field that went with a change of the explorer's kind was not ignored
		stillDiffer := whole.Changes(adopted, nil)
		ignored = slices.DeleteFunc(ignored, func(key string) bool { return !slices.Contains(stillDiffer, key) })
	}
	if err := q.checkRecording(adopted); err != nil {
		return a, nil, err
	}
	if adopted.Runs < a.Scenario.Runs {
		adopted.Runs, ignored = a.Scenario.Runs, append(ignored, "runs")
	}
	return Attempt{Scenario: adopted}, ignored, CheckSteps(adopted, a.Scenario)
}

// checkRecording holds a student's recording to the question's runs and steps, in place of which it would bring its own.
func (q *Question) checkRecording(s *scenario.Scenario) error {
	start, recorded := q.link.Scenario, s.Explore.Recording
	if recorded == nil || start.Explore.Recording != nil && start.Explore.Recording.ID == recorded.ID {
		return nil
	}
	if !slices.Contains(q.Kinds, explore.Recorded) {
		return errors.New("this question does not allow a recording")
	}
	if len(recorded.Runs) < start.Runs {
		return fmt.Errorf("this question needs at least %s, and the recording has %d", words.Plural(start.Runs, "run"), len(recorded.Runs))
	}
	for _, run := range recorded.Runs {
		if run.Length != start.Budget && !q.IsFree("budget") {
			return fmt.Errorf("this question needs runs of exactly %s, and one in the recording has %s", words.Plural(start.Budget, "step"), words.Count(run.Length))
		}
	}
	return nil
}

func (q *Question) adoptSettings(given map[string]any) (a Attempt, ignored []string, err error) {
	a = q.Start()
	set, err := settingsIn(given)
	if err != nil {
		return a, nil, err
	}
	before, _ := q.experiment.Configure(a.Set) // the lesson has been checked
	after, err := q.experiment.Configure(slices.Concat(a.Set, set))
	for _, key := range slices.Sorted(maps.Keys(after)) {
		switch {
		case after[key] == before[key]:
		case !q.IsFree(key):
			ignored = append(ignored, key)
		default:
			a.Set = append(slices.Clip(a.Set), key+"="+sweep.Text(after[key]))
		}
	}
	return a, ignored, err
}

// Answer is an attempt as it is handed in.
func (q *Question) Answer(a Attempt) json.RawMessage {
	if q.experiment == nil {
		return a.Scenario.JSON()
	}
	settings, _ := q.experiment.Configure(a.Set) // Changed and Adopt have checked them
	data, _ := json.Marshal(settings)
	return data
}

// Reseeded is an attempt whose seed is higher by that much. It is not ok if nothing that is asked depends on the seed.
func (q *Question) Reseeded(a Attempt, by int) (_ Attempt, ok bool) {
	const seeds = 1 << 53
	if q.experiment != nil {
		settings, _ := q.experiment.Configure(a.Set)
		seed, has := settings["seed"]
		a.Set = append(slices.Clip(a.Set), fmt.Sprint("seed=", (int(seed)+by)%seeds))
		return a, has
	}
	reseeded := *a.Scenario
	reseeded.Seed = (reseeded.Seed + by) % seeds
	learns := slices.ContainsFunc(reseeded.Entrants(), func(s *scenario.Scenario) bool { return s.Explore.Learns() })
	return Attempt{Scenario: &reseeded}, learns || slices.ContainsFunc(q.Needs, func(n Need) bool { return n.ofRuns() })
}
