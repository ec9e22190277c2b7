package levelgen

import "github.com/surefoot-pcg/surefoot/internal/physics"

// A note is one challenge of a group, before it is fitted to the ground.
type note struct {
	idea idea
	// with is the idea that it is combined with, or noIdea.
	with idea
	lie  lie
	// ease widens the window, or narrows it, by a fraction of the range of windows.
	ease int64
	// varied asks for the idea's raised or taller form.
	varied bool
	// lean is 1 or -1 to make a gap step up or down.
	lean int64
}

// A score remembers what the level has shown so far, so that each idea is met
// alone and easy before it is varied, and varied before it is combined.
type score struct {
	played      [ideas]int64
	lastLead    idea
	lastPattern int
}

// choose draws an idea by weight, favouring those that have had less than their share.
func (b *builder) choose(allowed func(idea) bool) idea {
	var weights, played [2]int64
	for i := range ideas {
		weights[i/3], played[i/3] = weights[i/3]+b.weights[i], played[i/3]+b.played[i]
	}
	chosen, total := noIdea, int64(0)
	for i := range ideas {
		if b.weights[i] == 0 || !allowed(i) {
			continue
		}
		// Each challenge by which its kind is ahead of its share halves an idea's claim twice.
		ahead := played[i/3] - (played[0]+played[1])*weights[i/3]/(weights[0]+weights[1])
		share := (played[i/3]*b.weights[i]/weights[i/3] - b.played[i]) / 2
		claim := max(b.weights[i]<<12>>min(max(2*ahead-share+6, 0), 24), 1)
		// A level should show most of its ideas before it comes back to one.
		if b.played[i] == 0 && b.cfg.Level.Style != Platforms {
			claim *= 4
		}
		if total += claim; b.random.Int64N(total) < claim {
			chosen = i
		}
	}
	return chosen
}

// nextGroup writes the notes of the next group, or none if every idea is turned off.
func (b *builder) nextGroup() []note {
	lead := b.choose(func(i idea) bool { return i != b.lastLead || i == pits && b.cfg.Level.Style == Platforms })
	if lead == noIdea || b.cfg.Level.Style == Platforms && b.weights[pits] > 0 && b.played[pits] == 0 {
		lead = pick(lead == noIdea, b.lastLead, pits)
	}
	if lead == noIdea {
		return nil
	}
	patterns := pick(b.played[lead] == 0, introductions, developments)
	pattern := b.random.IntN(len(patterns))
	if pattern == b.lastPattern {
		pattern = (pattern + 1) % len(patterns)
	}
	b.lastLead, b.lastPattern = lead, pattern
	return b.spell(patterns[pattern], lead)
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
)

func (b *builder) spell(pattern string, lead idea) []note {
	const nudge = whole / 5
	lean := pick[int64](b.wanted(b.ground.End().X+4*b.Span) > b.ground.End().Y, 1, -1)
	bend := pick(b.chance(whole/2), hollow, ridge)
	notes, shown, other := make([]note, len(pattern)), b.played, noIdea
	for i, letter := range pattern {
		n := note{idea: lead, with: noIdea}
		switch letter {
		case 'b':
			other = b.choose(func(i idea) bool { return i != lead && i != other })
			fallthrough
		case 'r':
			n.idea = pick(other == noIdea, lead, other)
		case 'c':
			// A second combination in the group looks for a new partner.
			n.with, other = b.partnerFor(lead, other, &shown), noIdea
			if n.with != noIdea && shown[n.with] == 0 {
				n.idea, n.with, other = n.with, noIdea, n.with
			}
		}
		switch {
		case shown[n.idea] == 0:
			n.lie, n.ease = even, nudge
		case letter == 's':
			n.lie, n.lean = incline, lean
		case letter != 'a' && n.with == noIdea && (letter != 'b' || n.idea == lead):
			n.lie, n.varied = pick(b.chance(whole/2), bend, incline), true
			if bend = hollow + ridge - bend; letter == 't' || letter == 'c' {
				n.ease = -nudge
			}
		}
		// Islands stay small when most jumps cross a gap.
		if b.cfg.Level.Style == Platforms && n.idea != pits && n.idea != blocks && n.with == noIdea && shown[n.idea] > 0 && shown[pits] > 0 {
			n.with = pits
		}
		shown[n.idea]++
		notes[i] = n
	}
	return notes
}

// partnerFor returns an idea that combines with the lead, or noIdea. It prefers the favourite, and then any that has been shown.
func (b *builder) partnerFor(lead, favourite idea, shown *[ideas]int64) idea {
	combines := func(i idea) bool {
		_, ok := combined(lead, i, false)
		return ok
	}
	if combines(favourite) {
		return favourite
	}
	if known := b.choose(func(i idea) bool { return combines(i) && shown[i] > 0 }); known != noIdea {
		return known
	}
	return b.choose(combines)
}

// difficultyAt reads the config's list, spread evenly along the level. A set piece has one difficulty all through.
func (b *builder) difficultyAt(x int64) int64 {
	list, along := b.cfg.Level.Difficulty, min(x/(b.length/whole+1), whole-1)
	if b.act != nil {
		along = b.act.along
	}
	along *= int64(len(list) - 1)
	i, t := along/whole, along%whole
	if t == 0 {
		return physics.Fixed(list[i])
	}
	return (physics.Fixed(list[i])*(whole-t) + physics.Fixed(list[i+1])*t) / whole
}
