package levelgen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// An apron is the flat stretch that every chunk of a pack begins and ends with.
// It is as low as the ground gets, since every style has a sure way down.
type apron struct {
	// stage has room for the longest chunk.
	*stage
	width int64
	// A run begins at spawn, and is at top speed by joinX.
	spawn, joinX int64
}

func newApron(cfg *Config) (*apron, error) {
	roomy := *cfg
	roomy.Level.Length = level.MaxSize
	s, err := newStage(&roomy)
	if err != nil {
		return nil, err
	}
	b := &s.Body
	longest := b.Envelope(max(b.FastestLaunch(s.steepest), b.Bounce), s.height-b.Height-s.low)
	runUp := s.RoundUp(b.Tap(int(s.Slack)) + s.Grid + s.RunUp() + s.Overrun() + b.Run)
	// The routes keep to the middle half, and the goal of a chunk that is played alone lies beyond that.
	edge := max(b.HalfWidth+b.Run+max(s.Margin, cert.ClearanceCap*px), 2*s.Margin+2*b.Run+4*b.HalfWidth)
	width := max(int64(len(longest.Heights))*max(b.Run, b.Climb)+2*b.HalfWidth+s.Margin, 2*(runUp+s.Overrun()+4*s.Grid), 4*edge)
	a := &apron{stage: s, width: s.RoundUp(width)}
	a.spawn = s.RoundUp(a.width/4 + 1)
	a.joinX = a.spawn + runUp

	// The least chunk holds one challenge, as the least level does.
	trial := roomy
	trial.Level.Length = cfg.Endless.ChunkLength + physics.Pixels(s.runUp()+s.finish)
	if _, err := newStage(&trial); errors.As(err, new(*level.Error)) {
		need := least(trial.Level.Length, level.MaxSize, func(c *Config, v float64) { c.Level.Length = v }, &trial, tooShort) - physics.Pixels(s.runUp()+s.finish)
		return nil, refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for a jump of %.0f px", cfg.Endless.ChunkLength, physics.Pixels(s.Span)),
			fmt.Sprintf("set endless.chunk_length to %.0f or more, or lower player.run_speed", need+1))
	}
	s.finish = s.RoundUp(a.longestDescent()) + a.width
	s.length = a.width + s.RoundDown(physics.Fixed(cfg.Endless.ChunkLength)) + s.finish
	if s.length > level.MaxSize*px {
		return nil, refuse("level.height", fmt.Sprintf("%.10g lets a flight last so long that a chunk would be wider than %d px", cfg.Level.Height, level.MaxSize), "lower it, or lower player.run_speed")
	}
	return a, nil
}

// join returns the states in which a route crosses an apron that begins at x.
func (a *apron) join(x int64) cert.Footing {
	r := physics.Rect{X0: x + a.joinX, Y0: a.low, X1: x + a.RoundUp(a.joinX+a.Overrun()), Y1: a.low}
	return cert.Footing{Rect: r.Pixels(), VX: a.Body.PixelsPerSecond(a.Body.Run)}
}

// addTo lays the apron from x.
func (a *apron) addTo(b *builder, x int64) (shapes []level.Shape) {
	look, points := "ground", challenges.Corners(x, 0, x+a.width, a.low)
	if a.cfg.Level.Style == Platforms {
		rim, keel := max(a.low-a.Share(14), 0), max(a.low-a.Share(70), 0)
		taper := a.RoundDown(min(a.Share(80), a.width/3))
		look, points = "island", []physics.Vec{{X: x, Y: rim}, {X: x + taper, Y: keel}, {X: x + a.width - taper, Y: keel}, {X: x + a.width, Y: rim}, {X: x + a.width, Y: a.low}, {X: x, Y: a.low}}
	}
	shapes = append(shapes, b.shapeOf(level.Solid, look, points))
	if a.cfg.Level.Style == DoublySloped {
		roof := b.shapeOf(level.Solid, "rock", challenges.Corners(x, a.height-a.thinnestRoof(), x+a.width, a.height))
		roof.Ceiling = true
		shapes = append(shapes, roof)
	}
	return shapes
}

// at returns a stage of its own for a chunk.
func (a *apron) at(difficulty float64) *stage {
	s, cfg := *a.stage, *a.cfg
	s.cfg, cfg.Level.Difficulty = &cfg, []float64{difficulty}
	return &s
}

// open begins a level with the apron, and a run-up to the join.
func (a *apron) open(s *stage, seed uint64) *builder {
	b := newBuilder(s, seed)
	b.start, b.ground = physics.Vec{X: a.spawn, Y: a.low}, challenges.Ground{{X: a.width, Y: a.low}}
	b.shapes = append(b.shapes, a.addTo(b, 0)...)
	start := b.addSegment(cert.Move, "start", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: a.cfg.Player.RunSpeed}, runTo(a.joinX))
	start.Entry.Rect = physics.Rect{X0: a.spawn, Y0: a.low, X1: a.RoundUp(a.spawn + a.Body.Tap(int(a.Slack))), Y1: a.low}.Pixels()
	return b
}

