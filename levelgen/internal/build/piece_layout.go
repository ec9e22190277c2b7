package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/terrain"
)

// MeasurePieces builds the set pieces on bare terrain, and measures each. It returns the builder
// as that leaves it, and the first set piece that the player cannot do, if there is one.
func MeasurePieces(s *space.Space, pieces []SetPiece, care Care) (*Builder, *SetPiece) {
	const vast = 1 << 20 * px
	floor := s.CellUp(1 << 14 * px)
	bare := *s
	bare.Length = 1 << 10 * vast
	bare.Height = vast
	bare.LowestGround = floor
	bare.HighestGround = vast / 2
	bare.HighestStand = vast / 2
	b := &Builder{Terrain: terrain.Bare(&bare, floor), Care: care, numbers: map[string]int{}, players: []playerFrom{{0, s.Jumper}}, leastGravity: whole}
	for i := range pieces {
		piece := &pieces[i]
		// Each piece meets the player as those before it leave them.
		b.Terrain = terrain.Bare(b.Space, floor)
		b.Shapes = nil
		b.Segments = nil
		b.lookouts = nil
		if !b.layPiece(piece) {
			return b, piece
		}
		piece.length = b.Ground.End().X
		piece.climbs = b.Ground.Highest(0, piece.length) - floor
		piece.Stands = max(b.Standing.Highest(0, piece.length)-floor, piece.climbs)
	}
	return b, nil
}

// layPiece builds a set piece here, with its own random numbers and difficulty.
func (b *Builder) layPiece(piece *SetPiece) bool {
	levelDice := b.Dice
	b.Dice = dice.New(piece.Seed, 2)
	b.current = piece
	defer func() {
		b.Dice = levelDice
		b.current = nil
	}()
	b.EndRoadsAt(b.Ground.End().X)
	b.assumeTired()
	b.LayFlat(2*b.Body.HalfWidth + b.Margin)
	return pieceBuilders[piece.Key](b, piece.Nth)
}

// HighestFloor is the greatest height from which a set piece fits under the level's top.
func HighestFloor(s *space.Space, piece *SetPiece) int64 {
	return s.CellDown(min(s.HighestGround-piece.climbs, s.HighestStand-piece.Stands))
}

// RoomFor returns the length to keep for some set pieces, with the way down to each.
func RoomFor(s *space.Space, pieces []SetPiece) (length int64) {
	for i := range pieces {
		length += pieces[i].length + s.Span/2
		drop := s.HighestGround - HighestFloor(s, &pieces[i])
		if drop > 0 {
			length += min(drop, 4*s.Rise) + s.Span/2
		}
	}
	return length
}

// LayPieces builds the set pieces in order, and shares the length that they leave among groups. It returns false if they do not fit.
func (b *Builder) LayPieces(pieces []SetPiece) bool {
	end := b.Length - b.FinishLength
	for i := range pieces {
		b.Limit = end - RoomFor(b.Space, pieces[i:])
		from := b.Ground.End().X
		due := from + (b.Limit-from)/int64(len(pieces)-i+1)
		// The level opens with a group, and a group is worth beginning only if most of it comes before the next set piece is due.
		for opens := i == 0; opens || b.Ground.End().X+2*b.Span < due; opens = false {
			if !opens && !b.layRest() {
				break
			}
			if !b.layGroup() {
				break
			}
		}
		b.descendTo(HighestFloor(b.Space, &pieces[i]))
		if !b.layPiece(&pieces[i]) || b.Ground.End().X > end {
			return false
		}
	}
	b.Limit = end
	return true
}

// descendTo lays stairs down to a height, if the ground is above it. They can be climbed again.
func (b *Builder) descendTo(y int64) {
	for top := b.Ground.End().Y; top > y; top = b.Ground.End().Y {
		drop := b.CellUp(min(max(top-y, min(b.Share(30), top-b.LowestGround)), b.Share(400)))
		steps := (drop + b.Stair(60) - 1) / b.Stair(60)
		from := b.Ground.End().X
		for i := range steps {
			b.LayFlat(max(b.Share(55), 3*b.Body.HalfWidth+b.Margin))
			b.Ground = b.Ground.Cliff(b.CellDown(top - drop*(i+1)/steps))
		}
		landed := b.RoundUp(b.Ground.End().X + b.DropLength(drop+b.Grid) + steps*b.Margin)
		b.NoteFlight(from, landed, top)
		b.runOn(cert.Move, "stairs", landed)
	}
}

// PieceSite measures a set piece by itself for a player, and returns its ground.
func PieceSite(s *space.Space, piece *SetPiece, j *challenges.Jumper) (challenges.Site, bool) {
	pieces := []SetPiece{*piece}
	b, failed := MeasurePieces(s.WithPlayer(j), pieces, Plain)
	if failed != nil {
		return challenges.Site{Ground: challenges.Ground{{}, {X: j.CellUp(j.Span)}}}, false
	}
	*piece = pieces[0]
	// A piece that waits for a clock may end further on than one that only runs.
	b.LayFlat(2 * j.Overrun())
	floor := b.Ground[0].Y
	lowered := b.Ground.Moved(physics.Vec{Y: -floor})
	return challenges.Site{
		Ground: challenges.Ground{{}}.Through(lowered[1:]...),
		Crest:  max(b.Flying.Highest(0, piece.length)-floor, piece.Stands, j.Rise),
	}, true
}

// LayPieceFor builds a set piece here, for the player that [PieceSite] measured it for.
func (b *Builder) LayPieceFor(piece *SetPiece, j *challenges.Jumper) {
	before := b.Space
	players := b.players
	b.Space = before.WithPlayer(j)
	b.players = []playerFrom{{0, j}}
	b.layPiece(piece)
	b.Space = before
	b.players = players
}
