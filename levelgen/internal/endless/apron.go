package endless

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const px = physics.Pixel

// An apron is the flat stretch that every chunk of a pack begins and ends with.
// It is as low as the ground gets, since every style has a sure way down.
type apron struct {
	// stage has room for the longest chunk.
	*space.Space
	width int64
	// A run begins at spawn, and is at top speed by joinX.
	spawn, joinX int64
}

func newApron(cfg *settings.Config) (*apron, error) {
	roomy := *cfg
	roomy.Level.Length = level.MaxSize
	s, err := space.New(&roomy)
	if err != nil {
		return nil, err
	}
	b := &s.Body
	longest := b.Envelope(max(b.FastestLaunch(s.Steepest), b.Bounce), s.Height-b.Height-s.LowestGround)
	runUp := s.RoundUp(b.Tap(int(s.Slack)) + s.Grid + s.RunUp() + s.Overrun() + b.Run)
	// The routes keep to the middle half, and the goal of a chunk that is played alone lies beyond that.
	edge := max(b.HalfWidth+b.Run+max(s.Margin, cert.ClearanceCap*px), 2*s.Margin+2*b.Run+4*b.HalfWidth)
	width := max(int64(len(longest.Heights))*max(b.Run, b.Climb)+2*b.HalfWidth+s.Margin, 2*(runUp+s.Overrun()+4*s.Grid), 4*edge)
	a := &apron{Space: s, width: s.RoundUp(width)}
	a.spawn = s.RoundUp(a.width/4 + 1)
	a.joinX = a.spawn + runUp

	// The least chunk holds one challenge, as the least level does.
	trial := roomy
	trial.Level.Length = cfg.Endless.ChunkLength + physics.Pixels(s.RunUpEnd()+s.FinishLength)
	if _, err := space.New(&trial); errors.As(err, new(*level.Error)) {
		need := space.LeastValue(trial.Level.Length, level.MaxSize, func(c *settings.Config, v float64) { c.Level.Length = v }, &trial, space.TooShort) - physics.Pixels(s.RunUpEnd()+s.FinishLength)
		return nil, settings.Refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for a jump of %.0f px", cfg.Endless.ChunkLength, physics.Pixels(s.Span)),
			fmt.Sprintf("set endless.chunk_length to %.0f or more, or lower player.run_speed", need+1))
	}
	s.FinishLength = s.RoundUp(a.longestDescent()) + a.width
	s.Length = a.width + s.RoundDown(physics.Fixed(cfg.Endless.ChunkLength)) + s.FinishLength
	if s.Length > level.MaxSize*px {
		return nil, settings.Refuse("level.height", fmt.Sprintf("%.10g lets a flight last so long that a chunk would be wider than %d px", cfg.Level.Height, level.MaxSize), "lower it, or lower player.run_speed")
	}
	return a, nil
}

// join returns the states in which a route crosses an apron that begins at x.
func (a *apron) join(x int64) cert.Footing {
	r := physics.Rect{X0: x + a.joinX, Y0: a.LowestGround, X1: x + a.RoundUp(a.joinX+a.Overrun()), Y1: a.LowestGround}
	return cert.Footing{Rect: r.Pixels(), VX: a.Body.PixelsPerSecond(a.Body.Run)}
}

// shapesAt lays the apron from x.
func (a *apron) shapesAt(b *build.Builder, x int64) (shapes []level.Shape) {
	look, points := "ground", challenges.Corners(x, 0, x+a.width, a.LowestGround)
	if a.Config.Level.Style == settings.Platforms {
		rim, keel := max(a.LowestGround-a.Share(14), 0), max(a.LowestGround-a.Share(70), 0)
		taper := a.RoundDown(min(a.Share(80), a.width/3))
		look, points = "island", []physics.Vec{{X: x, Y: rim}, {X: x + taper, Y: keel}, {X: x + a.width - taper, Y: keel}, {X: x + a.width, Y: rim}, {X: x + a.width, Y: a.LowestGround}, {X: x, Y: a.LowestGround}}
	}
	shapes = append(shapes, b.NewShape(level.Solid, look, points))
	if a.Config.Level.Style == settings.DoublySloped {
		roof := b.NewShape(level.Solid, "rock", challenges.Corners(x, a.Height-a.ThinnestRoof(), x+a.width, a.Height))
		roof.Ceiling = true
		shapes = append(shapes, roof)
	}
	return shapes
}

// spaceFor returns a stage of its own for a chunk.
func (a *apron) spaceFor(difficulty float64) *space.Space {
	s, cfg := *a.Space, *a.Config
	s.Config, cfg.Level.Difficulty = &cfg, []float64{difficulty}
	return &s
}

// open begins a level with the apron, and a run-up to the join.
func (a *apron) open(s *space.Space, seed uint64) *build.Builder {
	b := build.New(s, seed)
	b.Start, b.Ground = physics.Vec{X: a.spawn, Y: a.LowestGround}, challenges.Ground{{X: a.width, Y: a.LowestGround}}
	b.Shapes = append(b.Shapes, a.shapesAt(b, 0)...)
	start := b.AddSegment(cert.Move, "start", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: a.Config.Player.RunSpeed}, build.RunTo(a.joinX))
	start.Entry.Rect = physics.Rect{X0: a.spawn, Y0: a.LowestGround, X1: a.RoundUp(a.spawn + a.Body.Tap(int(a.Slack))), Y1: a.LowestGround}.Pixels()
	return b
}

