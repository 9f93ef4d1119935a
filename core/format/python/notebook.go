package python

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/study/scenario"
)

type object = map[string]any

// worldPlaceholder is what the template has in place of the export.
const worldPlaceholder = `"{}"`

// Notebook is a Jupyter notebook that runs as it is: the module, the scenario's world, a Q-learning loop to edit, and
// the verdict on it, shown by the page at site.
func Notebook(s *scenario.Scenario, site string) ([]byte, error) {
	exported, err := Export(s)
	if err != nil {
		return nil, err
	}
	// JSON has an apostrophe only within a string, where an escape means the same. So no name can end this literal.
	world := "r'" + strings.ReplaceAll(strings.TrimSpace(string(exported)), "'", `\u0027`) + "'"
	folded := object{"jupyter": object{"source_hidden": true}}

	var cells []object
	for i, part := range strings.Split(assets.PythonNotebook, "# %%")[1:] {
		sort, source, _ := strings.Cut(part, "\n")
		cell := object{"id": fmt.Sprint("cell-", i+1), "cell_type": "code", "metadata": object{}}
		switch strings.TrimSpace(sort) {
		case "[markdown]":
			cell["cell_type"], source = "markdown", regexp.MustCompile(`(?m)^# ?`).ReplaceAllString(source, "")
		case "[module]":
			cell["metadata"], source = folded, "%%writefile mixwell.py\n"+string(Module(site))
		case "[world]":
			cell["metadata"], source = folded, strings.Replace(source, worldPlaceholder, world, 1)
		}
		if cell["cell_type"] == "code" {
			cell["execution_count"], cell["outputs"] = nil, []any{}
		}
		cell["source"] = slices.Collect(strings.Lines(strings.TrimSpace(source)))
		cells = append(cells, cell)
	}
	data, err := json.MarshalIndent(object{
		"nbformat": 4, "nbformat_minor": 5, "cells": cells,
		"metadata": object{
			"kernelspec":    object{"name": "python3", "display_name": "Python 3", "language": "python"},
			"language_info": object{"name": "python"},
		},
	}, "", " ")
	return fmt.Appendln(data), err
}
