package pattern

import (
	"slices"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/prover"
	"github.com/nimber/nimber/internal/rulefile"
	"github.com/nimber/nimber/internal/value"
)

// mostCoordinates keeps an automaton's alphabet, and the table to learn it from, in reach.
const mostCoordinates = 8

// Question is something that a proof could say about all of a game's positions
// of one shape.
type Question struct {
	Rules  game.Ruleset
	Length int // of the tuple, where the rules take one of any length
	Need   game.Need
}

// QuestionAbout is the question whose answer would settle v, if there is one.
func QuestionAbout(b *budget.Budget, rules game.Ruleset, v value.Value, need game.Need) (Question, bool) {
	q := Question{Rules: rules, Need: need}
	file, isFile := rules.(rulefile.Game)
	if _, tabulated := rules.(game.HeapGame); tabulated {
		return q, false // its own table is the better way to a period
	} else if !isFile {
		t, err := newTranslator(b, rules)
		if err != nil {
			return q, false
		}
		if v, isFile = t.toFile(v); !isFile {
			return q, false
		}
		file = t.file
	}
	if v.Kind() != value.TupleKind {
		return q, v.Kind() == value.IntKind
	}
	items := v.Items()
	if names, variadic := file.Rules().Parameters(); variadic || len(names) == 1 {
		q.Length = len(items)
	}
	return q, len(items) > 0 && len(items) <= mostCoordinates && !slices.ContainsFunc(items, func(item value.Value) bool { return item.Kind() != value.IntKind })
}

// Prove spends one budget on the proof, and returns a theory that answers under
// another. It returns nil when there is no proof.
func Prove(proving, answering *budget.Budget, q Question) game.Theory {
	request := prover.Request{Grundy: q.Need == game.NeedValues, Misere: q.Need == game.NeedMisereOutcomes, Heaps: q.Length, ProofOnly: true}
	// A fault in the rules at some other position is no fault of this question.
	result, err := Find(proving, q.Rules, request)
	if err != nil || result.Status != prover.Proved {
		return nil
	}
	theory := prover.Theory(answering, result)
	if _, isFile := q.Rules.(rulefile.Game); isFile {
		return theory
	}
	t, err := newTranslator(answering, q.Rules)
	if err != nil {
		return nil
	}
	return &translated{translator: t, proof: theory}
}
