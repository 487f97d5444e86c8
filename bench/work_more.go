package main

import (
	"fmt"
	"strings"
)

func moreWork() []work {
	const x, y = "3^209000", "7^118000" // nearly 100,000 digits each
	return []work{
		{
			name:     "Wythoff's Grundy table, 4,000 by 4,000",
			command:  "count wythoff 0..3999 0..3999 --grundy --json",
			baseline: "wythoff 3999",
			agrees: func(baseline string) []string {
				found := strings.Fields(baseline)
				return []string{fmt.Sprintf(`"P": %q`, found[0]), fmt.Sprintf(`{"value": %q, "position": "%s %s"}`, found[1], found[2], found[3])}
			},
		},
		longNumbers("Wythoff", "wythoff", x, y),
		longNumbers("Fibonacci Nim", "fibonacci-nim", x),
		longNumbers("Euclid", "euclid", x, y),
		longNumbers("Moore's Nim", "moore:2", x, y, "5^140000", "11^90000"),
		longNumbers("Turning Corners", "turning-corners", x, y),
	}
}

func longNumbers(title, game string, numbers ...string) work {
	return work{
		name:    title + ", numbers of 100,000 digits",
		command: "solve " + game + " " + strings.Join(numbers, " "),
		want:    []string{"N-position", "Winning moves"},
	}
}
