package lang_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/lang"
	"github.com/nimber/nimber/internal/lang/syntax"
)

const (
	smallMemory = 6 << 20
	imports     = "from math import isqrt, gcd, comb, prod\nfrom itertools import *\nfrom functools import *\n"
)

// tight is a small budget, whose time runs out after some checks and not by the clock.
func tight(t *testing.T) *budget.Budget {
	b, checks := budget.New(t.Context(), budget.Limits{Memory: smallMemory}), 0
	b.Divert(func() error {
		if checks++; checks > 8 {
			return &budget.Exceeded{Resource: budget.Time}
		}
		return nil
	})
	return b
}

func TestRunawaysStopAtTheirLine(t *testing.T) {
	// The budget allows 3.25 MiB of stack. Go may have as much more here as it has at the largest.
	defer debug.SetMaxStack(debug.SetMaxStack(4 << 20))
	text, err := os.ReadFile("testdata/runaways.txt")
	if err != nil {
		t.Fatal(err)
	}
	goroutines, position := runtime.NumGoroutine(), literal(t, "1")
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		atTop := imports + strings.ReplaceAll(line, "¶", "\n")
		inRule := imports + "def moves(position):" + strings.ReplaceAll("¶"+line, "¶", "\n    ")
		for _, source := range []string{atTop, inRule} {
			b := tight(t)
			rules, err := load(b, source, lang.Options{NoStepLimit: true})
			if err == nil {
				thread := rules.NewThread(b)
				_, err = expand(thread, position)
				thread.Close()
			}
			if place, ok := errors.AsType[*syntax.Error](err); !ok || !budget.IsExceeded(err) || !strings.HasSuffix(place.Text, "#") {
				t.Errorf("%s\ngives %v", source, err)
			}
			if b.Available() != smallMemory {
				t.Errorf("%s\nleaves %d bytes charged", source, smallMemory-b.Available())
			}
		}
	}
	if left := runtime.NumGoroutine() - goroutines; left > 0 {
		t.Errorf("%d generators were left running", left)
	}
}

func TestTheStepLimitEndsALoopWithNoDeadline(t *testing.T) {
	// Printing costs many steps, so this reaches the limit soon.
	err := failure(t, "def moves(n):\n    while True: print()", "1")
	if text := fmt.Sprint(err); !budget.IsExceeded(err) || !strings.HasPrefix(text, "rules.py:2:") || !strings.Contains(text, "--timeout") {
		t.Errorf("got %v", err)
	}
}

func TestGarbageIsNotCharged(t *testing.T) {
	b := budget.New(t.Context(), budget.Limits{Memory: smallMemory})
	if _, err := load(b, "for i in range(100): row = [i] * 5000\ndef moves(n): return []", lang.Options{}); err != nil {
		t.Error(err)
	}
}

func TestDeepValues(t *testing.T) {
	const nest = "def nest(n):\n    v = ()\n    for _ in range(n): v = (v,)\n    return v\nDEEP = nest(20000)\n"
	for use, want := range map[string]string{
		"[DEEP == nest(20000), DEEP <= nest(20000), DEEP in {DEEP}, len(str(DEEP))]": "True; True; True; 60002",
		"[nest(2)]": "(((),),)",
		"[DEEP]":    "nested too deep",
		"{}[DEEP]":  "KeyError: ((((",
	} {
		got, err := expand(mustLoad(t, nest+"def moves(n): return "+use).NewThread(roomy(t)), literal(t, "1"))
		if got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %s, %v; want %s", use, got, err, want)
		}
	}
}
