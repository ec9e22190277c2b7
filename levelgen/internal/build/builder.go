// Package build lays out one level from left to right, and its witness with it: groups of challenges, set pieces,
// items and high roads. [Generate] makes a whole level. Packs and backward design drive a [Builder] themselves.
package build

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/terrain"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A Builder lays out one level from left to right, and its witness with it.
type Builder struct {
	terrain.Terrain
	Score *rhythm.Score

	// Shapes lacks the ground, which is closed into shapes last. The segments are the witness.
	Shapes   []level.Shape
	Segments []cert.Segment
	Start    physics.Vec
	Goal     physics.Rect

	Care  Care
	rests []rest
	// sightsShown counts how often each has been laid.
	sightsShown [sightCount]int64
	// hopper is the player of the last course.
	hopper *course.Player
	// Limit is how far groups may go.
	Limit int64
	// current is the set piece that is being built, if one is.
	current *SetPiece
	// players lists what power-ups make of the player.
	players []playerFrom
	// leastGravity is the least gravity scale of any zone.
	leastGravity int64
	gates        []cert.Gate
	// encounters and proofs go together, one for one.
	encounters []level.Encounter
	proofs     []cert.EncounterProof
	fences     []fence
	// lookouts are high places that cannot be stood on, from which a gate must be out of reach too.
	lookouts []physics.Vec
	// isLane says that this is a room of another layout, which has its own roof. No target there is required, and no enemy under a high road.
	isLane, isUnderRoad bool
	// NeedsWayBack says that something required has been laid, so that all that follows must have a way back.
	NeedsWayBack bool
	// No run has more fatigue than one that ran from freshAt.
	freshAt int64
	// roadEnds holds, in order, the places that no high road may pass.
	roadEnds []int64
	// runningGroups and ledgeGroups count the groups of each kind.
	runningGroups, ledgeGroups int64
	// jumps counts the challenges so far, and onSlopes those that take off from a slope.
	jumps, onSlopes int
	// numbers counts the shapes of each look.
	numbers map[string]int
}

// New returns a builder that has laid nothing yet.
func New(s *space.Space, seed uint64) *Builder {
	// Configs that differ in style or set pieces would otherwise play the same tune for the same seed.
	tune := fnv.New64a()
	_, _ = tune.Write([]byte(s.Config.Level.Style))
	if s.Config.Pieces != (settings.Pieces{}) {
		_ = binary.Write(tune, binary.LittleEndian, s.Config.Pieces)
	}
	return newBuilder(s, dice.New(seed, tune.Sum64()))
}

func newBuilder(s *space.Space, d dice.Dice) *Builder {
	return &Builder{
		Terrain:      terrain.New(s, d),
		Score:        rhythm.NewScore(s.Weights, s.Config.Level.Style == settings.Platforms, d),
		Shapes:       make([]level.Shape, 0, 128),
		players:      []playerFrom{{0, s.Jumper}},
		leastGravity: whole,
		numbers:      map[string]int{},
	}
}

// layAll returns false if the level is too short for the set pieces.
func (b *Builder) layAll(pieces []SetPiece) bool {
	b.layStart()
	if b.Limit = b.Length - b.FinishLength - RoomFor(b.Space, pieces); b.hasDepth() && b.Limit > 12*b.Span && b.Toss() {
		b.layRest()
	}
	if !b.LayPieces(pieces) {
		return false
	}
	b.FillGroups(len(pieces) > 0)
	b.laySight(b.Limit)
	b.LayRemainder()
	return true
}

// LayRemainder lays the finish, and then what goes over the main route.
func (b *Builder) LayRemainder() {
	b.LayFinish()
	b.Standing.RaiseTo(b.Ground)
	b.AddHighRoads()
	b.AddRoof(0, b.Length)
}

// layStart lays the start and the run-up.
func (b *Builder) layStart() {
	b.Start = physics.Vec{X: b.StartX, Y: b.CellDown(b.WantedHeight(0))}
	b.Ground = challenges.Ground{{Y: b.Start.Y}}.To(b.RunUpEnd(), 0)
	b.AddSegment(cert.Move, "start", cert.Phase{Hold: "R", Until: cert.VXAtLeast, At: b.Config.Player.RunSpeed})
	b.freshAt = b.StartX - b.Body.Run*(b.Body.Run/b.Body.Acceleration+1)
	tap := b.Body.Tap(int(b.Slack))
	b.noteSpread(tap)
	// The entry is a tap wide, so that a player who has wandered can get back into it.
	b.Segments[0].Entry.Rect = physics.Rect{X0: b.Start.X, Y0: b.Start.Y, X1: b.RoundUp(b.Start.X + tap), Y1: b.Start.Y}.Pixels()
}

// LayFinish fills what is left with easy ground, and puts the goal on a flat apron.
func (b *Builder) LayFinish() {
	b.LayEasyGround(b.Length - b.FinishLength)
	b.Ground = b.Ground.To(b.Length, 0)
	y := b.Ground.End().Y
	// The goal shrinks by the margin, which a very small body could pass under.
	sunk := b.RoundUp(max(b.Margin+px-b.Body.Height, 0))
	x := b.Length - b.FinishLength + b.StartX
	b.Goal = physics.Rect{X0: x, Y0: y - sunk, X1: b.Length - b.StartX, Y1: y + b.RoundUp(b.Body.Height+b.Rise*3/4+b.Margin)}
	b.RunToGoal()
}

// A playerFrom is the player as they are from some x on.
type playerFrom struct {
	x      int64
	jumper *challenges.Jumper
}

// ChangePlayer fits all that follows to the player as a power-up leaves them.
func (b *Builder) ChangePlayer(j *challenges.Jumper) {
	b.Space = b.WithPlayer(j)
	b.players = append(b.players, playerFrom{b.Ground.End().X, j})
}

// ablest returns the body that headroom is measured for, which has every power-up and is in the best zone.
func (b *Builder) ablest() physics.Body { return b.Body.With(&physics.Effect{Gravity: b.leastGravity}) }
