package core_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A package may import only its own folder, and those before it.
var folders = strings.Fields("util mdp world exact rl study format course cli")

// forbidden keeps the true model from what learns.
var forbidden = map[string][]string{"rl/learn": {"mdp/sample", "world/grid"}, "rl/agent": {"exact/chain", "world/grid"}}

func TestImportsPointOneWay(t *testing.T) {
	const prefix = "example.com/mixwell/core/"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	placeOf := func(name string) int {
		folder, _, _ := strings.Cut(name, "/")
		return slices.Index(folders, folder)
	}
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		name, below := strings.CutPrefix(imports[0], prefix)
		if below && placeOf(name) < 0 {
			t.Errorf("%s is in none of the folders %v", name, folders)
		}
		for _, imported := range imports[1:] {
			other, inCore := strings.CutPrefix(imported, prefix)
			touchesSystem := imported == "os" || strings.HasPrefix(imported, "os/") || imported == "net/http"
			switch {
			case inCore && placeOf(other) > placeOf(name), other == "mdp/mdptest", slices.Contains(forbidden[name], other),
				touchesSystem && !strings.HasPrefix(name, "cli"),
				imported == "syscall/js", strings.Contains(imported, "ebiten"), strings.Contains(imported, "mixwell/w"):
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
