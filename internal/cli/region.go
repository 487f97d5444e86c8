package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/catalog"
	"github.com/nimber/nimber/internal/game"
	"github.com/nimber/nimber/internal/notation"
)

const rangeHelp = `A RANGE is A..B with both ends included, or one number. There is one for each
value of a position, and further ranges add parts to a sum. Chomp takes bars,
such as 1..8x1..10, and SOS takes lengths.`

// regionFlags choose the positions of table and count.
type regionFlags struct {
	misere, sorted bool
	from           string
}

func (f *regionFlags) register(cmd *cobra.Command) {
	addMisereFlag(cmd, &f.misere)
	cmd.Flags().BoolVar(&f.sorted, "sorted", false, "keep only positions whose values do not decrease")
	addTextFlag(cmd.Flags(), &f.from, "from", "POSITION", "in place of ranges: this position and all that play can reach from it")
	completeFlag(cmd, "from")
}

func (f *regionFlags) read(b *budget.Budget, command string, args []string) (game.Region, error) {
	region := game.Region{Sorted: f.sorted, Misere: f.misere}
	if len(args) == 0 {
		return region, fmt.Errorf(`%s needs a game and a range, as in "nimber %[1]s takeaway 0..20"`, command)
	}
	rules, text, err := catalog.ReadGame(strings.Join(args, " "))
	switch {
	case err != nil:
		return region, err
	case f.from == "":
		if region.Spans, err = catalog.ReadSpans(b, rules, text); err != nil {
			return region, err
		}
		return region, region.Last().Validate()
	case !notation.IsBlank(text):
		return region, fmt.Errorf("--from stands in place of ranges, so %s cannot go with it; put a position of several values in quotes", notation.Quote(strings.TrimSpace(text)))
	case f.sorted:
		return region, errors.New("--sorted applies to ranges, so it cannot go with --from")
	}
	start, err := catalog.ReadPosition(b, rules, f.from, f.misere)
	region.From = start.Terms
	return region, err
}
