package nimber_test

import (
	"runtime/debug"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(300) // the searches make much garbage, and keep little
	m.Run()
}
