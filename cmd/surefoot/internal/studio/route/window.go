package route

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// longestRunUp is how many ticks of running are looked at for take-offs, on each side of the witness's own.
const longestRunUp = 90

// takeOffs finds by play the unbroken run of ticks on which a segment's first
// jump works, nearest to where the witness takes it. Each is a run that is about to jump.
func (r *Route) takeOffs(index int, share float64) []*replay.Run {
	s := &r.Segments[index]
	jump := firstJump(s)
	if jump < 0 || s.Entry == (cert.Footing{}) {
		return nil
	}
	run := r.Begin(index, share)
	way := heading(s)
	var candidates []*replay.Run
	own := run.X
	if jump > 0 && isPosition(s.Phases[jump-1].Until) && run.Play(s.Phases[:jump-1]) {
		own = physics.Fixed(s.Phases[jump-1].At)
		candidates = runningTakeOffs(run, physics.ParseButtons(s.Phases[jump-1].Hold), own, way)
	} else if jump == 0 && run.Grounded() {
		candidates = standingTakeOffs(run, way)
	}
	var best, streak []*replay.Run
	distance := func(runs []*replay.Run) int64 {
		return max((runs[0].X-own)*way, (own-runs[len(runs)-1].X)*way, 0)
	}
	for _, c := range candidates {
		if !r.clears(fork(c), s) {
			streak = nil
			continue
		}
		streak = append(streak, c)
		if best == nil || distance(streak) <= distance(best) {
			best = streak
		}
	}
	return best
}

func isPosition(g cert.Guard) bool { return g == cert.XAtLeast || g == cert.XAtMost }

func runningTakeOffs(run *replay.Run, in physics.Buttons, own, way int64) (candidates []*replay.Run) {
	past := 0
	before := run.X - way
	for past < longestRunUp && run.Outcome == physics.Playing && run.X != before {
		before = run.X
		run.Tick(in)
		if !run.Stands() && run.Coyote == 0 {
			break
		}
		if (own-run.X)*way < longestRunUp*run.World.Body.Run {
			candidates = append(candidates, fork(run))
		}
		if (run.X-own)*way > 0 {
			past++
		}
	}
	return candidates
}

// standingTakeOffs puts the body at rest along its ground, one tick's run apart.
func standingTakeOffs(run *replay.Run, way int64) (candidates []*replay.Run) {
	w := run.World
	reach := longestRunUp / 3 * w.Body.Run
	spans, _ := w.Spread(nil, physics.Span{Piece: run.Piece, X0: run.X, X1: run.X}, reach, reach)
	for offset := -reach; offset <= reach; offset += w.Body.Run {
		x := run.X + offset*way
		if i := slices.IndexFunc(spans, func(s physics.Span) bool { return s.X0 <= x && x <= s.X1 }); i >= 0 {
			c := fork(run)
			c.X = x
			c.Y = w.Pieces[spans[i].Piece].Height(x)
			c.Piece = spans[i].Piece
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// clears plays the rest of a segment from its jump, and reports whether that did what the segment is for.
func (r *Route) clears(run *replay.Run, s *cert.Segment) bool {
	if !run.Play(s.Phases[firstJump(s):]) {
		return false
	}
	owed := len(s.Takes)
	for i := 0; owed > 0 && i < len(run.Taken); i++ {
		if run.Taken[i] && slices.Contains(s.Takes, r.World.Level.Shapes[i].ID) {
			owed--
		}
	}
	if owed > 0 {
		return false
	}
	if run.Outcome == physics.Won {
		return true
	}
	if len(s.To) == 0 || !run.Grounded() {
		return false
	}
	// An edit may have moved the ground, so it is enough to land within a walk of the exit, or past it if the route runs on.
	exit := physics.FixedRect(s.Exit.Rect)
	way := heading(s)
	runsOn := s.Name != "" && s.Exit.VX != 0
	if runsOn && (run.X-(exit.X0+exit.X1)/2)*way > 0 {
		return true
	}
	walk := physics.Abs(run.X-exit.X0) + physics.Abs(run.X-exit.X1)
	spans, _ := run.World.Spread(nil, physics.Span{Piece: run.Piece, X0: run.X, X1: run.X}, 2*walk, 2*walk)
	if runsOn {
		leeway := walk + 4*r.World.Body.Height
		exit.Y0 -= leeway
		exit.Y1 += leeway
	}
	return slices.ContainsFunc(spans, func(span physics.Span) bool { return run.World.On(span).Bounds().Meets(exit) })
}

// furthest moves a take-off that works along its ground, pixel by pixel, for as long as it still does.
func (r *Route) furthest(from *replay.Run, s *cert.Segment, way int64) int64 {
	x := from.X
	for step := physics.Pixel; from.Grounded() && int64(step) < from.World.Body.Run; step += physics.Pixel {
		run := fork(from)
		piece := &from.World.Pieces[from.Piece]
		run.X += int64(step) * way
		if run.X < piece.X0 || run.X > piece.X1 {
			break
		}
		at := run.X
		run.Y = piece.Height(at)
		if !r.clears(run, s) {
			break
		}
		x = at
	}
	return x
}
