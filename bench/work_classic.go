package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

func classicWork() []work {
	return []work{
		chompBar(14, 17), chompBar(10, 26),
		{name: "Chomp 10x42", command: "solve chomp 10x42", want: []string{"row 5, column 36", "row 7, column 30", "row 8, column 26"}},
		{name: "Chomp 1000x2000, the outcome", command: "solve chomp 1000x2000", want: []string{"N-position", "No winning move is known"}},
		{name: "SOS, 2,001 cells, every winning move", command: "solve sos 2001 --moves all", want: []string{"N-position", "cell 2001"}},
		{name: "SOS, a ladder of 999,991 cells", command: "solve sos --input -", want: []string{"N-position"},
			input: func(file *os.File) { fmt.Fprintln(file, "S...O.O"+strings.Repeat(".......O.O", 99998)+"...S") }},
		nimHeaps("200,000 heaps", 200_000, 9), nimHeaps("2,000,000 heaps", 2_000_000, 9),
		nimHeaps("10 heaps of 100,000 digits", 10, 100_000), nimHeaps("100 heaps of 100,000 digits", 100, 100_000),
		hundredMoves(1000), hundredMoves(100_000),
		{name: "`subtract:1..1000000` at 10^60", command: "solve subtract:1..1000000 10^60", want: []string{"period of 1000001"}},
		{name: "`subtract:1,3,6` at 10^60", command: "solve subtract:1,3,6 10^60", want: []string{"period of 9"}},
		{name: "`count subtract:1,3,6 0..10^18`", command: "count subtract:1,3,6 0..10^18", want: []string{"333333333333333334"}},
		{name: "`count subtract:squares 0..10^8`", command: "count subtract:squares 0..10^8", want: []string{" 346814 "}},
	}
}

func chompBar(rows, columns int) work {
	return work{
		name:     fmt.Sprintf("Chomp %dx%d, all winning moves", rows, columns),
		command:  fmt.Sprintf("solve chomp %dx%d --moves all --json", rows, columns),
		baseline: fmt.Sprintf("chomp %d %d", rows, columns),
		want:     []string{`"all_winning_moves": true`},
		agrees: func(baseline string) (want []string) {
			for line := range strings.Lines(baseline) {
				if !strings.HasPrefix(line, "P-positions") {
					want = append(want, `"to": `+strconv.Quote(strings.TrimSpace(line)))
				}
			}
			return want
		},
	}
}

// nimHeaps writes each heap twice and then a 1, so that the value is known.
func nimHeaps(name string, heaps, digits int) work {
	return work{name: "Nim, " + name, command: "solve nim --input -", want: []string{"Grundy value 1)"}, input: func(file *os.File) {
		out := bufio.NewWriter(file)
		defer out.Flush()
		for range 2 {
			random := rand.New(rand.NewPCG(1, 1))
			for range heaps / 2 {
				for range digits {
					out.WriteByte(byte('1' + random.IntN(9)))
				}
				out.WriteByte(' ')
			}
		}
		out.WriteString("1\n")
	}}
}

func hundredMoves(largest int) work {
	takes := rand.New(rand.NewPCG(2, 2)).Perm(largest)[:100]
	slices.Sort(takes)
	var members []string
	for _, take := range takes {
		members = append(members, strconv.Itoa(take+1))
	}
	set := strings.Join(members, ",")
	return work{
		name:     fmt.Sprintf("100 subtraction moves up to %d, outcomes to 10^6", largest),
		command:  "count subtract:" + set + " 0..10^6 --json",
		baseline: "python3 bench/baselines/subtract.py " + set + " 1000000",
		agrees:   func(baseline string) []string { return []string{`"P": "` + strings.TrimSpace(baseline) + `"`} },
	}
}
