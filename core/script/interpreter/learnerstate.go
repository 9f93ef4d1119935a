package interpreter

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/grid"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/python"
)

// learnerState is the s of a script that learns. A run has one for each state, so it can be a key.
type learnerState struct {
	*script.State
	learner          *learner
	index, firstPair int
	row, col         int
	actions          []starlark.Value
	visits           *starlark.Dict // made when it is asked for, and dropped at the state's next step
}

func (l *learner) makeStates() {
	l.states = make([]learnerState, len(l.job.States))
	for i := range l.states {
		s := &l.states[i]
		*s = learnerState{State: &l.job.States[i], learner: l, index: i, firstPair: l.walk.MDP.First[i]}
		s.row, s.col, _ = grid.Position(s.Name)
		for _, action := range s.Actions {
			s.actions = append(s.actions, starlark.String(action))
		}
	}
}

func (s *learnerState) String() string        { return "state " + s.Name }
func (s *learnerState) Type() string          { return "state" }
func (s *learnerState) Freeze()               {}
func (s *learnerState) Truth() starlark.Bool  { return true }
func (s *learnerState) Hash() (uint32, error) { return uint32(s.firstPair+1) * 0x9e3779b1 >> 7, nil }
func (s *learnerState) AttrNames() []string   { return s.learner.fields() }

func (l *learner) fields() []string {
	if len(l.cells) == 0 {
		return []string{"actions", "name", "step", "visits"}
	}
	return []string{"actions", "col", "name", "row", "step", "visits"}
}

func (s *learnerState) trials() []int { return s.learner.trials[s.firstPair:][:len(s.actions)] }

func (s *learnerState) visited() bool { return slices.Max(s.trials()) > 0 }

func (s *learnerState) Attr(name string) (starlark.Value, error) {
	switch onMap := len(s.learner.cells) > 0; {
	case name == "actions":
		return starlark.NewList(slices.Clone(s.actions)), nil
	case name == "visits":
		return s.countedVisits(), nil
	case name == "step":
		return starlark.MakeInt(s.learner.steps), nil
	case name == "name":
		return starlark.String(s.Name), nil
	case name == "row" && onMap:
		return starlark.MakeInt(s.row), nil
	case name == "col" && onMap:
		return starlark.MakeInt(s.col), nil
	}
	return nil, noLearnerField(name, s.AttrNames())
}

// listedActions lets a loop over s.actions do without a list.
func listedActions(owner starlark.Value, field string) []starlark.Value {
	if s, isState := owner.(*learnerState); isState && field == "actions" {
		return s.actions
	}
	return nil
}

// slotOf numbers the keys (s, a), and after them the keys s.
func (l *learner) slotOf(x, y starlark.Value) int {
	s, isState := x.(*learnerState)
	if isState && y == nil {
		return len(l.trials) + s.index
	}
	if action, isName := y.(starlark.String); isState && isName {
		if at := slices.Index(s.Actions, string(action)); at >= 0 {
			return s.firstPair + at
		}
	}
	return -1
}

func (s *learnerState) countedVisits() *starlark.Dict {
	if s.visits == nil {
		s.visits = starlark.NewDict(len(s.actions))
		for i, n := range s.trials() {
			_ = s.visits.SetKey(s.actions[i], starlark.MakeInt(n)) // a new dict takes any string
		}
		s.visits.Freeze()
	}
	return s.visits
}

// guardStateComparisons catches s == (2, 4) and next in ["2,4"], which Starlark would quietly find false. It passes
// the other side through comparedWithState. Only the parameters that are given states are watched, for speed.
func guardStateComparisons(file *syntax.File) {
	states := []string{firstParameter(definition(file, "choose")), firstParameter(definition(file, "values"))}
	if learn := definition(file, "learn"); learn != nil {
		states = append(states, firstParameter(learn), parameterAt(learn, 3))
	}
	for _, b := range comparisons(file) {
		side, other := b.X, &b.Y
		if dot, isDot := side.(*syntax.DotExpr); isDot && dot.Name.Name == "name" && holdsPosition(b.Y) {
			side = dot.X // s.name == (2, 4) is the same mistake
		}
		among := b.Op == syntax.IN || b.Op == syntax.NOT_IN
		if !isName(side, states...) && !among {
			side, other = b.Y, &b.X
		}
		if !isName(side, states...) || isName(*other, "None") {
			continue
		}
		state := &syntax.Ident{NamePos: b.OpPos, Name: side.(*syntax.Ident).Name}
		operator := &syntax.Literal{Token: syntax.STRING, TokenPos: b.OpPos, Value: b.Op.String()}
		arguments := []syntax.Expr{state, operator, *other}
		switch (*other).(type) {
		case *syntax.Literal, *syntax.ListExpr, *syntax.ParenExpr:
			arguments = append(arguments, &syntax.Literal{Token: syntax.STRING, TokenPos: b.OpPos, Value: "written out"})
		}
		*other = hiddenCall(comparedName, b.OpPos, arguments...)
	}
}

func isName(expression syntax.Expr, names ...string) bool {
	name, is := expression.(*syntax.Ident)
	return is && slices.Contains(names, name.Name)
}

// comparedWithState takes a state, an operator and its other operand, and returns that unless it is a position or a
// name, or after "in" a collection that starts with one. A variable may hold a stand-in for "no state yet", such as -1
// or "". So only an operand that is written out, which a fourth argument tells, is refused whatever its text or number.
func comparedWithState(c python.Call) (starlark.Value, error) {
	operator, other := c.Positional[1].(starlark.String), c.Positional[2]
	state, isState := c.Positional[0].(*learnerState)
	if !isState {
		return other, nil
	}
	sample := other
	if items, isCollection := other.(starlark.Iterable); isCollection && (operator == "in" || operator == "not in") {
		iterator := items.Iterate()
		defer iterator.Done()
		if !iterator.Next(&sample) {
			return other, nil
		}
	}
	if state.learner.mistakenForState(sample, len(c.Positional) > 3) {
		return nil, errors.New(stateIsNoPosition)
	}
	return other, nil
}

func (l *learner) mistakenForState(value starlark.Value, writtenOut bool) bool {
	isPlace := func(part starlark.Value) bool {
		number, isInt := part.(starlark.Int)
		return isInt && (writtenOut || number.Sign() >= 0)
	}
	var name string
	switch own := value.(type) {
	case starlark.Tuple:
		return len(own) == 2 && isPlace(own[0]) && isPlace(own[1])
	case starlark.String:
		name = string(own)
	case starlark.Int:
		name = own.String()
	default:
		return false
	}
	return writtenOut || slices.ContainsFunc(l.job.States, func(s script.State) bool { return s.Name == name })
}
