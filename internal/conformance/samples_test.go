package conformance

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/catalog"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/library"
	"github.com/nimber/nimber/internal/num"
	"github.com/nimber/nimber/internal/value"
)

// catalogue lists every game that an entry's examples name, with those examples.
func catalogue() (games []game.Ruleset, examples map[string][]game.Position) {
	examples = map[string][]game.Position{}
	for _, entry := range catalog.Entries() {
		for _, example := range entry.Examples {
			p := must(readPosition(nil, example, false))
			rules := p.Terms[0].Rules
			if examples[rules.Name()] == nil {
				games = append(games, rules)
			}
			examples[rules.Name()] = append(examples[rules.Name()], p)
		}
	}
	return games, examples
}

func readPosition(rules game.Ruleset, text string, misere bool) (game.Position, error) {
	return (&library.Library{Budget: newBudget()}).ReadPosition(rules, text, misere)
}

func forEachGame(t *testing.T, test func(t *testing.T, rules game.Ruleset, misere bool)) {
	games, _ := catalogue()
	for _, rules := range games {
		for _, misere := range []bool{false, true} {
			name := rules.Name()
			if misere {
				name += " misère"
			}
			if !misere || !game.HasOwnEnding(rules) {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					test(t, rules, misere)
				})
			}
		}
	}
}

func alone(rules game.Ruleset, misere bool, parts ...value.Value) game.Position {
	return game.Position{Terms: []game.Term{{Rules: rules, Parts: parts}}, Misere: misere}
}

// reachesWithin reports whether play from p meets at most limit positions.
func reachesWithin(p game.Position, limit int) bool {
	b, seen := newBudget(), map[string]bool{}
	for queue := []game.Position{p}; len(queue) > 0 && len(seen) <= limit; queue = queue[1:] {
		for index, part := range queue[0].Parts() {
			must(0, part.Rules.Moves(b, part.Value, func(to game.Option) bool {
				next := queue[0].After(game.Move{Part: index, To: to})
				if key := keyOf(next); !seen[key] {
					seen[key], queue = true, append(queue, next)
				}
				return len(seen) <= limit
			}))
		}
	}
	return len(seen) <= limit
}

// side is the largest coordinate, up to most, whose corner reaches at most limit positions.
func side(rules game.Ruleset, most int64, limit int) int64 {
	for n := int64(2); ; n++ {
		corner := rules.At(slices.Repeat([]num.Int{num.New(n + 1)}, len(rules.Axes())))
		if n == most || !reachesWithin(alone(rules, false, corner), limit) {
			return n
		}
	}
}

// smallParts lists the parts of a table, and those that play reaches from them
// and from the game's small examples.
func smallParts(rules game.Ruleset, limit int) []value.Value {
	n := side(rules, 60, limit)
	if len(rules.Axes()) > 1 {
		n = min(n, 18)
	}
	var starts []game.Position
	for _, coordinates := range points(cube(rules, 1, n), false) {
		starts = append(starts, alone(rules, false, rules.At(coordinates)))
	}
	_, examples := catalogue()
	for _, example := range examples[rules.Name()] {
		if reachesWithin(example, limit) {
			starts = append(starts, example)
		}
	}
	var parts []value.Value
	seen := map[value.Value]bool{}
	add := func(values []value.Value) {
		for _, v := range values {
			if !seen[v] {
				seen[v], parts = true, append(parts, v)
			}
		}
	}
	for _, start := range starts {
		add(start.Terms[0].Parts)
	}
	o := newOracle()
	for i := 0; i < len(parts); i++ {
		for _, m := range o.allMoves(alone(rules, false, parts[i])) {
			add(m.To)
		}
	}
	return parts
}

// cube has a range up to last for each coordinate of this many parts.
func cube(rules game.Ruleset, parts int, last int64) (ranges []num.Range) {
	for range parts {
		for _, axis := range rules.Axes() {
			ranges = append(ranges, num.Range{First: num.New(axis.Least), Last: num.New(last)})
		}
	}
	return ranges
}

func randomBox(random *rand.Rand, within []num.Range) (ranges []num.Range) {
	for _, r := range within {
		a, b := r.First.Plus(random.Int64N(r.Size().Clamp())), r.First.Plus(random.Int64N(r.Size().Clamp()))
		ranges = append(ranges, num.Range{First: num.Min(a, b), Last: num.Max(a, b)})
	}
	return ranges
}

// points lists a box in lexicographic order.
func points(ranges []num.Range, sorted bool) [][]num.Int {
	list := [][]num.Int{nil}
	for _, r := range ranges {
		var longer [][]num.Int
		for _, prefix := range list {
			for n := r.First; !r.Last.Less(n); n = n.Plus(1) {
				if !sorted || len(prefix) == 0 || !n.Less(prefix[len(prefix)-1]) {
					longer = append(longer, append(slices.Clone(prefix), n))
				}
			}
		}
		list = longer
	}
	return list
}