// close ends a level on the apron that begins at x, with a goal for when it is played alone.
func (a *apron) close(b *build.Builder, x int64) *cert.File {
	b.RunToGoal()
	b.Segments[1].Entry = a.join(0)
	b.LastSegment().Entry = a.join(x)
	goal := physics.Rect{
		X0: x + a.RoundUp(a.width*3/4+a.Body.HalfWidth), Y0: a.LowestGround - a.RoundUp(max(a.Margin+px-a.Body.Height, 0)),
		X1: x + a.width, Y1: a.LowestGround + a.RoundUp(a.Body.Height+a.Rise*3/4+a.Margin),
	}
	return &cert.File{
		Format: cert.Format, Player: a.Config.Player,
		Level: level.Level{
			Width: physics.Pixels(x + a.width), Height: physics.Pixels(a.Height), Start: build.PointOf(b.Start), Goals: []level.Rect{goal.Pixels()},
			Edges: level.DefaultEdges(), Source: level.Source{Format: "generated"}, Shapes: b.Shapes,
		},
		Certificate: &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: int(a.Slack), Margin: a.Config.Proof.Margin, Segments: b.Segments},
	}
}

// alone drafts the apron as a level.
func (a *apron) alone() *cert.File { return a.close(a.open(a.spaceFor(0), 0), 0) }

// chunk drafts a level that leads from one apron to the next.
func (a *apron) chunk(difficulty float64, seed uint64) (*cert.File, error) {
	s, acts := a.spaceFor(difficulty), build.ChoosePieces(&a.Config.Pieces, seed)
	if _, failed := build.MeasurePieces(s, acts); failed != nil {
		return nil, settings.Refuse("pieces."+failed.Key, "cannot be built for this player", "set pieces."+failed.Key+" to 0")
	}
	if i := slices.IndexFunc(acts, func(act build.SetPiece) bool { return build.HighestFloor(s, &act) < s.LowestGround }); i >= 0 {
		return nil, settings.Refuse("level.height", fmt.Sprintf("%.10g leaves no room for the set pieces", a.Config.Level.Height), "raise it, or set pieces."+acts[i].Key+" to 0")
	}
	// Set pieces bring their own room.
	if s.Length += s.RoundUp(build.RoomFor(s, acts)); s.Length-s.FinishLength > a.width+2*settings.LongestChunk*px {
		return nil, settings.Refuse("pieces", fmt.Sprintf("would make a chunk longer than %d px", 2*settings.LongestChunk), "ask for fewer: in a pack, the counts are for each chunk")
	}
	b := a.open(s, seed)
	// The ground would like to come back down by itself, and not every chunk is as high a hill.
	b.SetTrend(-1, b.Between(-1, 1), -1)
	b.Config.Level.Relief = physics.Pixels(physics.Fixed(b.Config.Level.Relief) * b.Between(45, 100) / 100)
	// Only the easiest chunks bring each idea in as a new one.
	b.Score.AssumeShown(2 * physics.Fixed(difficulty))
	if !b.LayPieces(acts) {
		return nil, settings.Refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for the set pieces", a.Config.Endless.ChunkLength), "raise it, or ask for fewer in [pieces]")
	}
	b.FillGroups(len(acts) > 0)
	a.descend(b)
	end := b.Ground.End().X
	b.AddSegment(cert.Move, "join", build.RunTo(end+a.joinX))
	b.FinishLength = b.Length - end
	b.Standing.RaiseTo(b.Ground)
	b.Standing.Raise(0, b.Length, a.LowestGround)
	b.AddSideRoutes()
	b.AddRoof(a.width, end)
	b.Shapes = slices.Concat(b.TerrainShapes(), b.Shapes, a.shapesAt(b, end))
	return a.close(b, end), nil
}

// ramp is the slope of the way down, or 0 if that is by steps.
func (a *apron) ramp() int64 {
	return pick(a.Steepest >= 4*space.Notch, min(a.Steepest, 8*space.Notch), 0)
}

// tread is the length of a step of the way down.
func (a *apron) tread(drop int64) int64 {
	return a.RoundUp(a.DropLength(drop) + a.Overrun() + 2*a.Body.HalfWidth)
}

// longestDescent bounds the length of what descend lays.
func (a *apron) longestDescent() int64 {
	drop, step := a.HighestGround-a.LowestGround, a.Share(90)
	if a.ramp() > 0 {
		return drop*physics.Fine/a.ramp() + a.Span
	}
	return (drop/step+1)*a.tread(step) + a.Span
}

// descend carries the ground on down to the apron's height.
func (a *apron) descend(b *build.Builder) {
	b.Ground = b.Ground.To(a.RoundUp(b.Ground.End().X+a.Span/8), 0)
	for from := b.Ground.End(); from.Y > a.LowestGround; from = b.Ground.End() {
		drop := from.Y - a.LowestGround
		if a.ramp() > 0 {
			b.Ground = b.Ground.Through(physics.Vec{X: a.RoundUp(from.X + drop*physics.Fine/a.ramp() + 1), Y: a.LowestGround})
			b.AddTrail(from.X, b.Ground.End().X)
			continue
		}
		drop = min(drop, a.Share(90))
		b.Ground = b.Ground.Cliff(from.Y-drop).To(from.X+a.tread(drop), 0)
		b.NoteFlight(from.X, from.X+a.DropLength(drop), from.Y)
	}
}
