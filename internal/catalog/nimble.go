package catalog

import (
	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/notation"
	"github.com/nimber/nimber/internal/value"
	"github.com/nimber/nimber/internal/words"
)

func init() {
	register(&Entry{
		Name: "nimble", Order: 60,
		Title:    words.Define("nimble.title", "Nimble"),
		Summary:  words.Define("nimble.summary", "Move one coin to any lower square"),
		Position: words.Define("nimble.position", "The square of each coin, counted from 0. Coins may share a square."),
		Move:     words.Define("nimble.move", "Move one coin to any lower square."),
		Known:    words.Define("nimble.known", "It is Nim, with a heap for each coin, in normal and misère play."),
		Examples: []string{"nimble 4 8 9 9 10 13"},
		New:      fixed(nimble{}),
	})
}

var (
	slide       = words.Define("nimble.slide", "move coin {0} from square {1} to square {2}")
	coinName    = words.Define("nimble.coin", "coin {0}")
	nimbleIntro = words.Define("nimble.explain",
		"A coin on square n is a Nim heap of n. Write the heaps in binary, and add each column without carrying:")
)

// nimble is Nim played with coins on a strip of squares.
type nimble struct{ nim }

func (nimble) Name() string { return "nimble" }

func (nimble) Read(r *notation.Reader, text string) (game.Term, error) {
	return readNaturals(r, text, "a coin's square")
}

func (nimble) Describe(from value.Value, to game.Option, part int) words.Phrase {
	return slide.With(max(part, 1), from.Int(), to[0].Int())
}

func (nimble) Axes() []game.Axis { return []game.Axis{{Name: "square"}} }

func (nimble) Theory(*budget.Budget) game.Theory {
	return nimTheory{intro: nimbleIntro, heapName: coinName}
}
