package game

import "encoding/binary"

// Block is the entries of consecutive heaps, packed with the lowest bit first.
type Block struct {
	First, Count int
	Bits         int // of one entry: 1, 8, 16 or 32
	Data         []byte
}

// End is the first heap after the block.
func (b *Block) End() int { return b.First + b.Count }

// At is the entry of a heap in the block.
func (b *Block) At(heap int) uint32 {
	switch i := heap - b.First; b.Bits {
	case 1:
		return uint32(b.Data[i>>3] >> (i & 7) & 1)
	case 8:
		return uint32(b.Data[i])
	case 16:
		return uint32(binary.LittleEndian.Uint16(b.Data[2*i:]))
	default:
		return binary.LittleEndian.Uint32(b.Data[4*i:])
	}
}

// Pack makes a block of the entries from heap first on, in as few whole bytes
// each as they need. buffer has four bytes for each.
func Pack[T uint8 | uint16 | uint32](first int, entries []T, buffer []byte) Block {
	var all T
	for _, entry := range entries {
		all |= entry
	}
	b := Block{First: first, Count: len(entries)}
	switch {
	case uint32(all) < 1<<8:
		b.Bits, b.Data = 8, buffer[:len(entries)]
		for i, entry := range entries {
			b.Data[i] = byte(entry)
		}
	case uint32(all) < 1<<16:
		b.Bits, b.Data = 16, buffer[:2*len(entries)]
		for i, entry := range entries {
			binary.LittleEndian.PutUint16(b.Data[2*i:], uint16(entry))
		}
	default:
		b.Bits, b.Data = 32, buffer[:4*len(entries)]
		for i, entry := range entries {
			binary.LittleEndian.PutUint32(b.Data[4*i:], uint32(entry))
		}
	}
	return b
}
