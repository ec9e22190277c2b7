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
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/terrain"
)

const px = physics.Pixel

// An apron is the flat stretch that every chunk of a pack begins and ends with.
// It is as low as the ground gets, since every style has a sure way down.
type apron struct {
	// Space has room for the longest chunk.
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
	a := &apron{Space: s, width: s.CellUp(width)}
	a.spawn = s.RoundUp(a.width/4 + 1)
	a.joinX = a.spawn + runUp

	// The least chunk holds one challenge, as the least level does.
	trial := roomy
	ends := physics.Pixels(s.RunUpEnd() + s.FinishLength)
	trial.Level.Length = cfg.Endless.ChunkLength + ends
	_, err = space.New(&trial)
	if errors.As(err, new(*level.Error)) {
		setLength := func(c *settings.Config, v float64) { c.Level.Length = v }
		need := space.LeastValue(trial.Level.Length, level.MaxSize, setLength, &trial, space.TooShort) - ends
		return nil, settings.Refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for a jump of %.0f px", cfg.Endless.ChunkLength, physics.Pixels(s.Span)),
			fmt.Sprintf("set endless.chunk_length to %.0f or more, or lower player.run_speed", need+1))
	}
	s.FinishLength = s.CellUp(a.longestDescent()) + a.width
	s.Length = a.width + s.CellDown(physics.Fixed(cfg.Endless.ChunkLength)) + s.FinishLength
	if s.Length > level.MaxSize*px {
		return nil, settings.Refuse("level.height", fmt.Sprintf("%.10g lets a flight last so long that a chunk would be wider than %d px", cfg.Level.Height, level.MaxSize), "lower it, or lower player.run_speed")
	}
	return a, s.CheckCells()
}

// join returns the states in which a route crosses an apron that begins at x.
func (a *apron) join(x int64) cert.Footing {
	r := physics.Rect{X0: x + a.joinX, Y0: a.LowestGround, X1: x + a.RoundUp(a.joinX+a.Overrun()), Y1: a.LowestGround}
	return cert.Footing{Rect: r.Pixels(), VX: a.Body.PixelsPerSecond(a.Body.Run)}
}

// shapesAt returns the shapes of the apron that begins at x.
func (a *apron) shapesAt(b *build.Builder, x int64) (shapes []level.Shape) {
	points := challenges.Corners(x, 0, x+a.width, a.LowestGround)
	if a.Config.Level.Style == settings.Platforms {
		// Every apron of a pack has the same keel.
		island := terrain.New(a.Space, dice.New(0, 0))
		keel := challenges.Ground(island.Underside(challenges.Ground{{Y: a.LowestGround}, {X: a.width, Y: a.LowestGround}}))
		points = append(keel.Moved(physics.Vec{X: x}), points[2:]...)
	}
	shapes = append(shapes, b.NewShape(level.Solid, b.TerrainLook(), points))
	if a.Config.Level.Style == settings.DoublySloped {
		roof := b.NewShape(level.Solid, "rock", challenges.Corners(x, a.Height-a.ThinnestRoof(), x+a.width, a.Height))
		roof.Ceiling = true
		shapes = append(shapes, roof)
	}
	return shapes
}

// spaceFor returns a space of its own for a chunk.
func (a *apron) spaceFor(difficulty float64) *space.Space {
	s, cfg := *a.Space, *a.Config
	s.Config = &cfg
	cfg.Level.Difficulty = []float64{difficulty}
	return &s
}

// open begins a level with the apron, and a run-up to the join.
func (a *apron) open(s *space.Space, seed uint64) *build.Builder {
	b := build.New(s, seed)
	b.Start = physics.Vec{X: a.spawn, Y: a.LowestGround}
	b.Ground = challenges.Ground{{X: a.width, Y: a.LowestGround}}
	start := b.AddSegment(cert.Move, "start", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: a.Config.Player.RunSpeed}, build.RunTo(a.joinX))
	start.Entry.Rect = physics.Rect{X0: a.spawn, Y0: a.LowestGround, X1: a.RoundUp(a.spawn + a.Body.Tap(int(a.Slack))), Y1: a.LowestGround}.Pixels()
	return b
}

// close ends a level on the apron that begins at x, with a goal for when it is played alone.
func (a *apron) close(b *build.Builder, x int64) *cert.File {
	shapes := a.shapesAt(b, 0)
	if x > 0 {
		shapes = slices.Concat(b.AllShapes(), shapes, a.shapesAt(b, x))
	}
	b.RunToGoal()
	b.Segments[1].Entry = a.join(0)
	b.LastSegment().Entry = a.join(x)
	goal := physics.Rect{
		X0: x + a.RoundUp(a.width*3/4+a.Body.HalfWidth), Y0: a.LowestGround - a.RoundUp(max(a.Margin+px-a.Body.Height, 0)),
		X1: x + a.width, Y1: a.LowestGround + a.RoundUp(a.Body.Height+a.Rise*3/4+a.Margin),
	}
	d := b.Draft(shapes)
	d.Width, d.Goal = x+a.width, goal
	f := d.File(a.Config, 0)
	// The pack has the seed, and names its chunks.
	f.Level.Name, f.Level.Seed = "", ""
	return f
}

// alone drafts the apron as a level.
func (a *apron) alone() *cert.File { return a.close(a.open(a.spaceFor(0), 0), 0) }
