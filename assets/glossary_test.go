package assets_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
)

var update = flag.Bool("update", false, "write docs/glossary.md")

const glossaryPage = "../docs/glossary.md"

const glossaryHead = `# Glossary

The page shows these same meanings when you press a term with a dotted underline. "Sutton and Barto" is the name in
*Reinforcement Learning: An Introduction*, second edition, where the book has one. A key is the name in a
[scenario](format.md), a link or a list of [metrics](races.md#metrics).

<!-- Written by "go test ./assets -update", from assets/glossary.json and the declarations of the kinds. -->

## Terms

| Term | Symbol | Sutton and Barto | Key | Meaning |
| --- | --- | --- | --- | --- |
`

const settingsHead = `
## Settings of agents and learners

| Setting | Symbol | Sutton and Barto | Key | Meaning | Of |
| --- | --- | --- | --- | --- | --- |
`

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.NewReplacer("|", `\|`, "*", `\*`).Replace(cell)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func code(key string) string {
	if key == "" {
		return ""
	}
	return "`" + key + "`"
}

// termRows keeps the order of the file, which a map would lose.
func termRows(t *testing.T, terms json.RawMessage) (rows string) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(terms))
	decoder.DisallowUnknownFields()
	if _, err := decoder.Token(); err != nil {
		t.Fatal(err)
	}
	for decoder.More() {
		var entry struct{ Term, Symbol, Book, Key, Meaning string }
		_, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&entry)
		}
		if err != nil || entry.Term == "" || entry.Meaning == "" {
			t.Fatalf("the entry %+v is not whole: %v", entry, err)
		}
		rows += row(entry.Term, entry.Symbol, entry.Book, code(entry.Key), entry.Meaning)
	}
	return rows
}

// settingRows has a row for each meaning of a setting, with the kinds that give it that meaning.
func settingRows(t *testing.T, bookNames map[string]string) (rows string) {
	t.Helper()
	var params []kind.Param
	owners := map[string][]string{}
	add := func(declared kind.Declaration, title string) {
		for _, param := range declared.Params {
			if owners[param.Help] == nil {
				params = append(params, param)
			}
			owners[param.Help] = append(owners[param.Help], title)
		}
	}
	for _, explorer := range explore.Kinds {
		add(explorer.Declaration, explorer.Title)
	}
	for _, learner := range learn.Kinds {
		add(learner.Declaration, "the learner "+learner.Title)
	}
	slices.SortStableFunc(params, func(a, b kind.Param) int { return strings.Compare(a.Label, b.Label) })
	for _, param := range params {
		symbol := param.Symbol
		if len([]rune(symbol)) > 1 {
			symbol = ""
		}
		rows += row(param.Label, symbol, bookNames[param.Key], code(param.Key), param.Help, strings.Join(owners[param.Help], ", "))
	}
	for key := range bookNames {
		if !slices.ContainsFunc(params, func(param kind.Param) bool { return param.Key == key }) {
			t.Errorf("no kind has the setting %q", key)
		}
	}
	return rows
}

func TestTheManualsGlossaryIsThePages(t *testing.T) {
	var glossary struct {
		Terms               json.RawMessage
		BookNamesOfSettings map[string]string
	}
	source, err := os.ReadFile("glossary.json")
	if err == nil {
		err = json.Unmarshal(source, &glossary)
	}
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprint(glossaryHead, termRows(t, glossary.Terms), settingsHead, settingRows(t, glossary.BookNamesOfSettings))
	if *update {
		if err := os.WriteFile(glossaryPage, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(glossaryPage); string(got) != want {
		t.Errorf("%s is out of date; run: go test ./assets -update", glossaryPage)
	}
}
