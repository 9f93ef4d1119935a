package lesson

// This file writes the blocks of a lesson from what is on show in the playground.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/sheet"
)

// longestLegible is the most bytes of a scenario that are written out. A longer one stays packed in the link.
const longestLegible = 20_000

// FigureBlock is the block, with its fences, that shows what a link does.
func FigureBlock(fragment string) (string, error) {
	parsed, err := link.Parse(fragment, mdp.Unpaced)
	if err != nil {
		return "", err
	}
	block, shown := &yaml.Node{Kind: yaml.MappingNode}, parsed.Scenario
	if shown != nil && len(shown.JSON()) <= longestLegible {
		shown.Note, parsed.Scenario = "", nil
		set(block, "scenario", withoutDefaults(shown))
	}
	set(block, "link", nodeOf(parsed.Fragment()))
	return "```figure\n" + written(block) + "```\n", nil
}

// withoutDefaults leaves out each key, of the scenario or its world or explorer, without which it reads the same.
func withoutDefaults(s *scenario.Scenario) *yaml.Node {
	root, whole := nodeOf(json.RawMessage(s.JSON())), s.JSON()
	for _, mapping := range []*yaml.Node{valueOf(root, "world"), valueOf(root, "explore"), root} {
		for at := len(mapping.Content) - 2; at >= 0; at -= 2 {
			all := mapping.Content
			mapping.Content = slices.Concat(all[:at], all[at+2:])
			var text bytes.Buffer
			_ = writeJSON(&text, root) // if it fails, so does Parse
			if again, err := scenario.Parse(text.String(), mdp.Unpaced); err != nil || !bytes.Equal(again.JSON(), whole) {
				mapping.Content = all
			}
		}
	}
	return root
}

// Solved is a lesson's text with a solution filled in.
type Solved struct {
	Text string `json:"text"`
	// Ignored lists the keys that the answer changed and a student can't, which the solution leaves as they were.
	Ignored []string `json:"ignored,omitempty"`
}

// WithSolution makes an answer the solution of the figure that opens at a line. If the figure has no challenge yet, it gets
// one with that need.
func (draft *Draft) WithSolution(text string, line int, answer json.RawMessage, need *challenge.Need) (solved Solved, err error) {
	at := slices.Index(draft.Lines, line)
	if at < 0 || draft.Lesson.Blocks[at].Figure == nil {
		return solved, fmt.Errorf("no figure opens at line %d", line)
	}
	text = sheet.Lines(text)
	d, figure := parse(new(Draft).takeFrontMatter(text)), *draft.Lesson.Blocks[at].Figure
	node := d.root.FirstChild()
	for d.line(node) != line {
		node = node.NextSibling()
	}
	block, err := editable(d.content(node))
	if err != nil {
		return solved, err
	}
	if figure.Challenge == nil {
		if need == nil {
			return solved, errors.New("the figure has no challenge, so choose what it is to ask for")
		}
		if figure.Challenge, err = challenge.For(figure.Link, answer, *need); err != nil {
			return solved, err
		}
		figure.Challenge.ID = draft.freeID()
		set(block, "challenge", nodeOf(figure.Challenge))
	}
	question, err := challenge.Pose(figure.Link, figure.Challenge, mdp.Unpaced)
	if err != nil {
		return solved, err
	}
	change, ignored, err := question.SolutionFor(answer)
	if err != nil {
		return solved, err
	}
	set(valueOf(block, "challenge"), "solution", nodeOf(change))
	lines := strings.SplitAfter(text, "\n")
	return Solved{strings.Join(lines[:line], "") + written(block) + strings.Join(lines[line+node.Lines().Len():], ""), ignored}, nil
}

func (draft *Draft) freeID() string {
	for n := len(draft.Lesson.Tasks()) + 1; ; n++ {
		if id := fmt.Sprint("q", n); draft.Lesson.checkTask(Block{Ask: &Ask{ID: id, Points: new(1.0)}}) == nil {
			return id
		}
	}
}

// editable keeps a block's comments and layout, unless it is JSON, which becomes YAML.
func editable(source string) (*yaml.Node, error) {
	if isJSON(source) {
		return nodeOf(json.RawMessage(source)), nil
	}
	return treeOf(source)
}

func set(mapping *yaml.Node, key string, value *yaml.Node) {
	if old := valueOf(mapping, key); old != nil {
		*old = *value
		return
	}
	mapping.Content = append(mapping.Content, nodeOf(key), value)
}

// nodeOf is a value as its JSON has it, with the keys in that order. It is laid out as a person would: a script as it is,
// a row of a map to a line, and a short list of plain values on one line.
func nodeOf(value any) *yaml.Node {
	text, _ := json.Marshal(value) // it holds only what JSON can
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return nextNode(decoder, "")
}

func nextNode(decoder *json.Decoder, key string) *yaml.Node {
	const longestLine = 80
	start := decoder.InputOffset()
	token, _ := decoder.Token() // the text is valid
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token)}
	switch token := token.(type) {
	case nil:
		node.Value = "null"
	case string:
		node.SetString(token)
	case json.Delim:
		node = &yaml.Node{Kind: map[json.Delim]yaml.Kind{'{': yaml.MappingNode, '[': yaml.SequenceNode}[token]}
		for inner := ""; decoder.More(); {
			node.Content = append(node.Content, nextNode(decoder, inner))
			if inner = node.Content[len(node.Content)-1].Value; node.Kind == yaml.SequenceNode && key == "map" {
				node.Content[len(node.Content)-1].Style = yaml.SingleQuotedStyle // so that the rows line up
			}
		}
		_, _ = decoder.Token()
		plain := !slices.ContainsFunc(node.Content, func(n *yaml.Node) bool { return n.Kind != yaml.ScalarNode || n.Style != 0 })
		if plain && decoder.InputOffset()-start <= longestLine {
			node.Style = yaml.FlowStyle
		}
	}
	return node
}

func written(block *yaml.Node) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	block.Style = 0
	_ = encoder.Encode(block) // the tree is valid, and a write to memory can't fail
	return out.String()
}
