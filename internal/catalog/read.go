package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/notation"
)

// ReadGame reads the game that text starts with, and returns the rest.
func ReadGame(text string) (rules game.Ruleset, rest string, err error) {
	word, rest := notation.FirstWord(notation.Fold(text))
	if word == "" {
		return nil, "", errors.New(`expected a game, such as "nim"`)
	}
	rules, err = Find(word)
	return rules, rest, err
}

// summands calls read for each term of a sum, with its game. The first term
// belongs to rules, unless that is nil or the term names a game itself.
func summands(rules game.Ruleset, text string, read func(rules game.Ruleset, text string) error) error {
	terms := notation.Summands(notation.Fold(text))
	for i, term := range terms {
		word, rest := notation.FirstWord(term)
		if word == "" && len(terms) > 1 {
			return errors.New(`a lone "+" needs a position on each side`)
		}
		// Standing alone, a word such as SOS is a position and not a game.
		mayName := len(terms) > 1 || !notation.IsBlank(rest) && !isSpelled(rules)
		name, _, _ := splitName(word[:min(len(word), 100)])
		named := rules == nil || mayName && lookUp(name) != nil
		if named {
			var err error
			if rules, term, err = ReadGame(term); err != nil {
				return err
			}
		}
		if err := read(rules, term); err != nil {
			if i > 0 && !named && looksLikeName(name) && (!isSpelled(rules) || nearest(name) != nil) {
				_, err = FindEntry(word)
			}
			return err
		}
	}
	return nil
}

func isSpelled(rules game.Ruleset) bool {
	_, spelled := rules.(game.Speller)
	return spelled
}

func looksLikeName(word string) bool {
	return len(word) > 1 && word[0] != '-' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

// ReadPosition reads a position of rules, which may go on with "+" and other
// games. With nil rules, the text starts with its game.
func ReadPosition(b *budget.Budget, rules game.Ruleset, text string, misere bool) (game.Position, error) {
	p := game.Position{Misere: misere}
	reader := notation.NewReader(b)
	err := summands(rules, text, func(rules game.Ruleset, text string) error {
		term, err := readTerm(reader, rules, text)
		p.Terms = append(p.Terms, term)
		return err
	})
	if err != nil {
		return p, err
	}
	return p, p.Validate()
}

func readTerm(reader *notation.Reader, rules game.Ruleset, text string) (game.Term, error) {
	if notation.IsBlank(text) {
		starter, ok := rules.(game.Starter)
		if !ok || starter.Start() == "" {
			return game.Term{Rules: rules}, fmt.Errorf("%s needs a position%s", rules.Name(), example(rules))
		}
		text = starter.Start()
	}
	if strings.Trim(text, " \t\r\n,;\"'()[]") == game.Nothing {
		return game.Term{Rules: rules}, nil
	}
	term, err := rules.Read(reader, text)
	term.Rules = rules
	return term, err
}

func example(rules game.Ruleset) string {
	name, _, _ := splitName(rules.Name())
	if e := lookUp(name); e != nil {
		return fmt.Sprintf(", as in %q", e.Examples[0])
	}
	return ""
}

// ReadSpans reads the ranges of a table, as ReadPosition reads a position.
func ReadSpans(b *budget.Budget, rules game.Ruleset, text string) (spans []game.Span, err error) {
	reader := notation.NewReader(b)
	err = summands(rules, text, func(rules game.Ruleset, text string) error {
		span, err := readSpan(reader, rules, text)
		spans = append(spans, span)
		return err
	})
	return spans, err
}

func readSpan(reader *notation.Reader, rules game.Ruleset, text string) (game.Span, error) {
	span := game.Span{Rules: rules}
	fields, err := reader.Fields(text)
	if err != nil {
		return span, err
	}
	if special, ok := rules.(game.RangeReader); ok {
		fields = special.RangeWords(fields)
	}
	axes := rules.Axes()
	if len(fields) == 0 || len(fields)%len(axes) != 0 {
		var names []string
		for _, axis := range axes {
			names = append(names, axis.Name)
		}
		return span, fmt.Errorf("%s needs a range for the %s, such as %s; it has %d",
			rules.Name(), strings.Join(names, " and one for the "), strings.Join(slices.Repeat([]string{"1..8"}, len(axes)), " "), len(fields))
	}
	if span.Ranges, err = reader.Ranges(fields, "an end of a range"); err != nil {
		return span, err
	}
	for i, r := range span.Ranges {
		switch axis := axes[i%len(axes)]; {
		case r.First.Clamp() < axis.Least:
			return span, fmt.Errorf("in %s the %s must be at least %d, so the range %s starts too low",
				rules.Name(), axis.Name, axis.Least, notation.Quote(fields[i]))
		case axis.Most > 0 && r.Last.Clamp() > axis.Most:
			return span, fmt.Errorf("the range %s is past the limit of %s for the %s in %s",
				notation.Quote(fields[i]), budget.FormatCount(uint64(axis.Most)), axis.Name, rules.Name())
		}
	}
	return span, nil
}
