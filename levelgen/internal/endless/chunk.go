package endless

import (
	"cmp"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// chunk drafts a level that leads from one apron to the next.
func (a *apron) chunk(difficulty float64, seed uint64, care build.Care) (*cert.File, error) {
	s := a.spaceFor(difficulty)
	pieces := build.ChoosePieces(&a.Config.Pieces, seed)
	_, failed := build.MeasurePieces(s, pieces, care)
	if failed != nil {
		return nil, settings.Refuse("pieces."+failed.Key, "cannot be built for this player", "set pieces."+failed.Key+" to 0")
	}
	for i := range pieces {
		if build.HighestFloor(s, &pieces[i]) < s.LowestGround {
			return nil, settings.Refuse("level.height", fmt.Sprintf("%.10g leaves no room for the set pieces", a.Config.Level.Height), "raise it, or set pieces."+pieces[i].Key+" to 0")
		}
	}
	// Set pieces bring their own room.
	s.Length += s.CellUp(build.RoomFor(s, pieces))
	if s.Length-s.FinishLength > a.width+2*settings.LongestChunk*px {
		return nil, settings.Refuse("pieces", fmt.Sprintf("would make a chunk longer than %d px", 2*settings.LongestChunk), "ask for fewer: in a pack, the counts are for each chunk")
	}
	b := a.open(s, seed)
	b.Care = care
	// The ground would like to come back down by itself, and not every chunk is as high a hill.
	b.SetTrend(-1, b.Between(-1, 1), -1)
	b.Config.Level.Relief = physics.Pixels(physics.Fixed(b.Config.Level.Relief) * b.Between(45, 100) / 100)
	// Only the easiest chunks bring each idea in as a new one.
	b.Score.AssumeShown(2 * physics.Fixed(difficulty))
	if !b.LayPieces(pieces) {
		return nil, settings.Refuse("endless.chunk_length", fmt.Sprintf("%.10g is too short for the set pieces", a.Config.Endless.ChunkLength), "raise it, or ask for fewer in [pieces]")
	}
	b.FillGroups(len(pieces) > 0)
	a.descend(b)
	end := b.Ground.End().X
	b.AddSegment(cert.Move, "join", build.RunTo(end+a.joinX))
	b.FinishLength = b.Length - end
	b.Standing.RaiseTo(b.Ground)
	b.Standing.Raise(0, b.Length, a.LowestGround)
	b.AddHighRoads()
	b.AddRoof(a.width, end)
	return a.close(b, end), nil
}

// ramp is the slope of the way down, or 0 if that is by steps.
func (a *apron) ramp() int64 {
	if a.Steepest < 4*challenges.Notch {
		return 0
	}
	return cmp.Or(a.SlopeWithin(min(a.Steepest, 8*challenges.Notch)), a.Steepest)
}

// tread is the length of a step of the way down.
func (a *apron) tread(drop int64) int64 {
	return a.CellUp(a.DropLength(drop) + a.Overrun() + 2*a.Body.HalfWidth)
}

// longestDescent bounds the length of what descend lays.
func (a *apron) longestDescent() int64 {
	drop := a.HighestGround - a.LowestGround
	step := a.Stair(85)
	if a.ramp() > 0 {
		return drop*physics.Fine/a.ramp() + a.Span + a.Tile
	}
	return (drop/step+1)*a.tread(step) + a.Span + a.Tile
}

// descend carries the ground on down to the apron's height.
func (a *apron) descend(b *build.Builder) {
	b.LayFlat(a.Span / 8)
	for from := b.Ground.End(); from.Y > a.LowestGround; from = b.Ground.End() {
		drop := from.Y - a.LowestGround
		if a.ramp() > 0 {
			b.Ground = b.Ground.Through(physics.Vec{X: a.CellUp(from.X + (drop*physics.Fine+a.ramp()-1)/a.ramp()), Y: a.LowestGround})
			b.AddTrail(from.X, b.Ground.End().X)
			continue
		}
		drop = min(drop, a.Stair(85))
		b.Ground = b.Ground.Cliff(from.Y-drop).To(from.X+a.tread(drop), 0)
		b.NoteFlight(from.X, from.X+a.DropLength(drop), from.Y)
	}
}
