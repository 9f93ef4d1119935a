package service

import (
	"example.com/mixwell/core/lab"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/scenario/importer"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) scenario(source protocol.Source) (*scenario.Scenario, error) {
	document, err := scenario.ReadDocument(string(source.Scenario), c.Pace)
	if err != nil {
		return nil, err
	}
	if source.Table != "" {
		rows, held := c.tables.Find(source.Table)
		if !held {
			return nil, &missing{lack: protocol.Lack{Kind: "table", Key: source.Table}}
		}
		if err := document.Set("world.transitions", rows); err != nil {
			return nil, err
		}
	}
	return document.Scenario()
}

func (c *call) analysis(source protocol.Source) (*study.Analysis, error) {
	return c.analyses.Get(source.Table+string(source.Scenario), func() (*study.Analysis, error) {
		s, err := c.scenario(source)
		if err != nil {
			return nil, err
		}
		return c.study.Analyse(s, c.host, c.Pace)
	})
}

func (c *call) supply(lack protocol.Lack) (none protocol.None, err error) {
	if lack.Kind == "script" {
		return none, c.supplyScript(lack)
	}
	s, err := scenario.Parse(`{"world":{"transitions":`+string(c.Bytes)+"}}", c.Pace)
	if err == nil {
		c.tables.Put(lack.Key, s.World.Transitions)
	}
	return none, err
}

func (c *call) read(params protocol.OpenParams) (*importer.Import, error) {
	switch {
	case params.Fragment != "":
		parsed, err := link.Parse(params.Fragment, c.Pace)
		if err != nil {
			return nil, err
		}
		return &importer.Import{Link: *parsed}, checkLab(parsed)
	case params.Onto != nil:
		base, err := c.scenario(*params.Onto)
		if err != nil {
			return nil, err
		}
		return importer.ReadOnto(base, c.Bytes, params.Tiles, c.Pace)
	}
	return importer.Read(c.Bytes, params.Tiles, c.Pace)
}

// checkLab refuses a link that asks an experiment for a chart or a control that it lacks.
func checkLab(l *link.Link) error {
	if l.Lab == "" {
		return nil
	}
	experiment, err := lab.Find(l.Lab)
	if err != nil {
		return err
	}
	return experiment.CheckView(l.View.Show, l.View.Controls)
}

func (c *call) open(params protocol.OpenParams) (opened protocol.Opened, err error) {
	read, err := c.read(params)
	if err != nil {
		return opened, err
	}
	opened.Import = *read
	if s := opened.Scenario; s != nil && s.World.ListsRows() {
		opened.Table = s.World.Transitions.Digest()
		c.tables.Put(opened.Table, s.World.Transitions)
	}
	return opened, nil
}

func (c *call) link(params protocol.LinkParams) (fragment string, err error) {
	l := link.Link{View: params.View, Draft: params.Draft, Lab: params.Lab, Set: params.Set, Extras: params.Extras}
	if params.Source != nil {
		if l.Scenario, err = c.scenario(*params.Source); err != nil {
			return "", err
		}
	}
	for _, source := range params.Pins {
		pin, err := c.scenario(source)
		if err != nil {
			return "", err
		}
		l.Pins = append(l.Pins, pin)
	}
	return l.Fragment(), nil
}
