package subtraction

import (
	"math/bits"

	"github.com/nimber/nimber/internal/budget"
)

// listedColds is how many cold heaps of each parity a primeSieve lists.
const listedColds = 1 << 10

// primeSieve strikes out heaps with the primes shifted by each cold heap.
//
// Every prime but 2 changes a heap's parity, and in practice nearly all the
// heaps of one value share a parity. So heaps of that parity need testing
// against a few cold heaps only, and the others are soon all struck out.
type primeSieve struct {
	primes *primeTable
	cold   bitRow
	listed [2][]int // the first cold heaps, by parity
}

// primeTable is shared by the sieves of one table.
type primeTable struct {
	bitRow
	length int
}

func primeSieves(account *budget.Account) func() sieve {
	shared := &primeTable{bitRow: bitRow{account: account}}
	return func() sieve { return &primeSieve{primes: shared, cold: bitRow{account: account}} }
}

func (p *primeTable) extend(length int) error {
	if length <= p.length {
		return nil
	}
	if err := p.resize(length); err != nil {
		return err
	}
	markPrimes(p.block(p.length, length), p.length)
	p.length = length
	return nil
}

func (s *primeSieve) sift(from int, open []uint64) (err error) {
	to := from + 64*len(open)
	if err = s.primes.extend(to); err != nil {
		return err
	}
	if err = s.cold.resize(to); err != nil {
		return err
	}
	cold := s.cold.block(from, to)
	for i, word := range open {
		heap := from + 64*i
		word &^= s.cold.window(heap - 2)
		word = s.strikeBy(0, word&oddBits, heap) | s.strikeBy(1, word&^oddBits, heap)
		cold[i], _ = settle(word, primesBelow64)
		for parity, mask := range [...]uint64{^oddBits, oddBits} {
			listed := &s.listed[parity]
			for word := cold[i] & mask; word != 0 && len(*listed) < listedColds; word &= word - 1 {
				if *listed, err = budget.Grow(s.cold.account, *listed, 1); err != nil {
					return err
				}
				*listed = append(*listed, heap+bits.TrailingZeros64(word))
			}
		}
	}
	copy(open, cold)
	return nil
}

// strikeBy clears the heaps of a word that are a prime above an earlier cold heap of the given parity.
func (s *primeSieve) strikeBy(parity int, open uint64, heap int) uint64 {
	listed := s.listed[parity]
	open = strike(open, s.primes.bitRow, heap, listed)
	if len(listed) < listedColds {
		return open
	}
	for earlier := listed[listedColds-1] + 2; open != 0 && earlier < heap; earlier += 2 {
		if s.cold.at(earlier) == 0 {
			open &^= s.primes.window(heap - earlier)
		}
	}
	return open
}
