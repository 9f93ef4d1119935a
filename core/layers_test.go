package core_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Each package may import only those before it.
var layers = strings.Fields(`words fault loose kind portable memo sheet mdp mdp/mdptest sparse plan chain grid table
	prune sample family bound learn agent script/lexer script/diagnose script/python script script/interpreter explore
	scenario study run explain figure race sweep report scenario/link scenario/importer lab lesson/challenge lesson
	homework roster cli/safefile cli`)

func TestImportsPointOneWay(t *testing.T) {
	const prefix = "example.com/mixwell/core/"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		name, below := strings.CutPrefix(imports[0], prefix)
		if below && !slices.Contains(layers, name) {
			t.Errorf("%s has no place among the layers", name)
		}
		for _, imported := range imports[1:] {
			other, inCore := strings.CutPrefix(imported, prefix)
			switch {
			case inCore && slices.Index(layers, other) > slices.Index(layers, name), other == "mdp/mdptest",
				name == "learn" && (other == "sample" || other == "grid"), name == "agent" && (other == "chain" || other == "grid"),
				!strings.HasPrefix(name, "cli") && (imported == "os" || strings.HasPrefix(imported, "os/") || imported == "net/http"),
				imported == "syscall/js", strings.Contains(imported, "ebiten"), strings.Contains(imported, "mixwell/w"):
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
