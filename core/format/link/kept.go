package link

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// ExplorerColours lists the colours that explorers may have, as places in the page's palette. The first is the orange
// of an explorer that has no rival.
func ExplorerColours() []int { return []int{1, 0, 2, 3, 4, 5} }

// Kept is a person's work on the explorers that is not part of the scenario, such as their colours and unfinished
// scripts. No result depends on it.
type Kept struct {
	// Explorers has one for the scenario's explorer, and then one for each rival.
	Explorers []Identity `json:"explorers,omitempty"`
	// Spares is the scripts and the paint that no explorer holds any longer, kept so that they can be brought back.
	Spares []explore.Spec `json:"spares,omitempty"`
}

// Identity is what stays with an explorer when its kind or its place among the rivals changes.
type Identity struct {
	// Colour is different for each explorer of a scenario, so it also tells which one is meant.
	Colour int `json:"colour"`
	// Name is fixed when the explorer itself changes, so that a change to another explorer does not rename it.
	Name string `json:"name,omitempty"`
	// Unfinished is the text in its editor, where that does not run and the scenario holds an earlier script.
	Unfinished *string `json:"unfinished,omitempty"`
	// ScriptLearns is set while it is a script that learns, as the engine last said. A link need not have it.
	ScriptLearns bool `json:"scriptLearns,omitempty"`
	// Earlier is the other kinds that it has been, each as it was left, the latest last.
	Earlier []explore.Spec `json:"earlier,omitempty"`
	// Paint holds its painted cells while it is a learning agent, which can't use them.
	Paint map[string]explore.Weights `json:"paint,omitempty"`
}

// HasUnfinishedScript reports whether an explorer's editor held a script that did not run, so that the link's
// scenario has an earlier one.
func (l *Link) HasUnfinishedScript() bool {
	if l.Kept == nil {
		return l.Draft != "" && l.Scenario.Explore.Kind == explore.Script
	}
	return slices.ContainsFunc(l.Kept.Explorers, func(e Identity) bool { return e.Unfinished != nil })
}

func (k *Kept) packed() string {
	if k == nil {
		return ""
	}
	text, _ := json.Marshal(k) // it came from JSON
	return Pack(text)
}

func (p *parser) readKept(packed string) error {
	text, err := unpack(packed)
	if err != nil {
		return err
	}
	document, err := scenario.ReadDocument(text, p.pace)
	if err == nil {
		p.Kept = new(Kept)
		err = scenario.Decode(map[string]any(document), p.Kept)
	}
	if err != nil {
		return fmt.Errorf("kept: %w", err)
	}
	return nil
}

func (l *Link) checkKept() error {
	if l.Kept == nil {
		return nil
	}
	var colours []int
	for _, explorer := range l.Kept.Explorers {
		colours = append(colours, explorer.Colour)
	}
	if l.Scenario == nil || !oneEach(colours, len(l.Scenario.Rivals)+1, ExplorerColours()) {
		return fault.At("kept", "this part of the link does not match the scenario's exploration policies; copy the whole link again, or remove that part")
	}
	return nil
}
