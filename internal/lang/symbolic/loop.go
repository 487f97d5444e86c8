package symbolic

import (
	"cmp"
	"slices"

	"github.com/nimber/nimber/internal/automaton/logic"
	"github.com/nimber/nimber/internal/num"
)

// mostPasses bounds how often the body of one loop is read.
const mostPasses = 12

// counter is a variable that stands for any round of a loop. It holds the round's
// index, from 0, or if there is a base then base^index.
type counter struct {
	variable logic.Var
	base     int
}

func (c counter) index() integer {
	if c.base == 0 {
		return logic.Variable(c.variable)
	}
	return logic.Log(logic.Variable(c.variable), c.base)
}

func (c counter) domain() boolean {
	if c.base == 0 {
		return logic.True
	}
	return logic.IsPower(logic.Variable(c.variable), c.base)
}

// rounds describes a loop whose length is symbolic.
type rounds struct {
	// within says which rounds there are: the first few. Without it, only the body ends the loop.
	within func(index integer) boolean
	body   func(index integer)
	count  func() integer // of the rounds within; may be nil
	base   int            // not 0 if the body needs base^index
}

// loop is a proof by induction. It guesses what each cell holds at the start of any
// round, reads the body once from there, and weakens the guesses that the body breaks.
type loop struct {
	counter
	wantedBase int // the body, or a guess, needs this to the power of the index
	serial     int // cells up to this are older than the loop
	courses    map[*cell]*course
}

type courseKind uint8

const (
	adding      courseKind = iota // entry + step × index
	multiplying                   // entry × base^index
	growing                       // a list or a set to which the body only adds
	blurred                       // shape, which is unknown in whole or in part
)

// course is the guess for a cell that the body changes.
type course struct {
	kind  courseKind
	step  num.Int
	shape value
}

// start is what the cell holds as a round starts, given what it held before the loop.
func (l *loop) start(c *course, entry value, later int) value {
	switch c.kind {
	case adding:
		return entry.(integer).Add(l.index().Plus(later).Times(c.step))
	case multiplying:
		first, _ := entry.(integer).Constant()
		power, _ := logic.Exp(l.base, l.index().Plus(later))
		return power.Times(first)
	case growing:
		return &sequence{kind: entry.(*sequence).kind, hidden: true}
	}
	return c.shape
}

// repeat runs a loop.
func (m *machine) repeat(r rounds) {
	l := &loop{counter: counter{m.unused, r.base}, serial: m.serial, courses: map[*cell]*course{}}
	m.unused++
	top, place := m.open(), m.place
	arrivals, hazards, options := len(m.arrivals), len(m.hazards), len(m.options)
	for range mostPasses {
		var last *arrival // at the end of the body
		m.attempt(func() {
			m.loops = append(m.loops, l)
			for c, course := range l.courses {
				m.set(c, l.start(course, c.value, 0))
			}
			if m.assume(l.domain()); r.within != nil {
				m.assume(r.within(l.index()))
			}
			r.body(l.index())
			last = m.snapshot(top, nil)
		})
		if m.place = place; !m.revise(l, last) {
			m.conclude(l, r, last, m.arrivals[arrivals:], m.hazards[hazards:], m.options[options:])
			return
		}
		m.arrivals, m.hazards, m.options = m.arrivals[:arrivals], m.hazards[:hazards], m.options[:options]
	}
	m.refuse(loopCarries)
}

// revise weakens the guesses that do not carry over to the next round, and reports
// whether the body must be read again.
func (m *machine) revise(l *loop, last *arrival) (again bool) {
	defer func() { l.base = cmp.Or(l.base, l.wantedBase) }()
	if switches := l.base == 0 && l.wantedBase != 0; switches || last == nil {
		return switches
	}
	for _, c := range writtenBy(last) {
		guess, end := l.courses[c], last.writes[c]
		switch {
		case c.serial > l.serial || guess == nil && m.same(c.value, end):
		case guess == nil:
			l.courses[c] = m.firstGuess(c, end)
			again = again || c.value != value(unknown{})
		case !m.carriesOver(l, guess, c.value, end):
			l.courses[c], again = m.nextGuess(l, guess, c.value, end), true
		}
	}
	return again
}

func (m *machine) firstGuess(c *cell, end value) *course {
	switch entry := c.value.(type) {
	case integer:
		if end, ok := end.(integer); ok {
			if step, ok := end.Sub(entry).Constant(); ok {
				return &course{kind: adding, step: step}
			}
		}
	case *sequence:
		if end, ok := end.(*sequence); ok && c.isContent && len(end.parts) > len(entry.parts) {
			return &course{kind: growing}
		}
	}
	return &course{kind: blurred, shape: m.blur(c.value, end)}
}

