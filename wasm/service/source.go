package service

import (
	"bytes"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/memo"
	"example.com/mixwell/core/world/table"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) scenario(source protocol.Source) (*scenario.Scenario, error) {
	document, err := scenario.ReadDocument(string(source.Scenario), c.Pace)
	if err != nil {
		return nil, err
	}
	if source.Table != "" {
		rows, err := c.rowsOf(source.Table)
		if err != nil {
			return nil, err
		}
		if err := document.Set("world.transitions", rows); err != nil {
			return nil, err
		}
	}
	if err := document.FillStubs(c.recordingOf); err != nil {
		return nil, err
	}
	return document.Scenario()
}

// rowsOf asks the page for a table's rows, unless this Worker still has them.
func (c *call) rowsOf(key string) (*table.Transitions, error) {
	return memo.Get(&c.tables, memo.Key{ID: key}, func() (*table.Transitions, error) {
		rows, err := c.ask(protocol.Request{Kind: "table", Key: key}, nil)
		if err != nil {
			return nil, err
		}
		s, err := scenario.Parse(`{"world":{"transitions":`+string(rows)+"}}", c.Pace)
		if err != nil {
			return nil, err
		}
		return s.World.Transitions, nil
	})
}

// recordingOf asks the page for a recording, unless this Worker still has it.
func (c *call) recordingOf(id string) (*recording.Recording, error) {
	return memo.Get(&c.tables, memo.Key{Stage: "recording", ID: id}, func() (*recording.Recording, error) {
		text, err := c.ask(protocol.Request{Kind: "recording", Key: id}, nil)
		if err != nil {
			return nil, err
		}
		return recording.Parse(text)
	})
}

func (c *call) analysis(source protocol.Source) (*analysis.Analysis, error) {
	key := memo.Key{Stage: "analysis", ID: source.Table + string(source.Scenario)}
	a, known := memo.Find[*analysis.Analysis](&c.Cache, key)
	if !known {
		s, err := c.scenario(source)
		if err != nil {
			return nil, err
		}
		if a, err = c.Analyse(s, c.host, c.Pace); err != nil {
			return nil, err
		}
	}
	c.Put(a.CacheKey(key.Stage, key.ID), a)
	return a, nil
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
	recorded := bytes.Contains(c.Bytes, []byte(`"recording"`))
	if len(c.Bytes) > most && !recorded || params.Onto != nil || len(params.Tiles) > 0 {
		return nil
	}
	text, err := scenario.Text(c.Bytes)
	if err != nil {
		return nil
	}
	if s, err := scenario.Parse(text, c.Pace); err == nil && (!s.World.ListsRows() || s.Recordings() != nil) {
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
		c.tables.Put(memo.Key{ID: opened.Table}, s.World.Transitions)
	}
	for i := 0; opened.Scenario != nil && i < len(opened.Scenario.Recordings()); i++ {
		recorded := opened.Scenario.Recordings()[i]
		c.tables.Put(memo.Key{Stage: "recording", ID: recorded.ID}, recorded)
	}
	return opened, nil
}

func (c *call) link(params protocol.LinkParams) (fragment string, err error) {
	l := link.Link{View: params.View, Kept: params.Kept, Lab: params.Lab, Set: params.Set, Extras: params.Extras}
	l.Lesson, l.From, l.Work = params.Lesson, params.From, params.Work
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
