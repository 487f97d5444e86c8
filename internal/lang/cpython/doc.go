// Package cpython holds the tests that compare the rule language with CPython.
//
// The rule is that a program gives what CPython gives, or fails in both, or is
// refused with a message. For a longer search than the default, run
//
//	go test ./internal/lang/cpython -seeds 20000 -first 1000
package cpython
