package solver

import (
	"errors"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/num"
	"github.com/nimber/nimber/internal/search"
	"github.com/nimber/nimber/internal/value"
)

// method is how a verdict was reached, which decides how its moves are found.
type method uint8

const (
	byJudge  method = iota // the theory of the only part that can move
	byValues               // the Grundy value of each part
	bySearch               // the position as a whole
)

// verdict is an outcome with what is needed to defend it.
type verdict struct {
	outcome   game.Outcome
	method    method
	grundy    num.Int
	hasGrundy bool
	grounds   groundsSet

	lone int // the index of the only part that can move, or -1

	// For byValues:
	values   []num.Int    // of each part; only good until the solver's next question
	nimSum   num.Int      // of values
	large    int          // how many values exceed 1
	unvalued map[int]bool // parts too large for a value, which cancel in pairs
}

// evaluate finds the outcome of a valid position. It finds the Grundy value too
// when that is the cheapest way.
func (s *Solver) evaluate(p game.Position) (v verdict, err error) {
	lone, err := s.lonePart(p)
	if err != nil {
		return v, err
	}
	if lone >= 0 {
		if v, err = s.judge(p, lone); !errors.Is(err, game.ErrNoShortcut) {
			return v, err
		}
	}
	v, err = s.combineValues(p, lone)
	if errors.Is(err, game.ErrNoShortcut) {
		v, err = s.searchWhole(p, lone)
	}
	return v, err
}

func (s *Solver) judge(p game.Position, index int) (verdict, error) {
	part := p.Part(index)
	outcome, grounds, err := s.about(part.Rules).theory.Judge(part.Value, p.Misere)
	v := verdict{outcome: outcome, method: byJudge, lone: index}
	v.grounds.add(grounds)
	return v, err
}

// combineValues decides a position by the values of its parts, where that is
// exact and cheaper than a search for the outcome alone.
func (s *Solver) combineValues(p game.Position, lone int) (verdict, error) {
	var traits game.Traits
	likeNim := true
	for _, term := range p.Terms {
		if game.HasOwnEnding(term.Rules) {
			return verdict{}, game.ErrNoShortcut
		}
		t := term.Rules.Traits()
		likeNim = likeNim && (t.MisereLikeNim || len(term.Parts) == 0)
		traits.Splits, traits.MayNotEnd = traits.Splits || t.Splits, traits.MayNotEnd || t.MayNotEnd
	}
	switch {
	case p.Misere && !likeNim:
		return verdict{}, game.ErrNoShortcut
	case lone >= 0 && !traits.Splits:
		return s.sumValues(p, lone, noSearch)
	case !traits.MayNotEnd:
		return s.sumValues(p, lone, search.Unlimited)
	}
	// There may be no values, and a finite part may decide the outcome all the same.
	for effort := firstEffort; ; effort *= 4 {
		v, err := s.sumValues(p, lone, effort)
		if errors.Is(err, search.ErrCycle) {
			return v, game.ErrNoShortcut
		}
		if !errors.Is(err, search.ErrEffort) {
			return v, err
		}
		if decided, err := s.peekAtWhole(p, lone, effort/sideShare); err != nil || decided {
			return v, orError(err, game.ErrNoShortcut)
		}
	}
}

func orError(err, otherwise error) error {
	if err != nil {
		return err
	}
	return otherwise
}

// lonePart is the index of the only part that can move, or -1 if there are
// several. When none can, any part will do.
func (s *Solver) lonePart(p game.Position) (int, error) {
	if parts := p.Len(); parts <= 1 {
		return parts - 1, nil
	}
	lone := -1
	for index, part := range p.Parts() {
		switch moves, err := canMove(s.budget, part.Rules, part.Value); {
		case err != nil:
			return -1, err
		case moves && lone >= 0:
			return -1, nil
		case moves:
			lone = index
		}
	}
	return max(lone, 0), nil
}

func canMove(b *budget.Budget, rules game.Rules, v value.Value) (moves bool, err error) {
	err = rules.Moves(b, v, func(game.Option) bool {
		moves = true
		return false
	})
	return moves, err
}
