// Package rhythm chooses which challenges come, in what groups and in what order. It knows nothing of their sizes.
package rhythm

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
)

// A Note is one challenge of a group, before it is fitted to the ground.
type Note struct {
	Idea Idea
	// With is the idea that it is combined with, or noIdea.
	With    Idea
	Contour Contour
	// Ease widens the window, or narrows it, by a fraction of the range of windows.
	Ease int64
	// Varied asks for the idea's raised or taller form.
	Varied bool
	// Lean is 1 or -1 to make a gap step up or down.
	Lean int64
}

// A Score remembers what the level has shown so far, so that each idea is met
// alone and easy before it is varied, and varied before it is combined.
type Score struct {
	// weights says how often each idea should come, and shown how often it has.
	weights, shown [IdeaCount]int64
	// islands is set for a level of islands over a drop, which wants most jumps to cross a gap.
	islands     bool
	dice        dice.Dice
	lastLead    Idea
	lastPattern int
	// theme leads the first group and the climax, and ledgeTheme is its like among the challenges of several jumps.
	theme       Idea
	ledgeTheme  *challenges.Challenge
	ledgesShown map[*challenges.Challenge]int64
	// isSeasoned says that the player has played before.
	isSeasoned bool
	// shuns holds the ideas that the next group should do without.
	shuns [IdeaCount]bool
}

// NewScore returns the score of a level that has shown nothing yet.
func NewScore(weights [IdeaCount]int64, islands bool, d dice.Dice) *Score {
	return &Score{weights: weights, islands: islands, dice: d, lastLead: noIdea, lastPattern: -1, theme: noIdea}
}

// Record notes that the level has shown an idea once more.
func (s *Score) Record(i Idea) { s.shown[i]++ }

// AssumeShown counts each idea, with a chance, as one that the player has met already.
func (s *Score) AssumeShown(chance int64) {
	for i := range IdeaCount {
		if s.weights[i] > 0 && s.dice.Chance(chance) {
			s.Record(i)
		}
	}
	s.isSeasoned = s.dice.Chance(chance)
}

// choose draws an idea by weight, favouring those that have had less than their share.
func (s *Score) choose(allowed func(Idea) bool) Idea {
	var weights, played [2]int64
	for i := range IdeaCount {
		weights[i.kind()] += s.weights[i]
		played[i.kind()] += s.shown[i]
	}
	chosen, total := noIdea, int64(0)
	for i := range IdeaCount {
		if s.weights[i] == 0 || s.shuns[i] || !allowed(i) {
			continue
		}
		// Each challenge by which its kind is ahead of its share halves an idea's claim twice.
		kind := i.kind()
		ahead := played[kind] - (played[0]+played[1])*weights[kind]/(weights[0]+weights[1])
		behind := (played[kind]*s.weights[i]/weights[kind] - s.shown[i]) / 2
		halvings := min(max(2*ahead-behind+6, 0), 24)
		claim := max(s.weights[i]<<12>>halvings, 1)
		// A level should show most of its ideas before it comes back to one.
		if s.shown[i] == 0 && !s.islands {
			claim *= 4
		}
		total += claim
		if s.dice.Rand.Int64N(total) < claim {
			chosen = i
		}
	}
	return chosen
}

// A Cue says what a group is for.
type Cue struct {
	// Lean is 1 if the ground would like to rise from here, and otherwise -1.
	Lean int64
	// IsLowRoad says that a high road passes over it, so that it should have nothing that must be taken.
	IsLowRoad bool
	IsClimax  bool
}

// NextGroup writes the notes of the next group, or none if every idea is turned off.
func (s *Score) NextGroup(cue Cue) []Note {
	hasOthers := s.weights[Spikes]+s.weights[Pits]+s.weights[Blocks] > 0
	s.shuns[Jewels], s.shuns[Platforms] = cue.IsLowRoad && hasOthers, cue.IsLowRoad && hasOthers
	lead := s.choose(func(i Idea) bool { return i != s.lastLead || i == Pits && s.islands })
	if lead == noIdea {
		lead = s.lastLead
	} else if s.islands && s.weights[Pits] > 0 && s.shown[Pits] == 0 {
		lead = Pits
	}
	if lead == noIdea {
		return nil
	}
	patterns := developments
	if s.shown[lead] == 0 {
		patterns = introductions
	}
	if s.theme == noIdea {
		s.theme = lead
	} else if cue.IsClimax && !s.shuns[s.theme] {
		lead, patterns = s.theme, climaxes
	}
	pattern := s.dice.Rand.IntN(len(patterns))
	if pattern == s.lastPattern {
		pattern = (pattern + 1) % len(patterns)
	}
	s.lastLead = lead
	s.lastPattern = pattern
	return s.spell(patterns[pattern], lead, cue.Lean)
}

