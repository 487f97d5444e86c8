// Package kernel has the two inner loops of the octal engine, each in AVX-512,
// AVX2 and plain Go.
package kernel

//go:generate go run -C gen . -out ../vector_amd64.s -stubs ../stubs_amd64.go -pkg kernel

import "encoding/binary"

// Lanes is how many bytes Sweep handles at once. The generator has the same number.
const Lanes = 256

// Group is some stretches of a plane that land in one row. It is an alias, so
// that the generator can spell it.
type Group = struct {
	First, End uint32 // its offsets, whose number is even and not 0
	Row        uint32 // where the row begins
	Flip       uint32 // bit i of each byte lands in bit i^Flip
}

// Set is one implementation of the kernels.
type Set struct {
	Name string
	// Sweep ORs into each group's row the Lanes bytes of plane that begin at each
	// of its offsets. Only the plain version checks bounds.
	Sweep func(rows, plane []byte, groups []Group, offsets []uint32)
	// skip is how many pairs Find may pass over: none of them is a match.
	skip func(up, down []uint16, target uint16) int
}

var plain = Set{Name: "plain", Sweep: sweepPlain, skip: skipPlain}

// Available lists the sets that this processor can run, the fastest first.
func Available() []Set { return append(vectorSets(), plain) }

// Find pairs up, read forwards, with down, read backwards, which is as long. It
// returns the index in up of the first pair whose xor is target, or -1.
func Find[T uint16 | uint32](s *Set, up, down []T, target T) int {
	down = down[:len(up)]
	i := 0
	if narrow, ok := any(up).([]uint16); ok {
		i = s.skip(narrow, any(down).([]uint16), uint16(target))
	}
	for ; i < len(up); i++ {
		if up[i]^down[len(down)-1-i] == target {
			return i
		}
	}
	return -1
}

func skipPlain(up, down []uint16, target uint16) int {
	const ones = 0x0001_0001_0001_0001
	targets, i := ones*uint64(target), 0
	for ; i+4 <= len(up); i += 4 {
		a, b := (*[4]uint16)(up[i:]), (*[4]uint16)(down[len(down)-4-i:])
		x := uint64(a[0]) | uint64(a[1])<<16 | uint64(a[2])<<32 | uint64(a[3])<<48
		x ^= uint64(b[3]) | uint64(b[2])<<16 | uint64(b[1])<<32 | uint64(b[0])<<48
		if x ^= targets; (x-ones)&^x&(ones<<15) != 0 { // some quarter of x is zero
			break
		}
	}
	return i
}

func sweepPlain(rows, plane []byte, groups []Group, offsets []uint32) {
	const stripe = 64 // as many bytes as there are registers for
	load := binary.LittleEndian.Uint64
	for _, g := range groups {
		for lane := 0; lane < Lanes; lane += stripe {
			var w0, w1, w2, w3, w4, w5, w6, w7 uint64
			for _, offset := range offsets[g.First:g.End] {
				from := (*[stripe]byte)(plane[int(offset)+lane:])
				w0, w1, w2, w3 = w0|load(from[0:]), w1|load(from[8:]), w2|load(from[16:]), w3|load(from[24:])
				w4, w5, w6, w7 = w4|load(from[32:]), w5|load(from[40:]), w6|load(from[48:]), w7|load(from[56:])
			}
			row := (*[stripe]byte)(rows[int(g.Row)+lane:])
			for i, word := range [...]uint64{w0, w1, w2, w3, w4, w5, w6, w7} {
				binary.LittleEndian.PutUint64(row[8*i:], load(row[8*i:])|flipBits(word, g.Flip))
			}
		}
	}
}

// flipBits moves bit i of each byte to bit i^flip.
func flipBits(word uint64, flip uint32) uint64 {
	if flip&1 != 0 {
		word = word&0x5555555555555555<<1 | word>>1&0x5555555555555555
	}
	if flip&2 != 0 {
		word = word&0x3333333333333333<<2 | word>>2&0x3333333333333333
	}
	if flip&4 != 0 {
		word = word&0x0f0f0f0f0f0f0f0f<<4 | word>>4&0x0f0f0f0f0f0f0f0f
	}
	return word
}
