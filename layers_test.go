package nimber_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/nimber/nimber"

// The order is that of the table in docs/architecture.md.
func TestImportsPointDown(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Package | Job |")
	table, _, _ = strings.Cut(table, "\n\n")
	places := map[string]int{}
	for _, cell := range regexp.MustCompile("(?m)^\\| (`.*?`) \\|").FindAllStringSubmatch(table, -1) {
		for name := range strings.SplitSeq(cell[1], ", ") {
			places[strings.Trim(name, "`")] = len(places) + 1
		}
	}
	placeOf := func(importPath string) int {
		name := strings.TrimPrefix(strings.TrimPrefix(importPath, module+"/"), "internal/")
		if importPath == module {
			name = "nimber"
		}
		for ; places[name] == 0 && name != "."; name = path.Dir(name) {
		}
		return places[name]
	}

	listing, err := exec.Command("go", "list", "-f", `{{if .Imports}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		if placeOf(names[0]) == 0 {
			t.Errorf("%s is not in the table", names[0])
		}
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && placeOf(imported) < placeOf(names[0]) {
				t.Errorf("%s imports %s, which is above it", names[0], imported)
			}
		}
	}
}
