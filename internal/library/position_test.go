package library

import "testing"

// FuzzPosition checks that whatever reads as a position is written so that it reads back.
func FuzzPosition(f *testing.F) {
	for _, seed := range []string{
		"nim (3, 4, 5)", "subtract:1, 3..6 10^9+7", "chomp 3x4 + 2 1 + nim -", "sos S..O_", "turtles T H + nimble 0 2", "empty-divide １，２",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := new(Library).ReadPosition(nil, text, false)
		if err != nil {
			return
		}
		again, err := new(Library).ReadPosition(p.Terms[0].Rules, p.String(), false)
		if err != nil || again.String() != p.String() {
			t.Fatalf("%q is %q, which reads back as %q, %v", text, p, again, err)
		}
	})
}
