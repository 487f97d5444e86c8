package render

import "testing"

func TestWrapIgnoresColourCodes(t *testing.T) {
	s := Style{Colour: true, Width: 12}
	got := s.wrap(s.bold("a")+" ", "one "+s.bold("two")+" 三 four")
	if want := s.bold("a") + " one " + s.bold("two") + " 三\n  four\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
