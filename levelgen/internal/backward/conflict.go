package backward

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// findRejectedPiece has the checker try the bare level of a survey with no conflicts, and makes a gap of the piece that it rejects, or that strands a player. It reports whether there is one.
func (s *survey) findRejectedPiece(ctx context.Context, seed uint64) bool {
	if s.hasConflict() {
		return false
	}
	d := s.build(seed, noFilling)
	f := d.file(seed)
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
			short := s.startRoom() - p.begin()
			if short > 0 {
				place.X0, place.X1 = 0, s.startRoom()
				add(Overlap, place, fmt.Sprintf("%s leaves %g px too little room for a start and a run-up", p.title(), physics.Pixels(short)), p)
			}
			continue
		}
		previous := s.pieces[i-1]
		if previous.end() > p.begin() {
			place = place.Union(places[i-1])
			place.X0, place.X1 = p.begin(), previous.end()
			message := fmt.Sprintf("the buffer zones of %s and %s overlap by %g px", previous.title(), p.title(), physics.Pixels(place.X1-place.X0))
			if p.Kind == kindFlag {
				message = fmt.Sprintf("the buffer zone of %s ends %g px too late for %s", previous.title(), physics.Pixels(place.X1-place.X0), p.title())
			}
			add(Overlap, place, message, previous, p)
		}
	}
	low, high := s.heights(0)
	if low > high {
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
	resized, ok := s.resized(p)
	switch {
	case ok && resized.Height == p.Height && resized.Width > p.Width:
		return fmt.Sprintf("%s is %g px wide, and a late player needs %g to land on", p.title(), p.Width, resized.Width)
	case ok && resized.Height == p.Height:
		return fmt.Sprintf("%s is %g px wide, and the jump is proven for at most %g", p.title(), p.Width, resized.Width)
	case ok && resized.Width == p.Width && resized.Height > 0:
		return fmt.Sprintf("%s is %g px high, and the jump is proven for at most %g", p.title(), p.Height, resized.Height)
	}
	return fmt.Sprintf("no jump passes %s at a slack of %d", p.title(), s.Slack)
}
