package rules

import (
	"fmt"
	"io"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
)

const preamble = `# What things in the level mean. Edit it, and pass it with --rules.
#
# A meaning is solid, one_way, hazard, ladder, target, item, start, goal or ignore;
# or, for what Surefoot does not model, may_help (it could get the player further)
# or unmodelled (it could not). A proof keeps clear of those, unless they are also
# harmless. Text after a colon is a label.
#
# Things that act are like "door key=red", "key=red", "power_up jump_speed=80",
# "zone gravity_scale=0.5", "guard left=48 right=48 speed=60", "hazard damage=1",
# "item heals=1", "item restores" and "moving one_way period=4".
`

// Write writes guesses as a rules file that gives the same level. A guess that
// is in doubt, or that no one rule can state, is written as a comment. One that [Read] has no room
// for is left out, and so will be guessed again.
func Write(w io.Writer, guesses []Guess) error {
	var text strings.Builder
	text.WriteString(preamble)
	kept := fitting(guesses)
	if left := len(guesses) - len(kept); left > 0 {
		fmt.Fprintf(&text, "#\n# Guesses left out as too long or too many: %d. A rule with a * can select them.\n", left)
	}
	guesses = kept
	for _, g := range guesses {
		if g.Table == "level" {
			fmt.Fprintf(&text, "\n%s = %s # from %s\n", g.Key, g.Meaning, g.What)
		}
	}
	for _, table := range [...]string{"char", "layer", "class", "property", "tile", "name", "id"} {
		heading := "\n[" + table + "]\n"
		written := map[string]bool{}
		for _, g := range guesses {
			if g.Table != table {
				continue
			}
			id := g.Key
			if table != "char" {
				id = strings.ToLower(id)
			}
			line := g.line()
			switch {
			case g.Partial || written[id]:
				line = disabled(line)
			case g.Doubtful:
				line = "# " + line + ", in doubt: remove the # if it is right"
			default:
				written[id] = true
			}
			text.WriteString(heading + line + "\n")
			heading = ""
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (g Guess) line() string {
	return fmt.Sprintf("%s = %s # %s", quote(g.Key), quote(g.Meaning), g.What)
}

func disabled(line string) string { return "# " + line + ", but not all that this would match" }

// fitting returns the guesses that keep a file within the limits on reading it, with room to edit it.
// What the user's own rules decided could not be guessed again, so it always stays.
func fitting(guesses []Guess) (kept []Guess) {
	room := tomlfile.MaxBytes / 2
	size := func(g Guess) int { return len(disabled(g.line())) + 1 }
	for _, g := range guesses {
		if g.FromRules {
			room -= size(g)
		}
	}
	for _, g := range guesses {
		if !g.FromRules {
			if size(g) > room || len(strings.ToLower(g.Table+"."+g.Key)) > tomlfile.MaxKey {
				continue
			}
			room -= size(g)
		}
		kept = append(kept, g)
	}
	return kept
}

// quote returns a TOML string. Go's own quoting has escapes that TOML lacks.
func quote(text string) string {
	var quoted strings.Builder
	for _, c := range text {
		switch {
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&quoted, `\u%04X`, c)
		default:
			quoted.WriteRune(c)
		}
	}
	return `"` + quoted.String() + `"`
}
