package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// stopPlayer brings the player to rest, and returns the passage that begins there. The difficulty sets its guard's width.
func (b *Builder) stopPlayer() challenges.Passage {
	guard := b.Ground.End().X
	x0 := guard + physics.Coast(b.Body.Run, b.Body.Braking)
	p := challenges.Passage{Jumper: b.Jumper, X0: x0, X1: x0 + (b.Slack+1)*b.Body.Run, Width: max(b.windowAt(0, 0)*3/2/challenges.Tick-b.Slack, 1)}
	b.LayFlatTo(p.X1 + b.Body.HalfWidth)
	b.AddSegment(cert.Move, "stop", RunTo(guard), cert.Phase{Until: cert.Rest})
	return p
}

// A timetable ties a passage's own time to the level's clock.
type timetable struct {
	challenges.Passage
	// first is the index of the segment that waits. Its guard opens when the clock, modulo period, is at.
	first      int
	at, period int64
	moving     []movingShape
}

// A movingShape is a shape's index, and how it moves.
type movingShape struct {
	shape int
	challenges.Shuttle
}

// newTimetable brings the player to rest before some moving things.
func (b *Builder) newTimetable() *timetable {
	p := b.stopPlayer()
	return &timetable{Passage: p, first: len(b.Segments)}
}

// addToTimetable adds a shape to the timetable. It is the level's last.
func (b *Builder) addToTimetable(t *timetable, s challenges.Shuttle) {
	t.moving = append(t.moving, movingShape{len(b.Shapes) - 1, s})
	t.period = max(t.period, s.Period())
	// Each take-off may be out by the margin.
	t.X0 -= b.Margin
	t.X1 += b.Margin
}

// wait returns the phase that waits for a time of the passage.
func (t *timetable) wait(time int64) cert.Phase {
	return cert.Phase{Until: cert.Clock, At: float64((t.at + time) % t.period), Period: int(t.period), Width: int(t.Width)}
}

// startTimetable sets the timetable's shapes going, all with one period, and joins the segments since the stop into one that waits for them.
func (b *Builder) startTimetable(t *timetable, kind cert.SegmentKind, name string) {
	t.at = b.Rand.Int64N(t.period)
	for _, m := range t.moving {
		m.Away += t.period - m.Period()
		shape := &b.Shapes[m.shape]
		shape.Motion = b.motionOf(&m.Shuttle, t.at)
		b.noteTop(shape, shape.Track())
	}
	joined := b.joinSegments(t.first, len(b.Segments), kind, name)
	joined.Phases = slices.Insert(joined.Phases, 0, t.wait(0))
}

// motionOf writes a shuttle down, for a passage whose time is 0 at a tick of the level's clock.
func (b *Builder) motionOf(s *challenges.Shuttle, at int64) *level.Motion {
	period := s.Period()
	away := PointOf(s.By)
	path := []level.Waypoint{
		{},
		{T: b.seconds(s.Stay)},
		{T: b.seconds(s.Stay + s.Out), X: away.X, Y: away.Y},
		{T: b.seconds(s.Stay + s.Out + s.Away), X: away.X, Y: away.Y},
	}
	return &level.Motion{Period: b.seconds(period), Phase: b.phase(at+s.Start, period), Path: slices.Compact(path)}
}

// phase returns how far through its period a motion is as the level begins, if a round starts at a tick.
func (b *Builder) phase(start, period int64) float64 {
	return b.seconds((-start%period + period) % period)
}

func (b *Builder) seconds(ticks int64) float64 { return course.Seconds(ticks, b.Body.TickRate) }

// airTime returns so many hundredths of the time that the player's first jump takes. It is the tempo of moving things.
func (b *Builder) airTime(percent int64) int64 {
	return max(b.players[0].jumper.AirTicks*percent/100, 1)
}
