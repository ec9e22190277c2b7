// Package shift moves and mirrors what was made in a room's own coordinates, to where the room lies in a level.
package shift

import (
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Shift moves things from one room's coordinates to another's. It only adds and negates, which is the same on every machine.
type Shift struct {
	X, Y float64
	// Mirrors takes x from X, instead of adding the two.
	Mirrors bool
	// Prefix goes before every id.
	Prefix string
}

func (m Shift) x(x float64) float64 { return m.X + m.across(x) }

// across shifts a distance or a speed, which only a mirror changes.
func (m Shift) across(v float64) float64 {
	if m.Mirrors {
		return 0 - v
	}
	return v
}

func (m Shift) id(id string) string {
	if id == "" {
		return ""
	}
	return m.Prefix + id
}

// Point returns a point as it is after the shift.
func (m Shift) Point(p level.Point) level.Point { return level.Point{X: m.x(p.X), Y: m.Y + p.Y} }

// Rect returns a rectangle as it is after the shift.
func (m Shift) Rect(r level.Rect) level.Rect {
	a, b := m.x(r.X0), m.x(r.X1)
	return level.Rect{X0: min(a, b), Y0: m.Y + r.Y0, X1: max(a, b), Y1: m.Y + r.Y1}
}

// Shape returns a shifted copy of a shape.
func (m Shift) Shape(s level.Shape) level.Shape {
	s.ID, s.Key = m.id(s.ID), m.id(s.Key)
	s.Points = each(s.Points, m.Point)
	if m.Mirrors {
		// The corners still go round the same way, and a box's still begin at its bottom left, which is how spikes are known.
		slices.Reverse(s.Points[:2])
		slices.Reverse(s.Points[2:])
	}
	if s.Motion != nil {
		s.Motion = new(*s.Motion)
		s.Motion.Path = each(s.Motion.Path, func(p level.Waypoint) level.Waypoint { return level.Waypoint{T: p.T, X: m.across(p.X), Y: p.Y} })
	}
	if s.Roams != nil {
		s.Roams = new(*s.Roams)
		if m.Mirrors {
			s.Roams.Left, s.Roams.Right = s.Roams.Right, s.Roams.Left
		}
	}
	return s
}

// Unmodelled returns a shifted copy of a thing.
func (m Shift) Unmodelled(u level.Unmodelled) level.Unmodelled {
	u.X, u.Y = m.x(u.X), m.Y+u.Y
	u.Fills = each(u.Fills, m.Rect)
	return u
}

// Doubt returns a shifted copy of a doubt.
func (m Shift) Doubt(d level.Doubt) level.Doubt {
	d.X, d.Y = m.x(d.X), m.Y+d.Y
	return d
}

// Segment returns a shifted copy of a segment. What a draft leaves empty stays so.
func (m Shift) Segment(s cert.Segment) cert.Segment {
	for _, r := range [...]*level.Rect{&s.Entry.Rect, &s.Exit.Rect, &s.Approach} {
		if *r != (level.Rect{}) {
			*r = m.Rect(*r)
		}
	}
	s.Entry.VX, s.Exit.VX = m.across(s.Entry.VX), m.across(s.Exit.VX)
	if s.Window != (cert.Window{}) {
		r := m.Rect(level.Rect{X0: s.Window.X0, X1: s.Window.X1})
		s.Window.X0, s.Window.X1 = r.X0, r.X1
	}
	s.Takes = each(s.Takes, m.id)
	s.Phases = each(s.Phases, m.phase)
	return s
}

var mirroredGuards = map[cert.Guard]cert.Guard{
	cert.XAtLeast: cert.XAtMost, cert.XAtMost: cert.XAtLeast,
	cert.VXAtLeast: cert.VXAtMost, cert.VXAtMost: cert.VXAtLeast,
	cert.DistanceAtLeast: cert.DistanceAtMost, cert.DistanceAtMost: cert.DistanceAtLeast,
}

func (m Shift) phase(p cert.Phase) cert.Phase {
	p.Of = m.id(p.Of)
	opposite, isAcross := mirroredGuards[p.Until]
	switch {
	case p.Until == cert.XAtLeast || p.Until == cert.XAtMost:
		p.At = m.x(p.At)
	case p.Until == cert.YAtLeast || p.Until == cert.YAtMost:
		p.At += m.Y
	case isAcross:
		p.At = m.across(p.At)
	}
	if !m.Mirrors {
		return p
	}
	if isAcross {
		p.Until = opposite
	}
	p.Hold = otherWay.Replace(p.Hold)
	return p
}

var otherWay = strings.NewReplacer("L", "R", "R", "L")

// each returns a changed copy of a list.
func each[T any](list []T, change func(T) T) []T {
	changed := slices.Clone(list)
	for i := range changed {
		changed[i] = change(changed[i])
	}
	return changed
}
