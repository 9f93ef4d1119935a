package interpreter

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/world/grid"
)

// world is what a script can see of its MDP and of the run so far.
type world struct {
	learns      bool
	cells       [][]rune // of the map; none for a table
	states      []state
	stateNamed  map[string]*state
	actionNames []string // of all states, in the order in which they first come
	fields      []string // what may follow "s."
	steps       int      // of the run so far
	optimumRead bool     // the script has read s.q
}

func newWorld(job *script.Job) *world {
	w := &world{learns: job.Walk != nil, states: make([]state, len(job.States)), stateNamed: map[string]*state{}}
	for _, row := range job.Map {
		w.cells = append(w.cells, []rune(row))
	}
	pairs, listed := 0, map[string]bool{}
	for i := range w.states {
		s := &w.states[i]
		*s = state{State: &job.States[i], world: w, firstPair: pairs, trials: make([]int, len(job.States[i].Actions))}
		s.row, s.col, _ = grid.Position(s.Name)
		for _, action := range s.Actions {
			s.actions = append(s.actions, starlark.String(action))
			if !listed[action] {
				listed[action], w.actionNames = true, append(w.actionNames, action)
			}
		}
		w.stateNamed[s.Name], pairs = s, pairs+len(s.Actions)
	}
	w.fields = []string{"actions", "col", "name", "q", "row", "tile"}
	if w.learns {
		w.fields = []string{"actions", "col", "name", "row", "step", "visits"}
	}
	if !w.hasMap() {
		w.fields = slices.DeleteFunc(w.fields, func(field string) bool { return slices.Contains(mapNames, field) })
	}
	return w
}

func (w *world) hasMap() bool { return len(w.cells) > 0 }

// state is a script's s. There is one for each state of the MDP, so in a script that learns it can be a key.
type state struct {
	*script.State
	world     *world
	firstPair int
	row, col  int
	actions   []starlark.Value
	trials    []int          // n(s,a)
	visits    *starlark.Dict // trials by name: made when it is asked for, and dropped at the state's next step
}

func (s *state) String() string       { return "state " + s.Name }
func (s *state) Type() string         { return "state" }
func (s *state) Freeze()              {}
func (s *state) Truth() starlark.Bool { return true }
func (s *state) AttrNames() []string  { return s.world.fields }

func (s *state) Hash() (uint32, error) {
	if !s.world.learns {
		return 0, errors.New(s.world.notAPosition())
	}
	return uint32(s.firstPair+1) * 0x9e3779b1 >> 7, nil
}

// count records a step from this state.
func (s *state) count(action int) {
	s.trials[action]++
	s.visits = nil
	s.world.steps++
}

func (s *state) Attr(name string) (starlark.Value, error) {
	if name == "actions" {
		return starlark.NewList(slices.Clone(s.actions)), nil
	}
	if !slices.Contains(s.world.fields, name) {
		return nil, s.world.noField(name)
	}
	switch name {
	case "row":
		return starlark.MakeInt(s.row), nil
	case "col":
		return starlark.MakeInt(s.col), nil
	case "tile":
		return starlark.String(string(s.world.cells[s.row][s.col])), nil
	case "q":
		s.world.optimumRead = true
		return s.byAction(func(i int) starlark.Value { return starlark.Float(s.Q[i]) }), nil
	case "step":
		return starlark.MakeInt(s.world.steps), nil
	case "visits":
		if s.visits == nil {
			s.visits = s.byAction(func(i int) starlark.Value { return starlark.MakeInt(s.trials[i]) })
			s.visits.Freeze()
		}
		return s.visits, nil
	}
	return starlark.String(s.Name), nil
}

func (s *state) byAction(value func(action int) starlark.Value) *starlark.Dict {
	dict := starlark.NewDict(len(s.actions))
	for i, action := range s.actions {
		_ = dict.SetKey(action, value(i)) // a new dict takes any string
	}
	return dict
}

// noField is the error of s.name, for a name that is none of the fields.
func (w *world) noField(name string) error {
	message := fmt.Sprintf("a state has no .%.40s; its fields are s.%s", name, strings.Join(w.fields, ", s."))
	switch {
	case w.learns && (name == "q" || name == "tile"):
		return fmt.Errorf("s.%s is only for policy(s): %s", name, mustFindOut)
	case slices.Contains(mapNames, name) && !w.hasMap():
		return fmt.Errorf("%s; %s", message, noMap)
	case slices.Contains(historyNames, name) && !w.learns:
		return fmt.Errorf("%s; %s", message, noHistory)
	}
	return errors.New(message)
}
