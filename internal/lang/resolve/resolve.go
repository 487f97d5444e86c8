// Package resolve binds each name in a syntax tree to its variable, by the
// rules of CPython, and refuses names and statements that are out of place.
package resolve

import "github.com/nimber/nimber/internal/lang/syntax"

// Env is what a file can use without defining it.
type Env struct {
	Predeclared []string            // the built-in names
	Modules     map[string][]string // the members of each module that it may import
}

// File fills in the resolved fields of f. Any error is a *syntax.Error.
func File(f *syntax.File, env Env) error {
	return f.Errorf(0, "no resolver")
}
