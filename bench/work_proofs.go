package main

import "fmt"

func proofWork() []work {
	proved := func(name, arguments string) work {
		return work{name: "Prove " + name, command: "prove " + arguments, want: []string{"Proved for all"}}
	}
	survey := func(family, last string) work {
		command := "survey " + family + " --grundy --threads "
		return work{
			name: fmt.Sprintf("`survey %s`, two workers beside one", family), command: command + "2", baseline: "nimber " + command + "1",
			agrees: func(string) []string { return []string{last, `"left": 0`} },
		}
	}
	return []work{
		proved("Empty and Divide's Grundy function", "examples/divide.py --grundy"),
		proved("misère Nim on 5 heaps", "nim --heaps 5 --misere"),
		proved("Moore's Nim, K = 2 on 4 heaps", "moore:2 --heaps 4"),
		proved("misère Wythoff", "wythoff --misere"),
		proved("Fibonacci Nim", "fibonacci-nim"),
		{name: "Prove, and solve a rule file at 10^100", command: "solve examples/divide.py 10^100 7", want: []string{"N-position", "automaton"}},
		survey("subtract --size 3 --max 40", "subtract:38,39,40"),
		survey("octal --digits 3 --up-to 10000", "octal:0.777"),
	}
}
