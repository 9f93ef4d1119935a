package assets

import _ "embed"

// These are strings of their own, so that a program that does not use them does not hold them.
var (
	// PythonModule is mixwell.py, which records a Gymnasium agent.
	//
	//go:embed python/mixwell.py
	PythonModule string

	// PythonNotebook is the cells of the notebook, each after a line that starts with "# %%".
	//
	//go:embed python/notebook.py
	PythonNotebook string
)
