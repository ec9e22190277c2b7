package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
)

// plannedWindow returns the take-off window that the difficulty asks of a player at x.
func (s *survey) plannedWindow(j *challenges.Jumper, x int64) int64 {
	return s.WithPlayer(j).WindowFor(s.Difficulty(s.Along(x)), 0)
}

// siteOf returns a piece's site for a player, with a window that lasts this long if it is a jump.
// If the player cannot pass the piece, it returns false and a site that holds just the thing.
func (s *survey) siteOf(p *piece, j *challenges.Jumper, window int64) (challenges.Site, bool) {
	able := cmp.Or(j, s.Jumper)
	site, ok := s.freeSiteOf(p, able, max(window, able.NarrowestWindow()))
	site.Ground = s.Extend(site.Ground, site.Ground.End().X, 0)
	site.Ground[0].X = s.CellDown(site.Ground[0].X)
	return site, ok && j != nil
}

// freeSiteOf is siteOf, with ends that need not lie on cells.
func (s *survey) freeSiteOf(p *piece, j *challenges.Jumper, window int64) (challenges.Site, bool) {
	if _, ok := plannedObstacles[p.Kind]; ok {
		return s.obstacleSite(p, j, window)
	}
	if _, ok := plannedAttacks[p.Kind]; ok {
		return s.attackSite(p, j, window)
	}
	if p.setPiece != nil {
		return build.PieceSite(s.Space, p.setPiece, j)
	}
	after := cmp.Or(p.after, j)
	switch p.Kind {
	case kindPowerUp, kindKey:
		site, ok := pickupSite(j, after, p.look(), p.tap)
		return site, ok && p.after != nil
	case kindDoor:
		site := runningSite(j, j.Share(20)+j.Body.HalfWidth+j.Margin+px)
		site.Shapes = []challenges.Shape{challenges.Box(level.Door, "door", physics.Rect{X1: j.Share(20), Y1: s.Height})}
		return site, true
	case kindZone:
		return edgeSite(j, after), p.after != nil
	}
	// The flag stands on the apron that ends every level.
	return challenges.Site{Ground: challenges.Ground{{X: -s.StartX}}}, true
}

// runningSite is level ground on which the player runs from x 0 to a guard.
func runningSite(j *challenges.Jumper, guard int64) challenges.Site {
	b := &j.Body
	return challenges.Site{RunTo: guard, Ground: challenges.Ground{{X: j.RoundDown(-b.HalfWidth - b.Run - j.Margin)}, {X: j.RoundUp(guard + j.Overrun() + b.HalfWidth)}}}
}

// edgeSite leaves room after the edge of a zone for any change of speed.
func edgeSite(before, after *challenges.Jumper) challenges.Site {
	change := physics.Abs(after.Body.Run - before.Body.Run)
	if change == 0 {
		return challenges.Site{Ground: challenges.Ground{{X: -before.RoundUp(px)}, {X: before.RoundUp(px)}}}
	}
	faster := after
	if before.Body.Run > after.Body.Run {
		faster = before
	}
	return runningSite(faster, (change/before.Body.Acceleration+3)*faster.Body.Run)
}

// pickupSite hangs an item overhead, so that a player may walk back under it. The witness stops
// inside the site's window, jumps straight up, and runs up to its new speed. Jump is the guard at which it brakes.
func pickupSite(j, after *challenges.Jumper, look string, tap int64) (challenges.Site, bool) {
	b := &j.Body
	stop := j.RoundUp(max(tap, b.Tap(int(j.Slack)), j.Overrun()) + 2*j.Grid)
	width := max(j.FixedShare(28), j.RoundUp(stop+4*j.Margin+3*px-2*b.HalfWidth))
	lift := max(j.Share(35), j.RoundUp(j.Margin+2*px))
	bottom := j.RoundUp(b.Height) + lift
	x0 := j.RoundDown((width - stop) / 2)
	site := challenges.Site{Window: [2]int64{x0, x0 + stop}, Jump: j.RoundUp(x0 - physics.Coast(b.Run, b.Braking)), Crest: max(j.Rise, after.Rise)}
	site.Ground = challenges.Ground{
		{X: j.RoundDown(min(site.Jump-b.HalfWidth-b.Run-j.Margin, 0))},
		{X: j.RoundUp(max(site.Window[1]+j.Margin+after.RunUp()+after.Overrun()+b.HalfWidth, width+b.HalfWidth+j.Margin))},
	}
	tall := max(j.FixedShare(28), j.RoundUp(b.Jump+2*j.Margin+px-b.Height))
	site.Shapes = []challenges.Shape{{Kind: level.Item, Look: look, Points: challenges.Corners(0, bottom, width, bottom+tall)}}
	return site, j.Rise >= lift+j.Margin+2*px
}

