// Package widen measures take-off windows: it finds the widest that the checker accepts. It is not trusted.
package widen

import (
	"context"
	"maps"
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

// A widener goes along a route that holds.
type widener struct {
	checker *witness.Checker
	body    *physics.Body
	shapes  map[string]int
	// countsTime says that a jump which takes longer may spoil any later one.
	countsTime bool
	route      []cert.Segment
	// indexOf finds a segment by its From.
	indexOf map[int]int
	// arrivals holds how each segment begins, or nil where that is not known.
	arrivals []*arrival
	// latest holds, by segment, counters with which the rest of the route has been seen to hold.
	latest map[int]witness.Counters
}

// An arrival is what is known as a segment begins.
type arrival struct {
	entry    cert.Footing
	gone     setting.Taken
	counters witness.Counters
}

func newWidener(ctx context.Context, w *physics.World, slack int, margin int64, route []cert.Segment) *widener {
	wd := &widener{
		checker:    witness.New(ctx, w, slack, margin),
		body:       &w.Body,
		shapes:     setting.Takeable(w.Level),
		countsTime: w.TimeLimit > 0 || w.Level.Fatigue != nil,
		route:      slices.Clone(route),
		indexOf:    map[int]int{},
		arrivals:   make([]*arrival, len(route)),
		latest:     map[int]witness.Counters{},
	}
	for i := range route {
		wd.indexOf[route[i].From] = i
	}
	if _, err := wd.checker.Settle(); err == nil {
		wd.arrivals[0] = &arrival{entry: route[0].Entry, counters: wd.checker.Before}
	}
	return wd
}

// Together returns a route that holds, with the widest window for each of the segments that is wanted. Those have none yet.
// A window is as wide as the jump works from with no more damage, and leaves the player able to go on. The other figures are left as they were.
func Together(ctx context.Context, w *physics.World, slack int, margin int64, route []cert.Segment, isWanted []bool) []cert.Segment {
	wd := newWidener(ctx, w, slack, margin, route)
	for i := range route {
		if isWanted[i] {
			wd.route[i].Window = wd.widest(i)
		}
		wd.pass(i)
	}
	return wd.route
}

// Each returns the widest window that each of the wanted segments could have, if it were the only one in a route that has none.
func Each(ctx context.Context, w *physics.World, slack int, margin int64, route []cert.Segment, isWanted []bool) []cert.Window {
	wd := newWidener(ctx, w, slack, margin, route)
	windows := make([]cert.Window, len(route))
	for i := range route {
		if isWanted[i] {
			windows[i] = wd.widest(i)
		}
		wd.pass(i)
	}
	return windows
}

// pass plays a segment as the route has it, and notes how those that follow it begin.
func (wd *widener) pass(index int) {
	at := wd.arrivals[index]
	if at == nil {
		return
	}
	figures, takes, ok := wd.measure(wd.route[index], *at)
	if !ok {
		return
	}
	for _, node := range wd.route[index].To {
		next := wd.indexOf[node]
		after, _ := wd.handOver(index, next, &figures, at.gone.With(takes))
		if other := wd.arrivals[next]; other != nil {
			after.entry = wd.route[next].Entry
			after.counters.Ticks = max(after.counters.Ticks, other.counters.Ticks)
			after.counters.Age = max(after.counters.Age, other.counters.Age)
			after.counters.Wounds = max(after.counters.Wounds, other.counters.Wounds)
		}
		wd.arrivals[next] = &after
	}
}

// handOver returns how one segment begins after another, and whether every run of that one gets there.
func (wd *widener) handOver(index, next int, figures *witness.Figures, gone setting.Taken) (arrival, bool) {
	s := &wd.route[next]
	after := arrival{entry: s.Entry, gone: gone, counters: figures.After}
	switch {
	case next == index+1 && s.Entry == wd.route[index].Exit:
		after.entry = drafting.FootingOf(wd.body, drafting.Outward(figures.Exit), figures.Carried)
		return after, true
	case physics.FixedRect(s.Entry.Rect).Contains(figures.Exit):
		return after, true
	}
	after.counters = after.counters.Lingered()
	return after, physics.FixedRect(s.Approach).Contains(figures.Exit)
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

// goesOn reports whether the segments after one hold, when it has ended as some figures say. It plays them until one begins in a way that is known to do.
func (wd *widener) goesOn(index int, figures witness.Figures, gone setting.Taken) bool {
	passed := map[int]witness.Counters{}
	for len(wd.route[index].To) > 0 {
		s := &wd.route[index]
		if len(s.To) > 1 {
			// Which runs take which branch is known only for the exit that it has.
			return !wd.countsTime && physics.FixedRect(s.Exit.Rect).Contains(figures.Exit)
		}
		next := wd.indexOf[s.To[0]]
		at, ok := wd.handOver(index, next, &figures, gone)
		if !ok {
			return false
		}
		usual := &wd.route[next].Entry
		if usual.VX == at.entry.VX && physics.FixedRect(usual.Rect).Contains(physics.FixedRect(at.entry.Rect)) {
			if wd.isInTime(next, at.counters) {
				break
			}
			passed[next] = at.counters
		}
		var takes []int
		if figures, takes, ok = wd.measure(wd.route[next], at); !ok {
			return false
		}
		gone = gone.With(takes)
		index = next
	}
	maps.Copy(wd.latest, passed)
	return true
}

// isInTime reports whether it is known that a run may begin a segment so late.
func (wd *widener) isInTime(index int, counters witness.Counters) bool {
	latest, isKnown := wd.latest[index]
	return !wd.countsTime || isKnown && counters.Ticks <= latest.Ticks && counters.Age <= latest.Age
}

// widest returns a segment's widest window, or none if even the ground that its own runs jump from is not accepted.
func (wd *widener) widest(index int) cert.Window {
	at := wd.arrivals[index]
	if at == nil {
		return cert.Window{}
	}
	x0, x1, ok := wd.takeOffs(index)
	usual, _, _ := wd.measure(wd.route[index], *at)
	var widest cert.Window
	accepts := func(x0, x1 int64) bool {
		s := wd.route[index]
		s.Window = cert.Window{X0: physics.Pixels(x0), X1: physics.Pixels(x1)}
		figures, takes, ok := wd.measure(s, *at)
		hurtsMore := figures.Wounds > usual.Wounds || figures.After.Wounds > usual.After.Wounds
		if !ok || hurtsMore || !wd.goesOn(index, figures, at.gone.With(takes)) {
			return false
		}
		widest = s.Window
		widest.Ticks = physics.Pixels(drafting.RoundDown(figures.WindowTicks))
		return true
	}
	if !ok || !accepts(x0, x1) {
		return cert.Window{}
	}
	// A jump begins between where the segment begins and where it ends.
	all := physics.FixedRect(at.entry.Rect).Union(usual.Tube)
	x0 = -furthest(-x0, -all.X0, func(x int64) bool { return accepts(-x, x1) })
	furthest(x1, all.X1, func(x int64) bool { return accepts(x0, x) })
	return widest
}

// takeOffs returns the range that a segment's own runs jump from, if they run up to a jump.
func (wd *widener) takeOffs(index int) (x0, x1 int64, ok bool) {
	runUp := wd.route[index]
	jump := slices.IndexFunc(runUp.Phases, func(p cert.Phase) bool { return strings.Contains(p.Hold, "J") })
	if jump < 1 {
		return 0, 0, false
	}
	runUp.Phases = runUp.Phases[:jump]
	runUp.Takes = nil
	runUp.To = []int{runUp.From + 1}
	figures, _, ok := wd.measure(runUp, *wd.arrivals[index])
	return figures.Exit.X0, figures.Exit.X1, ok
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
