package octal

import (
	"errors"
	"slices"
)

const (
	// widestSieve is the largest value for which planes can beat a scan.
	widestSieve = 1 << 13
	// witnessWindow is how far back the planes reach for the sake of witnesses.
	witnessWindow = 1 << 15
	// mostPlaneBytes is roughly the most that the planes hold for the sake of rare heaps.
	mostPlaneBytes = 1 << 25
)

// plan prepares for the heaps up to planEnd, unless a scan would be quicker.
func (s *sieve[T]) plan() (planned bool, err error) {
	n, top := len(s.values), max(s.top+1, s.ceiling)
	if !s.rules.Splits() || n < s.sieveFrom || top > widestSieve {
		return false, nil
	}
	rareHeaps, err := s.chooseMask()
	if err != nil {
		return false, err
	}
	if s.mask != s.census.mask {
		s.mask, s.rareHeaps, s.classified, s.stride = s.census.mask, s.rareHeaps[:0], 1, 0
	}
	// Whole multiples of twice the pivot, so that the planes cover an unbroken run of values.
	unit := max(16, 2*s.mask.pivot())
	s.planeCount = (top/unit + 1) * unit / 16
	if !s.favourSieve && !s.beatsScan(rareHeaps) {
		return false, nil
	}
	if err := s.classify(); err != nil {
		return false, err
	}

	// The block before the first heap's holds the totals that larger takes leave.
	block := n - s.rules.splits[0] - lanes
	// A witness is less than half of every total, so it never pairs with itself.
	lastWitness := min(witnessWindow, (block-1)/2)
	s.sweptFrom, _ = slices.BinarySearch(s.rareHeaps, lanes)
	s.sweptTo, _ = slices.BinarySearch(s.rareHeaps, mostPlaneBytes/s.planeCount)
	s.window = max(lanes, lastWitness)
	if s.sweptTo > 0 {
		s.window = max(s.window, s.rareHeaps[s.sweptTo-1])
	}
	if err := errors.Join(s.layOutPlanes(block-s.window), s.layOutRows(), s.planSweeps(lastWitness)); err != nil {
		return false, err
	}
	s.sweep(block)
	for total := block + lanes - MostDigits; total < block+lanes; total++ {
		s.markLoose(total)
	}
	return true, nil
}

// beatsScan compares the work of sweeping the rare heaps with that of a few scans.
func (s *sieve[T]) beatsScan(rareHeaps int) bool {
	sweeping := rareHeaps * s.planeCount * workPerStretch / lanes
	scanning := 4*len(s.values)/2/pairsPerWork + 4*workPerMark*s.top
	return sweeping < scanning
}

// layOutPlanes makes the planes hold the heaps from first to the end of the plan.
// They have room for the window twice over, so that they are seldom repainted.
func (s *sieve[T]) layOutPlanes(first int) (err error) {
	if s.stride == 0 || len(s.planes) != s.planeCount*s.stride || first < s.origin || s.origin+s.stride < s.planEnd {
		s.origin, s.stride, s.painted = first, s.planEnd-first+s.window, max(1, first)
		s.planes, err = zeroed(s.account, s.planes, s.planeCount*s.stride)
	}
	return err
}

func (s *sieve[T]) layOutRows() (err error) {
	if s.rows, err = zeroed(s.account, s.rows, (2*s.planeCount+1)*rowBytes); err != nil {
		return err
	}
	for odd := range s.places {
		// The xor of two values that the planes cover is less than twice their limit.
		if s.places[odd], err = zeroed(s.account, s.places[odd], 2*16*s.planeCount); err != nil {
			return err
		}
		for value := range s.places[odd] {
			rank := s.mask.rank(value)
			row := min(rowOf(rank>>3, s.mask.class(value, odd)), rowOf(s.planeCount, 0))
			s.places[odd][value] = place{uint32(row), 1 << (rank & 7)}
		}
	}
	return nil
}
