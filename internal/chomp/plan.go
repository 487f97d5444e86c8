package chomp

import (
	"slices"

	"github.com/nimber/nimber/internal/budget"
)

// A plan is an orientation of a shape and the memory that its sieve will take.
type plan struct {
	rows        []int
	transposed  bool
	chunk       int
	sharedBytes float64
	workerBytes float64
}

// extraWorkerBytes is what the workers after the first may always take in all.
// Past it they may only match the shared memory, so that many cores do not
// multiply the footprint.
const extraWorkerBytes = 256 << 20

// newPlan picks the orientation with the smaller shadows, which is also the
// faster. It refuses a sieve that cannot fit beside keptBytes.
func newPlan(b *budget.Budget, what string, rows []int, chunk int, keptBytes float64) (plan, error) {
	if !isShape(rows) {
		return plan{}, errShape
	}
	// The longest chain must fit in a chunk, or a tall shape would need a level for each row.
	chunk = max(chunk, headBits, min(max(len(rows), rows[0]), mostRanks)+1)

	positions, tableBytes := Positions(rows), rankingBytes(rows)
	if positions > mostRanks || tableBytes > float64(b.Available()) {
		// Such a shape may be too large to plan for. Of the first row's shadow,
		// this is the share that it has in a rectangle.
		share := float64(min(len(rows), rows[0])) / (float64(len(rows)) + float64(rows[0]))
		if err := b.Afford(what, keptBytes+tableBytes+positions*share/8); err != nil {
			return plan{}, err
		}
		if err := affordRanks(b, what, positions); err != nil {
			return plan{}, err
		}
	}

	p := planFor(slices.Clone(rows), false, chunk)
	// Mirroring cannot improve on one level, and a long row is costly to mirror.
	if len(rows) > 2 {
		if mirrored := planFor(transpose(rows), true, chunk); mirrored.bytes(1) < p.bytes(1) {
			p = mirrored
		}
	}
	return p, b.Afford(what, keptBytes+p.bytes(1))
}

func planFor(rows []int, transposed bool, chunk int) plan {
	return plan{
		rows: rows, transposed: transposed, chunk: chunk,
		sharedBytes: rankingBytes(rows) + growthBytes(rows) + Positions(rows[1:])/8 + 8*headWords,
		workerBytes: workerBytes(rows, chunk),
	}
}

func (p plan) bytes(workers int) float64 { return p.sharedBytes + float64(workers)*p.workerBytes }

// workers is as many as have work to do and memory to do it in.
func (p plan) workers(b *budget.Budget) int {
	chunk := float64(p.chunk)
	if Positions(p.rows) < leastChunksToShare*chunk || Positions(p.rows[1:]) < 4*chunk {
		return 1
	}
	room := min(max(extraWorkerBytes, p.sharedBytes), float64(b.Available())-p.bytes(1))
	return max(1, min(b.Threads(), p.rows[0], 1+int(room/p.workerBytes)))
}

// newSieve charges for the sieve and its workers.
func (p plan) newSieve(b *budget.Budget, account *budget.Account, misere bool) (*sieve, error) {
	workers := p.workers(b)
	if err := account.Charge(int64(p.bytes(workers))); err != nil {
		return nil, err
	}
	r, err := newRanking(b, p.rows, p.transposed)
	if err != nil {
		return nil, err
	}
	s := &sieve{
		ranking: r, growth: newGrowth(r), budget: b, chunk: p.chunk, workers: workers,
		firstCandidate: 1,
		shadow:         make(bitset, bitsetWords(r.tails(1, r.rows[0]))),
	}
	if misere {
		s.firstCandidate = 2
	}
	return s, nil
}
