package build

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A detour is a course that is being laid on from the end of the ground. The level has none of it until [Builder.adopt].
type detour struct {
	*course.Course
	// stop is the guard at which the player brakes for it, and first is where they come to rest.
	stop  int64
	first course.Stance
}

// newDetour returns a course on which the player runs a distance over level ground, and stops.
func (b *Builder) newDetour(distance int64) (*detour, bool) {
	from := b.Ground.End()
	d := &detour{stop: b.RoundUp(from.X + b.Body.HalfWidth + 2*b.Margin + 4*px + distance)}
	x := d.stop + physics.Coast(b.Body.Run, b.Body.Braking)
	d.first = course.Stance{X0: b.RoundDown(x), X1: b.RoundUp(x + max((b.Slack+1)*b.Body.Run, b.Body.Tap(int(b.Slack)))), Y: from.Y}
	d.Course = &course.Course{
		Player: b.coursePlayer(), Rand: b.Rand, Difficulty: b.difficultyAt(from.X), Window: b.windowAt(from.X, 0) / challenges.Tick,
		Site: course.Site{
			Bounds: physics.Rect{X0: from.X, Y0: b.CellUp(4 * px), X1: from.X + 16*b.Span + distance, Y1: b.Height - b.ThinnestRoof()},
			Rooted: true, TwoWay: b.NeedsWayBack, Slopes: b.rampSlopes(),
		},
	}
	stand, ok := d.PutLedge(d.Ledge(course.Ground, from.X, from.X+d.Up(d.first.X1+b.Body.HalfWidth-from.X), from.Y))
	d.Begin(stand, d.first, 1)
	return d, ok
}

func (b *Builder) coursePlayer() *course.Player {
	if b.hopper == nil || b.hopper.Body != b.Body {
		b.hopper = course.NewPlayer(&b.Config.Player, b.Body, b.MostLoss(), int(b.Slack), b.Margin, b.Tile)
	}
	return b.hopper
}

func (b *Builder) rampSlopes() []int64 {
	if b.Tile > 0 || b.Steepest < 4*challenges.Notch {
		return b.Ramps
	}
	return []int64{b.Steepest, b.SlopeWithin(b.Steepest * 3 / 4)}
}

// keepsToHeights reports whether the level has room for all of a course.
func (b *Builder) keepsToHeights(c *course.Course) bool {
	for i := range c.Things {
		t := &c.Things[i]
		isBed := slices.ContainsFunc(c.Pits, func(pit physics.Rect) bool { return pit.X0 == t.X0 && pit.Y0 == t.Y1 })
		if t.IsGround && !isBed && (t.Y1 < b.LowestGround || t.Y1 > b.HighestGround) || b.CanBear(t.Kind) && t.Track().Y1 > b.HighestStand {
			return false
		}
	}
	return true
}

// groundOf returns the ground under a course. Between its ledges that is a floor, unless it is a pit or the level is islands.
func (b *Builder) groundOf(c *course.Course) challenges.Ground {
	ledges := slices.DeleteFunc(slices.Clone(c.Things), func(t course.Thing) bool { return !t.IsGround })
	slices.SortFunc(ledges, func(a, b course.Thing) int { return cmp.Compare(a.X0, b.X0) })
	ground := challenges.Ground{{X: ledges[0].X0, Y: ledges[0].Y1}}
	for _, t := range ledges {
		left, right := physics.Vec{X: t.X0, Y: t.Y1}, physics.Vec{X: t.X1, Y: t.Y1}
		if t.Points != nil {
			left, right = t.Points[3], t.Points[2]
		}
		if end := ground.End(); end.X < left.X {
			floor := c.Ledge(course.Ground, end.X, left.X, min(end.Y, left.Y))
			column := physics.Rect{X0: end.X, X1: left.X, Y1: b.Height}
			isPit := slices.ContainsFunc(c.Pits, func(pit physics.Rect) bool { return course.Overlap(pit, column) })
			if isPit || b.Config.Level.Style == settings.Platforms || !c.Fits(&floor) {
				floor.Y1 = challenges.Void
			}
			ground = ground.Cliff(floor.Y1).To(left.X, 0)
		}
		ground = ground.Through(left, right)
	}
	return ground
}

// passesAlone has the checker play a detour that ends on its last ground.
func (b *Builder) passesAlone(d *detour) bool {
	c := *d.Course
	c.Things = slices.Clone(c.Things)
	count := 0
	newID := func(string) string {
		count++
		return strconv.Itoa(count)
	}
	shapes := slices.DeleteFunc(c.Shapes(newID), func(s level.Shape) bool { return s.ID == "" })
	// The islands' keels are drawn last, so they are left to the check of the whole level.
	ground := b.groundOf(&c)
	end := ground.End()
	goal := physics.Rect{X0: end.X + b.Span, Y0: end.Y - 2*b.Margin, X1: end.X + 2*b.Span, Y1: end.Y + b.Body.Height + 2*b.Margin}
	for _, top := range ground.To(goal.X1, 0).Stretches() {
		shapes = append(shapes, shapeOf(newID(""), level.Solid, "", rooted(top)))
	}
	segments := make([]cert.Segment, len(c.Steps))
	for i := range c.Steps {
		segments[i] = c.Segment(&c.Steps[i])
	}
	segments[0].Entry.Rect = d.entry()
	return b.holds(shapes, segments, goal.Pixels())
}

func (d *detour) entry() level.Rect {
	return physics.Rect{X0: d.first.X0, Y0: d.first.Y, X1: d.first.X1, Y1: d.first.Y}.Pixels()
}

// adopt adds a detour to the level and its hops to the witness, which is left at rest.
func (b *Builder) adopt(d *detour) {
	b.AddSegment(cert.Move, "stop", RunTo(d.stop), cert.Phase{Until: cert.Rest})
	b.Ground = b.Ground.Through(b.groundOf(d.Course)...)
	for _, tube := range d.Tubes {
		b.NoteFlight(tube.X0, tube.X1, tube.Y1)
	}
	b.noteWalls(d.Course)
	for i, shape := range d.Shapes(b.newID) {
		if !d.Things[i].IsGround {
			b.Shapes = append(b.Shapes, shape)
			b.noteTop(&shape, shape.Track())
		}
	}
	for i := range d.Steps {
		hop := d.Segment(&d.Steps[i])
		added := b.AddSegment(hop.Kind, hop.Name, hop.Phases...)
		added.Window, added.Takes = hop.Window, hop.Takes
	}
	b.assumeTired()
}

// noteWalls keeps the sides of islands as deep as a hop may meet them.
func (b *Builder) noteWalls(c *course.Course) {
	if b.Config.Level.Style != settings.Platforms {
		return
	}
	for _, link := range c.Links {
		low, high := &c.Things[link.From.Ledge], &c.Things[link.To.Ledge]
		if low.Y1 > high.Y1 {
			low, high = high, low
		}
		side := high.X0
		if low.X0 > high.X0 {
			side = high.X1
		}
		b.KeepWall(side, b.CellDown(low.Y1))
	}
}
