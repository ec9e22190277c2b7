package build_test

import (
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const px = physics.Pixel

// levelOf puts a lane in a level of its own, which is won by walking on from where the lane says that the player rests.
func levelOf(s *space.Space, wish *build.LaneWish, lane *build.Lane) *cert.File {
	room := *s
	room.Length, room.Height = wish.Length+256*px, wish.Top
	b := build.New(&room, 0)
	y := lane.Ground.End().Y
	b.Ground, b.Shapes, b.Segments = lane.Ground.To(room.Length, 0), lane.Shapes, lane.Segments
	b.Start = physics.Vec{X: wish.From[0], Y: wish.Floor}
	b.Goal = physics.Rect{X0: room.Length - 64*px, Y0: y, X1: room.Length, Y1: y + 64*px}
	b.RunToGoal()
	b.Segments[0].Entry.Rect = physics.Rect{X0: wish.From[0], Y0: wish.Floor, X1: wish.From[1], Y1: wish.Floor}.Pixels()
	b.LastSegment().Entry.Rect = physics.Rect{X0: lane.To[0], Y0: y, X1: lane.To[1], Y1: y}.Pixels()
	b.LastSegment().Safety.Headroom = nil
	f := b.Draft(b.AllShapes()).File(s.Config, 0)
	f.Certificate.Gates = lane.Gates
	return f
}

func TestALaneLeadsFromRestToRest(t *testing.T) {
	t.Parallel()
	var cfg settings.Config
	if err := (config.Stack{}).Decode(&cfg, "caves"); err != nil {
		t.Fatal(err)
	}
	cfg.Level.Style, cfg.Level.TileSize = settings.Sloped, 32
	cfg.Player.Acceleration, cfg.Player.Braking = 1500, 2000
	s, err := space.New(&cfg)
	if err != nil {
		t.Fatal(err)
	}
	for seed, key := range []string{"", "", "", "", "", "", "key_gates", "jump_gates", "speed_gates", "saws", "ferries", "crushers"} {
		wish := build.LaneWish{
			Floor: 192 * px, Low: 96 * px, High: 384 * px, Top: 640 * px, Lean: int64(seed%3 - 1),
			From: [2]int64{20 * px, 60 * px}, Difficulty: dice.Whole / 2, TwoWay: true,
		}
		if key != "" {
			wish.Piece = &build.SetPiece{Key: key, Seed: uint64(seed)}
		}
		wish.Length = build.LaneLength(s, 2, wish.Piece)
		lane, ok := build.LayLane(s, dice.New(uint64(seed), 0), &wish)
		if !ok {
			t.Errorf("lane %d %s does not fit its own length", seed, key)
			continue
		}
		if end := lane.Ground.End(); end.X != wish.Length || end.Y == challenges.Void || end.Y < wish.Low || end.Y > wish.High {
			t.Errorf("lane %d %s ends at %v", seed, key, end)
		}
		if _, err := certify.Complete(t.Context(), levelOf(s, &wish, lane)); err != nil {
			t.Errorf("lane %d %s: %v", seed, key, err)
		}
	}
}
