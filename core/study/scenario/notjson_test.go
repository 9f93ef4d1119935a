package scenario_test

import (
	"errors"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

func TestASyntaxErrorSaysHowToMendIt(t *testing.T) {
	for text, want := range map[string]string{
		"{\"a\": 1,\n}":                "line 1: column 8: a comma can't come just before }",
		`{"a": [1, 2, ]}`:              "column 12: a comma can't come just before ]",
		"{\"a\": 1, // mine\n}":        "column 10: JSON can't hold a comment",
		"{\n# mine\n}":                 "line 2: column 1: JSON can't hold a comment",
		`{"a": 1 /* mine */}`:          "a comment",
		"{\"a\": 1\n \"b\": 2}":        "line 2: column 2: a comma is missing",
		`{"a": [1 2]}`:                 "column 10: a comma is missing",
		`{"a" = 1}`:                    "a colon is missing",
		`{'a': 1}`:                     `write each quote as ", and not as '`,
		`{"é": “b”}`:                   `column 7: write each quote as ", and not as “`,
		`{title: 1}`:                   "column 2: title needs double quotes",
		`{"a": two}`:                   "column 7: two needs double quotes",
		`{1: 2}`:                       "1 needs double quotes",
		`{"a": True}`:                  "write True as true",
		`{"a": None}`:                  "write None as null",
		`{"a": .5}`:                    `".5" is not a number`,
		`{"a": 1.}`:                    `column 7: "1." is not a number`,
		`{"a": 10_000}`:                `"10_000" is not a number`,
		`{"a": -Infinity}`:             `"-Infinity" is not a number`,
		`{"a": 1/3}`:                   `column 8: "/" is out of place`,
		`{"a": [1}`:                    `"}" is out of place`,
		`{"a": "$\alpha$"}`:            "a backslash in quotes must be written twice",
		`{"a": "\upsilon, }"}`:         "a backslash",
		"{\"a\": \"one\ntwo\"}":        "line 1: column 11: a text in quotes must end on its line",
		"{\"a\": \"\t\"}":              "a tab",
		`{"a": 1}}`:                    "column 9: there is more after the last closing bracket",
		"{\"a\": [1\n\n":               "line 1: column 9: the text ends before",
		`{"world": {"transitions": [[`: "the text ends before",
		" ":                            "there is no text",
	} {
		_, err := scenario.Parse(text, mdp.Unpaced)
		mdptest.Refuses(t, err, want)
	}
}

func TestEveryCutOrSlipOfOneCharacterIsExplained(t *testing.T) {
	const whole = `{"title": "a\n\u00e9", "world": {"transitions": [["s", "a", "s", 1, -0.5e1, true]]}, "target": null}`
	for at := range whole {
		for _, text := range []string{whole[:at], whole[:at] + whole[at+1:], whole[:at] + "," + whole[at:], whole[:at] + "é" + whole[at:]} {
			_, err := scenario.Parse(text, mdp.Unpaced)
			if _, isOurs := errors.AsType[*fault.Error](err); err != nil && !isOurs && text[0] == '{' {
				t.Errorf("%s gave %v", text, err)
			}
		}
	}
}
