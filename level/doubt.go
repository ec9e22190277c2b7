package level

import (
	"errors"
	"fmt"
	"slices"
)

// MaxAlternatives is the most other readings that a level may have.
const MaxAlternatives = 23

// A Subject is what a reader's guess is about.
type Subject string

// The subjects.
const (
	AboutStart  Subject = "start"
	AboutGoal   Subject = "goal"
	AboutThings Subject = "things"
)

// A Bar is what a doubt keeps from being claimed.
type Bar string

// The bars.
const (
	BarsNothing    Bar = "nothing"    // it is only listed with what the verdict assumes
	BarsRefutation Bar = "refutation" // nothing is claimed to be impossible
	BarsVerdict    Bar = "verdict"    // the level is neither proven nor refuted
)

// A Doubt is a guess of a reader that no other reading can stand in for.
type Doubt struct {
	About Subject `json:"about"`
	Bars  Bar     `json:"bars"`
	// Says states the guess, or why it cannot be trusted.
	Says string `json:"says"`
	// Rule is a line of a rules file that would settle it.
	Rule string  `json:"rule,omitempty"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// An Alternative is another way to read the file that a level came from, given
// by how it differs from the level. A verdict must hold for each.
type Alternative struct {
	// Forks are the guesses that go the other way.
	Forks []Fork `json:"forks"`
	// Start, Goals and Unmodelled replace the level's, unless they are nil.
	Start      *Point       `json:"start,omitempty"`
	Goals      []Rect       `json:"goals,omitzero"`
	Unmodelled []Unmodelled `json:"unmodelled,omitzero"`
	// Without lists the ids of shapes that it lacks, and Shapes are those that it has besides.
	Without []string `json:"without,omitempty"`
	Shapes  []Shape  `json:"shapes,omitempty"`
}

// A Fork is a guess that could go two ways: the one that the level has taken, and the other.
type Fork struct {
	About Subject `json:"about"`
	Taken Answer  `json:"taken"`
	Other Answer  `json:"other"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
}

// An Answer is one way for a guess to go, and the lines of a rules file that would state it.
type Answer struct {
	Says string `json:"says"`
	Rule string `json:"rule"`
}

// ReadAs returns the level as one of its alternatives has it. That has no alternatives of its own.
func (l *Level) ReadAs(a *Alternative) Level {
	other := *l
	other.Alternatives = nil
	if a.Start != nil {
		other.Start = *a.Start
	}
	if a.Goals != nil {
		other.Goals = a.Goals
	}
	if a.Unmodelled != nil {
		other.Unmodelled = a.Unmodelled
	}
	gone := make(map[string]bool, len(a.Without))
	for _, id := range a.Without {
		gone[id] = true
	}
	kept := slices.DeleteFunc(slices.Clone(l.Shapes), func(s Shape) bool { return gone[s.ID] })
	other.Shapes = slices.Concat(kept, a.Shapes)
	return other
}

// SetStart states where the player starts, which settles every guess about that.
func (l *Level) SetStart(start Point) {
	l.Start = start
	l.settle(AboutStart)
	for i := range l.Alternatives {
		l.Alternatives[i].Start = nil
	}
}

// SetGoals states what wins, which settles every guess about that.
func (l *Level) SetGoals(goals []Rect) {
	l.Goals = goals
	l.settle(AboutGoal)
	for i := range l.Alternatives {
		l.Alternatives[i].Goals = nil
	}
}

// settle drops the doubts and the alternatives about a subject. It makes new lists, since copies of a level share the old ones.
func (l *Level) settle(subject Subject) {
	var doubts []Doubt
	for _, d := range l.Doubts {
		if d.About != subject {
			doubts = append(doubts, d)
		}
	}
	var alternatives []Alternative
	for _, a := range l.Alternatives {
		if !slices.ContainsFunc(a.Forks, func(f Fork) bool { return f.About == subject }) {
			alternatives = append(alternatives, a)
		}
	}
	l.Doubts = doubts
	l.Alternatives = alternatives
}

// Barring returns the doubts that have one of the bars.
func (l *Level) Barring(bars ...Bar) []Doubt {
	var doubts []Doubt
	for _, d := range l.Doubts {
		if slices.Contains(bars, d.Bars) {
			doubts = append(doubts, d)
		}
	}
	return doubts
}

func (l *Level) validateDoubts() error {
	const readAgain = "certify the editor's own file again"
	for i, d := range l.Doubts {
		if d.Bars != BarsNothing && d.Bars != BarsRefutation && d.Bars != BarsVerdict {
			key := fmt.Sprintf("level.doubts[%d].bars", i)
			return &Error{Key: key, Cause: fmt.Sprintf("%s %q is not known", key, d.Bars), Hint: "use nothing, refutation or verdict"}
		}
	}
	if len(l.Alternatives) > MaxAlternatives {
		return &Error{
			Key:   "level.alternatives",
			Cause: fmt.Sprintf("the level has more than %d alternatives", MaxAlternatives),
			Hint:  readAgain,
		}
	}
	for i := range l.Alternatives {
		key := fmt.Sprintf("level.alternatives[%d]", i)
		if len(l.Alternatives[i].Forks) == 0 {
			return &Error{Key: key, Cause: key + " has no forks", Hint: readAgain}
		}
		other := l.ReadAs(&l.Alternatives[i])
		if err := other.Validate(); err != nil {
			return &Error{Key: key, Cause: fmt.Sprintf("in %s, %s", key, causeOf(err)), Hint: readAgain}
		}
	}
	return nil
}

func causeOf(err error) string {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault.Cause
	}
	return err.Error()
}

func (l *Level) validateFills() error {
	count := 0
	for i, u := range l.Unmodelled {
		key := fmt.Sprintf("level.unmodelled[%d].fills", i)
		count += len(u.Fills)
		if count > MaxPoints/4 {
			return &Error{
				Key:   key,
				Cause: fmt.Sprintf("what is not modelled fills more than %d rectangles", MaxPoints/4),
				Hint:  "say what it is in a rules file",
			}
		}
		if slices.ContainsFunc(u.Fills, func(r Rect) bool { return !isRectangle(r) }) {
			return &Error{Key: key, Cause: key + " holds something that is not a rectangle", Hint: rectangleHint}
		}
	}
	return nil
}
