package game

import "github.com/nimber/nimber/internal/num"

// Span is a Term with a range in place of each coordinate.
type Span struct {
	Rules  Ruleset
	Ranges []num.Range // a whole number of parts
}

// Region is the set of positions that a table or a count covers.
type Region struct {
	Spans  []Span
	Sorted bool // keep only positions whose coordinates do not decrease
	Misere bool
	// From, when it has terms, stands in place of Spans: the region is then that
	// position and all that play can reach from it.
	From []Term
}

// Ranges lists the range of every coordinate.
func (r Region) Ranges() []num.Range {
	var ranges []num.Range
	for _, span := range r.Spans {
		ranges = append(ranges, span.Ranges...)
	}
	return ranges
}

// Last is the far corner of the region, or the position that it is reached from.
func (r Region) Last() Position {
	if r.From != nil {
		return Position{Terms: r.From, Misere: r.Misere}
	}
	var corner []num.Int
	for _, coordinate := range r.Ranges() {
		corner = append(corner, coordinate.Last)
	}
	return r.At(corner)
}

// At is the position with these coordinates.
func (r Region) At(coordinates []num.Int) Position {
	p := Position{Misere: r.Misere}
	for _, span := range r.Spans {
		term := Term{Rules: span.Rules, Short: true}
		width := len(span.Rules.Axes())
		for range len(span.Ranges) / width {
			term.Parts = append(term.Parts, span.Rules.At(coordinates[:width]))
			coordinates = coordinates[width:]
		}
		p.Terms = append(p.Terms, term)
	}
	return p
}

// HasValues reports whether the play convention and the games have Grundy values.
func (r Region) HasValues() bool {
	if r.From != nil {
		return !r.Misere && !HasOwnEnding(r.From[0].Rules)
	}
	return !r.Misere && !HasOwnEnding(r.Spans[0].Rules)
}
