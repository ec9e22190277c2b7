package levelgen

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// halt brings the player to rest, and returns the passage that begins there. The difficulty sets its guard's width.
func (b *builder) halt() challenges.Passage {
	guard := b.ground.End().X
	x0 := guard + physics.Coast(b.Body.Run, b.Body.Braking)
	p := challenges.Passage{Jumper: b.Jumper, X0: x0, X1: x0 + (b.Slack+1)*b.Body.Run, Width: max(b.windowAt(0, 0)*3/2/challenges.Tick-b.Slack, 1)}
	b.ground = b.ground.To(b.RoundUp(p.X1+b.Body.HalfWidth), 0)
	b.addSegment(cert.Move, "stop", runTo(guard), cert.Phase{Until: cert.Rest})
	return p
}

// A timetable ties a passage's own time to the level's clock.
type timetable struct {
	challenges.Passage
	// first is the index of the segment that waits. Its guard opens when the clock, modulo period, is at.
	first      int
	at, period int64
	moving     []timed
}

// A timed is a shape's index, and how it moves.
type timed struct {
	shape int
	challenges.Shuttle
}

// await brings the player to rest before some moving things.
func (b *builder) await() *timetable {
	p := b.halt()
	return &timetable{Passage: p, first: len(b.segments)}
}

// move adds a shape to the timetable. It is the level's last.
func (b *builder) move(t *timetable, s challenges.Shuttle) {
	t.moving, t.period = append(t.moving, timed{len(b.shapes) - 1, s}), max(t.period, s.Period())
	// Each take-off may be out by the margin.
	t.X0, t.X1 = t.X0-b.Margin, t.X1+b.Margin
}

// wait returns the phase that waits for a time of the passage.
func (t *timetable) wait(time int64) cert.Phase {
	return cert.Phase{Until: cert.Clock, At: float64((t.at + time) % t.period), Period: int(t.period), Width: int(t.Width)}
}

// keep sets the timetable's shapes going, all with one period, and joins the segments since the stop into one that waits for them.
func (b *builder) keep(t *timetable, kind cert.SegmentKind, name string) {
	t.at = b.random.Int64N(t.period)
	for _, m := range t.moving {
		m.Away += t.period - m.Period()
		shape := &b.shapes[m.shape]
		shape.Motion = b.motionOf(&m.Shuttle, t.at)
		b.noteTop(shape, shape.Track())
	}
	parts := slices.Clone(b.segments[t.first:])
	b.segments = b.segments[:t.first]
	joined := b.addSegment(kind, name, t.wait(0))
	for _, part := range parts {
		joined.Phases, joined.Takes = append(joined.Phases, part.Phases...), append(joined.Takes, part.Takes...)
	}
}

// motionOf writes a shuttle down, for a passage whose time is 0 at a tick of the level's clock.
func (b *builder) motionOf(s *challenges.Shuttle, at int64) *level.Motion {
	period, away := s.Period(), pointOf(s.By)
	path := []level.Waypoint{{}, {T: b.seconds(s.Stay)}, {T: b.seconds(s.Stay + s.Out), X: away.X, Y: away.Y}, {T: b.seconds(s.Stay + s.Out + s.Away), X: away.X, Y: away.Y}}
	return &level.Motion{Period: b.seconds(period), Phase: b.seconds(((-at-s.Start)%period + period) % period), Path: slices.Compact(path)}
}

// seconds returns a time that is short to read, and rounds to so many ticks.
func (s *stage) seconds(ticks int64) float64 {
	scale := pick[int64](s.Body.TickRate <= 250, 1000, 10_000)
	return float64((ticks*scale+s.Body.TickRate/2)/s.Body.TickRate) / float64(scale)
}

// byDifficulty goes from one value in the easiest level to another in the hardest.
func (b *builder) byDifficulty(easiest, hardest int64) int64 {
	return easiest + (hardest-easiest)*b.difficultyAt(b.ground.End().X)/whole
}

// airTime returns so many hundredths of the time that the first profile's jump takes. It is the tempo of moving things.
func (b *builder) airTime(percent int64) int64 {
	return max(b.profiles[0].jumper.AirTicks*percent/100, 1)
}
