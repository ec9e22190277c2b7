package challenges

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// unstrand makes a site one that a player can go on from after stopping anywhere, however tired, by leaving room
// for a run-up after it. If back is set, it can be crossed from right to left as well, by way of a plank if
// need be. It returns false if that cannot be done.
func (j *Jumper) unstrand(site *Site, back bool) bool {
	end := site.Ground.End()
	slope := site.Ground.Slope(end.X)
	free := site.Ground[0].X
	for _, shape := range site.Shapes {
		for _, p := range shape.Points {
			if shape.Kind == level.Solid {
				free = max(free, p.X+j.Body.HalfWidth)
			}
		}
	}
	if d, ok := j.dangerOf(site); ok {
		if j.Loss < j.mostLoss && !j.crossesTired(site, &d) {
			return false
		}
		free = max(free, d.far)
		if back {
			free, ok = j.wayBack(site, &d, slices.Clone(site.Ground).To(end.X+j.Span, slope))
			if !ok {
				return false
			}
		}
	}
	site.Ground = j.Extend(site.Ground, j.RunUpFrom(free), slope)
	return true
}

// RunUpFrom returns where a site may end, if a player at rest at x is to be at top speed for the
// next jump. That begins with a window's worth of free ground.
func (j *Jumper) RunUpFrom(x int64) int64 { return j.CellUp(x + j.RunUp() - j.Slack*j.Body.Run) }

// WayBack returns what lets a player back up a given drop, with or without a pit at its foot, if they need anything.
// If one jump will not do, it returns false and a guess, for a pit that is very narrow or that takes an air jump.
func (j *Jumper) WayBack(o FixedObstacle) ([]Shape, bool) {
	if o.Obstacle != Pit {
		return j.stairs(physics.Vec{}, o.Step), true
	}
	site := Site{Ground: Ground{{X: -j.Span}}.Through(o.Ground()...).To(o.Width+j.Span, 0), Lip: o.Width}
	if j.unstrand(&site, true) {
		return site.Shapes, true
	}
	width := max(j.shelfWidth(), j.CellDown(o.Width/3))
	return j.withStairs(&site, physics.Rect{Y0: o.Step - j.FixedShare(9), X1: min(width, o.Width), Y1: o.Step}), false
}

func (j *Jumper) crossesTired(site *Site, d *danger) bool {
	_, ok := j.takeOffFor(&hop{
		direction: 1, nearest: d.near, farthest: site.Ground[0].X, ground: site.Ground, speed: j.Body.Run,
		over: append(d.between(d.near, d.far), j.footing(site, d.far)),
	})
	return ok
}

// wayBack returns where the jump back over a danger takes off. It adds what that has to land on, if it cannot get all the way.
func (j *Jumper) wayBack(site *Site, d *danger, ground Ground) (takeOff int64, ok bool) {
	onto := func(landing physics.Vec) (int64, bool) {
		return j.takeOffFor(&hop{
			direction: -1, nearest: d.far, farthest: d.far + j.Span/2, ground: ground, speed: j.Body.Run,
			over: append(d.between(landing.X, d.far), landing),
		})
	}
	takeOff, ok = onto(j.footing(site, d.near))
	if ok {
		return takeOff, true
	}
	candidates := j.planks
	if site.isPit() {
		candidates = j.shelves
	}
	for _, top := range candidates(site, d) {
		takeOff, ok = onto(physics.Vec{X: top.X1 + j.Body.HalfWidth - pad, Y: top.Y1 + pad})
		if ok {
			// They go first, since a site's target is its last shape.
			site.Shapes = slices.Concat(j.withStairs(site, top), site.Shapes)
			return takeOff, true
		}
	}
	return 0, false
}

// FitUnstranded is [Jumper.Fit], with room to go on after stopping anywhere and, if back is set, a way back.
// A jump that a tired player could not make is fitted to one.
func (j *Jumper) FitUnstranded(from physics.Vec, spec Spec, back bool) (Site, bool) {
	site, ok := j.Fit(from, spec)
	if !ok || j.unstrand(&site, back) {
		return site, ok
	}
	if j.Loss == j.mostLoss {
		return Site{}, false
	}
	tired := *j
	tired.Loss = j.mostLoss
	return tired.FitUnstranded(from, spec, back)
}