// close ends a level on the apron that begins at x, with a goal for when it is played alone.
func (a *apron) close(b *builder, x int64) *cert.File {
	b.addSegment(cert.Move, "finish", cert.Phase{Hold: "R", Until: cert.Goal})
	for i := range b.segments {
		s := &b.segments[i]
		s.From, s.To, s.Rank = i, []int{i + 1}, len(b.segments)-i
	}
	last := &b.segments[len(b.segments)-1]
	b.segments[1].Entry, last.Entry, last.To = a.join(0), a.join(x), []int{}
	goal := physics.Rect{
		X0: x + a.RoundUp(a.width*3/4+a.Body.HalfWidth), Y0: a.low - a.RoundUp(max(a.Margin+px-a.Body.Height, 0)),
		X1: x + a.width, Y1: a.low + a.RoundUp(a.Body.Height+a.Rise*3/4+a.Margin),
	}
	return &cert.File{
		Format: cert.Format, Player: a.cfg.Player,
		Level: level.Level{
			Width: physics.Pixels(x + a.width), Height: physics.Pixels(a.height), Start: pointOf(b.start), Goals: []level.Rect{goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"}, Shapes: b.shapes,
		},
		Certificate: &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: int(a.Slack), Margin: a.cfg.Proof.Margin, Segments: b.segments},
	}
}

// alone drafts the apron as a level.
func (a *apron) alone() *cert.File { return a.close(a.open(a.at(0), 0), 0) }

// chunk drafts a level that leads from one apron to the next.
func (a *apron) chunk(difficulty float64, seed uint64) (*cert.File, error) {
	s, acts := a.at(difficulty), drawProgramme(&a.cfg.Pieces, seed)
	if _, failed := s.rehearse(acts); failed != nil {
		return nil, refuse("pieces."+failed.key, "cannot be built for this player", "set pieces."+failed.key+" to 0")
	}
	if i := slices.IndexFunc(acts, func(act act) bool { return s.highestFloor(&act) < s.low }); i >= 0 {
		return nil, refuse("level.height", fmt.Sprintf("%.10g leaves no room for the set pieces", a.cfg.Level.Height), "raise it, or set pieces."+acts[i].key+" to 0")
	}
	// Set pieces bring their own room.
	if s.length += s.RoundUp((&builder{stage: s}).roomFor(acts)); s.length-s.finish > a.width+2*longestChunk*px {
		return nil, refuse("pieces", fmt.Sprintf("would make a chunk longer than %d px", 2*longestChunk), "ask for fewer: in a pack, the counts are for each chunk")
	}
	b := a.open(s, seed)
	// The ground would like to come back down by itself, and not every chunk is as high a hill.
	b.relief.trend = [3]int64{-1, b.between(-1, 1), -1}
	b.cfg.Level.Relief = physics.Pixels(physics.Fixed(b.cfg.Level.Relief) * b.between(45, 100) / 100)
	// Only the easiest chunks bring each idea in as a new one.
	for i := range b.played {
		if b.weights[i] > 0 && b.chance(2*physics.Fixed(difficulty)) {
			b.played[i]++
		}
	}
	if !b.playProgramme(acts) {
		return nil, refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for the set pieces", a.cfg.Endless.ChunkLength), "raise it, or ask for fewer in [pieces]")
	}
	for more := len(acts) == 0 || b.rest(); more; {
		more = b.playGroup(b.nextGroup()) && b.rest()
	}
	a.descend(b)
	end := b.ground.End().X
	b.addSegment(cert.Move, "join", runTo(end+a.joinX))
	b.finish = b.length - end
	b.standing.raiseTo(b.ground)
	b.standing.raise(0, b.length, a.low)
	b.addSideRoutes()
	if a.cfg.Level.Style == DoublySloped {
		b.addRoof(a.width, end)
	}
	b.shapes = slices.Concat(b.terrainShapes(), b.shapes, a.addTo(b, end))
	return a.close(b, end), nil
}

// ramp is the slope of the way down, or 0 if that is by steps.
func (a *apron) ramp() int64 { return pick(a.steepest >= 4*notch, min(a.steepest, 8*notch), 0) }

// tread is the length of a step of the way down.
func (a *apron) tread(drop int64) int64 {
	return a.RoundUp(a.DropLength(drop) + a.Overrun() + 2*a.Body.HalfWidth)
}

// longestDescent bounds the length of what descend lays.
func (a *apron) longestDescent() int64 {
	drop, step := a.high-a.low, a.Share(90)
	if a.ramp() > 0 {
		return drop*physics.Fine/a.ramp() + a.Span
	}
	return (drop/step+1)*a.tread(step) + a.Span
}

// descend carries the ground on down to the apron's height.
func (a *apron) descend(b *builder) {
	b.ground = b.ground.To(a.RoundUp(b.ground.End().X+a.Span/8), 0)
	for from := b.ground.End(); from.Y > a.low; from = b.ground.End() {
		drop := from.Y - a.low
		if a.ramp() > 0 {
			b.ground = b.ground.Through(physics.Vec{X: a.RoundUp(from.X + drop*physics.Fine/a.ramp() + 1), Y: a.low})
			b.addTrail(from.X, b.ground.End().X)
			continue
		}
		drop = min(drop, a.Share(90))
		b.ground = b.ground.Cliff(from.Y-drop).To(from.X+a.tread(drop), 0)
		b.flown(from.X, from.X+a.DropLength(drop), from.Y)
	}
}
