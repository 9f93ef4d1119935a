package importer

// This file reads a CSV of steps, such as a trace, as recordings in the world of a scenario.

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
)

// The further columns that a CSV of steps may have. The others are those of a table, less the probability.
var (
	truncatedNames = []string{"truncated", "cut", "timeout"}
	runNames       = []string{"run", "seed", "trial"}
	explorerNames  = []string{"explorer"}
	// ignoredNames only number the rows.
	ignoredNames = []string{"step", "t", "time", "timestep", "episode", "index", "unnamed0"}
)

var errNotSteps = errors.New("the file is not a CSV of steps, whose header has the columns state, action, reward and next, " +
	"and may have done, truncated and run")

// place is that of the first heading with one of the names, or −1.
func (h *header) place(names []string) int {
	return slices.IndexFunc(h.Cells, func(cell string) bool { return slices.Contains(names, plainName(cell)) })
}

// isOfSteps tells steps from a table whose column of probabilities has an unknown name.
func (h *header) isOfSteps() bool {
	lacks := func(column int) bool { return h.places[column] == nil }
	return lacks(probabilityColumn) && !slices.ContainsFunc([]int{stateColumn, actionColumn, nextColumn, rewardColumn}, lacks) &&
		(h.unused == nil || h.place(slices.Concat(truncatedNames, runNames, ignoredNames)) >= 0)
}

// openSteps decodes a file as it is read, and finds its header.
func openSteps(file io.Reader) (text io.Reader, h header, err error) {
	decoded := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 1<<16)
	start, _ := decoded.Peek(1 << 14) // a short file is no error, and a failure to read comes again
	h, found := findHeader(string(start))
	if !found || h.places[probabilityColumn] != nil {
		return nil, h, errNotSteps
	}
	if !bytes.Contains(start, []byte("\n")) { // its lines end as on an old Mac
		return transform.NewReader(decoded, runes.Map(func(r rune) rune {
			if r == '\r' {
				return '\n'
			}
			return r
		})), h, nil
	}
	return decoded, h, nil
}

// IsSteps reports whether a file is a CSV of steps.
func IsSteps(data []byte) bool {
	_, h, err := openSteps(bytes.NewReader(data))
	return err == nil && h.isOfSteps()
}

// ReadSteps gives the base scenario with the steps as its explorer. A race's trace gives its rivals too.
func ReadSteps(base *scenario.Scenario, file io.Reader, pace mdp.Pace) (*Import, error) {
	text, h, err := openSteps(file)
	if err != nil {
		return nil, err
	}
	r := &reading{pace: pace}
	sheetOfSteps, err := r.newStepSheet(h)
	if err != nil {
		return nil, err
	}
	if err := sheet.Stream(text, h.separator, sheetOfSteps.add); err != nil {
		return nil, err
	}
	m, _ := base.World.Build(base.Gamma)
	specs, err := sheetOfSteps.recordings(m)
	if err != nil {
		return nil, err
	}
	s := *base
	s.Note, s.Sampling, s.Explore, s.Rivals = "", scenario.SampleWalk, specs[0], slices.Clone(base.Rivals)
	if len(specs) > 1 {
		s.Rivals = specs[1:]
	}
	r.Scenario = &s
	return &r.Import, s.Check()
}

// stepSheet gathers rows. Each different step is read only once, and is from then on known by its text.
type stepSheet struct {
	*reading
	header
	columns  [6]int // state, action, next, reward, done and truncated, each −1 if it is absent
	run, who int    // the same, for the columns run and explorer

	known  map[string]uint32 // the place in firsts
	firsts []sheet.Row       // the first row of each different step, with those six cells
	runs   []*sheetRun
	latest *sheetRun
	steps  int
	key    []byte
}

type sheetRun struct {
	who, name string
	steps     []uint32 // places in firsts
}

func (r *reading) newStepSheet(h header) (*stepSheet, error) {
	// Where a Gymnasium loop has both, its done is "terminated or truncated".
	if at := h.place([]string{"terminated"}); at >= 0 {
		h.places[doneColumn] = []int{at}
	}
	h.places[probabilityColumn] = []int{-1}
	h.unused = slices.DeleteFunc(h.unused, func(name string) bool {
		return slices.Contains(slices.Concat(truncatedNames, runNames, explorerNames, ignoredNames), plainName(name))
	})
	if err := h.check("state, action, reward and next"); err != nil {
		return nil, err
	}
	s := &stepSheet{reading: r, header: h, run: h.place(runNames), who: h.place(explorerNames), known: map[string]uint32{}}
	for i, column := range []int{stateColumn, actionColumn, nextColumn, rewardColumn, doneColumn} {
		s.columns[i] = append(h.places[column], -1)[0]
	}
	s.columns[5] = h.place(truncatedNames)
	for _, name := range h.unused {
		r.assume("The column %s is not used.", fault.Quote(name))
	}
	return s, nil
}

