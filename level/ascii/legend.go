package ascii

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// A symbol indexes the meanings of a legend. The first is empty space.
type symbol = uint8

const unknown symbol = 255

// A legend maps characters to meanings.
type legend struct {
	meanings []meaning.Meaning
	// keys holds, for each meaning, the first set of characters that has it.
	keys   []string
	ascii  [utf8.RuneSelf]symbol
	others map[rune]symbol
}

func newLegend(chars map[string]string) (*legend, error) {
	l := &legend{meanings: make([]meaning.Meaning, 1, len(chars)+1), keys: []string{""}, others: map[rune]symbol{}}
	for c := range l.ascii {
		l.ascii[c] = unknown
	}
	for _, key := range slices.Sorted(maps.Keys(chars)) {
		m, err := meaning.Parse(chars[key])
		if err != nil {
			return nil, &level.Error{Key: "char." + key, Cause: fmt.Sprintf("char %q: %v", key, err), Hint: meaning.Hint}
		}
		if lacks := m.Lacks(nil); lacks != "" {
			return nil, &level.Error{Key: "char." + key, Cause: fmt.Sprintf("char %q has no %s", key, lacks), Hint: meaning.Examples}
		}
		index := slices.Index(l.meanings, m)
		if index < 0 {
			index = len(l.meanings)
			l.meanings = append(l.meanings, m)
			l.keys = append(l.keys, key)
		}
		if index >= int(unknown) {
			return nil, &level.Error{
				Key:   "char",
				Cause: fmt.Sprintf("the characters have more than %d different meanings", unknown-1),
				Hint:  "use fewer labels",
			}
		}
		for _, c := range key {
			if c < utf8.RuneSelf {
				l.ascii[c] = symbol(index)
			} else {
				l.others[c] = symbol(index)
			}
		}
	}
	return l, nil
}

// translate appends the symbols of a line. It stops at an unknown character, and returns it.
func (l *legend) translate(out []symbol, line []byte) (symbols []symbol, stranger rune, ok bool) {
	for i := 0; i < len(line); i++ {
		c := rune(line[i])
		s := unknown
		if c < utf8.RuneSelf {
			s = l.ascii[c]
		} else {
			var size int
			c, size = utf8.DecodeRune(line[i:])
			i += size - 1
			if other, known := l.others[c]; known {
				s = other
			}
		}
		if s == unknown {
			return out, c, false
		}
		out = append(out, s)
	}
	return out, 0, true
}

// characters lists the characters whose meaning passes the test.
func (l *legend) characters(test func(meaning.Meaning) bool) string {
	var list []string
	add := func(c rune, s symbol) {
		if s != unknown && c != ' ' && test(l.meanings[s]) {
			list = append(list, string(c))
		}
	}
	for c, s := range l.ascii {
		add(rune(c), s)
	}
	for _, c := range slices.Sorted(maps.Keys(l.others)) {
		add(c, l.others[c])
	}
	return strings.Join(list, " ")
}
