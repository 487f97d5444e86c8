package octal

import (
	"context"
	"testing"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/octal/kernel"
)

func newBudget() *budget.Budget { return budget.New(context.Background(), budget.Limits{}) }

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func rulesOf(code string) *Rules {
	if code == "grundy" {
		return Grundy()
	}
	return must(Parse(code))
}

func BenchmarkValues(b *testing.B) {
	for _, work := range []struct {
		code string
		last int64
	}{{"0.6", 1 << 20}, {"grundy", 1 << 20}, {"0.376", 1 << 23}, {"0.127", 1 << 20}, {"0.16", 1 << 20}, {"0.56", 1 << 20}, {"0.007", 1 << 18}} {
		for _, kernels := range kernel.Available() {
			b.Run(work.code+"/"+kernels.Name, func(b *testing.B) {
				s := defaultSettings()
				s.kernels = kernels
				for b.Loop() {
					if _, _, err := newSequence(newBudget(), rulesOf(work.code), s).FindPeriod(work.last); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
