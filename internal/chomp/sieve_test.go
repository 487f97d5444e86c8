package chomp

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func TestSieveAgreesWithSearch(t *testing.T) {
	for _, rows := range smallShapes() {
		shapes := inside(rows)
		for _, misere := range []bool{false, true} {
			want := Result{Positions: uint64(len(shapes))}
			for _, shape := range shapes {
				if search(shape).isP(misere) {
					want.PPositions++
				}
			}
			for _, bite := range bites(rows) {
				if search(afterBite(rows, bite)).isP(misere) {
					want.Winning = append(want.Winning, bite)
				}
			}
			for _, chunk := range []int{headBits, cachedChunk} {
				got, err := sieveInChunks(newBudget(t, t.Context(), 2), rows, misere, chunk)
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, misère %v, chunk %d: got %v, %v; want %v", brief(rows), misere, chunk, got, err, want)
				}
			}
		}
	}
}

func TestKnownBars(t *testing.T) {
	for _, known := range []struct {
		rows, columns int
		pPositions    uint64
		winning       []Bite
	}{
		{4, 7, 30, []Bite{{3, 4}}},
		{7, 4, 30, []Bite{{4, 3}}},
		{6, 13, 895, []Bite{{4, 12}, {5, 9}}},
		{8, 10, 1000, []Bite{{4, 9}, {5, 6}}},
		{10, 8, 1000, []Bite{{6, 5}, {9, 4}}},
		{14, 16, 1146702, []Bite{{3, 12}, {9, 10}}},
	} {
		for threads := 1; threads <= 2; threads++ {
			got, err := Sieve(newBudget(t, t.Context(), threads), bar(known.rows, known.columns), false)
			if err != nil || got.PPositions != known.pPositions || !slices.Equal(got.Winning, known.winning) {
				t.Errorf("%v on %d threads: got %v, %v", known, threads, got, err)
			}
		}
	}
}

func BenchmarkSieve(b *testing.B) {
	for _, size := range [][2]int{{4, 7}, {8, 10}, {14, 17}, {10, 26}, {12, 20}, {15, 15}, {6, 80}, {3, 3000}} {
		for threads := 1; threads <= 2; threads++ {
			b.Run(fmt.Sprintf("%dx%d/threads=%d", size[0], size[1], threads), func(b *testing.B) {
				for b.Loop() {
					if _, err := Sieve(newBudget(b, b.Context(), threads), bar(size[0], size[1]), false); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
