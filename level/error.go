package level

import (
	"strconv"
	"strings"
)

// An Error reports bad input: where it is, what is wrong, and what would work.
// Whoever knows more about the place fills it in on the way up.
type Error struct {
	File string
	// Line and Column count from 1, and are 0 when they are not known.
	Line, Column int
	// Key is the setting at fault, such as "player.gravity", if there is one.
	Key   string
	Cause string
	Hint  string
}

func (e *Error) Error() string {
	var place []string
	if e.File != "" {
		place = append(place, e.File)
	}
	if e.Line > 0 {
		place = append(place, strconv.Itoa(e.Line))
		if e.Column > 0 {
			place = append(place, strconv.Itoa(e.Column))
		}
	}
	text := e.Cause
	if len(place) > 0 {
		text = strings.Join(place, ":") + ": " + text
	}
	if e.Hint != "" {
		text += "\nhint: " + e.Hint
	}
	return text
}

// number formats a value as a person would type it.
func number(v float64) string { return strconv.FormatFloat(v, 'g', 10, 64) }