// obstacleOf returns an obstacle's size. What the plan leaves open is as the generator would make it there.
func (s *survey) obstacleOf(p *piece, j *challenges.Jumper) challenges.FixedObstacle {
	g := challenges.FixedObstacle{Obstacle: plannedObstacles[p.Kind], Width: s.cells(p.Width), Height: s.cells(p.Height)}
	switch p.Kind {
	case kindSpikes:
		g.Height = cmp.Or(s.units(p.Height), s.SpikeHeight())
	case kindBlock:
		g.Height = cmp.Or(g.Height, j.Cells(j.Share(45)))
	case kindCliff:
		return challenges.FixedObstacle{Step: cmp.Or(g.Height, j.Cells(j.Share(55)))}
	default:
		g.Height, g.Step = 0, g.Height
	}
	if g.Width == 0 {
		g.Width = s.suitedWidth(g, j, p.x)
	}
	return g
}

// suitedWidth returns the width that the difficulty asks for at x, or that of a narrower window if it would be too small to see.
func (s *survey) suitedWidth(g challenges.FixedObstacle, j *challenges.Jumper, x int64) int64 {
	least := j.CellUp(j.Share(20))
	narrowest := j.NarrowestWindow()
	for window := s.plannedWindow(j, x); ; window -= challenges.Tick {
		width := j.Widest(g, max(window, narrowest))
		if width >= least || window < narrowest {
			return max(width, least)
		}
	}
}

func (s *survey) obstacleSite(p *piece, j *challenges.Jumper, window int64) (site challenges.Site, ok bool) {
	g := s.obstacleOf(p, j)
	if p.isJump() {
		site, ok = j.Over(g, window)
	} else if -g.Step <= 5*j.Rise {
		ok = true
		site = runningSite(j, j.Margin+j.DropLength(-g.Step))
		site.Ground = site.Ground[:1:1].Through(g.Ground()...).To(site.Ground.End().X, 0)
	}
	if !ok {
		site = challenges.Site{Ground: g.Ground()}
	} else {
		site.Ground = site.Ground.To(j.RunUpFrom(g.Width+j.Body.HalfWidth), 0)
	}
	corners := challenges.Corners(0, 0, g.Width, g.Height)
	switch g.Obstacle {
	case challenges.Spikes:
		site.Shapes = []challenges.Shape{{Kind: level.Hazard, Look: "spikes", Points: corners}}
	case challenges.Block:
		site.Shapes = []challenges.Shape{{Kind: level.Solid, Look: "block", Points: corners}}
	default:
	}
	return site, ok
}

// attackSpec returns the generator's plan for a target.
func (s *survey) attackSpec(t *Thing) challenges.Spec {
	plan := rhythm.Plain[plannedAttacks[t.Kind]]
	plan.Raise = s.units(t.Height)
	if plan.Raise > 0 {
		plan.Perch = max(plan.Perch, challenges.InAir)
	}
	return plan
}

func (s *survey) attackSite(p *piece, j *challenges.Jumper, window int64) (challenges.Site, bool) {
	plan := s.attackSpec(p.Thing)
	width := s.units(p.Width)
	plan.Window = window
	site, ok := j.Fit(physics.Vec{}, plan)
	if !ok || width > 0 && site.Extent > width {
		width = cmp.Or(width, j.Share(30))
		target := challenges.Shape{Kind: level.Target, Look: string(p.Kind), Points: challenges.Corners(0, plan.Raise, width, plan.Raise+j.Share(24))}
		return challenges.Site{Ground: challenges.Ground{{}, {X: width}}, Shapes: []challenges.Shape{target}}, false
	}
	i := slices.IndexFunc(site.Shapes, func(t challenges.Shape) bool { return t.Kind == level.Target })
	site = site.Moved(physics.Vec{X: -j.CellDown(site.Shapes[i].Points[0].X)})
	left := site.Shapes[i].Points[0].X
	// A target is gone once it is hit, so it may reach as far beyond the flights as it likes.
	for k, corner := range site.Shapes[i].Points {
		if corner.X > left {
			site.Shapes[i].Points[k].X = max(corner.X, left+width)
		}
	}
	site.Ground = j.Extend(site.Ground, left+width+j.Body.HalfWidth, 0)
	return site, true
}
