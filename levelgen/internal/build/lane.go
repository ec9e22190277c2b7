package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// A LaneWish asks for a lane: a short run from left to right, which another layout uses as a room.
// The lane begins at x 0. Its lengths and heights should be whole cells.
type LaneWish struct {
	Length int64
	// The ground begins at the height Floor, and stays from Low to High. The floor of a lava pit may be lower, down to one cell over y 0.
	Floor, Low, High int64
	// Top is the height that gatehouses reach. What can be stood on keeps a body's height under it.
	Top int64
	// Lean is 1 to end higher, -1 to end lower, or 0.
	Lean int64
	// The player is at rest, from x = From[0] to From[1].
	From [2]int64
	// Difficulty is a fraction of [dice.Whole].
	Difficulty int64
	// TwoWay asks that every jump can be made from right to left as well.
	TwoWay bool
	// Piece, if not nil, is a set piece to lay after the first group, or in its place.
	Piece *SetPiece
	// Numbers counts the level's shapes of each look, so that ids differ from lane to lane. The lane adds to it.
	Numbers map[string]int
}

// A Lane is what came of a [LaneWish].
type Lane struct {
	// Ground is [challenges.Void] in a pit that has no lava.
	Ground challenges.Ground
	// Shapes lacks the ground. No target is required.
	Shapes []level.Shape
	// Segments are not linked, and claim no headroom. A gate's Node is an index into them.
	Segments   []cert.Segment
	Gates      []cert.Gate
	Encounters []level.Encounter
	Proofs     []cert.EncounterProof
	// The player ends at rest on the last of the ground, from x = To[0] to To[1].
	To [2]int64
	// Player is the player as the lane leaves them.
	Player *challenges.Jumper

	builder *Builder
}

// Highest returns the highest that the witness's feet get, or that anything can be stood on, from x0 to x1.
func (l *Lane) Highest(x0, x1 int64) int64 {
	return max(l.builder.Flying.Highest(x0, x1), l.builder.Standing.Highest(x0, x1))
}

// LayLane lays a lane for the player of a space that [space.New] made. It returns false if there is no room for the
// set piece, or else for any challenge. [LaneLength] says how much is enough.
func LayLane(s *space.Space, d dice.Dice, wish *LaneWish) (*Lane, bool) {
	b := newLaneBuilder(s, d, wish)
	b.Ground = challenges.Ground{{Y: wish.Floor}}
	b.setOff(wish.From[1])
	b.Limit = b.Length - b.FinishLength
	if wish.Piece != nil {
		pieces := []SetPiece{*wish.Piece}
		trial, failed := MeasurePieces(b.Space, pieces, Plain)
		b.FinishLength = stoppingLength(trial.Jumper)
		if failed != nil || HighestFloor(b.Space, &pieces[0]) < b.LowestGround || !b.LayPieces(pieces) {
			return nil, false
		}
	}
	b.FillGroups(wish.Piece != nil)
	if b.Ground.End().X > b.Limit || b.jumps == 0 && wish.Piece == nil {
		return nil, false
	}
	b.LayEasyGround(b.Limit)
	stop := b.stopPlayer()
	b.LayFlatTo(b.Length)
	b.Standing.RaiseTo(b.Ground)
	for i := range b.Segments {
		b.Segments[i].Safety.Headroom = nil
	}
	return &Lane{
		Ground: b.Ground, Shapes: b.Shapes, Segments: b.Segments, Gates: b.gates, Encounters: b.encounters, Proofs: b.proofs,
		To: [2]int64{stop.X0, stop.X1}, Player: b.Jumper, builder: b,
	}, true
}

// LaneLength returns a length that holds about so many jumps, and a set piece if one is given, for a player who begins near x 0.
func LaneLength(s *space.Space, jumps int64, piece *SetPiece) int64 {
	each := s.Span*3/2 + s.RunUp() + s.Overrun() + 2*s.Body.HalfWidth + s.Tile
	length, last := s.RunUp()+s.Overrun()+s.Body.HalfWidth+jumps*each, s.Jumper
	if piece != nil {
		pieces := []SetPiece{*piece}
		trial, _ := MeasurePieces(s, pieces, Plain)
		length, last = length+pieces[0].length+s.Span, trial.Jumper
	}
	return s.CellUp(length) + stoppingLength(last)
}

func newLaneBuilder(s *space.Space, d dice.Dice, wish *LaneWish) *Builder {
	room, cfg := *s, *s.Config
	room.Config = &cfg
	cfg.Level.Difficulty = []float64{physics.Pixels(wish.Difficulty)}
	cfg.Level.Length, cfg.Level.Height = physics.Pixels(wish.Length), physics.Pixels(wish.Top)
	room.Length, room.Height = wish.Length, wish.Top
	room.LowestGround, room.HighestGround, room.HighestStand = wish.Low, wish.High, wish.Top-s.Body.Height
	room.FinishLength = stoppingLength(s.Jumper)
	b := newBuilder(&room, d)
	b.SetTrend(-wish.Lean, 0, wish.Lean)
	b.Score.AssumeShown(2 * wish.Difficulty)
	b.isLane, b.Care, b.NeedsWayBack = true, Plain, wish.TwoWay
	if wish.Numbers != nil {
		b.numbers = wish.Numbers
	}
	b.assumeTired()
	return b
}

// stoppingLength is the level ground on which a running player comes to rest.
func stoppingLength(j *challenges.Jumper) int64 {
	return j.CellUp(physics.Coast(j.Body.Run, j.Body.Braking) + j.Overrun() + j.Body.HalfWidth)
}

// setOff brings a player who is at rest, no further on than x, up to top speed.
func (b *Builder) setOff(x int64) {
	b.LayFlatTo(x + b.RunUp() + b.Overrun() + b.Body.HalfWidth)
	b.AddSegment(cert.Move, "run-up", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.Body.PixelsPerSecond(b.Body.Run)})
}
