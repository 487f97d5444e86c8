package search

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/nimber/nimber/internal/budget"
)

func TestTableNumbersKeysOfOneWidthAndThenOfMany(t *testing.T) {
	states := newTable(budget.New(t.Context(), budget.Limits{}).Open("the test"))
	random, ids := rand.New(rand.NewPCG(1, 2)), map[string]uint32{}
	for round := range 20_000 {
		key := make([]byte, 9)
		if round > 1000 {
			key = make([]byte, random.IntN(40))
		}
		for i := range key {
			key[i] = byte(random.IntN(2))
		}
		if _, met := ids[string(key)]; !met {
			ids[string(key)] = uint32(len(ids))
		}
		id, err := states.intern(key)
		states.warm([][]byte{key, nil})
		if err != nil || id != ids[string(key)] || !bytes.Equal(states.key(id), key) {
			t.Fatalf("%v has the id %d, want %d: %v", key, id, ids[string(key)], err)
		}
	}
	for key, id := range ids {
		if got := states.key(id); string(got) != key {
			t.Fatalf("state %d is %v, want %v", id, got, []byte(key))
		}
	}
}
