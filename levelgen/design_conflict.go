package levelgen

import (
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/fit"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// sketch lays the plan's things on level ground, whether or not they fit, and notes their buffer zones and conflicts.
func (s *survey) sketch(b *Blueprint, seed uint64) {
	d := s.newDraft(seed, noFilling)
	low, high := s.heights(0)
	d.height += max(low-high, 0)
	d.ground, d.start = fit.Ground{{Y: low}}, physics.Vec{X: d.Up(d.Body.HalfWidth + px), Y: low}
	places := make([]physics.Rect, len(s.pieces))
	for i, p := range s.pieces {
		site := p.site.Moved(physics.Vec{X: p.x, Y: d.ground.End().Y})
		// Where things lie on top of each other, or of the start, the later ground gives way.
		from := max(d.ground.End().X, 2*d.start.X)
		for _, point := range site.Ground[1:max(len(site.Ground)-pick(p.fits, 1, 0), 1)] {
			point.X = max(point.X, from)
			d.ground = d.ground.To(point.X, 0).Through(point)
		}
		if p.begin() >= 2*d.start.X || !slices.ContainsFunc(site.Things, d.holdsStart) {
			d.addThings(p, &site)
		}
		d.addBuffer(p, &site)
		places[i] = d.boundsOf(&site)
	}
	d.length = max(d.length, d.ground.End().X+d.finish)
	d.ground = d.ground.To(d.length-d.finish, 0)
	d.end()
	if s.goal().Kind == kindFlag {
		width := d.goal.X1 - d.goal.X0
		d.goal.X0, d.goal.X1 = s.goal().x, s.goal().x+width
		d.goal.Y0, d.goal.Y1 = places[len(places)-1].Y0, places[len(places)-1].Y0+d.goal.Y1-d.goal.Y0
	}
	if first := s.pieces[0]; first.begin() >= s.startRoom() {
		b.Start = s.startBefore(physics.Vec{X: first.begin(), Y: low}).Pixels()
	}
	slices.Reverse(d.zones)
	b.File, b.Zones, b.Conflicts = d.file(seed), append([]Buffer{}, d.zones...), s.conflicts(places)
	b.File.Certificate = nil
}

// holdsStart reports whether a thing comes too near the left edge for the player to begin beside it.
func (d *draft) holdsStart(thing fit.Thing) bool { return thing.Points[0].X < 2*d.start.X }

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
		top := slices.MaxFunc(places, func(a, b physics.Rect) int { return int(min(max(a.Y1-b.Y1, -1), 1)) })
		add(Cramped, top, fmt.Sprintf("level.height %g leaves no room for the plan's steps and the highest jump from them", s.cfg.Level.Height))
	}
	return found
}

func (s *survey) explainGap(p *piece) string {
	switch {
	case p.after == nil:
		return p.title() + " leaves the player unable to run and jump"
	case p.isPickup():
		return "the player cannot jump high enough to take " + p.title()
	case !p.isJump():
		return p.title() + " is a drop of more than five jumps' height"
	}
	text := fmt.Sprintf("no jump passes %s with %d ticks of slack", p.title(), s.Slack)
	if resized, ok := s.resized(p); ok && resized.Height == p.Height && resized.Width > 0 {
		return fmt.Sprintf("%s: it is %g px wide, and the nearest that would do is %g", text, p.Width, resized.Width)
	} else if ok && resized.Width == p.Width && resized.Height > 0 {
		return fmt.Sprintf("%s: it is %g px high, and the nearest that would do is %g", text, p.Height, resized.Height)
	}
	return text
}
