package render

import (
	"io"
	"strings"

	"github.com/nimber/nimber/internal/catalog"
	"github.com/nimber/nimber/internal/words"
)

var (
	catalogHint   = words.Define("games.hint", `"nimber games GAME" gives one game's rules, notation and examples.`)
	positionLabel = words.Define("games.position", "Position")
	moveLabel     = words.Define("games.move", "A move")
	knownLabel    = words.Define("games.known", "Known")
	examplesLabel = words.Define("games.examples", "Examples")
)

// Catalog lists the games, a line each.
func (s Style) Catalog(entries []*catalog.Entry) string {
	width := 0
	for _, e := range entries {
		width = max(width, len(e.Usage()))
	}
	var out strings.Builder
	for _, e := range entries {
		out.WriteString(s.wrap(s.bold(e.Usage())+padding(e.Usage(), width+2), e.Summary.With().String()))
	}
	return out.String() + "\n" + s.wrap("", catalogHint.With().String())
}

// Entry is one game's page.
func (s Style) Entry(e *catalog.Entry) string {
	label := func(m *words.Message) string { return m.With().String() + padding(m.With().String(), 10) }
	page := s.wrap(s.bold(e.Usage())+": ", e.Summary.With().String()) + "\n" +
		s.wrap(label(positionLabel), e.Position.With().String()) +
		s.wrap(label(moveLabel), e.Move.With().String()) +
		s.wrap(label(knownLabel), e.Known.With().String())
	before := label(examplesLabel)
	for _, example := range e.Examples {
		page += before + "nimber solve " + example + "\n"
		before = strings.Repeat(" ", cellWidth(before))
	}
	return page
}

// EntryJSON writes one game's page as a line of JSON.
func EntryJSON(out io.Writer, e *catalog.Entry) error {
	j := jsonLine{out: out}
	j.begin()
	j.key("name").text(e.Name)
	j.key("usage").text(e.Usage())
	j.key("summary").text(e.Summary.With().String())
	j.key("position").text(e.Position.With().String())
	j.key("move").text(e.Move.With().String())
	j.key("known").text(e.Known.With().String())
	j.key("examples").open("[")
	for _, example := range e.Examples {
		j.text(example)
	}
	j.close("]")
	return j.end()
}
