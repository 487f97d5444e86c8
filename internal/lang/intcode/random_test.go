package intcode

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar writes rules over the integers a and b. Each $name stands for one of
// its alternatives, of which the first ends the recursion. A line that begins
// with > holds statements one level further in.
var grammar = map[string][]string{
	"file": {
		"$top\ndef moves(a, b):\n>$locals\n>$stmt\n>$stmt\n>yield $option",
		"$top\ndef moves(a, b):\n>$locals\n>$loop\n>yield from $options",
		"$top\ndef moves(a, b):\n>$locals\n>return $options",
		"$top\ndef moves(a, b):\n>$locals\n>out = []\n>$fill\n>$fill\n>return $wrapped",
	},
	"top": {"$constants", "$constants", "$constants\ndef valid(a, b):\n>i = j = x = y = 1\n>row = [a, b, 2]\n>return $cond",
		"$constants\ndef result(a, b):\n>i = j = x = y = 2\n>row = [b, a, 0]\n>if $cond:\n>>return 'N' if $cond else 'D'\n>if $cond:\n>>return 'P'"},
	"constants": {`from math import gcd, isqrt
from itertools import product, count, chain
K = 3
TAKE = [1, 3, 4]
MANY = [n * n % 23 for n in range(20)]
PAIRS = ((1, 0), (0, 2), (1, 1))
ODD = {5, 1, 3}
def clip(n, top=7):
>if n > top:
>>return top
>return max(n, 0)
def below(n, step):
>while n >= step:
>>n -= step
>>yield n`},
	"locals": {"i, j, x, y = 1, 2, b, a\nrow = [a, b, 1]"},
	"name":   {"a", "b", "i", "i", "j", "x", "y"},
	"small":  {"1", "2", "3", "5", "K", "-1", "-2"},
	"int": {"$name", "$name", "$name", "$name", "$small", "0", "($int + $int)", "($int - $int)", "($name + $small)", "($name - $name)",
		"($small * $int)", "($int * $int)", "($int // $small)", "($int % $small)", "($int % 17)", "($int // $int)", "min($int, $int)", "max($int, $int, $small)",
		"abs($int)", "($int if $cond else $int)", "$rare"},
	"rare": {"-$name", "~$name", "($int ^ $int)", "($int & $int)", "($int | $int)", "($int << 2)", "($int >> 1)", "($small << $name)", "($int >> $name)",
		"($name ** 2)", "($small ** $name)", "gcd($int, $int)", "isqrt($int)", "$name.bit_length()", "$name.bit_count()", "clip($int)",
		"clip($int, top=$int)", "MANY[$int]", "TAKE[$int % 3]", "row[$int % 3]", "row[-1]", "($int or $int)", "($int and $int)", "int($cond)",
		"($int + ($cond))", "sum(j for j in $range if $cond)", "sum(row)", "max(row)", "len(row)", "xor(row)", "divmod($int, $small)[1]",
		"sorted(row)[1]", "(lambda n: n + $int)($int)", "($name * 2 ** 58)", "($name * 2 ** 40 * $name * 2 ** 20 // 2 ** 60)"},
	"cond": {"$name < $name", "$int <= $int", "$int > $int", "$int >= $small", "$int == $int", "$int != $int", "$int % 2", "0 <= $int < $int",
		"not ($cond)", "($cond or $cond)", "($cond and $cond)", "$int in TAKE", "$int not in MANY", "$int in {1, $name}", "$int in range($int, $int)",
		"$pair == $pair", "$pair < $pair", "any($cond for j in $range)", "all($cond for j in TAKE)", "$pair in PAIRS", "$int in ODD"},
	"bound": {"$name", "$name", "$name + 1", "min($name, $name)", "$name // 2", "clip($int, 40)"},
	"range": {"range($bound)", "range($bound)", "range(1, $bound)", "range($bound, $bound)", "range($bound, -1, -1)", "range($bound, $bound, $small)",
		"range(0, $bound, $name)", "reversed(range($bound))", "range(30)", "TAKE", "MANY", "ODD", "(a, b)", "below($bound, 3)", "row[1:]",
		"chain(range($bound), TAKE)", "[j + 1 for j in range($bound) if $cond]"},
	"pair":   {"($name, $name)", "(a - i, b)", "($int, $int)", "($int, b)", "tuple(sorted(($int, $int)))", "tuple(row[:2])", "(*row[2:], $int)"},
	"option": {"$pair", "$pair", "$pair", "$pair", "$pair", "$pair", "[$int, $int]", "($pair if $cond else $pair)", "split($pair, $pair)", "split()"},
	"options": {"[$option for i in $range]", "[$option for i in $range if $cond]", "[$option for i in $range for j in $range]", "$options + $options",
		"[$option, $option]", "list({$pair for i in $range})", "list($option for i in $range)", "[$option for i, j in PAIRS]",
		"[$option for i, j in product($range, range($bound))]", "[(y, x) for x, y in [$pair for i in $range] if $cond]",
		"[$option for i, j in enumerate(TAKE)]", "[$option for i, j in zip(row, TAKE)]", "($options if $cond else [])", "sorted($pair for i in $range)"},
	"plain": {"x = $int", "y += $int", "x -= 1", "x, y = y, x + 1", "y = (j := $int) + j", "row[$int % 3] = $int", "row[0] += 1", "row.sort()", "assert $cond or a < 25"},
	"stmt":  {"yield $option", "yield $option", "$plain", "$loop", "$loop", "if $cond:\n>$stmt", "if $cond:\n>$stmt\nelse:\n>$stmt", "if $cond:\n>return"},
	"inner": {"yield $option", "$stmt", "$plain\nyield $option", "yield $option\n$plain", "if $cond:\n>break\n$stmt", "if $cond:\n>continue\n$stmt"},
	"loop": {"for i in $range:\n>$inner", "for j in $range:\n>$inner", "for i in $range:\n>$inner\nelse:\n>$stmt",
		"n = $bound\nwhile n > 0:\n>n -= 2\n>i = n\n>$inner", "for i in count(1):\n>if i * i > $bound or i > 40:\n>>break\n>$inner"},
	"fill": {"out.append($option)", "out += $options", "out.extend($options)", "$plain", "for i in $range:\n>$fill", "for j in $range:\n>$plain\n>$fill",
		"if $cond:\n>$fill", "if $cond:\n>return out"},
	"wrapped": {"out", "out", "tuple(out)", "[p for p in out if p[0] <= p[1]]", "out + $options"},
}

var nonterminal = regexp.MustCompile(`\$\w+`)

func randomRules(seed uint64) string {
	return expand(rand.New(rand.NewPCG(seed, 1)), "file", 0)
}

func expand(r *rand.Rand, name string, depth int) string {
	text := grammar[name][0]
	if depth < 7 {
		text = grammar[name][r.IntN(len(grammar[name]))]
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, ">")
		indent := strings.Repeat("    ", len(line)-len(rest))
		rest = nonterminal.ReplaceAllStringFunc(rest, func(inner string) string { return expand(r, inner[1:], depth+1) })
		lines[i] = indent + strings.ReplaceAll(rest, "\n", "\n"+indent)
	}
	return strings.Join(lines, "\n")
}
