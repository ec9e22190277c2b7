package challenges_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

const (
	px       = physics.Pixel
	allParts = ^challenges.Parts(0)
	side     = 8192 * px
)

// repertoirePlayers have between them every move that a challenge asks for.
func repertoirePlayers() map[string]level.Player {
	plain := level.DefaultPlayer()
	able, heavy := plain, plain
	able.JumpCut, able.AirJumps, able.BounceSpeed, able.CoyoteTicks = 0.4, 1, 350, 5
	heavy.Acceleration, heavy.Braking, heavy.AirAcceleration, heavy.AirBraking = 1200, 1500, 900, 700
	return map[string]level.Player{"plain": plain, "able": able, "heavy": heavy}
}

// openCourse stands a player on one ledge in the middle of nowhere.
func openCourse(player *level.Player, cell int64, seed uint64) *course.Course {
	c := &course.Course{Player: course.NewPlayer(player, physics.NewBody(player), 0, 4, px, cell), Rand: rand.New(rand.NewPCG(seed, 7))}
	c.Site = course.Site{
		Bounds: physics.Rect{X1: side, Y1: side}, Rooted: c.Chance(50), Bottom: course.Bottom(c.Between(0, 2)), TwoWay: c.Chance(40),
		Slopes: []int64{physics.Fine, physics.Fine / 2},
	}
	c.Difficulty = c.Between(0, course.Whole)
	c.Window = c.ByDifficulty(15, 5)
	stand, _ := c.PutLedge(c.Ledge(course.Ground, side/2-c.Tread, side/2+c.Tread, side/2))
	c.Begin(stand, course.Stance{X0: side / 2, X1: side / 2, Y: side / 2}, c.Between(0, 1)*2-1)
	return c
}

// check has the checker play a course's route, to a goal where it ends.
func check(ctx context.Context, c *course.Course) error {
	count := 0
	newID := func(string) string {
		count++
		return strconv.Itoa(count)
	}
	f := &cert.File{
		Format: cert.Format, Player: *c.Numbers,
		Level:       level.Level{Width: side / px, Height: side / px, Start: level.Point{X: side / px / 2, Y: side / px / 2}, Edges: level.DefaultEdges(), Shapes: c.Shapes(newID)},
		Certificate: &cert.Certificate{Verdict: cert.Proven, Model: cert.Model, Slack: int(c.Slack), Margin: 1},
	}
	for i := range f.Level.Shapes {
		if f.Level.Shapes[i].ID == "" {
			f.Level.Shapes[i].ID = newID("")
		}
	}
	f.Level.Goals = []level.Rect{physics.Rect{X0: c.At.X0 - 4*px, Y0: c.At.Y, X1: c.At.X1 + 4*px, Y1: c.At.Y + 8*px}.Pixels()}
	var segments []cert.Segment
	for i := range c.Steps {
		segments = append(segments, c.Segment(&c.Steps[i]))
	}
	segments = append(segments, cert.Segment{Kind: cert.Move, Phases: []cert.Phase{{Until: cert.Goal}}})
	for i := range segments {
		segments[i].From, segments[i].To, segments[i].Rank = i, []int{i + 1}, len(segments)-i
	}
	segments[len(segments)-1].To = []int{}
	segments[0].Entry.Rect = physics.Rect{X0: side / 2, Y0: side / 2, X1: side / 2, Y1: side / 2}.Pixels()
	f.Certificate.Segments = segments
	_, err := certify.Complete(ctx, f)
	return err
}

func TestTheCheckerAcceptsEachChallenge(t *testing.T) {
	seeds := testenv.Count(8, 100)
	for _, challenge := range challenges.Repertoire() {
		laidAtAll := 0
		for name, player := range repertoirePlayers() {
			var tried, laid int
			for seed := range seeds {
				c := openCourse(&player, [...]int64{0, 16 * px, 32 * px}[seed%3], seed)
				wish := challenges.Wish{Lean: challenge.Leans[c.Rand.IntN(len(challenge.Leans))], Form: challenges.Form(c.Between(0, 2)), Parts: allParts}
				if !challenge.Grants(c, wish) {
					continue
				}
				tried++
				before := fmt.Sprint(c.Things, c.On, c.At, c.Heading, len(c.Steps), len(c.Tubes))
				if !challenge.Lay(c, wish) {
					if after := fmt.Sprint(c.Things, c.On, c.At, c.Heading, len(c.Steps), len(c.Tubes)); after != before {
						t.Errorf("%s, %s, seed %d: a failure changed the course", challenge.Name, name, seed)
					}
					continue
				}
				laid++
				if err := check(t.Context(), c); err != nil {
					t.Errorf("%s, %s, seed %d: %v", challenge.Name, name, seed, err)
				}
			}
			t.Logf("%s, %s: laid %d of %d", challenge.Name, name, laid, tried)
			laidAtAll += laid
		}
		if laidAtAll == 0 {
			t.Errorf("%s was never laid", challenge.Name)
		}
	}
}
