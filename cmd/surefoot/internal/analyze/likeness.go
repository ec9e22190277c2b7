package analyze

import (
	"crypto/sha256"
	"slices"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// likeness finds the levels that share their sequence of challenges.
type likeness struct {
	// letters spells each name of a challenge, and first names the first level with each sequence.
	letters map[string]rune
	first   map[[16]byte]string
	repeats int
	twins   []Twin
}

// A Twin is a level with the same sequence of challenges as an earlier one.
type Twin struct {
	Level  string `json:"level"`
	SameAs string `json:"same_as"`
}

const (
	mostTwins = 20
	// An edit distance costs the square of the length, so only so many challenges of a level are compared.
	mostCompared = 64
	// A longer group is known by how it begins.
	longestPattern = 8
)

// spell notes a level's sequence, and returns the part that distances compare, with a letter for each challenge.
func (l *likeness) spell(name string, challenges []Challenge) string {
	if l.letters == nil {
		l.letters = map[string]rune{}
		l.first = map[[16]byte]string{}
	}
	sequence := make([]rune, len(challenges))
	for i, c := range challenges {
		if l.letters[c.Name] == 0 {
			// Past the surrogates, every number is a letter of its own.
			l.letters[c.Name] = 0xE000 + rune(len(l.letters)) //nolint:gosec // there are few names
		}
		sequence[i] = l.letters[c.Name]
	}
	sum := sha256.Sum256([]byte(string(sequence)))
	hash := [16]byte(sum[:])
	if earlier, seen := l.first[hash]; seen {
		l.repeats++
		if len(l.twins) < mostTwins {
			l.twins = append(l.twins, Twin{Level: name, SameAs: earlier})
		}
	} else {
		l.first[hash] = name
	}
	if len(sequence) > mostCompared {
		sequence = sequence[:mostCompared]
	}
	return string(sequence)
}

// distances tallies, for each pair, the share of the longer sequence that must be edited to get the other.
func distances(sample []specimen) (t tally[float64]) {
	for i, a := range sample {
		for _, b := range sample[:i] {
			longer := max(utf8.RuneCountInString(a.sequence), utf8.RuneCountInString(b.sequence), 1)
			t.add(rounded(float64(levenshtein.ComputeDistance(a.sequence, b.sequence))/float64(longer), 1000))
		}
	}
	return t
}

// patternOf writes a group as a rhyme scheme: "pit, pit, spikes" and "block, block, enemy" are both AAB.
// A challenge that stands alone has no scheme, and goes by its name.
func patternOf(group []Challenge) string {
	if len(group) == 1 {
		return "lone " + group[0].Name
	}
	var names []string
	var scheme []rune
	for i, c := range group {
		if i == longestPattern {
			return string(scheme) + "..."
		}
		if !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
		scheme = append(scheme, 'A'+rune(slices.Index(names, c.Name))) //nolint:gosec // below longestPattern
	}
	return string(scheme)
}
