package nimber_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/nimber/nimber"
)

func ExampleNimSum() {
	fmt.Println(nimber.NimSum(big.NewInt(3), big.NewInt(4), big.NewInt(5)))
	// Output: 2
}

func ExampleMex() {
	// The Grundy values of taking 1, 3 or 4 stones.
	var values []int
	for heap := range 10 {
		var options []int
		for _, take := range []int{1, 3, 4} {
			if take <= heap {
				options = append(options, values[heap-take])
			}
		}
		values = append(values, nimber.Mex(options...))
	}
	fmt.Println(values)
	// Output: [0 1 0 1 2 3 2 0 1 0]
}

func ExampleNimProduct() {
	fmt.Println(nimber.NimProduct(big.NewInt(4), big.NewInt(4)))
	fmt.Println(nimber.NimProduct(big.NewInt(3141), big.NewInt(5926)))
	// Output:
	// 6
	// 14994
}

func TestMexIgnoresWhatIsOutOfRange(t *testing.T) {
	every := make([]uint8, 256)
	for i := range every {
		every[i] = uint8(i)
	}
	for _, c := range [][2]int{{nimber.Mex[int](), 0}, {nimber.Mex(-1, 0, 0, 2), 1}, {nimber.Mex[uint64](math.MaxUint64, 1, 0), 2}, {nimber.Mex(every...), 256}} {
		if c[0] != c[1] {
			t.Errorf("got %d, want %d", c[0], c[1])
		}
	}
}

func TestNimProductRefusesNegativeNumbers(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("there was no panic")
		}
	}()
	nimber.NimProduct(big.NewInt(2), big.NewInt(-1))
}
