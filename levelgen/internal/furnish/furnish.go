// Package furnish adds the coins that lead a player's eye along the route.
package furnish

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// A furnisher puts coins where some run of a hop passes, so each can be taken.
type furnisher struct {
	*course.Course
	// taken holds the places of the coins so far, on a coarse grid, so that a hop that is flown twice gets one lot.
	taken   map[physics.Vec]bool
	spacing int64
}

// Coins gives some hops a trail that suits them: an arc over a long jump, a string down a drop or up a ladder, a row on a rest, and one coin over a small ledge.
func Coins(p *plan.Plan, d *draft.Draft) {
	chances := dice.New(p.Seed, 6)
	f := furnisher{Course: &course.Course{Player: p.Player}, taken: map[physics.Vec]bool{}, spacing: p.Share(40)}
	share := physics.Fixed(p.Space.Config.Level.Items)
	var wasName string
	var hasCoins bool
	lastRoom, isNew := -1, false
	seen := make([]bool, len(p.Rooms))
	for i := range d.Steps {
		step := &d.Steps[i]
		if step.Room != lastRoom {
			lastRoom, isNew, seen[step.Room] = step.Room, !seen[step.Room], true
		}
		// The hops of one challenge are furnished alike.
		if step.Name != wasName || step.Name == "" {
			wasName, hasCoins = step.Name, chances.Chance(share*3/4)
		}
		// The way back from a key is the way there.
		isNew = isNew && (len(step.Takes) == 0 || len(p.Visits) == 0)
		if step.Tube != nil && hasCoins && isNew && step.Name != "door" {
			f.trail(step)
		}
	}
	d.Shapes = append(d.Shapes, f.Shapes(d.NewID)...)
}

func (f *furnisher) trail(step *draft.Step) {
	parts := step.Tube.Parts
	middle := func(r physics.Rect) physics.Vec { return physics.Vec{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2} }
	first, last := middle(parts[min(1, len(parts)-1)].Rect), middle(parts[len(parts)-1].Rect)
	across, up := physics.Abs(last.X-first.X), physics.Abs(last.Y-first.Y)
	switch {
	case len(parts) == 1:
		if walk := parts[0].Rect; walk.X1-walk.X0 > 4*f.spacing {
			for i := range int64(3) {
				f.coin(physics.Vec{X: first.X + (i-1)*f.spacing, Y: first.Y})
			}
		}
	case step.Kind != cert.Move && across < f.Span*7/10 && up <= f.Rise:
		f.coin(physics.Vec{X: last.X, Y: parts[len(parts)-1].Y0})
	default:
		var path []physics.Vec
		for _, part := range parts[1:] {
			at := middle(part.Rect)
			if n := len(path); n == 0 || physics.Abs(at.X-path[n-1].X)+physics.Abs(at.Y-path[n-1].Y) > f.spacing*5/4 {
				path = append(path, at)
			}
		}
		// The ends are left bare, since the player is there anyway.
		skip := max((len(path)-4)/2, 1)
		for i := skip; i < min(skip+4, len(path)-1); i++ {
			f.coin(path[i])
		}
	}
}

func (f *furnisher) coin(feet physics.Vec) {
	key := physics.Vec{X: feet.X / f.spacing, Y: feet.Y / f.spacing}
	if !f.taken[key] {
		f.taken[key] = true
		f.Force(f.Item("coin", feet, f.Share(7)))
	}
}
