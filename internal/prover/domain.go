package prover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimber/nimber/internal/guess/formula"
)

// describeDomain fits a formula to the valid points. It is proved wherever a
// proof is possible, and is otherwise a part of the conjecture.
func (q *inquiry) describeDomain() error {
	r, t := q.result, q.shown
	if !t.Shape.Fixed() || q.request.ProofOnly {
		return nil
	}
	if !q.rules.HasValid() && !q.request.Start {
		r.Domain, r.Least = atLeast(r.Coordinates, 0), new(int64)
		return nil
	}
	rows, err := t.Domain()
	if err != nil {
		return err
	}
	text, least := "", leastCoordinate(rows)
	if least != nil {
		text = atLeast(r.Coordinates, *least)
	} else {
		fitted, err := formula.Fit(q.budget, rows, formula.Automatic(formula.Variables(r.Coordinates), nil), false)
		if fitted == nil {
			return err
		}
		text = fitted.String()
	}
	if q.system != nil {
		if exact, err := q.system.ValidExactlyWhen(q.budget, text); !exact || err != nil {
			return q.budget.Check()
		}
	}
	r.Domain, r.Least = text, least
	return nil
}

func atLeast(names []string, least int64) string {
	bound := fmt.Sprint(" >= ", least)
	return strings.Join(names, bound+" and ") + bound
}

// leastCoordinate is nil unless a point is valid exactly when no coordinate is below it.
func leastCoordinate(rows formula.Rows) (least *int64) {
	for i := 0; i < rows.Len() && least == nil; i++ {
		if point, valid := rows.Row(i); valid == 1 {
			least = new(slices.Min(point))
		}
	}
	for i := 0; i < rows.Len() && least != nil; i++ {
		if point, valid := rows.Row(i); (valid == 1) != (slices.Min(point) >= *least) {
			return nil
		}
	}
	return least
}
