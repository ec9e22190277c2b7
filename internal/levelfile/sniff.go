package levelfile

import (
	"math/bits"
	"path/filepath"
	"strings"
)

// LooksLikeLevel says whether a file that was found in a folder should be
// opened, and if not, why not. A file that might be a broken level counts as a
// level, so that its fault is reported.
func (o *Opener) LooksLikeLevel(path string) (ok bool, reason string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return true, ""
	case ".txt", ".lvl", ".level", ".map":
		if text, err := readText(path); err == nil && o.isProse(text) {
			return false, "it holds sentences, not a grid"
		}
		return true, ""
	}
	return false, "it is not a kind of file that holds a level"
}

// isProse reports whether the text is mostly lowercase letters, many of which the rules do not know.
func (o *Opener) isProse(text []byte) bool {
	var known string
	for chars := range o.rules.Char {
		known += chars
	}
	var letters, visible int
	var strangers uint32
	for _, c := range text {
		if c > ' ' {
			visible++
		}
		if 'a' <= c && c <= 'z' {
			letters++
			if strings.IndexByte(known, c) < 0 {
				strangers |= 1 << (c - 'a')
			}
		}
	}
	return 2*letters > visible && bits.OnesCount32(strangers) >= 8
}
