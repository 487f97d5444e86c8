package nimber_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/nimber/nimber"
)

func ExampleGame_Solve() {
	nim, err := nimber.Find("nim")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := nim.Solve(context.Background(), "3 4 5", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, answer.Grundy, answer.Grounds.Text)
	for _, move := range answer.Moves {
		fmt.Println(move.Text, "→", move.To)
	}
	// Output:
	// N 2 Bouton's theorem
	// take 2 from heap 1 → 1 4 5
}

func ExampleGame_Table() {
	game, err := nimber.Find("subtract:1,3,6")
	if err != nil {
		log.Fatal(err)
	}
	for row, err := range game.Table(context.Background(), "4..6", &nimber.Options{Grundy: true}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Position, row.Outcome, row.Grundy)
	}
	// Output:
	// 4 P 0
	// 5 N 1
	// 6 N 2
}

func ExampleGame_Count() {
	game, err := nimber.Find("takeaway")
	if err != nil {
		log.Fatal(err)
	}
	counts, err := game.Count(context.Background(), "1..10^18", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts.P)
	// Output: 250000000000000000
}

// wythoff is Wythoff's game: take any amount from one heap, or the same from both.
type wythoff struct{}

func (wythoff) Moves(p [2]int) (options [][2]int) {
	for take := 1; take <= max(p[0], p[1]); take++ {
		for _, to := range [][2]int{{p[0] - take, p[1]}, {p[0], p[1] - take}, {p[0] - take, p[1] - take}} {
			if min(to[0], to[1]) >= 0 {
				options = append(options, to)
			}
		}
	}
	return options
}

func ExampleSearch() {
	answer, err := nimber.Search(context.Background(), wythoff{}, [2]int{4, 8}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, answer.Grundy, answer.Moves)
	// Output: N 1 [[4 7]]
}

// kayles knocks down one pin, or two neighbours, from a row such as "||.|||".
type kayles struct{}

func (kayles) Moves(row string) (options []string) {
	for i := range row {
		for _, pins := range []string{"|", "||"} {
			if strings.HasPrefix(row[i:], pins) {
				options = append(options, row[:i]+strings.Repeat(".", len(pins))+row[i+len(pins):])
			}
		}
	}
	return options
}

func (kayles) Split(row string) []string {
	return strings.FieldsFunc(row, func(c rune) bool { return c == '.' })
}

func ExampleSplitter() {
	answer, err := nimber.Search(context.Background(), kayles{}, strings.Repeat("|", 70), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, answer.Grundy)
	// Output: N 6
}

func ExampleCompile() {
	ctx := context.Background()
	rules := "def moves(n):\n    return [n - k for k in (1, 3, 4) if k <= n]\n"
	game, err := nimber.Compile(ctx, "take.py", []byte(rules), nil)
	if err != nil {
		log.Fatal(err)
	}
	answer, err := game.Solve(ctx, "31", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Outcome, answer.Moves[0].To)
	// Output: N 30
}

func ExampleLoad() {
	ctx := context.Background()
	game, err := nimber.Load(ctx, "examples/take.py", &nimber.LoadOptions{Set: map[string]string{"TAKE": "[2, 5]"}})
	if err != nil {
		log.Fatal(err)
	}
	counts, err := game.Count(ctx, "0..69", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts.P)
	// Output: 30
}
