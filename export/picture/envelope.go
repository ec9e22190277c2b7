package picture

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
)

// A tread is the ground that the witness has stood on with one set of power-ups and keys.
type tread struct {
	world       *physics.World
	pieces      []bool
	left, right int64
}

func (w *witness) tread(r *replay.Run) {
	if !r.Grounded() {
		return
	}
	i := slices.IndexFunc(w.treads, func(t *tread) bool { return t.world.Stage == r.Stage })
	if i < 0 {
		i = len(w.treads)
		w.treads = append(w.treads, &tread{world: r.World, pieces: make([]bool, len(r.World.Pieces)), left: r.X, right: r.X})
	}
	t := w.treads[i]
	t.pieces[r.Piece] = true
	t.left, t.right = min(t.left, r.X), max(t.right, r.X)
}

// envelope is drawn for each stage only where that was played. It breaks off at zones, where it would not be true.
func (w *witness) envelope() []path {
	var lines []path
	for _, t := range w.treads {
		played := box(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1))
		if len(w.treads) > 1 {
			played.X0, played.X1 = physics.Pixels(t.left), physics.Pixels(t.right)
		}
		whole := t.envelope()
		keep := func(x0, x1 float64) {
			for _, line := range whole {
				b := bounds(line)
				b.X0, b.X1 = max(b.X0, x0), min(b.X1, x1)
				if b.X0 < b.X1 {
					lines = append(lines, clipLine(line, b)...)
				}
			}
		}
		for _, zone := range t.world.Fields {
			keep(played.X0, min(played.X1, physics.Pixels(zone.X0)))
			played.X0 = max(played.X0, physics.Pixels(zone.X1))
		}
		keep(played.X0, played.X1)
	}
	return lines
}

// envelope follows each run of ground that has been stood on.
func (t *tread) envelope() []path {
	pieces, body := t.world.Pieces, &t.world.Body
	var lines []path
	done := make([]bool, len(pieces))
	for first := range pieces {
		if done[first] || pieces[first].Next(-1) >= 0 {
			continue
		}
		var line path
		used := false
		for i := first; i >= 0 && !done[i]; i = int(pieces[i].Next(1)) {
			piece := &pieces[i]
			reach := headReach(body, piece.Slope)
			line = append(line, pixels(piece.X0, piece.Height(piece.X0)+reach), pixels(piece.X1, piece.Height(piece.X1)+reach))
			done[i] = true
			used = used || t.pieces[i]
		}
		if used {
			lines = append(lines, line)
		}
	}
	return lines
}

// headReach returns how far above the feet the head can get, from ground of this slope.
func headReach(b *physics.Body, slope int64) int64 {
	// While the body rises it loses Gravity a tick, so its speeds are an arithmetic series.
	rise := func(vy int64) int64 {
		ticks := max(vy+b.Gravity-1, 0) / b.Gravity
		return ticks*vy - b.Gravity*ticks*(ticks-1)/2
	}
	airJumps := max(int64(b.AirJumps)+int64(b.ExtraJumps), 0)
	return b.Height + rise(max(b.Launch(b.Run, slope), b.Launch(-b.Run, slope))) + airJumps*rise(b.AirJumpSpeeds().High)
}
