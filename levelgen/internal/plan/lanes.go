package plan

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Piece is a set piece, with the size of the lane that it needs in a climb or a descent.
type Piece struct {
	build.SetPiece
	Length, Height int64
}

// drawRun makes the plan that has one row. Its lane sets its own pace, in groups and rests.
func (p *Plan) drawRun(chosen []build.SetPiece) {
	p.Width, p.Height = p.Space.Length, p.Space.Height
	lane := Room{Kind: Lane, Bounds: physics.Rect{X1: p.Width, Y1: p.Height}}
	for _, piece := range chosen {
		lane.Pieces = append(lane.Pieces, Piece{SetPiece: piece})
	}
	p.Rooms = []Room{lane}
}

// LaneHeight returns the room that a lane needs over its floor, with a set piece if that is not nil.
func (s *Scale) LaneHeight(p *course.Player, piece *build.SetPiece) int64 {
	if piece == nil {
		return jumpRoom(p) + p.Step
	}
	// A piece may hold a power-up, which as much as doubles a jump.
	return p.Up(piece.Stands) + 2*jumpRoom(p)
}

// measureLanes measures each set piece for the player that those before it leave.
func (p *Plan) measureLanes(chosen []build.SetPiece) ([]Piece, error) {
	pieces := make([]Piece, len(chosen))
	s := p.Space
	for i := range chosen {
		trial, failed := build.MeasurePieces(s, chosen[i:i+1], build.Plain)
		if failed != nil {
			return nil, settings.Refuse("pieces."+failed.Key, "cannot be built for this player", "set pieces."+failed.Key+" to 0")
		}
		player := p.PlayerFor(s.Jumper)
		// The route has to get to a side first, and past the lane afterwards.
		height := 2*p.LaneHeight(player, &chosen[i]) + 2*p.Floor() + 4*player.Step
		pieces[i] = Piece{chosen[i], p.Up(build.LaneLength(s, 0, &chosen[i])), height}
		s = s.WithPlayer(trial.Jumper)
	}
	return pieces, nil
}
