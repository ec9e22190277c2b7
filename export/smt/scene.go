package smt

import (
	"fmt"
	"maps"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// A scene is a level's shapes as one player meets them.
type scene struct {
	level *level.Level
	// plain is the player with no effect, and ablest with all that help.
	plain, ablest body
	// outlines has the shapes in order, and then the edges that are walls. That of a moving thing is its whole track.
	outlines []outline
	byID     map[string]*outline
	// steepest is the steepest tread, and carried the most that a platform moves in a tick.
	steepest length
	carried  point
	moves    bool
	work     *int
}

func newScene(f *cert.File, work *int) *scene {
	l, b := &f.Level, newBody(&f.Player)
	sc := &scene{level: l, plain: b, ablest: b.ablest(l.Shapes), byID: map[string]*outline{}, work: work}
	for i := range l.Shapes {
		shape := &l.Shapes[i]
		points, keepsOutline := shape.Points, shape.Kind == level.Solid || shape.Kind == level.OneWay || shape.Kind == level.Hazard
		if moving := shape.Motion != nil || shape.Roams != nil; moving || !keepsOutline {
			points, sc.moves = shape.Track().Points(), sc.moves || moving
		}
		sc.outlines = append(sc.outlines, b.outlineOf(shape, points))
	}
	const out = 2 * level.MaxSize
	for _, edge := range []struct {
		rule   level.Edge
		beyond level.Rect
	}{
		{l.Edges.Left, level.Rect{X0: -out, Y0: -out, X1: 0, Y1: out}}, {l.Edges.Right, level.Rect{X0: l.Width, Y0: -out, X1: out, Y1: out}},
		{l.Edges.Bottom, level.Rect{X0: -out, Y0: -out, X1: out, Y1: 0}}, {l.Edges.Top, level.Rect{X0: -out, Y0: l.Height, X1: out, Y1: out}},
	} {
		if edge.rule == level.Wall {
			wall := b.outlineOf(&level.Shape{Kind: level.Solid}, edge.beyond.Points())
			if edge.beyond.Y1 == out {
				wall.treads = nil
			}
			sc.outlines = append(sc.outlines, wall)
		}
	}
	for i := range sc.outlines {
		o := &sc.outlines[i]
		if i < len(l.Shapes) {
			sc.byID[o.ID] = o
		}
		for _, tread := range o.treads {
			if o.carries() {
				sc.steepest = max(sc.steepest, tread.steepness())
			}
		}
		if o.Motion != nil && o.carries() {
			sc.noteSpeed(o.Motion)
		}
	}
	return sc
}

func (sc *scene) noteSpeed(m *level.Motion) {
	for i, from := range m.Path {
		to := m.Path[(i+1)%len(m.Path)]
		if i == len(m.Path)-1 {
			to.T = m.Period
		}
		ticks := length(max(sc.plain.ticks(to.T)-sc.plain.ticks(from.T), 1))
		sc.carried.x = max(sc.carried.x, (units(to.X-from.X).abs()+ticks-1)/ticks)
		sc.carried.y = max(sc.carried.y, (units(to.Y-from.Y).abs()+ticks-1)/ticks)
	}
}

func (sc *scene) wraps() bool {
	return sc.level.Edges.Left == level.Wrap || sc.level.Edges.Top == level.Wrap
}

func (o *outline) carries() bool {
	return o.Kind == level.Solid || o.Kind == level.OneWay || o.Kind == level.Door || o.Kind == level.Ladder
}

func (o *outline) still() bool { return o.Motion == nil && o.Roams == nil }

// near returns the wanted outlines that meet a box.
func (sc *scene) near(around box, wanted func(*outline) bool) (found []*outline) {
	*sc.work += len(sc.outlines)
	for i := range sc.outlines {
		if o := &sc.outlines[i]; o.meets(around) && wanted(o) {
			*sc.work += len(o.sides)
			found = append(found, o)
		}
	}
	return found
}

// treads returns those of the wanted outlines on which the feet can be in a box.
func (sc *scene) treads(feet box, wanted func(*outline) bool) (found []line) {
	for _, o := range sc.near(sc.plain.filling(feet), wanted) {
		found = append(found, meeting(o.treads, feet)...)
	}
	return found
}

func meeting(all []line, around box) []line {
	return slices.DeleteFunc(slices.Clone(all), func(l line) bool { return !l.bounds().meets(around) })
}

// overlapping says that the body at (x, y), grown on every side, overlaps one of the outlines. The feet must be in a box.
func (sc *scene) overlapping(outlines []*outline, feet box, grown length) string {
	b := sc.plain
	var terms []string
	for _, o := range outlines {
		for _, side := range meeting(o.sides, b.filling(feet).grown(grown)) {
			terms = append(terms, b.overlaps(side, grown))
		}
	}
	return lines("or", "false", terms)
}

// engulfed says that the middle of the body at (x, y) is inside one of the outlines, and so under an odd number of its sides.
func (sc *scene) engulfed(outlines []*outline, feet box) string {
	var terms []string
	for _, o := range outlines {
		if !o.meets(sc.plain.filling(feet)) || o.x1-o.x0 < sc.plain.halfWidth || o.y1-o.y0 < sc.plain.height/2 {
			continue
		}
		var above []string
		for _, side := range meeting(o.sides, box{feet.x0, feet.y0, feet.x1, far}) {
			if !side.upright() {
				above = append(above, term("(and (<= %v x) (< x %v) (< (+ y %v) %v))", side.left.x, side.right.x, sc.plain.height/2, side.height("x")))
			}
		}
		terms = append(terms, joined("xor", "false", " ", above))
	}
	return lines("or", "false", terms)
}

// An arrival is what the route has done before a segment.
type arrival struct {
	taken map[string]bool
	// age bounds the ticks since the jump was last restored.
	age     int
	reached bool
}

// or returns what is known after either of two arrivals.
func (a arrival) or(b arrival) arrival {
	if b.reached {
		a.taken = maps.Clone(a.taken)
		maps.DeleteFunc(a.taken, func(id string, _ bool) bool { return !b.taken[id] })
	}
	return arrival{a.taken, max(a.age, b.age), true}
}

// ageless is more ticks than any fatigue takes.
const ageless = 1 << 30

func (sc *scene) arrivals(segments []cert.Segment, margin length) []arrival {
	all, leaving := make([]arrival, len(segments)), map[int]int{}
	for i := range segments {
		leaving[segments[i].From] = i
	}
	for i := 0; i < len(segments) && *sc.work <= maxWork; i++ {
		s := &segments[i]
		if s.Approach != (level.Rect{}) {
			all[i].age = ageless
		}
		after := arrival{taken: all[i].taken, age: min(all[i].age+s.Ticks, ageless)}
		if len(s.Takes) > 0 {
			*sc.work += 16 * len(after.taken)
			after.taken = map[string]bool{}
			maps.Copy(after.taken, all[i].taken)
		}
		for _, id := range s.Takes {
			after.taken[id] = true
			if sc.byID[id] != nil && sc.byID[id].Restores {
				after.age = sc.ticksAfter(s, sc.byID[id], margin)
			}
		}
		for _, node := range s.To {
			if next, ok := leaving[node]; ok && next > i {
				*sc.work += len(after.taken)
				all[next] = after.or(all[next])
			}
		}
	}
	return all
}

// ticksAfter bounds how long a segment goes on once it has taken an item.
func (sc *scene) ticksAfter(s *cert.Segment, item *outline, margin length) int {
	speed, exit := sc.plain.speed(s.Entry.VX), boxOf(s.Exit.Rect)
	if speed <= 0 || len(s.Phases) > 1 || !sc.runsLevel(s, exit) {
		return s.Ticks
	}
	return min(s.Ticks, int((exit.x1-sc.plain.touching(item.box).x0+margin)/speed))
}

// runsLevel reports whether a segment begins with a run to the right, on level ground as far as a box, that is never slower than at its entry.
func (sc *scene) runsLevel(s *cert.Segment, to box) bool {
	way := boxOf(s.Entry.Rect).union(to)
	return len(s.Phases) > 0 && s.Phases[0].Hold == "R" && s.Phases[0].Until == cert.XAtLeast &&
		way.y0 == way.y1 && !slices.ContainsFunc(sc.treads(way, (*outline).carries), line.sloped) &&
		len(sc.near(way, func(o *outline) bool { return o.Effect != nil && o.Effect.RunSpeed < 0 })) == 0
}

// A segment is one of a certificate's, with all that it is stated from.
type segment struct {
	*cert.Segment
	*scene
	arrival
	index, slack int
	margin       length
}

func (s *segment) String() string { return fmt.Sprintf("segment %d %+q", s.index, s.Name) }
