package output

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// deviceName matches the names that Windows keeps for devices, whatever their extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// Extension returns the one by which the engines know a level, or a pack.
func Extension(f *cert.File) string {
	if len(f.Chunks) > 0 {
		return ".surefootpack"
	}
	return ".surefoot"
}

// Names hands out file names that differ from each other on every file system.
// The zero value is ready.
type Names struct{ used map[string]bool }

// Take returns the [SafeName] for a level, numbered if it has been handed out before.
func (n *Names) Take(name string) string {
	if n.used == nil {
		n.used = map[string]bool{}
	}
	base := SafeName(name)
	for count, candidate := 1, base; ; candidate = base + "_" + strconv.Itoa(count) {
		// Windows and macOS ignore case, and macOS how an accent is spelled.
		if key := strings.ToUpper(norm.NFC.String(candidate)); !n.used[key] && !deviceName.MatchString(key) {
			n.used[key] = true
			return candidate
		}
		count++
	}
}

// SafeName turns a user's name for a level into the name of a file: letters,
// digits, hyphens and underscores, and so no way out of a folder.
func SafeName(name string) string {
	safe := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
	// The end is kept because that is where the seed is. File systems allow 255 bytes.
	safe = strings.ToValidUTF8(safe[max(len(safe)-160, 0):], "")
	if safe = strings.TrimLeft(safe, "_-"); safe == "" {
		return "level"
	}
	return safe
}