func (s *stepSheet) add(row sheet.Row) error {
	s.key = s.key[:0]
	for _, column := range s.columns {
		s.key = append(append(s.key, row.Cell(column)...), 0)
	}
	place, known := s.known[string(s.key)]
	if row.Line <= s.Line || !known && (slices.Equal(row.Cells, s.Cells) || isRule(row)) {
		return nil
	}
	if len(row.Cells) > len(s.Cells) {
		if err := s.checkWidth(row); err != nil {
			return err
		}
	}
	if !known {
		if len(s.firsts) == recording.MaxOutcomes {
			return fmt.Errorf("line %d: there are more different steps than any world has; the rewards may have noise added", row.Line)
		}
		key := string(s.key)
		place = uint32(len(s.firsts))
		s.known[key], s.firsts = place, append(s.firsts, sheet.Row{Line: row.Line, Cells: strings.Split(key, "\x00")})
	}
	if err := s.turnTo(row.Cell(s.who), row.Cell(s.run)); err != nil {
		return fault.At(fmt.Sprintf("line %d", row.Line), "%v", err)
	}
	s.latest.steps = append(s.latest.steps, place)
	s.steps++
	if s.steps > recording.MaxSteps {
		return recording.ErrTooLong
	} else if s.steps%4096 == 0 {
		return s.pace()
	}
	return nil
}

// turnTo makes the run with those cells the latest. The rows of several runs may come in any order.
func (s *stepSheet) turnTo(who, name string) error {
	isIt := func(run *sheetRun) bool { return run != nil && run.who == who && run.name == name }
	if isIt(s.latest) {
		return nil
	}
	at := slices.IndexFunc(s.runs, isIt)
	if at < 0 {
		at, s.runs = len(s.runs), append(s.runs, &sheetRun{who: strings.Clone(who), name: strings.Clone(name)})
	}
	s.latest = s.runs[at]
	if len(s.runs) > recording.MaxRuns {
		return fmt.Errorf("this is past the limit of %d runs", recording.MaxRuns)
	}
	return nil
}

// outcomes reads each different step, and whether it is marked as truncated.
func (s *stepSheet) outcomes() (outcomes []recording.Outcome, truncated []bool, err error) {
	var rewards []string
	for _, row := range s.firsts {
		rewards = append(rewards, row.Cells[3])
	}
	numbers := findNotation(nil, rewards, s.separator)
	name := func(cell string) recording.Name { return recording.Name(plainCell(sheet.Unguarded(cell))) }
	for _, row := range s.firsts {
		reward, rewardErr := numbers.read(row.Cells[3])
		done, doneErr := readTruth(row.Cells[4])
		cut, cutErr := readTruth(row.Cells[5])
		for i, err := range []error{rewardErr, doneErr, cutErr} {
			if err != nil {
				return nil, nil, fault.At(fmt.Sprintf("line %d, %s", row.Line, s.Cells[s.columns[3+i]]), "%v", err)
			}
		}
		o := recording.Outcome{State: name(row.Cells[0]), Action: name(row.Cells[1]), Reward: reward}
		if !done {
			o.Next = name(row.Cells[2])
		}
		if o.State == "" || o.Action == "" || o.Next == "" && !done && s.columns[4] >= 0 {
			return nil, nil, fault.At(fmt.Sprintf("line %d", row.Line), "a step needs a state, an action, and a next state unless it is done; the file may be cut off")
		}
		outcomes, truncated = append(outcomes, o), append(truncated, cut)
	}
	return outcomes, truncated, nil
}

// recordings gives an explorer for each name in the column explorer, and refuses a step that the world does not allow.
func (s *stepSheet) recordings(m *mdp.MDP) (specs []explore.Spec, err error) {
	outcomes, truncated, err := s.outcomes()
	if err != nil {
		return nil, err
	}
	if s.runs == nil {
		return nil, errors.New("the file has a header but no steps")
	}
	byExplorer, jumps := map[string][][]uint32{}, 0
	for _, run := range s.runs {
		if byExplorer[run.who] == nil {
			specs = append(specs, explore.Spec{Kind: explore.Recorded, Label: run.who})
		}
		jumps += s.encode(run.steps, outcomes, truncated, m)
		byExplorer[run.who] = append(byExplorer[run.who], run.steps)
	}
	if jumps > 0 {
		s.assume("An episode counts as cut wherever the next row is from a start instead of from its next state, though no truncated column says so.")
	}
	for i := range specs {
		if specs[i].Recording, err = recording.New(outcomes, byExplorer[specs[i].Label]); err != nil {
			return nil, err
		}
		if _, err := specs[i].Recording.Bind(m, s.pace); err != nil {
			return nil, err
		}
		specs[i].Label = fmt.Sprintf("%.*s", explore.MaxLabel, sheet.Unguarded(specs[i].Label))
	}
	return specs, nil
}

// encode turns a run's places into codes, and counts the cuts that it had to infer.
func (s *stepSheet) encode(steps []uint32, outcomes []recording.Outcome, truncated []bool, m *mdp.MDP) (jumps int) {
	starts := map[recording.Name]bool{}
	for state, chance := range m.Start {
		starts[recording.Name(m.States[state])] = chance > 0
	}
	for i, place := range steps {
		steps[i] = 2 * place
		if truncated[place] {
			steps[i]++
		} else if next := outcomes[place].Next; next != "" && i+1 < len(steps) {
			if from := outcomes[steps[i+1]].State; from != next && starts[from] {
				steps[i]++
				jumps++
			}
		}
	}
	return jumps
}
