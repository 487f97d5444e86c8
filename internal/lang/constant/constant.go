// Package constant holds a rule file's top-level values as plain Go data, for
// code that reads the rules rather than running them.
//
// A value is an int64, a *big.Int (only past int64), a bool, a string, nil for
// None, or one of the types here, whose items are values too.
package constant

type (
	// Tuple is a tuple.
	Tuple []any
	// List is a list.
	List []any
	// Set is a set or a frozenset, in the order in which a loop meets its items.
	Set []any
	// Range is range(Start, Stop, Step).
	Range struct{ Start, Stop, Step int64 }
	// Dict is a dict, in the order of insertion.
	Dict struct{ Keys, Values []any }
)
