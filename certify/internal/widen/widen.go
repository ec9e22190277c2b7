// Package widen measures take-off windows: it finds the widest that the checker accepts. It is not trusted.
package widen

import (
	"context"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/certify/internal/drafting"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// grain is the step to which a window's ends are found. They are its multiples, so they do not depend on where the search began.
const grain = physics.Pixel / 2

// A widener goes along a route that does not fork.
type widener struct {
	checker *witness.Checker
	body    *physics.Body
	shapes  map[string]int
	route   []cert.Segment
}

// An arrival is what is known as a segment begins.
type arrival struct {
	entry    cert.Footing
	gone     setting.Taken
	counters witness.Counters
}

// Windows returns a route that holds, with the widest window for each of the segments that is wanted. Those have none yet.
// A window is as wide as the jump works from, and leaves the player able to go on. The other figures are left as they were.
func Windows(ctx context.Context, w *physics.World, slack int, margin int64, route []cert.Segment, isWanted []bool) []cert.Segment {
	wd := widener{checker: witness.New(ctx, w, slack, margin), body: &w.Body, shapes: setting.Takeable(w.Level), route: slices.Clone(route)}
	forks := func(s cert.Segment) bool { return len(s.To) > 1 }
	at := arrival{entry: route[0].Entry}
	ok := !slices.ContainsFunc(route, forks)
	for i := 0; ok && i < len(route); i++ {
		if isWanted[i] {
			wd.route[i].Window = wd.widest(i, at)
		}
		at, ok = wd.play(i, wd.route[i], at)
	}
	return wd.route
}

// play plays one version of a segment, and returns how the next begins. It fails if the next cannot begin where this one ends.
func (wd *widener) play(index int, s cert.Segment, at arrival) (arrival, bool) {
	figures, takes, ok := wd.measure(s, at)
	if !ok || index+1 == len(wd.route) {
		return arrival{}, ok
	}
	next := &wd.route[index+1]
	after := arrival{entry: drafting.FootingOf(wd.body, figures.Exit, figures.Carried), gone: at.gone.With(takes), counters: figures.After}
	if next.Entry == wd.route[index].Exit {
		return after, true
	}
	after.entry = next.Entry
	return after, physics.FixedRect(next.Entry.Rect).Contains(figures.Exit) || physics.FixedRect(next.Approach).Contains(figures.Exit)
}

func (wd *widener) measure(s cert.Segment, at arrival) (figures witness.Figures, takes []int, ok bool) {
	takes, err := witness.TakesOf(&s, wd.shapes, at.gone)
	if err != nil {
		return figures, nil, false
	}
	s.Entry = at.entry
	wd.checker.Work.Renew()
	wd.checker.Before = at.counters
	figures, ends, err := wd.checker.Play(&s, at.gone, takes)
	failsToWin := len(s.To) == 0 && len(ends) > 0
	return figures, takes, err == nil && !failsToWin
}

// accepts reports whether a segment holds with a window, and so do those after it, until they begin as they used to.
func (wd *widener) accepts(index int, window cert.Window, at arrival) bool {
	s := wd.route[index]
	s.Window = window
	at, ok := wd.play(index, s, at)
	for i := index + 1; ok && i < len(wd.route); i++ {
		usual := &wd.route[i].Entry
		if usual.VX == at.entry.VX && physics.FixedRect(usual.Rect).Contains(physics.FixedRect(at.entry.Rect)) {
			break
		}
		at, ok = wd.play(i, wd.route[i], at)
	}
	return ok
}

// widest returns a segment's widest window, or none if even the ground that its own runs jump from is not accepted.
func (wd *widener) widest(index int, at arrival) cert.Window {
	runUp := wd.route[index]
	jump := slices.IndexFunc(runUp.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
	if jump < 1 {
		return cert.Window{}
	}
	runUp.Phases = runUp.Phases[:jump]
	runUp.Takes = nil
	runUp.To = []int{runUp.From + 1}
	figures, _, ok := wd.measure(runUp, at)
	x0, x1 := figures.Exit.X0, figures.Exit.X1
	accepts := func(x0, x1 int64) bool { return wd.accepts(index, windowOf(x0, x1), at) }
	if !ok || !accepts(x0, x1) {
		return cert.Window{}
	}
	// A jump begins between where the segment begins and where it ends.
	all := physics.FixedRect(at.entry.Rect).Union(physics.FixedRect(runUp.Exit.Rect))
	x0 = -furthest(-x0, -all.X0, func(x int64) bool { return accepts(-x, x1) })
	x1 = furthest(x1, all.X1, func(x int64) bool { return accepts(x0, x) })
	return windowOf(x0, x1)
}

func windowOf(x0, x1 int64) cert.Window {
	return cert.Window{X0: physics.Pixels(x0), X1: physics.Pixels(x1)}
}

// furthest returns the greatest multiple of the grain up to a limit that works, or else an x that is known to.
func furthest(known, limit int64, works func(int64) bool) int64 {
	best := known
	low := known &^ (grain - 1)
	high := limit&^(grain-1) + grain
	for high-low > grain {
		middle := (low + high) / 2 &^ (grain - 1)
		if works(middle) {
			low = middle
			best = middle
		} else {
			high = middle
		}
	}
	return best
}
