package route

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// A junction is ground on which an old route and a fresh one both begin a segment, with the same keys, power-ups and required things.
type junction struct{ old, fresh int }

// mostJunctions is how many are tried on each side of a broken segment.
const mostJunctions = 3

// bridge replaces the segments around a broken one with the part of a fresh route that lies between
// two junctions, widening that until it holds. It returns nil if it finds no join.
func (m *mender) bridge(segments []cert.Segment, broken int, fresh []cert.Segment) ([]cert.Segment, int) {
	if !slices.ContainsFunc(segments, func(s cert.Segment) bool { return s.Window != cert.Window{} || s.Name != "" }) {
		return nil, 0
	}
	before, after := m.junctionsAround(segments, broken, fresh)
	// Each widening passes over so many junctions. Past the last, the fresh route is taken from its start or to its end.
	widenings := []struct{ before, after int }{{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 2}, {0, len(after)}, {len(before), 0}}
	tried := map[[2]junction]bool{}
	for _, passed := range widenings {
		leave, rejoin := junction{}, junction{len(segments), len(fresh)}
		if passed.before < len(before) {
			leave = before[passed.before]
		}
		if passed.after < len(after) {
			rejoin = after[passed.after]
		}
		head, tail := segments[:leave.old], segments[rejoin.old:]
		if leave.fresh > rejoin.fresh || len(head)+len(tail) == 0 || tried[[2]junction{leave, rejoin}] {
			continue
		}
		tried[[2]junction{leave, rejoin}] = true
		joined, at := m.check(m.join(head, fresh[leave.fresh:rejoin.fresh], tail))
		rejoined := len(joined) - len(tail)
		if at == rejoined && len(tail) > 0 {
			joined, at = m.retime(joined, at)
		}
		if at > rejoined || joined != nil && at == len(joined) {
			return joined, at
		}
	}
	return nil, 0
}

// junctionsAround lists the junctions up to a segment and after it, nearest first. Where a fresh route
// is on the same ground several times, the first list has its last time and the second its first.
func (m *mender) junctionsAround(segments []cert.Segment, index int, fresh []cert.Segment) (before, after []junction) {
	old, other := Route{World: m.world, Segments: segments}, Route{World: m.world, Segments: fresh}
	starts := make([]*replay.Run, len(fresh))
	for i := range fresh {
		starts[i] = other.Begin(i, 0.5)
	}
	meetings := func(i int) (found []int) {
		at := old.Begin(i, 0.5)
		for j, start := range starts {
			differs := func(shape int) bool { return start.Taken[shape] != at.Taken[shape] }
			if fresh[j].Entry.VX == 0 && start.Stage == at.Stage && !slices.ContainsFunc(m.world.Required, differs) && walksTo(start, at) {
				found = append(found, j)
			}
		}
		return found
	}
	for i := index; i > 0 && len(before) < mostJunctions; i-- {
		if found := meetings(i); found != nil {
			before = append(before, junction{i, found[len(found)-1]})
		}
	}
	for i := index + 1; i < len(segments) && len(after) < mostJunctions; i++ {
		// A run that is under way can be taken up from rest only where it has a run-up.
		s := &segments[i]
		if s.Entry.VX != 0 && (firstJump(s) <= 0 || !isPosition(s.Phases[0].Until)) {
			continue
		}
		found := meetings(i)
		if len(before) > 0 {
			found = slices.DeleteFunc(found, func(j int) bool { return j < before[len(before)-1].fresh })
		}
		if len(found) > 0 {
			after = append(after, junction{i, found[0]})
		}
	}
	return before, after
}

// walksTo reports whether one body can walk to another, unhurt.
func walksTo(from, to *replay.Run) bool {
	way, step := sign(to.X-from.X), from.World.Body.Run
	if !from.Grounded() || !to.Grounded() || physics.Abs(to.Y-from.Y) > 2*physics.Abs(to.X-from.X)+step {
		return false
	}
	in := physics.Right
	if way < 0 {
		in = physics.Left
	}
	run := fork(from)
	for (to.X-run.X)*way > step {
		before := run.X
		if run.Tick(in); run.X == before || !run.Grounded() || run.Wounds > 0 {
			return false
		}
	}
	return physics.Abs(to.Y-run.Y) <= 2*step
}

// join brings the head to rest, since the prover's segments go from rest to rest, and starts the tail from rest.
func (m *mender) join(head, middle, tail []cert.Segment) []cert.Segment {
	body := &m.world.Body
	all := slices.Clone(head)
	if len(head) > 0 && head[len(head)-1].Exit.VX != 0 {
		exit := head[len(head)-1].Exit
		coast := math.Copysign(math.Ceil(physics.Pixels(physics.Coast(body.Run, body.Braking))), exit.VX)
		stop := level.Rect{X0: exit.X0 + min(coast, 0), Y0: exit.Y0, X1: exit.X1 + max(coast, 0), Y1: exit.Y1}
		all = append(all, cert.Segment{Kind: cert.Move, Name: "stop", Exit: cert.Footing{Rect: stop}, Phases: []cert.Phase{{Until: cert.Rest}}, To: []int{1}})
	}
	middleBegins := len(all)
	tailBegins := middleBegins + len(middle)
	all = slices.Concat(all, middle, tail)
	if len(tail) > 0 {
		all[tailBegins].Entry = m.restingEntry(tail[0].Entry)
	}
	for _, i := range []int{middleBegins, tailBegins} {
		if i >= len(all) {
			continue
		}
		start := m.file.Level.Start
		entry := all[i].Entry
		from := level.Rect{X0: start.X, Y0: start.Y, X1: start.X, Y1: start.Y}
		if i > 0 {
			from = all[i-1].Exit.Rect
		}
		x0 := min(from.X0, entry.X0)
		x1 := max(from.X1, entry.X1)
		// The ground between the two may rise and fall.
		all[i].Approach = level.Rect{X0: x0, Y0: min(from.Y0, entry.Y0) - (x1 - x0), X1: x1, Y1: max(from.Y1, entry.Y1) + (x1 - x0)}
	}
	return all
}

// restingEntry returns an entry at rest that is just wide enough to tap into: at the rear of one that is at a run, or else about its middle.
func (m *mender) restingEntry(entry cert.Footing) cert.Footing {
	width := math.Ceil(physics.Pixels(m.world.Body.Tap(m.options.Slack))) + 1
	x := math.Round((entry.X0 + entry.X1 - width) / 2)
	switch {
	case entry.VX > 0:
		x = entry.X0
	case entry.VX < 0:
		x = entry.X1 - width
	}
	// The ground may slope, but another floor is a body's height away.
	rise := min(width, m.file.Player.Height-1)
	return cert.Footing{Rect: level.Rect{X0: x, Y0: entry.Y0 - rise, X1: x + width, Y1: entry.Y1 + rise}}
}
