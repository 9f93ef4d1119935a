package cli

import "example.com/mixwell/core/format/python"

// Python is the command that prints the module.
type Python struct{}

// Run prints mixwell.py.
func (*Python) Run(t *Terminal) error {
	_, err := t.Out.Write(python.Module(""))
	return err
}

// Export is the command that prints a world for Python.
type Export struct {
	Scenario string `arg:"" help:"A file, - for standard input, an example's name or a shared link."`
	Notebook bool   `help:"Print a Jupyter notebook with the world, the module and a Q-learning loop."`
}

// Run prints what the module's make() reads, or the notebook.
func (c *Export) Run(t *Terminal) error {
	opened, err := t.Open(c.Scenario)
	if err != nil {
		return err
	}
	var data []byte
	if c.Notebook {
		data, err = python.Notebook(opened.Scenario, "")
	} else {
		data, err = python.Export(opened.Scenario)
	}
	if err == nil {
		_, err = t.Out.Write(data)
	}
	return err
}
