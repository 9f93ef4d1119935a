// Package link puts a scenario, its pins and the view in a URL's fragment, and reads them back.
package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// Link is what a fragment holds.
type Link struct {
	Scenario *scenario.Scenario   `json:"scenario,omitempty"` // a lesson has none, and a lab need not
	Pins     []*scenario.Scenario `json:"pins,omitempty"`
	View     View                 `json:"view"`
	Kept     *Kept                `json:"kept,omitempty"`
	Draft    string               `json:"draft,omitempty"` // the first explorer's script, where the scenario does not hold it
	Lesson   string               `json:"lesson,omitempty"`
	Work     string               `json:"work,omitempty"` // the JSON of a hand-in for that lesson
	// A lesson that is no part of the site is either in the link, as JSON, or is named by the ID of that JSON.
	Published string   `json:"published,omitempty"`
	From      string   `json:"from,omitempty"`
	Lab       string   `json:"lab,omitempty"`
	Set       []string `json:"set,omitempty"` // the lab's settings, as KEY=VALUE
	Extras
}

// Fragment is the link's part of a URL, without the #.
func (l *Link) Fragment() string {
	var parts []string
	add := func(key, value string) {
		if value != "" {
			parts = append(parts, key+"="+strings.NewReplacer("+", "%20", "%2C", ",").Replace(url.QueryEscape(value)))
		}
	}
	addPacked := func(key, text string) {
		if text != "" {
			add(key, Pack([]byte(text)))
		}
	}
	add("lesson", l.Lesson)
	addPacked("published", l.Published)
	add("from", l.From)
	addPacked("work", l.Work)
	add("lab", l.Lab)
	if l.Scenario != nil {
		add("s", Pack(l.Scenario.JSON()))
	}
	for _, setting := range l.Set {
		add("set", setting)
	}
	l.View.each(add)
	for _, pin := range l.Pins {
		add("pin", Pack(pin.JSON()))
	}
	l.each(add)
	add("kept", l.Kept.packed())
	addPacked("draft", l.Draft)
	return strings.Join(parts, "&")
}

// Pack is unpadded base64url of raw DEFLATE.
func Pack(data []byte) string {
	var packed bytes.Buffer
	// Neither a valid level nor a write to memory can fail.
	writer, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func unpack(packed string) (string, error) {
	decoded := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(strings.TrimRight(packed, "=")))
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(decoded), scenario.MaxBytes+1))
	if len(data) > scenario.MaxBytes {
		return "", fmt.Errorf("the link inflates past the limit of %d MB", scenario.MaxBytes>>20)
	}
	if err != nil {
		return "", errors.New("the link is cut off or damaged; copy the whole of it again")
	}
	return scenario.Text(data)
}

// Is reports whether text looks like a link, or the fragment of one.
func Is(text string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc([]string{"http://", "https://", "file://", "#s="},
		func(prefix string) bool { return strings.HasPrefix(text, prefix) }) || keyed.MatchString(text) ||
		!strings.ContainsAny(text, " \n{") && (strings.Contains(text, "#s=") || strings.Contains(text, "#example=") || strings.Contains(text, "#lesson="))
}

// keyed matches the start of a fragment, such as "#view=", and not a map's row that starts with a wall.
var keyed = regexp.MustCompile(`^#[a-z]{3}[\w.]*=`)

// Parse reads a whole URL, or its fragment with the #. With no scenario named, it is the first example.
func Parse(text string, pace mdp.Pace) (*Link, error) {
	if len(text) > scenario.MaxBytes {
		return nil, scenario.ErrTooLarge
	}
	_, fragment, found := strings.Cut(strings.Join(strings.Fields(text), ""), "#") // mail wraps long lines
	if !found {
		return nil, errors.New("the link is cut off: it has no # and so no scenario; copy the whole of it again")
	}
	p := parser{pace: pace, view: map[string]any{}, extras: map[string]any{}}
	for part := range strings.SplitSeq(fragment, "&") {
		if err := p.read(part); err != nil {
			return nil, err
		}
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return &p.Link, nil
}

// Settings reads a part of a fragment that holds only settings: a scenario's, and an experiment's.
func Settings(text string) (settings [][2]string, set []string, err error) {
	p := parser{pace: mdp.Unpaced, view: map[string]any{}, extras: map[string]any{}}
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "#"), "&") {
		if err := p.read(part); err != nil {
			return nil, nil, err
		}
	}
	if p.source != nil {
		return nil, nil, errors.New("give settings, such as alpha=0.001, and not a whole scenario")
	}
	return p.settings, p.Set, nil
}

