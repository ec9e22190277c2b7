package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// sketch lays the plan's things on level ground, whether or not they fit, and notes their buffer zones and conflicts.
func (s *survey) sketch(b *Blueprint, seed uint64) {
	d := s.newDraft(seed, noFilling)
	low, high := s.heights(0)
	d.Height += max(low-high, 0)
	d.Ground = challenges.Ground{{Y: low}}
	d.Start = physics.Vec{X: d.RoundUp(d.Body.HalfWidth + px), Y: low}
	places := make([]physics.Rect, len(s.pieces))
	for i, p := range s.pieces {
		site := p.site.Moved(physics.Vec{X: p.x, Y: d.Ground.End().Y})
		d.sketchGround(p)
		if p.begin() >= 2*d.Start.X || !slices.ContainsFunc(site.Shapes, d.holdsStart) {
			d.addShapes(p, &site)
		}
		d.NoteFlight(site.Ground[0].X, site.Ground.End().X, site.Crest)
		d.addBuffer(p, &site)
		places[i] = d.boundsOf(&site)
	}
	d.Length = max(d.Length, d.Ground.End().X+d.Cell()+d.FinishLength)
	d.Ground = d.Ground.To(d.Length-d.FinishLength, 0)
	d.LayFinish()
	if s.goal().Kind == kindFlag {
		x, y := s.goal().x, places[len(places)-1].Y0
		width, height := d.Goal.X1-d.Goal.X0, d.Goal.Y1-d.Goal.Y0
		d.Goal = physics.Rect{X0: x, Y0: y, X1: x + width, Y1: y + height}
	}
	first := s.pieces[0]
	if first.begin() >= s.startRoom() {
		b.Start = s.startBefore(physics.Vec{X: first.begin(), Y: low}).Pixels()
	}
	b.File = d.file(seed)
	b.Zones = d.buffers()
	b.Conflicts = s.conflicts(places)
	b.File.Certificate = nil
}

// sketchGround adds what a piece does to the ground. Where things lie on top of each other, or of the start, the later gives way.
func (d *draft) sketchGround(p *piece) {
	end := d.Ground.End()
	n := len(d.Ground)
	from := d.CellUp(max(p.x, end.X+d.Grid, 2*d.Start.X))
	if p.setPiece != nil && p.fits && from == p.x {
		d.Ground = d.Ground.To(from, 0)
		d.laySetPiece(p)
	}
	if p.Kind != kindPit && p.Kind != kindCliff {
		return
	}
	g := d.survey.obstacleOf(p, cmp.Or(p.before, d.Jumper))
	switch {
	case p.Kind == kindCliff:
		d.Ground = d.Ground.To(from, 0)
	case p.x <= end.X && n > 2 && d.Ground[n-2].Y == challenges.Void:
		d.Ground = d.Ground[:n-1].To(p.x+g.Width, 0)
	default:
		d.Ground = d.Ground.To(from, 0).Cliff(challenges.Void).To(max(p.x+g.Width, from+d.Cell()), 0)
	}
	d.Ground = d.Ground.Cliff(end.Y + g.Step)
}

// holdsStart reports whether a thing comes too near the left edge for the player to begin beside it.
func (d *draft) holdsStart(fitted challenges.Shape) bool {
	return fitted.Kind != level.Item && fitted.Points[0].X < 2*d.Start.X
}
