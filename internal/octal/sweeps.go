package octal

import (
	"cmp"
	"slices"

	"github.com/nimber/nimber/internal/budget"
	"github.com/nimber/nimber/internal/octal/kernel"
)

// sweeps is what the kernel does for each block of a sieve's plan.
type sweeps struct {
	// offsets has the swept parts of each class and rank together, each as its
	// distance from the far end of the window. A run of odd length repeats a part.
	offsets []uint32
	runs    []run            // by 2×rank + class
	groups  [][]kernel.Group // by the plane that they read, which thus stays in the cache
	work    int64            // for one block

	quotas []quota // by plane
	since  int     // the heap from which the quotas' scanning was counted
}

type run struct{ first, end uint32 }

// quota is how many witnesses to sweep for the rare values of one plane.
type quota struct {
	witnesses int
	scanning  int64 // the work of the scans that more witnesses might have saved
}

const leastWitnesses = 16

// adjust moves a quota toward the least total work. Misses fall off exponentially
// with witnesses, so that is where scans cost a fraction of the sweeps.
func (q *quota) adjust(heaps int) {
	sweeping := int64(q.witnesses * workPerStretch * heaps / lanes)
	switch {
	case q.scanning > 2*sweeping:
		q.witnesses *= 2
	case 3*q.scanning > sweeping:
		q.witnesses += q.witnesses / 4
	case 6*q.scanning < sweeping:
		q.witnesses -= q.witnesses / 8
	}
	q.witnesses, q.scanning = max(q.witnesses, leastWitnesses), 0
}

func (s *sieve[T]) planSweeps(lastWitness int) error {
	w := &s.sweeps
	if err := s.sortParts(lastWitness); err != nil {
		return err
	}
	for len(w.quotas) < s.planeCount {
		w.quotas, w.groups = append(w.quotas, quota{witnesses: 8 * leastWitnesses}), append(w.groups, nil)
	}
	w.work = 0
	sources := s.planesByDensity()
	for source := range w.groups {
		w.groups[source] = w.groups[source][:0]
	}
	for _, source := range sources {
		// Each target takes at most eight groups of each class.
		var err error
		if w.groups[source], err = budget.Grow(s.account, w.groups[source], 2*8*s.planeCount); err != nil {
			return err
		}
	}
	for target := range s.planeCount {
		q := &w.quotas[target]
		q.adjust(len(s.values) - w.since)
		wanted := q.witnesses
		for _, source := range sources {
			w.add(source, target, rare, len(w.offsets))
			if wanted > 0 {
				wanted -= w.add(source, target, common, (wanted+7)/8)
			}
		}
		q.witnesses -= max(wanted, 0)
	}
	w.since = len(s.values)
	return nil
}

// add sweeps, from one plane into another, the parts of a class that lead there:
// about most of each rank. It returns how many that made.
func (w *sweeps) add(source, target, class, most int) (parts int) {
	for flip := range 8 {
		index := 2*(8*(source^target)+flip) + class
		if index >= len(w.runs) || w.runs[index].first == w.runs[index].end {
			continue
		}
		r := w.runs[index]
		r.end = min(r.end, r.first+uint32(most+most%2))
		row := rowOf(target, class^common)
		w.groups[source] = append(w.groups[source], kernel.Group{First: r.first, End: r.end, Row: uint32(row), Flip: uint32(flip)})
		parts += int(r.end - r.first)
	}
	w.work += int64(parts * workPerStretch)
	return parts
}

// sortParts fills offsets and runs, by a counting sort.
func (s *sieve[T]) sortParts(lastWitness int) (err error) {
	w := &s.sweeps
	eachPart := func(visit func(part int, r *run)) {
		for _, part := range s.rareHeaps[s.sweptFrom:s.sweptTo] {
			visit(part, &w.runs[2*s.mask.rank(int(s.values[part]))+rare])
		}
		for part := lanes; part <= lastWitness; part++ {
			if value := int(s.values[part]); s.mask.class(value, s.odd(part)) == common {
				visit(part, &w.runs[2*s.mask.rank(value)+common])
			}
		}
	}
	if w.runs, err = zeroed(s.account, w.runs, 2*8*s.planeCount); err != nil {
		return err
	}
	eachPart(func(_ int, r *run) { r.end++ })
	size := uint32(0)
	for i, r := range w.runs {
		w.runs[i] = run{size, size}
		size += r.end + r.end%2
	}
	if w.offsets, err = zeroed(s.account, w.offsets, int(size)); err != nil {
		return err
	}
	eachPart(func(part int, r *run) {
		w.offsets[r.end] = uint32(s.window - part)
		r.end++
	})
	for i := range w.runs {
		if r := &w.runs[i]; r.end%2 == 1 {
			w.offsets[r.end] = w.offsets[r.end-1]
			r.end++
		}
	}
	return nil
}

// planesByDensity lists the planes, those with the most recent heaps first. A
// witness marks the most when it reads those.
func (s *sieve[T]) planesByDensity() []int {
	const sample = 1 << 11
	planes, heaps := make([]int, s.planeCount), make([]int, s.planeCount)
	for plane := range planes {
		planes[plane] = plane
	}
	for _, value := range s.values[max(0, len(s.values)-sample):] {
		heaps[s.mask.rank(int(value))>>3]++
	}
	slices.SortStableFunc(planes, func(a, b int) int { return cmp.Compare(heaps[b], heaps[a]) })
	return planes
}