type parser struct {
	Link
	pace     mdp.Pace
	source   *string // the scenario's JSON
	example  string
	settings [][2]string
	view     map[string]any
	extras   map[string]any
}

func (p *parser) read(part string) error {
	const maxSettings = 100
	if part == "" {
		return nil
	}
	part, err := url.PathUnescape(part)
	key, value, whole := strings.Cut(part, "=")
	if err != nil || !whole {
		return errors.New("the link is cut off or damaged; copy the whole of it again")
	}
	switch lower := strings.ToLower(key); {
	case len(p.settings)+len(p.Set) == maxSettings:
		err = fmt.Errorf("the link is past the limit of %d settings", maxSettings)
	case (lower == "s" || lower == "example") && p.source != nil:
		err = errors.New("the link names two scenarios; keep one")
	case lower == "s":
		value, err = unpack(value)
		p.source = &value
	case lower == "example":
		p.example = strings.ToLower(value)
		value, err = Example(value)
		p.source = &value
	case lower == "pin":
		err = p.addPin(value)
	case lower == "kept":
		err = p.readKept(value)
	case lower == "draft":
		p.Draft, err = unpack(value)
	case lower == "lesson":
		p.Lesson = value
	case lower == "published":
		p.Published, err = unpack(value)
	case lower == "from":
		p.From = value
	case lower == "work":
		p.Work, err = unpack(value)
	case lower == "lab":
		p.Lab = value
	case lower == "set":
		p.Set = append(p.Set, value)
	case lower == "moves":
		p.View.Moves, err = splitMoves(value)
	case lower == "show" || lower == "controls":
		p.view[lower] = strings.Split(value, ",")
	case slices.Contains(extraKeys(), lower):
		p.extras[lower] = strings.Split(value, ",")
	case slices.Contains(viewKeys(), lower):
		p.view[lower] = value
	default:
		p.settings = append(p.settings, [2]string{scenario.SettingPath(key), value})
	}
	return err
}

// Example is the JSON of the example with that name.
func Example(name string) (string, error) {
	name, err := fault.Word("", "example", name, assets.ExampleNames())
	text, _ := assets.Example(name)
	return text, err
}

func (p *parser) addPin(value string) error {
	if len(p.Pins) == len(PinNames()) {
		return fmt.Errorf("the link is past the limit of %d pins", len(p.Pins))
	}
	text, err := Example(value)
	if err != nil {
		text, err = unpack(value)
	}
	if err != nil {
		return err
	}
	pin, err := scenario.Parse(text, p.pace)
	p.Pins = append(p.Pins, pin)
	return err
}

func (p *parser) finish() error {
	if p.source == nil && (p.Lesson == "" && p.Published == "" && p.Lab == "" || p.settings != nil) {
		first, _ := assets.Example(assets.ExampleNames()[0])
		p.source = &first
	}
	if p.source != nil {
		document, err := scenario.ReadDocument(*p.source, p.pace)
		if err != nil {
			return err
		}
		if err := document.Apply(p.settings); err != nil {
			return err
		}
		if p.Scenario, err = document.Scenario(); err != nil {
			return err
		}
	}
	for key, value := range assets.ExampleView(p.example) {
		if p.view[key] == nil {
			p.view[key] = value
		}
	}
	if p.Work != "" {
		if _, err := p.Answers(); err != nil {
			return err
		}
	}
	return fault.First(p.decodeView(p.view), p.decodeExtras(p.extras), p.checkKept())
}
