// Package needs is for tests that run another program. Where it is missing they
// skip, except in CI, which must run them all.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Program ends the test unless the program is on the PATH.
func Program(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, name)
	}
}

// Missing ends a test that cannot run without the program.
func Missing(t testing.TB, name string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(name, "is missing")
	}
	t.Skip(name, "is missing")
}
