package words

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

var sample = Define("test.sample", "{1} before {0}, {x} {")

func TestHolesAreFilled(t *testing.T) {
	got := sample.With([]Phrase{Verbatim(1), Verbatim("{0}")}, Verbatim("é")).String()
	if want := "é before 1; {0}, {x} {"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := (Phrase{}).String(); got != "" {
		t.Errorf("the zero phrase says %q", got)
	}
}

func TestKeysAreUnique(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a key was defined twice")
		}
	}()
	Define(sample.Key, "")
}

func TestShortenKeepsWholeCharactersFromBothEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		runes := make([]rune, random.IntN(80))
		for i := range runes {
			runes[i] = []rune("aé三😀")[random.IntN(4)]
		}
		text, limit := string(runes), 1+random.IntN(30)
		got := Shorten(text, limit)
		head, tail, cut := strings.Cut(got, "…")
		if cut != (len(runes) > limit) || utf8.RuneCountInString(got) != min(limit, len(runes)) ||
			!strings.HasPrefix(text, head) || !strings.HasSuffix(text, tail) {
			t.Fatalf("Shorten(%q, %d) = %q", text, limit, got)
		}
	}
}