// A pattern is a group's shape, a letter a note:
//
//	i  the lead idea, plain, easy and on flat ground
//	a  the lead idea, as the ground lies
//	v  the lead idea varied: on a slope or a bend, raised or taller
//	t  like v, with a tighter window
//	s  the lead idea as one of a flight of stairs
//	b  another idea, which is plain and easy too if the level has not shown it
//	r  that other idea again, varied
//	c  the lead idea combined with a partner, or the partner alone if the level has yet to show it
var (
	introductions = []string{"ivc", "ibc", "ibt", "ibvc", "icb", "ivbc", "isc", "ibrc", "ibcc", "ivb", "ibbc", "icbc"}
	developments  = []string{"sss", "vbc", "avt", "bcc", "abar", "cvc", "ssc", "vc", "cbt", "bcb", "cbc", "ccbc"}
	climaxes      = []string{"vcct", "ctc", "cvct", "scct"}
)

// spell turns a pattern into notes.
func (s *Score) spell(pattern string, lead Idea, lean int64) []Note {
	const nudge = dice.Whole / 5
	// Bends take turns.
	bend, nextBend := Ridge, Hollow
	if s.dice.Toss() {
		bend, nextBend = nextBend, bend
	}
	notes := make([]Note, len(pattern))
	shown := s.shown
	other := noIdea
	for i, letter := range pattern {
		n := Note{Idea: lead, With: noIdea}
		switch letter {
		case 'b':
			other = s.choose(func(i Idea) bool { return i != lead && i != other })
			fallthrough
		case 'r':
			if other != noIdea {
				n.Idea = other
			}
		case 'c':
			// A second combination in the group looks for a new partner.
			n.With = s.partnerFor(lead, other, &shown)
			other = noIdea
			if n.With != noIdea && shown[n.With] == 0 {
				other = n.With
				n.Idea = n.With
				n.With = noIdea
			}
		}
		switch {
		case shown[n.Idea] == 0:
			n.Contour, n.Ease = Even, nudge
		case letter == 's':
			n.Contour, n.Lean = Incline, lean
		case letter != 'a' && n.With == noIdea && (letter != 'b' || n.Idea == lead):
			n.Varied = true
			n.Contour = Incline
			if s.dice.Toss() {
				n.Contour = bend
			}
			bend, nextBend = nextBend, bend
			if letter == 't' || letter == 'c' {
				n.Ease = -nudge
			}
		}
		// Islands stay small when most jumps cross a gap.
		if s.islands && n.Idea != Pits && n.Idea != Blocks && n.With == noIdea && shown[n.Idea] > 0 && shown[Pits] > 0 {
			n.With = Pits
		}
		shown[n.Idea]++
		notes[i] = n
	}
	return notes
}

// partnerFor returns an idea that combines with the lead, or noIdea. It prefers the favourite, and then any that has been shown.
func (s *Score) partnerFor(lead, favourite Idea, shown *[IdeaCount]int64) Idea {
	combines := func(i Idea) bool {
		_, ok := Combined(lead, i, false)
		return ok
	}
	if combines(favourite) {
		return favourite
	}
	known := s.choose(func(i Idea) bool { return combines(i) && shown[i] > 0 })
	if known != noIdea {
		return known
	}
	return s.choose(combines)
}

// A Contour is how the ground around a challenge is shaped.
type Contour uint8

// The contours.
const (
	Natural Contour = iota // follows the relief
	Even                   // flat
	Incline                // a marked slope, whichever way the relief leans
	Hollow                 // down, then up
	Ridge                  // up, then down
)
