// Package importer makes a scenario of an MDP in whatever form a person holds it.
package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/world/table"
)

// Import is a scenario, with the pins and the view if it came as a link.
type Import struct {
	link.Link
	Assumed []string `json:"assumed,omitempty"` // what the file did not say
}

// Read tells the form from the content: a scenario, a report, a link, a map, a Markov chain's matrix, Gymnasium's P,
// pymdptoolbox's P and R, or a CSV of transitions. Tiles gives the meaning of a map's letters, and may be nil. Where
// a letter's meaning would be a guess, the error is a *Question.
func Read(data []byte, tiles map[string]string, pace mdp.Pace) (*Import, error) {
	return (&reading{tiles: tiles, pace: pace}).read(data)
}

func (r *reading) read(data []byte) (*Import, error) {
	text, err := scenario.Text(data)
	if err != nil {
		return nil, err
	}
	text = unfenced(text)
	if err := r.anyForm(text); err != nil {
		return nil, namingOtherKind(text, err)
	}
	if len(r.tiles) > 0 && !r.tilesUsed {
		return nil, errors.New("the file is not a text map, so it has no letters to give a meaning to")
	}
	if r.Scenario.Recordings() != nil {
		return &r.Import, r.checkRecordings()
	}
	if world := &r.Scenario.World; !world.IsMap() {
		r.noteStrays(&world.Table)
	}
	return &r.Import, nil
}

// checkRecordings refuses a recorded step that the scenario's world does not allow.
func (r *reading) checkRecordings() error {
	m, _ := r.Scenario.World.Build(r.Scenario.Gamma)
	for _, recorded := range r.Scenario.Recordings() {
		if _, err := recorded.Bind(m, r.pace); err != nil {
			return err
		}
	}
	return nil
}

type reading struct {
	Import
	tiles     map[string]string
	tilesUsed bool
	onto      *scenario.Scenario // whose map is being replaced, if any
	pace      mdp.Pace
	gamma     *float64 // if the file gives it
}

var errUnknownForm = errors.New("the file is not a scenario, a map or a table. Mixwell reads a scenario or a link; " +
	"a map of letters or digits; a Markov chain's square matrix; Gymnasium's or pymdptoolbox's arrays as JSON; " +
	"and a CSV whose header has the columns state, action, next, probability and reward")

var (
	objectStart = regexp.MustCompile(`\{\s*"`)
	// commentedObject is JSON behind comments or a fence.
	commentedObject = regexp.MustCompile(`^(?:\s*(?:(?://|#|` + "```" + `).*|(?s:/\*.*?\*/)))*\s*\{\s*"`)
)

func (r *reading) anyForm(text string) error {
	switch trimmed := strings.TrimSpace(text); {
	case trimmed == "":
		return errors.New("the file is empty")
	case trimmed[0] == '{':
		return r.json(text)
	case link.Is(text):
		return r.link(text)
	}
	if rows := r.plainRows(text); rows != nil {
		return r.replaceMap(rows, nil)
	}
	if header, found := findHeader(text); found {
		return r.csv(text, header)
	}
	text = sheet.Lines(text)
	if commentedObject.MatchString(top(text)) {
		return scenario.NotJSON(text)
	}
	if objectStart.MatchString(top(text)) {
		return errUnknownForm
	}
	if start := listStart.FindStringSubmatchIndex(top(text)); start != nil {
		return r.list(text, start[2])
	}
	if m, found := findMatrix(text); found && len(r.tiles) == 0 {
		return r.chain(m)
	}
	return r.textMap(text)
}

// unfenced takes text out of Markdown's fence, and keeps its lines' numbers.
func unfenced(text string) string {
	const fence = "```"
	inner, closed := strings.CutSuffix(strings.TrimRight(text, " \r\n"), fence)
	if end := strings.IndexAny(inner, "\r\n"); closed && end >= 0 && strings.HasPrefix(inner, fence) {
		return inner[end:]
	}
	return text
}

// top is as much of a file as is searched to tell its form.
func top(text string) string { return text[:min(len(text), 1<<14)] }

func (r *reading) assume(format string, args ...any) {
	r.Assumed = append(r.Assumed, fmt.Sprintf(format, args...))
}

func (r *reading) link(text string) error {
	parsed, err := link.Parse(text, r.pace)
	if err != nil {
		return err
	}
	r.Link = *parsed
	if r.Work != "" {
		return fmt.Errorf("this is a hand-in; open it in the lesson %s, with “Open a hand-in”, or mark it with mixwell grade", fault.Quote(r.Lesson))
	} else if r.Scenario == nil {
		return errors.New("the link opens a lesson or an experiment, and holds no scenario")
	}
	return nil
}

func (r *reading) setWorld(world scenario.World, title string) error {
	r.Scenario = scenario.New(world)
	r.Scenario.Title = fmt.Sprintf("%.200s", title)
	if r.gamma != nil {
		r.Scenario.Gamma = *r.gamma
	}
	r.assume("The discount γ is %v, and the exploration policy is uniform random.", r.Scenario.Gamma)
	return r.Scenario.Check()
}

// setTable checks the rows. Place names a row in the file's own terms.
func (r *reading) setTable(spec table.Spec, rows []table.Row, place func(int) string, title string) (err error) {
	if spec.Transitions, err = table.New(rows, place); err != nil {
		return err
	}
	if len(spec.Start) == 0 {
		r.assume(`The file names no start, so episodes start uniformly over all %d states; "start" in the scenario changes that.`, len(spec.Transitions.States()))
	}
	return r.setWorld(scenario.World{Table: spec}, title)
}

func (r *reading) noteStrays(spec *table.Spec) {
	unentered, unreachable := spec.Strays()
	if slices.ContainsFunc(unentered, func(name string) bool { return !integer.MatchString(name) }) {
		r.assume("No row of another state leads to %s; check the spelling.", listed(unentered))
	} else if unentered != nil {
		r.assume("No other state leads to %s, so the agent is there only if it starts there.", listed(unentered))
	}
	if unreachable != nil {
		r.assume("Left out, as unreachable from the start: %s.", listed(unreachable))
	}
}

// listed quotes names for a sentence.
func listed(names []string) string {
	const most = 200
	var words []string
	for _, name := range names[:min(len(names), most)] {
		words = append(words, fault.Quote(name))
	}
	if len(names) > most {
		words = append(words, fmt.Sprintf("%d more", len(names)-most))
	}
	return joinWords(words, "and")
}

func joinWords(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

var errTooManyRows = fmt.Errorf("the table is past the limit of %d rows", table.MaxRows)
