package check

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A played is what Play returned for a draft, with copies of all that it read.
// A certificate made of drafts is then checked without playing each one twice.
type played struct {
	phases  []cert.Phase
	takes   []int
	gone    Taken
	figures Figures
	ends    []physics.Box
	work    int
}

type playedKey struct {
	entry   cert.Footing
	window  cert.Window
	toGoal  bool
	purpose Purpose
	before  Counters
}

func (c *Checker) keyOf(s *cert.Segment) playedKey {
	// Play reads the time only for a limit or an adversary, and the age only up to the last step of fatigue.
	read := Counters{Age: min(c.Before.Age, c.root.Fatigue.Every*c.root.Fatigue.Steps), Wounds: c.Before.Wounds}
	if c.root.TimeLimit > 0 || len(c.root.Roamers) > 0 {
		read.Ticks = c.Before.Ticks
	}
	return playedKey{s.Entry, s.Window, len(s.To) == 0, c.Purpose, read}
}

// playDraft is Play, and remembers the result.
func (c *Checker) playDraft(s *cert.Segment, gone Taken, takes []int) (Figures, []physics.Box, error) {
	before := c.Work
	figures, ends, err := c.Play(s, gone, takes)
	if err != nil {
		return figures, nil, err
	}
	if c.drafts == nil {
		c.drafts = map[playedKey][]*played{}
	}
	p := &played{slices.Clone(s.Phases), slices.Clone(takes), gone, figures, slices.Clone(ends), before - c.Work}
	c.drafts[c.keyOf(s)] = append(c.drafts[c.keyOf(s)], p)
	return figures, p.ends, nil
}

// replay is Play, unless this checker has played the very same draft. It costs the same work either way.
func (c *Checker) replay(s *cert.Segment, gone Taken, takes []int) (Figures, []physics.Box, error) {
	for _, p := range c.drafts[c.keyOf(s)] {
		if slices.Equal(p.phases, s.Phases) && slices.Equal(p.takes, takes) && slices.Equal(p.gone, gone) {
			p.figures.After.Ticks = min(c.Before.Ticks+int64(p.figures.Ticks), Forever)
			return p.figures, p.ends, c.spend(p.work, p.figures.Tube)
		}
	}
	return c.Play(s, gone, takes)
}

// Renewed returns this checker with a full budget, if it is the one that New would
// make for a certificate, and otherwise nil.
func (c *Checker) Renewed(w *physics.World, slack int, margin int64) *Checker {
	if c == nil || c.root != w || c.slack != slack || c.margin != margin {
		return nil
	}
	c.Work, c.Purpose, c.run, c.w, c.Before = MaxWork, Winning, run{}, w, Counters{}
	clear(c.worlds)
	return c
}
