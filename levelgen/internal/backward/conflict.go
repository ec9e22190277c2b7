package backward

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// sketch lays the plan's things on level ground, whether or not they fit, and notes their buffer zones and conflicts.
func (s *survey) sketch(b *Blueprint, seed uint64) {
	d := s.newDraft(seed, noFilling)
	low, high := s.heights(0)
	d.Height += max(low-high, 0)
	d.Ground, d.Start = challenges.Ground{{Y: low}}, physics.Vec{X: d.RoundUp(d.Body.HalfWidth + px), Y: low}
	places := make([]physics.Rect, len(s.pieces))
	for i, p := range s.pieces {
		site := p.site.Moved(physics.Vec{X: p.x, Y: d.Ground.End().Y})
		d.sketchGround(p)
		if p.begin() >= 2*d.Start.X || !slices.ContainsFunc(site.Shapes, d.holdsStart) {
			d.addThings(p, &site)
		}
		d.NoteFlight(site.Ground[0].X, site.Ground.End().X, site.Crest)
		d.addBuffer(p, &site)
		places[i] = d.boundsOf(&site)
	}
	d.Length = max(d.Length, d.Ground.End().X+d.Grid+d.FinishLength)
	d.Ground = d.Ground.To(d.Length-d.FinishLength, 0)
	d.LayFinish()
	if s.goal().Kind == kindFlag {
		width := d.Goal.X1 - d.Goal.X0
		d.Goal.X0, d.Goal.X1 = s.goal().x, s.goal().x+width
		d.Goal.Y0, d.Goal.Y1 = places[len(places)-1].Y0, places[len(places)-1].Y0+d.Goal.Y1-d.Goal.Y0
	}
	if first := s.pieces[0]; first.begin() >= s.startRoom() {
		b.Start = s.startBefore(physics.Vec{X: first.begin(), Y: low}).Pixels()
	}
	b.File, b.Zones, b.Conflicts = d.File(seed), d.buffers(), s.conflicts(places)
	b.File.Certificate = nil
}

// sketchGround adds what a piece does to the ground. Where things lie on top of each other, or of the start, the later gives way.
func (d *draft) sketchGround(p *piece) {
	end, n := d.Ground.End(), len(d.Ground)
	from := max(p.x, end.X+d.Grid, 2*d.Start.X)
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
		d.Ground = d.Ground.To(from, 0).Cliff(challenges.Void).To(max(p.x+g.Width, from+d.Grid), 0)
	}
	d.Ground = d.Ground.Cliff(end.Y + g.Step)
}

// findRejectedPiece has the checker try the bare level of a survey with no conflicts, and makes a gap of the piece that it rejects, or that strands a player. It reports whether there is one.
func (s *survey) findRejectedPiece(ctx context.Context, seed uint64) bool {
	if s.hasConflict() {
		return false
	}
	d := s.build(seed, noFilling)
	f := d.File(seed)
	_, err := certify.Complete(ctx, f)
	if err == nil {
		return s.blameStranding(ctx, f)
	}
	r, rejected := errors.AsType[*certify.Rejection](err)
	if !rejected || r.Segment < 0 {
		return false
	}
	index, _ := slices.BinarySearch(d.ends, r.Segment+1)
	if index == len(s.pieces) {
		return false
	}
	s.pieces[index].rejection = r.Reason
	s.measure()
	return true
}

func (s *survey) hasConflict() bool { return len(s.conflicts(make([]physics.Rect, len(s.pieces)))) > 0 }

// holdsStart reports whether a thing comes too near the left edge for the player to begin beside it.
func (d *draft) holdsStart(thing challenges.Shape) bool {
	return thing.Kind != level.Item && thing.Points[0].X < 2*d.Start.X
}

func (p *piece) title() string {
	switch {
	case p.leaving:
		return fmt.Sprintf("the right edge of %q", p.Name)
	case p.Kind == kindZone:
		return fmt.Sprintf("the left edge of %q", p.Name)
	}
	return fmt.Sprintf("%q", p.Name)
}

func (p *piece) isLocked() bool { return p.Kind == kindDoor && p.key == nil }

// conflicts works back from the goal. The places bound each piece.
func (s *survey) conflicts(places []physics.Rect) []Conflict {
	found := []Conflict{}
	add := func(kind ConflictKind, place physics.Rect, message string, pieces ...*piece) {
		c := Conflict{Kind: kind, Things: []string{}, Message: message, Place: place.Pixels()}
		for _, p := range pieces {
			c.Things = append(c.Things, p.Name)
		}
		found = append(found, c)
	}
	for i, p := range slices.Backward(s.pieces) {
		place := places[i]
		switch {
		// Where the player cannot jump at all, it is the fault of what weakened them.
		case !p.fits && p.before != nil:
			add(Gap, place, s.explainGap(p), p)
		case p.isLocked():
			add(Locked, place, p.title()+" has no key before it", p)
		}
		if i == 0 {
			if short := s.startRoom() - p.begin(); short > 0 {
				place.X0, place.X1 = 0, s.startRoom()
				add(Overlap, place, fmt.Sprintf("%s leaves %g px too little room for a start and a run-up", p.title(), physics.Pixels(short)), p)
			}
		} else if previous := s.pieces[i-1]; previous.end() > p.begin() {
			place = place.Union(places[i-1])
			place.X0, place.X1 = p.begin(), previous.end()
			message := fmt.Sprintf("the buffer zones of %s and %s overlap by %g px", previous.title(), p.title(), physics.Pixels(place.X1-place.X0))
			if p.Kind == kindFlag {
				message = fmt.Sprintf("the buffer zone of %s ends %g px too late for %s", previous.title(), physics.Pixels(place.X1-place.X0), p.title())
			}
			add(Overlap, place, message, previous, p)
		}
	}
	if low, high := s.heights(0); low > high {
		top := slices.MaxFunc(places, func(a, b physics.Rect) int { return cmp.Compare(a.Y1, b.Y1) })
		add(Cramped, top, fmt.Sprintf("level.height %g leaves no room for the plan's steps and the highest jump from them", s.Config.Level.Height))
	}
	return found
}

func (s *survey) explainGap(p *piece) string {
	switch {
	case p.rejection != "":
		return p.title() + " has no proof here: " + p.rejection
	case p.after == nil:
		return p.title() + " leaves the player too weak, or too strong, for a jump to be planned"
	case p.isPickup():
		return "the player cannot jump high enough to take " + p.title()
	case p.setPiece != nil:
		return p.title() + " cannot be built for the player as they are there"
	case !p.isJump():
		return p.title() + " is a drop of more than five jumps' height"
	}
	switch resized, ok := s.resized(p); {
	case ok && resized.Height == p.Height && resized.Width > p.Width:
		return fmt.Sprintf("%s is %g px wide, and a late player needs %g to land on", p.title(), p.Width, resized.Width)
	case ok && resized.Height == p.Height:
		return fmt.Sprintf("%s is %g px wide, and the jump is proven for at most %g", p.title(), p.Width, resized.Width)
	case ok && resized.Width == p.Width && resized.Height > 0:
		return fmt.Sprintf("%s is %g px high, and the jump is proven for at most %g", p.title(), p.Height, resized.Height)
	}
	return fmt.Sprintf("no jump passes %s at a slack of %d", p.title(), s.Slack)
}
