package service

import (
	"example.com/mixwell/core/scenario"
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

func (c *call) readLink(fragment string) (link.Link, error) {
	parsed, err := link.Parse(fragment, c.Pace)
	if err != nil {
		return link.Link{}, err
	}
	if parsed.Lab != "" {
		err = checkLab(parsed)
	}
	return *parsed, err
}

// plainScenario is the scenario of a file that the importers would have nothing to say about, or else nil.
func (c *call) plainScenario(params protocol.OpenParams) *scenario.Scenario {
	const most = 1 << 18 // a larger file is a table, which would be parsed twice
	if len(c.Bytes) > most || params.Onto != nil || len(params.Tiles) > 0 {
		return nil
	}
	text, err := scenario.Text(c.Bytes)
	if err != nil {
		return nil
	}
	if s, err := scenario.Parse(text, c.Pace); err == nil && !s.World.ListsRows() {
		return s
	}
	return nil
}

func (c *call) open(params protocol.OpenParams) (opened protocol.Opened, err error) {
	if params.Fragment != "" {
		opened.Link, err = c.readLink(params.Fragment)
	} else if opened.Scenario = c.plainScenario(params); opened.Scenario == nil {
		opened, err = c.readFile(params)
	}
	if err != nil {
		return opened, err
	}
	if params.Onto != nil && opened.Scenario != nil {
		link.DropOutdatedNote(opened.Scenario)
	}
	if s := opened.Scenario; s != nil && s.World.ListsRows() {
		opened.Table = s.World.Transitions.Digest()
		c.tables.Put(opened.Table, s.World.Transitions)
	}
	return opened, nil
}

func (c *call) link(params protocol.LinkParams) (fragment string, err error) {
	l := link.Link{View: params.View, Kept: params.Kept, Lesson: params.Lesson, Work: params.Work, Lab: params.Lab, Set: params.Set, Extras: params.Extras}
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
