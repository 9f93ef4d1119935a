package interpreter

import (
	"errors"
	"fmt"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script/python"
	"example.com/mixwell/core/util/fault"
)

// runFixed calls policy(s) once for each state. The meter counts all of that as one call.
func (e *execution) runFixed() *fault.Error {
	policy, err := e.loadPolicy()
	if err != nil {
		return e.explain(err)
	}
	var whole mdp.Policy
	for i := range e.states {
		weights, mistake := e.policyAt(policy, &e.states[i])
		if mistake != nil {
			mistake.Message = fmt.Sprintf("at state %s, %s", fault.Quote(e.states[i].Name), mistake.Message)
			return mistake
		}
		whole = append(whole, weights...)
	}
	e.result.Policy = whole
	return nil
}

func (e *execution) loadPolicy() (*callback, error) {
	globals, err := e.load(python.Builtins(e.printed.write))
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	policy, err := e.callback(globals, policySignature)
	if policy == nil && err == nil {
		err = errors.New(`the script must define policy(s) or choose(s); start with "def policy(s):" for a fixed policy, ` +
			`or with "def choose(s):" to learn`)
	}
	return policy, err
}

func (e *execution) policyAt(policy *callback, s *state) ([]float64, *fault.Error) {
	returned, err := e.call(policy, s)
	if err != nil {
		return nil, e.explain(err)
	}
	weights, err := readWeights(returned, s.Actions, "policy(s)", onceForEachState)
	if err != nil {
		return nil, policy.badAnswer(err)
	}
	return weights, nil
}
