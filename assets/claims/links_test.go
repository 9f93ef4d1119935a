package claims_test

import (
	"encoding/json"
	"maps"
	"strings"
	"sync"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// object is a part of a scenario's JSON.
type object = map[string]any

func open(address string) *link.Link { return mdptest.Must(link.Parse(address, mdp.Unpaced)) }

func linkTo(scenario any) string { return "#s=" + link.Pack(mdptest.Must(json.Marshal(scenario))) }

// edited is a link to the scenario after a change to its JSON.
func edited(address string, change func(scenario object)) string {
	var scenario object
	if err := json.Unmarshal(open(address).Scenario.JSON(), &scenario); err != nil {
		panic(err)
	}
	change(scenario)
	return linkTo(scenario)
}

func with(address, key string, value any) string {
	return edited(address, func(scenario object) { scenario[key] = value })
}

// alone saves time by running one learner. Learners share only their steps, so its curves are the same.
func alone(address string, learner object) string {
	return with(address, "learners", []object{learner})
}

// weighted moves some sliders of Action weights, and leaves the others as they are.
func weighted(address string, moved object) string {
	weights := object{}
	for _, action := range exact(address).Actions {
		weights[action] = 1
	}
	for action, weight := range open(address).Scenario.Explore.Weights {
		weights[action] = weight
	}
	maps.Copy(weights, moved)
	return with(address, "explore", object{"kind": "weights", "weights": weights})
}

// floored draws on a region of the map with Floor.
func floored(address string, in region) string {
	return edited(address, func(scenario object) {
		rows := scenario["world"].(object)["map"].([]any)
		for row, line := range rows {
			letters := []byte(line.(string))
			for col := range letters {
				if in(row, col) {
					letters[col] = '.'
				}
			}
			rows[row] = string(letters)
		}
	})
}

// on runs an experiment on a scenario.
func on(experiment, scenario string) string {
	return experiment + "&" + strings.TrimPrefix(scenario, "#")
}

var computed sync.Map

// once computes each value a single time, since many claims are about the same figure.
func once[T any](key string, compute func() T) T {
	value, _ := computed.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() T)()
}
