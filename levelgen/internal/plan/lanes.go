package plan

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// measureLanes returns the length and the height of a lane for each set piece.
func (p *Plan) measureLanes(pieces []build.SetPiece) ([]physics.Vec, error) {
	needs := make([]physics.Vec, len(pieces))
	s := p.Space
	for i := range pieces {
		trial, failed := build.MeasurePieces(s, pieces[i:i+1], build.Plain)
		if failed != nil {
			return nil, settings.Refuse("pieces."+failed.Key, "cannot be built for this player", "set pieces."+failed.Key+" to 0")
		}
		needs[i] = physics.Vec{X: p.Up(build.LaneLength(s, 0, &pieces[i])), Y: p.Up(pieces[i].Stands) + 2*jumpRoom(p.PlayerFor(trial.Jumper)) + p.Floor()}
		s = s.WithPlayer(trial.Jumper)
	}
	return needs, nil
}
