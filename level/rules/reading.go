package rules

import (
	"fmt"

	"github.com/surefoot-pcg/surefoot/level"
)

// A Reading is what a reader made of a file.
type Reading struct {
	Level level.Level
	// Player is nil unless the file describes one, as a map that Surefoot exported does, or a Godot scene in part.
	Player *level.Player
	// Route is empty unless the file keeps a certificate's segments, as JSON. They are only something to try.
	Route string
	// Guesses says what each layer and object was taken for, in the order of the file.
	Guesses []Guess
	// Notes are remarks that a designer should see, such as where a start was put that the file does not mark.
	Notes []string
	// StartMarked is false if the reader had to find a floor to start on.
	StartMarked bool
	// Levels names the rooms of a world whose rooms are separate levels. Read each with the rules' Room for its verdict.
	Levels []string
}

// A Guess says what one group of things was taken for.
type Guess struct {
	// Table and Key are the rule that selects the things, such as "layer" and "Ground".
	// The table "level" is for a setting of the whole level, such as "time_limit".
	Table, Key string
	Meaning    string
	// What counts the things, such as "212 tiles".
	What string
	// FromRules is set if a rule decided, rather than the reader.
	FromRules bool
	// Partial is set if the rule would also select things that were taken for something else.
	Partial bool
	// Doubtful is set if the guess could go another way, which a rule that repeated it would rule out.
	Doubtful bool
}

func (g Guess) String() string {
	text := fmt.Sprintf("%s %q (%s): %s", g.Table, g.Key, g.What, g.Meaning)
	if g.Doubtful {
		text += " (in doubt)"
	}
	return text
}