func (m *machine) carriesOver(l *loop, guess *course, entry, end value) bool {
	switch guess.kind {
	case growing:
		end, ok := end.(*sequence)
		return ok && end.hidden
	case blurred:
		return m.same(m.blur(guess.shape, end), guess.shape)
	}
	return m.same(l.start(guess, entry, 1), end)
}

func (m *machine) nextGuess(l *loop, failed *course, entry, end value) *course {
	switch failed.kind {
	case blurred:
		return &course{kind: blurred, shape: m.blur(failed.shape, end)}
	case adding:
		if first, ok := entry.(integer).Constant(); ok && first.Sign() > 0 {
			ratio := first.Add(failed.step).Div(first)
			if base := int(ratio.Clamp()); logic.HasPowers(ratio) && cmp.Or(l.base, l.wantedBase, base) == base {
				l.wantedBase = base
				return &course{kind: multiplying}
			}
		}
	}
	return &course{kind: blurred, shape: unknown{}}
}

// blur is a with all that differs in b made unknown.
func (m *machine) blur(a, b value) value {
	if m.same(a, b) {
		return a
	}
	s, _ := a.(*sequence)
	t, _ := b.(*sequence)
	if s == nil || t == nil || !alike(s, t) || s.hidden || s.kind > listKind || len(s.parts) != len(t.parts) || !plain(s.parts) || !plain(t.parts) {
		return unknown{}
	}
	items := make([]value, len(s.parts))
	for i := range items {
		items[i] = m.blur(s.parts[i].value, t.parts[i].value)
	}
	return &sequence{kind: s.kind, parts: itemParts(items...)}
}

// conclude turns what one round does into what the loop does.
func (m *machine) conclude(l *loop, r rounds, last *arrival, exits []*arrival, logs ...[]event) {
	depth := len(m.path)
	var leaving []boolean
	for _, exit := range exits {
		leaving = append(leaving, logic.And(exit.path[depth:]...))
	}
	leaves := logic.Or(leaving...)

	// A round takes place only if no earlier one left the loop.
	earlier := logic.Variable(m.unused)
	leftEarlier := logic.And(logic.Less(earlier, logic.Variable(l.variable)), m.renaming(l.variable, earlier).Formula(leaves))
	reached := logic.Not(logic.Exists(leftEarlier, m.unused))
	m.unused++
	for _, log := range logs {
		for i := range log {
			log[i].path = append(log[i].path, reached)
		}
	}

	grown := map[*cell]*sequence{}
	for c, course := range l.courses {
		if course.kind == growing {
			grown[c] = m.grow(l, c, last, reached)
		}
	}
	for i, exit := range exits {
		m.leaveLoop(l, exit, logic.And(leaving[i], reached), grown)
	}

	m.assume(logic.Not(logic.Exists(leaves, l.variable)))
	if r.within == nil {
		m.refuse(endless)
	}
	for c, course := range l.courses {
		switch {
		case course.kind == growing:
			m.set(c, grown[c])
		case course.kind == blurred:
			m.set(c, course.shape)
		case course.kind == adding && r.count != nil:
			m.set(c, c.value.(integer).Add(r.count().Times(course.step)))
		default:
			m.set(c, unknown{})
		}
	}
}

// grow is the content of a list after all the rounds that run to their end.
func (m *machine) grow(l *loop, c *cell, last *arrival, reached boolean) *sequence {
	entry := c.value.(*sequence)
	if last == nil {
		return entry
	}
	complete := logic.And(logic.And(last.path[len(m.path):]...), reached)
	detach := &rewriter{m: m, serial: l.serial, contents: last.writes}
	added := detach.parts(last.writes[c].(*sequence).parts)
	return entry.with(&part{kind: roundsPart, counter: l.counter, cond: complete, then: added})
}

// leaveLoop rewrites a way out of the loop, which just one round can take, so that
// it no longer mentions the counter.
func (m *machine) leaveLoop(l *loop, exit *arrival, taken boolean, grown map[*cell]*sequence) {
	final := &rewriter{m: m, serial: l.serial, substitution: m.renaming(l.variable, logic.The(l.variable, taken))}
	exit.path, exit.value = m.copyPath(logic.Exists(taken, l.variable)), final.value(exit.value)
	for c, v := range exit.writes {
		if v = final.value(v); grown[c] != nil {
			if added, ok := v.(*sequence); ok && added.hidden {
				v = grown[c].with(added.parts...)
			} else {
				v = unknown{}
			}
		}
		exit.writes[c] = v
	}
}

func (m *machine) renaming(v logic.Var, t integer) *logic.Substitution {
	return logic.Substitute(map[logic.Var]integer{v: t}, m.tick)
}

func (s *sequence) with(more ...*part) *sequence {
	return &sequence{kind: s.kind, hidden: s.hidden, parts: slices.Concat(s.parts, more)}
}
