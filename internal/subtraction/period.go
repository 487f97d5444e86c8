package subtraction

func (t *table) period() (Period, bool) {
	return Period{fromInt(t.preperiod), fromInt(t.cycle)}, t.cycle != 0
}

func (t *table) findPeriod(upTo int64) error {
	length := int(min(upTo, beyond))
	if t.reach < length {
		if err := t.extend(length); err != nil {
			return err
		}
	}
	if t.cycle == 0 && t.reach < t.length && t.searched < t.length {
		return t.searchPeriod()
	}
	return nil
}

// chunkHeaps is how many entries a search reads at once.
const chunkHeaps = 1 << 10

// searchPeriod looks for the nearest earlier copy of the last reach entries.
// Those entries decide all that follow, so the distance to it is the least
// period. A rolling hash suggests distances, and each is then checked exactly.
func (t *table) searchPeriod() error {
	const base = 0x9E3779B97F4A7C15
	var entering, leaving [chunkHeaps]uint32
	var target uint64
	leavingWeight := uint64(1)
	for end := t.length; end > t.length-t.reach; end -= chunkHeaps {
		if err := t.budget.Check(); err != nil {
			return err
		}
		size := min(chunkHeaps, end-(t.length-t.reach))
		t.row.read(end-size, entering[:size])
		for i := size - 1; i >= 0; i-- {
			target = target*base + uint64(entering[i])
			leavingWeight *= base
		}
	}
	hash := target
	for start := t.length - t.reach; start > 0; start -= chunkHeaps {
		if err := t.budget.Check(); err != nil {
			return err
		}
		size := min(chunkHeaps, start)
		t.row.read(start-size, entering[:size])
		t.row.read(start-size+t.reach, leaving[:size])
		for i := size - 1; i >= 0; i-- {
			hash = hash*base + (uint64(entering[i]) - leavingWeight*uint64(leaving[i]))
			if hash != target {
				continue
			}
			copyStart := start - size + i
			distance := t.length - t.reach - copyStart
			if from := t.repeatsFrom(distance); from <= copyStart {
				t.preperiod, t.cycle = from, distance
				return nil
			}
		}
	}
	t.searched = t.length
	return nil
}

// repeatsFrom is the least heap from which the table repeats at the given distance.
func (t *table) repeatsFrom(distance int) int {
	heap := t.length - distance
	for heap > 0 && t.row.at(heap-1) == t.row.at(heap-1+distance) {
		heap--
	}
	return heap
}
