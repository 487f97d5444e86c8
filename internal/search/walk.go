package search

import "github.com/nimber/nimber/internal/budget"

// Labels that every depth-first search uses. Each adds its own from firstLabel.
const (
	unvisited uint32 = iota
	onStack
	firstLabel
)

// frame is a state whose options are being solved. They are pending[start:],
// and next is the one to look at.
type frame struct {
	state       uint32
	canDraw     bool
	start, next int
}

// walk is the machinery that the depth-first searches share.
type walk struct {
	space   Space
	account *budget.Account
	states  *table
	meter   meter
	frames  []frame
	pending []uint32
	failure error // from inside a yield
}

func newWalk(b *budget.Budget, space Space) walk {
	account := b.Open("the search")
	states := newTable(account)
	return walk{space: space, account: account, states: states, meter: meter{budget: b, states: states}}
}

// meet interns a state that is an option. On failure it sets w.failure.
func (w *walk) meet(key []byte) (id uint32, ok bool) {
	if w.failure = w.meter.spend(len(key)); w.failure == nil {
		id, w.failure = w.states.intern(key)
	}
	return id, w.failure == nil
}

func (w *walk) postpone(entry uint32) bool {
	if w.pending, w.failure = budget.Grow(w.account, w.pending, 1); w.failure != nil {
		return false
	}
	w.pending = append(w.pending, entry)
	return true
}

func (w *walk) push(f frame) (err error) {
	if w.frames, err = budget.Grow(w.account, w.frames, 1); err != nil {
		return err
	}
	w.states.labels[f.state] = onStack
	w.frames = append(w.frames, f)
	return nil
}

// pop finishes the top frame with a label.
func (w *walk) pop(label uint32) {
	top := w.frames[len(w.frames)-1]
	w.states.labels[top.state] = label
	w.frames, w.pending = w.frames[:len(w.frames)-1], w.pending[:top.start]
}

// abandon forgets the states that a stopped search had not finished.
func (w *walk) abandon() {
	for len(w.frames) > 0 {
		w.pop(unvisited)
	}
	w.pending, w.failure = w.pending[:0], nil
}

// Close refunds the memory. The search must not be used again.
func (w *walk) Close() { w.account.Close() }
