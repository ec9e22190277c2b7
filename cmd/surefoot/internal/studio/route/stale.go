package route

import (
	"reflect"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// stale returns a window that claims no ticks, which tells [certify.Certify] to measure it anew.
func stale(w cert.Window) cert.Window { return cert.Window{X0: w.X0, X1: w.X1} }

func isStale(s *cert.Segment) bool { return s.Window != cert.Window{} && s.Window.Ticks == 0 }

// touched returns the origin's route, with relative links, and with a stale window for each jump that an edit may have changed.
func (m *mender) touched(origin *cert.File) []cert.Segment {
	segments := relative(origin.Certificate.Segments)
	changes := changesBetween(&origin.Level, &m.file.Level)
	isRetuned := !reflect.DeepEqual(&origin.Player, &m.file.Player) || origin.Certificate.Margin != m.options.Margin
	body := &m.world.Body
	flight := body.Envelope(body.Launch(0, 0), 0)
	for i := range segments {
		s := &segments[i]
		feet := physics.FixedRect(s.Entry.Rect).Union(physics.FixedRect(s.Exit.Rect))
		feet.Y1 += flight.Rise()
		isNear := func(change level.Rect) bool {
			return body.Touching(physics.FixedRect(change)).Grown(physics.Pixel).Meets(feet)
		}
		if isRetuned || slices.ContainsFunc(changes, isNear) {
			s.Window = stale(s.Window)
		}
	}
	return segments
}

// changesBetween bounds each shape that only one of two levels has, and each corner that has moved.
func changesBetween(before, after *level.Level) (changes []level.Rect) {
	gone := map[string]*level.Shape{}
	for i := range before.Shapes {
		gone[before.Shapes[i].ID] = &before.Shapes[i]
	}
	for i := range after.Shapes {
		s := &after.Shapes[i]
		old := gone[s.ID]
		delete(gone, s.ID)
		switch {
		case old == nil:
			changes = append(changes, s.Track())
		case slices.Equal(old.Points, s.Points) && !reflect.DeepEqual(old, s):
			changes = append(changes, old.Track(), s.Track())
		default:
			changes = append(changes, cornersOnlyOf(old, s)...)
			changes = append(changes, cornersOnlyOf(s, old)...)
		}
	}
	for _, old := range gone {
		changes = append(changes, old.Track())
	}
	return changes
}

func cornersOnlyOf(s, other *level.Shape) (corners []level.Rect) {
	if slices.Equal(s.Points, other.Points) {
		return nil
	}
	for _, p := range s.Points {
		if !slices.Contains(other.Points, p) {
			corners = append(corners, level.Rect{X0: p.X, Y0: p.Y, X1: p.X, Y1: p.Y})
		}
	}
	return corners
}
