package lesson

// This file reads the keys of an ask or a figure, which are JSON or YAML, and finds the line of a mistake among them.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// readKeys turns YAML into JSON, so that one reader applies the limits and refuses a repeated key.
func readKeys(source string) (scenario.Document, error) {
	if isJSON(source) {
		return scenario.ReadDocument(source, mdp.Unpaced)
	}
	var text bytes.Buffer
	root, err := treeOf(source)
	if err == nil {
		err = writeJSON(&text, root)
	}
	switch {
	case err != nil && strings.HasPrefix(strings.TrimSpace(source), "{"): // it was meant as JSON
		return nil, scenario.NotJSON(source)
	case err != nil:
		return nil, err
	}
	return scenario.ReadDocument(text.String(), mdp.Unpaced)
}

func isJSON(source string) bool { return json.Valid([]byte(source)) }

// treeOf gives the mapping that a block holds.
func treeOf(source string) (*yaml.Node, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source))
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, notYAML(err)
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, syntaxAt(1, `a block holds keys, one to a line, such as "id: value"`)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, syntaxAt(max(1, second.Line), "the block goes on after its keys have ended; check the indent and the brackets")
	}
	return document.Content[0], nil
}

func syntaxAt(line int, message string) error {
	return &fault.Error{Path: "YAML", Line: line, Message: message}
}

var yamlComplaint = regexp.MustCompile(`(?s)^yaml: (?:unmarshal errors:\s*)?(?:line (\d+): )?(.*)`)

func notYAML(err error) error {
	parts := yamlComplaint.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1]) // the first line has no number
	return syntaxAt(max(1, line), parts[2]+`; check the indent, and put a text that has ": " in it or starts with a sign in 'single quotes'`)
}

// escapedCommand is what is left of a TeX command, such as \alpha or \nu, whose backslash YAML took for an escape.
var escapedCommand = regexp.MustCompile(`\$[^$]*([\x00-\x09\x0b-\x1f\x{85}\x{2028}\x{2029}]|\n` + commandAfterN + `\b)[^$]*\$`)

func writeJSON(out *bytes.Buffer, node *yaml.Node) error {
	quoted := func(text string) {
		data, _ := json.Marshal(text) // text can't fail
		out.Write(data)
	}
	switch tag := node.ShortTag(); {
	case node.Kind == yaml.AliasNode || node.Anchor != "" || node.Style&yaml.TaggedStyle != 0:
		return syntaxAt(node.Line, "a text that starts with *, & or ! must be in 'single quotes'")
	case node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode:
		marks := map[yaml.Kind]string{yaml.MappingNode: "{:}", yaml.SequenceNode: "[,]"}[node.Kind]
		out.WriteByte(marks[0])
		for i, child := range node.Content {
			if i > 0 {
				out.WriteByte([]byte{',', marks[1]}[i%2])
			}
			if node.Kind == yaml.MappingNode && i%2 == 0 {
				quoted(child.Value)
			} else if err := cmp.Or(checkText(node, i), writeJSON(out, child)); err != nil {
				return err
			}
		}
		out.WriteByte(marks[2])
	case tag == "!!null" && node.Value == "":
		return syntaxAt(node.Line, "there is no value; a # starts a comment, so put a link or a map's row in 'single quotes'")
	case node.Style == yaml.DoubleQuotedStyle && escapedCommand.MatchString(node.Value):
		return syntaxAt(node.Line, `in "double quotes" a backslash is an escape; put a formula in 'single quotes', or in none`)
	case tag != "!!str" && isJSON(node.Value):
		out.WriteString(node.Value)
	default: // a number such as .5 goes in quotes, and is read as one all the same
		quoted(node.Value)
	}
	return nil
}

var swallowedKey = regexp.MustCompile(`(?m)^\s*(answer|solution|hidden):`)

// checkText refuses a slip by which YAML would quietly read another text than was meant, as a parent's child at that index.
func checkText(parent *yaml.Node, index int) error {
	text := parent.Content[index]
	isPlain := text.Kind == yaml.ScalarNode && text.Style == 0 && text.ShortTag() == "!!str"
	isShown := parent.Kind == yaml.MappingNode && slices.Contains([]string{"question", "goal", "hint"}, strings.ToLower(parent.Content[index-1].Value))
	switch swallowed := swallowedKey.FindStringSubmatchIndex(text.Value); {
	case isShown && swallowed != nil:
		return syntaxAt(text.Line+1+strings.Count(text.Value[:swallowed[2]], "\n"), "this key would show as part of the text above it; indent it as far as the other keys")
	case isPlain && len(text.LineComment) > 1 && text.LineComment[1] != ' ':
		return syntaxAt(text.Line, "a # after a space starts a comment; put the text in 'single quotes', or a space after the #")
	case isPlain && parent.Style == yaml.FlowStyle && strings.Count(text.Value, "$")%2 == 1:
		return syntaxAt(text.Line, "in brackets a comma ends a text, even in a formula; put the text in 'single quotes'")
	}
	return nil
}

// mistakeIn places an error within a block that opens at that line: at the key that it names, or else at the fence.
func mistakeIn(source string, fence int, err error) Mistake {
	found := Mistake{fence, err.Error()}
	located, is := errors.AsType[*fault.Error](err)
	switch {
	case !is || located.Error() != err.Error():
	case located.Path == "JSON" || located.Path == "YAML":
		found = Mistake{fence + located.Line, located.Message}
	default:
		if root, err := treeOf(source); err == nil {
			found.Line += max(lineOf(root, located.Path), lineOf(valueOf(root, "scenario"), located.Path), lineOf(valueOf(root, "challenge"), located.Path))
		}
	}
	return found
}

// lineOf follows a path such as "challenge.needs[0]" as far as it leads. It gives 0 if that is nowhere.
func lineOf(node *yaml.Node, path string) (line int) {
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if index, err := strconv.Atoi(step); err == nil && node != nil && node.Kind == yaml.SequenceNode && index >= 0 && index < len(node.Content) {
			node = node.Content[index]
		} else if node = valueOf(node, step); node == nil {
			break
		}
		line = node.Line
	}
	return line
}

// valueOf gives what a mapping holds under a key, or nil.
func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if strings.EqualFold(mapping.Content[i].Value, key) {
			return mapping.Content[i+1]
		}
	}
	return nil
}
