package render

import (
	"fmt"
	"io"

	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/num"
	"github.com/nimber/nimber/internal/solver"
	"github.com/nimber/nimber/internal/words"
)

var (
	positionsLabel = words.Define("count.positions", "positions")
	countLabels    = map[game.Outcome]*words.Message{
		game.N: words.Define("count.wins", "N: the player to move wins"),
		game.P: words.Define("count.loses", "P: the player to move loses"),
		game.D: words.Define("count.draws", "D: a draw"),
	}
	valueColumn  = words.Define("count.value", "Grundy value")
	largestValue = words.Define("count.largest", "The largest value is {0}, first at {1}.")
)

// CensusText writes a count for people.
func (s Style) CensusText(out io.Writer, c *solver.Census) error {
	total := c.Total().String()
	width := min(len(total), longestShown)
	line := func(count num.Int, label string) string { return fmt.Sprintf("%*s  %s\n", width, count, label) }
	text := line(c.Total(), s.say(positionsLabel))
	for i, count := range []num.Int{c.N, c.P, c.D} {
		outcome := game.N + game.Outcome(i)
		text += line(count, s.outcome(outcome, s.say(countLabels[outcome])))
	}
	if _, err := io.WriteString(out, text+s.say(certainBy, c.Grounds.Text)+"\n"); err != nil || c.LargestAt.Terms == nil {
		return err
	}

	heading := s.say(valueColumn)
	width = max(width, cellWidth(s.say(positionsLabel)))
	if _, err := fmt.Fprintf(out, "\n%s  %s\n", heading, padding(s.say(positionsLabel), width)+s.say(positionsLabel)); err != nil {
		return err
	}
	for grundy, count := range c.Values.All() {
		if _, err := fmt.Fprintf(out, "%*s  %*s\n", cellWidth(heading), grundy, width, count); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(out, s.say(largestValue, c.Largest, words.Shorten(c.LargestAt.String(), longestShown)))
	return err
}

// CensusJSON writes a count as one line. byValue says that Grundy values were
// asked for. A census with no grounds is unknown, and its counts are null.
func (s Style) CensusJSON(out io.Writer, c *solver.Census, byValue bool) error {
	j := jsonLine{out: out, language: s.Language}
	known := c.Grounds.Kind != game.NoGrounds
	j.begin()
	j.key("positions").decimal(c.Total(), known)
	j.key("N").decimal(c.N, known)
	j.key("P").decimal(c.P, known)
	j.key("D").decimal(c.D, known)
	if byValue {
		if err := valuesJSON(&j, c); err != nil {
			return err
		}
	}
	j.grounds(c.Grounds)
	return j.end()
}

func valuesJSON(j *jsonLine, c *solver.Census) error {
	if j.key("grundy"); c.HasValues {
		j.open("{")
		for grundy, count := range c.Values.All() {
			j.key(grundy.String()).decimal(count, true)
			if err := j.spill(); err != nil {
				return err
			}
		}
		j.close("}")
	} else {
		j.raw("null")
	}
	if j.key("max_grundy"); c.LargestAt.Terms == nil {
		j.raw("null")
		return nil
	}
	j.open("{")
	j.key("value").decimal(c.Largest, true)
	j.key("position").text(c.LargestAt.String())
	j.close("}")
	return nil
}
