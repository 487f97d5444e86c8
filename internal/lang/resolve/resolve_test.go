package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nimber/nimber/internal/lang/syntax"
)

const closures = `
def f(a, b):
    def g():
        nonlocal a
        return lambda: a
    return sum(b * i for i in range(b))
`

func eachName(file *syntax.File, visit func(*syntax.Name)) {
	for _, s := range file.Body {
		syntax.Walk(s, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok {
				visit(name)
			}
			return true
		})
	}
}

// Each name is listed in the order of the text, with its scope and its slot.
func TestBindings(t *testing.T) {
	scopes := map[syntax.Scope]string{
		syntax.Local: "local", syntax.Cell: "cell", syntax.Free: "free", syntax.Global: "global", syntax.Predeclared: "builtin",
	}
	for source, want := range map[string]string{
		closures: "f:global0 a:cell0 b:cell1 g:local2 a:free0 a:free0 sum:builtin0 b:free0 i:local0 i:local0 range:builtin0 b:cell1",

		"def f(): return K\nK = 1":                 "f:global0 K:global1 K:global1",
		"def f():\n  len\n  len = 1":               "f:global0 len:local0 len:local0",
		"def f():\n  global g\n  g = 1":            "f:global1 g:global0 g:global0",
		"def f(x): return [x for x in x]":          "f:global0 x:local0 x:local1 x:local1 x:local0",
		"def f(x): return lambda x=x: x":           "f:global0 x:local0 x:local0 x:local0 x:local0",
		"def f(x): return ((y := i) for i in x)":   "f:global0 x:local0 y:free0 i:local0 i:local0 x:local0",
		"def f(x): return [lambda: i for i in x]":  "f:global0 x:local0 i:free0 i:cell1 x:local0",
		"def f(*rest, key): return rest":           "f:global0 rest:local1 key:local0 rest:local1",
		"[(y := i) for i in ()]":                   "y:global0 i:local0 i:local0",
		"from math import *":                       "isqrt:global0 gcd:global1",
		"from typing import List\nx: List[T] = []": "x:global0",
		"ｘ = 1\nx": "x:global0 x:global0",
	} {
		file, err := compile(source)
		if err != nil {
			t.Error(err)
			continue
		}
		var names []*syntax.Name
		eachName(file, func(n *syntax.Name) { names = append(names, n) })
		slices.SortStableFunc(names, func(a, b *syntax.Name) int { return int(a.Pos - b.Pos) })
		var got []string
		for _, n := range names {
			got = append(got, fmt.Sprintf("%s:%s%d", n.Name, scopes[n.Binding.Scope], n.Binding.Index))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestLoopLimit(t *testing.T) {
	loops := func(depth int) (source string) {
		for i := range depth {
			source += strings.Repeat(" ", i) + "while True:\n"
		}
		return source + strings.Repeat(" ", depth) + "pass"
	}
	if _, err := compile(loops(20)); err != nil {
		t.Error(err)
	}
	if _, err := compile(loops(21)); err == nil || !strings.Contains(err.Error(), "rules.py:21:21: more than 20 loops") {
		t.Errorf("21 loops: %v", err)
	}
}
