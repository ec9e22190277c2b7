package recognise

import (
	"fmt"
	"strings"
)

// SMT reports whether the content begins and ends as a file does that export smt writes for the level of this name.
func SMT(content []byte, name string) bool {
	text, subject := strings.ReplaceAll(string(content), "\r\n", "\n"), fmt.Sprintf("Level %+q", name)
	if list, isList := strings.CutPrefix(text, subject+": no script here states these.\n\n"); isList {
		return strings.HasPrefix(list, "running on the ground") && strings.HasSuffix(list, "\n")
	}
	return strings.HasPrefix(text, "; "+subject) && strings.HasSuffix(text, "\n(check-sat)\n") && strings.Count(text, "(check-sat)") == 1
}
