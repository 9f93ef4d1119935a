package interpreter

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/python"
	"example.com/mixwell/core/world/grid"
)

const maxSliders = 16

// scope adds Mixwell's names to those of Python.
func (e *execution) scope(names starlark.StringDict) starlark.StringDict {
	names["slider"] = python.Function(e.slider).Builtin("slider")
	if e.hasMap() {
		names["rows"], names["cols"] = starlark.MakeInt(len(e.cells)), starlark.MakeInt(len(e.cells[0]))
	}
	if e.hasMap() && !e.learns {
		names["tile"] = python.Function(e.tile).Builtin("tile")
	}
	return names
}

// modules lists the modules that the script can use, whether or not it imports them.
func (w *world) modules() []string {
	if w.learns {
		return []string{"math", "random", "collections"}
	}
	return []string{"math"}
}

func (e *execution) tile(c python.Call) (starlark.Value, error) {
	var row, col int
	if err := c.Unpack("row", &row, "col", &col); err != nil {
		return nil, err
	}
	if row < 0 || row >= len(e.cells) || col < 0 || col >= len(e.cells[row]) {
		return starlark.String(string(grid.Wall)), nil
	}
	return starlark.String(string(e.cells[row][col])), nil
}

func (e *execution) slider(c python.Call) (starlark.Value, error) {
	var name string
	var low, high, initial python.Number
	if err := c.Unpack("name", &name, "low", &low, "high", &high, "default", &initial); err != nil {
		return nil, err
	}
	made := &e.result.Sliders
	if at := slices.IndexFunc(*made, func(s script.Slider) bool { return s.Name == name }); at >= 0 {
		return starlark.Float((*made)[at].Value), nil
	}
	if e.steps > script.OpeningSteps {
		return nil, errors.New("this slider is first made too late in the run to be shown; make it at the top of the script")
	}
	if !(low < high && low <= initial && initial <= high) || math.IsInf(float64(high-low), 0) {
		return nil, errors.New("slider(name, low, high, default) needs finite numbers, " +
			"low below high, and the default between them")
	}
	if len(*made) == maxSliders || utf8.RuneCountInString(name) > 40 {
		return nil, fmt.Errorf("a script may have %d sliders, with names of up to 40 characters", maxSliders)
	}
	slider := script.Slider{Name: name, Low: float64(low), High: float64(high), Value: float64(initial)}
	if value, set := e.job.Sliders[name]; set {
		slider.Value = min(max(value, slider.Low), slider.High)
	}
	*made = append(*made, slider)
	return starlark.Float(slider.Value), nil
}
