package chomp

import "testing"

func TestTablesAgreeWithSearch(t *testing.T) {
	for _, rows := range smallShapes() {
		b := newBudget(t, t.Context(), 1)
		normal, err := NewOutcomes(b, rows, false)
		if err != nil {
			t.Fatal(err)
		}
		misere, err := outcomesInChunks(b, rows, true, headBits)
		if err != nil {
			t.Fatal(err)
		}
		values, err := NewValues(b, rows)
		if err != nil {
			t.Fatal(err)
		}
		for _, shape := range inside(rows) {
			if !normal.Contains(shape) || !values.Contains(shape) {
				t.Fatalf("%s lacks %s", brief(rows), brief(shape))
			}
			got := verdict{values.Grundy(shape), normal.IsP(shape), misere.IsP(shape)}
			if want := search(shape); got != want {
				t.Fatalf("%s inside %s: got %+v, want %+v", brief(shape), brief(rows), got, want)
			}
		}
		normal.Close()
		misere.Close()
		values.Close()
		if b.Available() != b.Memory() {
			t.Fatalf("%s: %d bytes are still charged", brief(rows), b.Memory()-b.Available())
		}
	}
}
