package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/terrain"
)

// MeasurePieces builds the programme on a bare stage, and measures each act. It returns the builder
// as that leaves it, and the first act that the player cannot do, if there is one.
func MeasurePieces(s *space.Space, acts []SetPiece) (*Builder, *SetPiece) {
	const floor, vast = 1 << 14 * px, 1 << 20 * px
	bare := *s
	bare.Length, bare.Height, bare.LowestGround, bare.HighestGround, bare.HighestStand = 1<<10*vast, vast, floor, vast/2, vast/2
	b := &Builder{Terrain: terrain.Bare(&bare, floor), numbers: map[string]int{}, players: []playerFrom{{0, s.Jumper}}, leastGravity: whole}
	for i := range acts {
		a := &acts[i]
		// Each piece meets the player as those before it leave them.
		b.Terrain = terrain.Bare(b.Space, floor)
		b.Shapes, b.Segments, b.lookouts = nil, nil, nil
		if !b.layPiece(a) {
			return b, a
		}
		a.length = b.Ground.End().X
		a.climbs = b.Ground.Highest(0, a.length) - floor
		a.Stands = max(b.Standing.Highest(0, a.length)-floor, a.climbs)
	}
	return b, nil
}

// layPiece builds an act here, with its own random numbers and difficulty.
func (b *Builder) layPiece(a *SetPiece) bool {
	levelDice := b.Dice
	b.Dice = dice.New(a.Seed, 2)
	b.current = a
	defer func() {
		b.Dice = levelDice
		b.current = nil
	}()
	b.Attacks = append(b.Attacks, b.Ground.End().X)
	b.assumeTired()
	b.LayFlat(2*b.Body.HalfWidth + b.Margin)
	return pieceBuilders[a.Key](b, a.Nth)
}

// HighestFloor is the greatest height from which an act fits under the level's top.
func HighestFloor(s *space.Space, a *SetPiece) int64 {
	return s.RoundDown(min(s.HighestGround-a.climbs, s.HighestStand-a.Stands))
}

// RoomFor returns the length to keep for some acts, with the way down to each.
func RoomFor(s *space.Space, acts []SetPiece) (length int64) {
	for i := range acts {
		length += acts[i].length + s.Span/2
		if drop := s.HighestGround - HighestFloor(s, &acts[i]); drop > 0 {
			length += min(drop, 4*s.Rise) + s.Span/2
		}
	}
	return length
}

// LayPieces builds the acts in order, and shares the length that they leave among groups. It returns false if they do not fit.
func (b *Builder) LayPieces(acts []SetPiece) bool {
	end := b.Length - b.FinishLength
	for i := range acts {
		b.Limit = end - RoomFor(b.Space, acts[i:])
		from := b.Ground.End().X
		due := from + (b.Limit-from)/int64(len(acts)-i+1)
		// The level opens with a group, and a group is worth beginning only if most of it comes before the next act is due.
		for b.Ground.End().X+2*b.Span < due || len(b.Segments) == 1 {
			if len(b.Segments) > 1 && !b.layRest() {
				break
			}
			if !b.layGroup() {
				break
			}
		}
		b.descendTo(HighestFloor(b.Space, &acts[i]))
		if !b.layPiece(&acts[i]) || b.Ground.End().X > end {
			return false
		}
	}
	b.Limit = end
	return true
}

// descendTo lays stairs down to a height, if the ground is above it. They can be climbed again.
func (b *Builder) descendTo(y int64) {
	for top := b.Ground.End().Y; top > y; top = b.Ground.End().Y {
		drop := min(max(top-y, min(b.Share(30), top-b.LowestGround)), b.Share(400))
		steps := (drop + b.Share(60) - 1) / b.Share(60)
		from := b.Ground.End().X
		for i := range steps {
			b.LayFlat(max(b.Share(55), 3*b.Body.HalfWidth+b.Margin))
			b.Ground = b.Ground.Cliff(b.RoundDown(top - drop*(i+1)/steps))
		}
		landed := b.RoundUp(b.Ground.End().X + b.DropLength(drop+b.Grid) + steps*b.Margin)
		b.NoteFlight(from, landed, top)
		b.runOn(cert.Move, "stairs", landed)
	}
}

// PieceSite measures a set piece by itself for a player, and returns its ground.
func PieceSite(s *space.Space, a *SetPiece, j *challenges.Jumper) (challenges.Site, bool) {
	acts := []SetPiece{*a}
	b, failed := MeasurePieces(s.WithPlayer(j), acts)
	if failed != nil {
		return challenges.Site{Ground: challenges.Ground{{}, {X: j.RoundUp(j.Span)}}}, false
	}
	*a = acts[0]
	// A piece that waits for a clock may end further on than one that only runs.
	b.LayFlat(2 * j.Overrun())
	floor := b.Ground[0].Y
	lowered := b.Ground.Moved(physics.Vec{Y: -floor})
	return challenges.Site{
		Ground: challenges.Ground{{}}.Through(lowered[1:]...),
		Crest:  max(b.Flying.Highest(0, a.length)-floor, a.Stands, j.Rise),
	}, true
}

// LayPieceFor builds a set piece here, for the player that [PieceSite] measured it for.
func (b *Builder) LayPieceFor(a *SetPiece, j *challenges.Jumper) {
	before, profiles := b.Space, b.players
	b.Space = before.WithPlayer(j)
	b.players = []playerFrom{{0, j}}
	b.layPiece(a)
	b.Space = before
	b.players = profiles
}
