package main

import (
	"fmt"
	"strings"
)

func heapWork() []work {
	return []work{
		heapTable("Officers", "officers", 20, 1), heapTable("Officers", "officers", 20, 2), heapTable("Officers", "officers", 22, 2),
		heapTable("Grundy's game", "grundy", 20, 1), heapTable("Grundy's game", "grundy", 20, 2), heapTable("Grundy's game", "grundy", 22, 2),
		{name: "Officers to 2^25", command: "count officers 0..2^25 --grundy --json", want: []string{largestValue("325", "19739543")}},
		{name: "Treblecross to 2^18", command: "count treblecross 0..2^18 --grundy --json", want: []string{largestValue("1064", "259038")}},
		{name: "The period of octal 0.376", command: "solve octal:0.376 10^100", want: []string{"period of 4 from heap 2268248"}},
	}
}

func heapTable(title, game string, power, threads int) work {
	return work{
		name:     fmt.Sprintf("%s to 2^%d, `--threads %d`", title, power, threads),
		command:  fmt.Sprintf("count %s 0..2^%d --grundy --json --threads %d", game, power, threads),
		baseline: fmt.Sprintf("heap %s %d", game, 1<<power),
		agrees: func(baseline string) []string {
			found := strings.Fields(baseline)
			return []string{largestValue(found[1], found[2])}
		},
	}
}

func largestValue(value, heap string) string {
	return fmt.Sprintf(`"max_grundy": {"value": %q, "position": %q}`, value, heap)
}
