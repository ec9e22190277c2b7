package certify

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/skip"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/tally"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A must is a thing that a win cannot do without, with the bit by which a holding has it.
type must struct {
	shape int
	bits  tally.Holding
}

func (m must) isIn(h tally.Holding) bool {
	return h.Stage&m.bits.Stage != 0 || h.Followed&m.bits.Followed != 0
}

// musts returns the required things that an argument follows, and the keys and power-ups that are required or that the sweep needs.
func (s *session) musts(a *cert.Argument) (musts []must) {
	shapes := setting.Takeable(s.w.Level)
	for i, id := range a.Follows {
		musts = append(musts, must{shapes[id], tally.Holding{Followed: 1 << i}})
	}
	meter := work.New(s.ctx, s.w)
	for i, boost := range s.w.Boosts {
		without := setting.New(skip.Without(s.w, boost.Shape), physics.Fixed(s.Certificate.Margin), meter)
		if skip.Check(without, nil, "it") == nil {
			musts = append(musts, must{boost.Shape, tally.Holding{Stage: 1 << i}})
		}
	}
	return musts
}

// reportNoOrder reports why no run takes all that a win needs and gets to a goal, and whether it has found things to blame.
func (s *session) reportNoOrder(lead string, a *cert.Argument) bool {
	musts := s.musts(a)
	if len(musts) == 0 {
		return false
	}
	mayHold := func(m must) bool { return slices.ContainsFunc(s.holdings, m.isIn) }
	mayFinishWith := func(m must) bool {
		return slices.ContainsFunc(s.holdings, func(h tally.Holding) bool { return h.Goal && m.isIn(h) })
	}
	taken := slices.DeleteFunc(slices.Clone(musts), func(m must) bool { return !mayHold(m) })
	rivals := s.rivalsAmong(taken)
	missed := slices.IndexFunc(musts, func(m must) bool { return !mayHold(m) })
	trap := s.lastTaken(taken, mayFinishWith)
	blamed := musts
	cause := "a win needs %s, and no run takes them all and then gets to the goal"
	switch {
	case len(rivals) == 2:
		blamed = rivals
		cause = "a win needs both %s, and they exclude each other: whoever takes one cannot get to the other"
	case len(rivals) > 2:
		blamed = rivals
		cause = "a win needs %s, and they exclude each other: whoever takes one cannot get to the others"
	case missed >= 0:
		blamed = musts[missed : missed+1]
		cause = "a win needs %s, and no run gets to it"
	case trap >= 0:
		blamed = taken[trap : trap+1]
		cause = "a win needs %s, and whoever has taken it cannot get to the goal"
	}
	var names []string
	for _, m := range blamed {
		names = append(names, s.mustAt(&s.w.Level.Shapes[m.shape]))
	}
	s.find(Blocked, middleOf(s.w.Level.Shapes[blamed[0].shape].Bounds()), "%s: "+cause, lead, check.InWords(names, "and"))
	s.offerToExcuse(blamed)
	return true
}

// lastTaken returns the index of the thing that the tally came to last, among those with which no run finishes, or -1.
// The way ends there, and the others only lie on it.
func (s *session) lastTaken(taken []must, mayFinishWith func(must) bool) int {
	last, latest := -1, -1
	for i, m := range taken {
		if first := slices.IndexFunc(s.holdings, m.isIn); first > latest && !mayFinishWith(m) {
			last = i
			latest = first
		}
	}
	return last
}

// rivalsAmong returns some things of which no run takes two. It returns none unless there are at least two.
func (s *session) rivalsAmong(musts []must) []must {
	for i, first := range musts {
		rivals := []must{first}
		for _, next := range musts[i+1:] {
			goesWith := func(m must) bool {
				return slices.ContainsFunc(s.holdings, func(h tally.Holding) bool { return m.isIn(h) && next.isIn(h) })
			}
			if !slices.ContainsFunc(rivals, goesWith) {
				rivals = append(rivals, next)
			}
		}
		if len(rivals) > 1 {
			return rivals
		}
	}
	return nil
}

func (s *session) mustAt(shape *level.Shape) string {
	if shape.Required {
		return "the required " + strings.TrimPrefix(s.thingAt(shape), "the ")
	}
	return s.thingAt(shape)
}

// offerToExcuse adds to the latest finding the repairs that leave at most one of some things required.
func (s *session) offerToExcuse(blamed []must) {
	if !s.asked.Diagnose {
		return
	}
	const mostTries = 3
	for kept := range min(len(blamed), mostTries) {
		easier := *s.w.Level
		easier.Shapes = slices.Clone(easier.Shapes)
		var names []string
		for i, m := range blamed {
			if shape := &easier.Shapes[m.shape]; shape.Required && (i != kept || len(blamed) == 1) {
				shape.Required = false
				names = append(names, s.thingAt(shape))
			}
		}
		if len(names) > 0 && s.provable(&easier, &s.f.Player) {
			s.offer("do not require "+check.InWords(names, "or"), &easier, &s.f.Player)
		}
	}
}
