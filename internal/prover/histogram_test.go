package prover

import (
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/automaton"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/num"
	"github.com/nimber/nimber/internal/proof"
	"github.com/nimber/nimber/internal/tally"
)

func TestHistogramInEveryNumeration(t *testing.T) {
	b := newBudget(t)
	system, err := proof.Read(b, load(t, nim).Rules(), proof.Problem{Grundy: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, numeration := range automaton.Numerations {
		// The value of a Nim heap has the heap's own digits.
		base := numeration.Base()
		same, dead := slices.Repeat([]int{1}, base*base), slices.Repeat([]int{1}, base*base)
		for digit := range base {
			same[digit*base+digit] = 0
		}
		d, err := automaton.NewDFA(numeration, 2, [][]int{same, dead}, []bool{true, false})
		if err != nil {
			t.Fatal(err)
		}
		proved, err := system.Check(b, proof.Candidate{Automaton: d})
		if err != nil {
			t.Fatal(err)
		}
		r := &Result{Status: Proved, Grundy: true, Coordinates: []string{"n"}, proof: proved, pattern: proved.Automaton()}
		runs, _, err := Theory(b, r).Histogram(game.Box{Ranges: []num.Range{{First: num.New(77), Last: num.New(5000)}}})
		if h := tally.FromRuns(runs); err != nil || h.Total() != num.New(4924) || h.Distinct() != 4924 || h.Largest() != num.New(5000) || !h.At(num.New(76)).IsZero() {
			t.Errorf("%v: %v values up to %v: %v", numeration, h.Total(), h.Largest(), err)
		}
	}
}
