package prove

import "testing"

// Families names the kinds of manoeuvre.
var Families = map[string]family{"leaping": leaping, "climbing": climbing, "riding": riding, "dodging": dodging, "dashing": dashing, "reaching": reaching}

// Shun leaves a family to the general search until a benchmark is over.
func Shun(b *testing.B, f family) {
	b.Helper()
	shunned = f
	b.Cleanup(func() { shunned = 0 })
}
