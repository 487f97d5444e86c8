package search

import (
	"github.com/nimber/nimber/internal/game"
)

// analysis is what is known about each state of a Retrograde's map.
type analysis struct {
	outcomes   []game.Outcome
	remoteness []uint32
	ends       []bool
}

// Bytes for each state: in an analysis, and while one is being made.
const (
	analysisBytes = 6
	scratchBytes  = 8 + 4 + 16 + 2
)

// analyse reasons backward twice: once for what is sure, and once granting every
// unmapped state to whichever player wants it. What neither player can win even
// then is a draw.
func (r *Retrograde) analyse() error {
	n := r.states.len()
	scratch := int64(n)*scratchBytes + int64(len(r.pending))*4
	if err := r.account.Charge(scratch + int64(n)*analysisBytes); err != nil {
		return err
	}
	defer r.account.Refund(scratch)

	back := r.reverse()
	solved := analysis{make([]game.Outcome, n), make([]uint32, n), back.ending()}
	sure := back.propagate(false, solved.remoteness)
	possible := sure
	if !r.Complete() {
		possible = back.propagate(true, nil)
	}
	for state := range n {
		switch {
		case sure[state] == canWin:
			solved.outcomes[state] = game.N
		case sure[state] == canLose:
			solved.outcomes[state] = game.P
		case possible[state] == 0:
			solved.outcomes[state] = game.D
		}
	}
	r.account.Refund(int64(len(r.solved.outcomes)) * analysisBytes)
	r.solved = solved
	return nil
}

// reversed is a map with its moves turned round.
type reversed struct {
	*Retrograde
	starts  []int64 // the sources of state s are sources[starts[s]:starts[s+1]]
	sources []uint32
	left    []uint32 // scratch: how many options are not yet accounted for
}

func (r *Retrograde) reverse() reversed {
	n := r.states.len()
	back := reversed{r, make([]int64, n+1), make([]uint32, len(r.pending)), make([]uint32, n)}
	for _, option := range r.pending {
		back.starts[option]++
	}
	for state := range n {
		back.starts[state+1] += back.starts[state]
	}
	for state := range r.optionEnds {
		for _, option := range r.options(state) {
			back.starts[option]--
			back.sources[back.starts[option]] = uint32(state)
		}
	}
	return back
}

func (b reversed) sourcesOf(state uint32) []uint32 {
	return b.sources[b.starts[state]:b.starts[state+1]]
}

func (b reversed) resetLeft() {
	for state := range b.optionEnds {
		b.left[state] = uint32(len(b.options(state)))
	}
}

type claim uint8

const (
	canWin claim = 1 << iota
	canLose
)

// propagate finds the least sets in which a state wins if some option loses, and
// loses if every option wins. The queue is in order of remoteness.
func (b reversed) propagate(grantUnmapped bool, remoteness []uint32) []claim {
	type finding struct {
		state uint32
		claim claim
	}
	claims := make([]claim, b.states.len())
	queue := make([]finding, 0, 2*len(claims))
	record := func(state uint32, c claim) {
		claims[state] |= c
		queue = append(queue, finding{state, c})
	}
	for state, label := range b.states.labels {
		granted := grantUnmapped && state >= len(b.optionEnds)
		if granted || label == uint32(game.N) {
			record(uint32(state), canWin)
		}
		if granted || label == uint32(game.P) {
			record(uint32(state), canLose)
		}
	}
	b.resetLeft()
	for i := 0; i < len(queue); i++ {
		found := queue[i]
		for _, source := range b.sourcesOf(found.state) {
			if found.claim == canWin {
				if b.left[source]--; b.left[source] > 0 {
					continue
				}
			} else if claims[source]&canWin != 0 {
				continue
			}
			record(source, found.claim^(canWin|canLose))
			if remoteness != nil {
				remoteness[source] = remoteness[found.state] + 1
			}
		}
	}
	return claims
}

// ending marks the states from which every play ends.
func (b reversed) ending() []bool {
	ends := make([]bool, b.states.len())
	queue := make([]uint32, 0, len(ends))
	b.resetLeft()
	for state := range b.optionEnds {
		if b.left[state] == 0 {
			queue = append(queue, uint32(state))
		}
	}
	for i := 0; i < len(queue); i++ {
		ends[queue[i]] = true
		for _, source := range b.sourcesOf(queue[i]) {
			if b.left[source]--; b.left[source] == 0 {
				queue = append(queue, source)
			}
		}
	}
	return ends
}
