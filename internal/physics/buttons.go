package physics

import (
	"strings"
)

// Buttons is the set of buttons that are held during a tick.
type Buttons uint8

// The buttons, in the order of their letters.
const (
	Left Buttons = 1 << iota
	Right
	Up
	Down
	Jump

	// AllButtons is the set of them all.
	AllButtons    = Left | Right | Up | Down | Jump
	buttonLetters = "LRUDJ"
)

// ParseButtons reads a phase's "hold".
func ParseButtons(hold string) Buttons {
	var in Buttons
	for _, letter := range []byte(hold) {
		if i := strings.IndexByte(buttonLetters, letter); i >= 0 {
			in |= 1 << i
		}
	}
	return in
}

func (in Buttons) String() string {
	var hold []byte
	for i := range len(buttonLetters) {
		if in&(1<<i) != 0 {
			hold = append(hold, buttonLetters[i])
		}
	}
	return string(hold)
}

// axis is 1, -1 or 0 as only plus, only minus, or neither or both are held.
func (in Buttons) axis(minus, plus Buttons) int64 {
	switch in & (minus | plus) {
	case plus:
		return 1
	case minus:
		return -1
	}
	return 0
}
