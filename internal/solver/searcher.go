package solver

import (
	"errors"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/search"
)

const (
	// firstEffort is where the searches of a game that may not end begin to take turns.
	firstEffort search.Effort = 1 << 18
	// sideShare is how much less effort the breadth-first search gets in those
	// turns, since most games do end.
	sideShare = 16
)

// searcher finds outcomes in one space under one play convention.
type searcher struct {
	budget       *budget.Budget
	space        search.Space
	misere, ends bool

	depthFirst   *search.Outcomes
	breadthFirst *search.Retrograde // nil until needed
	effort       search.Effort      // the most that one outcome has needed
}

func newSearcher(b *budget.Budget, space search.Space, misere, ends bool) *searcher {
	return &searcher{
		budget: b, space: space, misere: misere, ends: ends,
		depthFirst: search.NewOutcomes(b, space, misere, ends), effort: firstEffort,
	}
}

func (s *searcher) close() {
	s.depthFirst.Close()
	s.forgetMap()
}

func (s *searcher) forgetMap() {
	if s.breadthFirst != nil {
		s.breadthFirst.Close()
		s.breadthFirst = nil
	}
}

// outcome solves a state, or returns search.ErrEffort at about the limit.
func (s *searcher) outcome(state []byte, limit search.Effort) (game.Outcome, error) {
	if s.ends {
		return s.depthFirst.Of(state, limit)
	}
	if outcome, _ := s.mapped(state); outcome != game.Unknown {
		return outcome, nil
	}
	diving := true
	for effort := firstEffort; ; effort *= 2 {
		mapping := effort
		if diving {
			outcome, err := s.depthFirst.Of(state, effort)
			switch {
			case errors.Is(err, search.ErrEffort):
				mapping /= sideShare
			case errors.Is(err, search.ErrCycle):
				diving = false
			case budget.IsMemory(err): // an endless dive; the map may still decide
				s.depthFirst.Close()
				s.depthFirst, diving = search.NewOutcomes(s.budget, s.space, s.misere, s.ends), false
			default:
				s.effort = max(s.effort, effort)
				return outcome, err
			}
		}
		if outcome, err := s.explore(state, mapping, effort == firstEffort); outcome != game.Unknown || err != nil {
			s.effort = max(s.effort, effort)
			return outcome, err
		}
		if effort >= limit {
			return game.Unknown, search.ErrEffort
		}
	}
}

func (s *searcher) mapped(state []byte) (outcome game.Outcome, moves int) {
	if s.breadthFirst == nil {
		return game.Unknown, 0
	}
	return s.breadthFirst.Of(state)
}

// explore maps more of the game from state. A fresh start drops an unfinished
// map, whose frontier would otherwise come first for ever.
func (s *searcher) explore(state []byte, effort search.Effort, fresh bool) (game.Outcome, error) {
	if fresh && s.breadthFirst != nil && !s.breadthFirst.Complete() {
		s.forgetMap()
	}
	if s.breadthFirst == nil {
		s.breadthFirst = search.NewRetrograde(s.budget, s.space, s.misere)
	}
	if err := s.breadthFirst.Add(state); err != nil {
		return game.Unknown, err
	}
	err := s.breadthFirst.Explore(effort)
	outcome, _ := s.mapped(state)
	return outcome, err
}
