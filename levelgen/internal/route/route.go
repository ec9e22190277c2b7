// Package route flies the route through a plan's rooms, and lays what it stands on. Each room has dice of its own, and
// is drawn again by itself if it comes out wrong. The last draws are plain, so that they can hardly fail.
package route

import (
	"context"
	"fmt"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole

	// A room is drawn with its challenges so many times, and then without them up to mostDraws.
	fullDraws, mostDraws = 8, 14
)

// Stuck is the error for a room that no draw could lay.
type Stuck struct{ Room int }

func (s Stuck) Error() string { return fmt.Sprintf("no route fits room %d", s.Room+1) }

// A router lays one level.
type router struct {
	*plan.Plan
	cfg   *settings.Config
	draft *draft.Draft
	theme *theme
	// space is that of the player as the set pieces so far have left them.
	space *space.Space
	// draws counts, for each room, the draws that have been thrown away.
	draws []int
}

// Fly lays a plan's rooms. Each begins with the draw that its count in draws says, which Fly raises for every draw that fails.
func Fly(ctx context.Context, p *plan.Plan, draws []int) (*draft.Draft, error) {
	if p.Rooms[0].Kind == plan.Lane {
		return flyRun(p, build.Care(draws[0]))
	}
	r := &router{Plan: p, cfg: p.Space.Config, space: p.Space, draws: draws, draft: &draft.Draft{Width: p.Width, Height: p.Height, Numbers: map[string]int{}}}
	r.theme = newTheme(r.cfg, dice.New(p.Seed, 4))
	fly := r.flyStack
	if len(p.Visits) > 0 {
		fly = r.flyMaze
	}
	if err := fly(ctx); err != nil {
		return nil, err
	}
	return r.draft, nil
}

// Redraw notes that the checker has rejected a segment of a room. It returns false if drawing that room again is of no use.
func Redraw(p *plan.Plan, draws []int, room int, r *certify.Rejection) bool {
	if p.Rooms[room].Kind == plan.Lane {
		care, hasMore := build.Care(draws[room]).After(r)
		draws[room] = int(care)
		return hasMore
	}
	draws[room]++
	// What gets round a lock is seldom in the lock's own room.
	return r.Segment >= 0 && r.Claim != "gate" && r.Claim != "work"
}

// A setting is one draw of a room.
type setting struct {
	*course.Course
	*router
	room *plan.Room
	// isPlain says to leave the challenges out.
	isPlain bool
	// isCornered says that the draw failed before it had laid anything, so that other dice are of little use.
	isCornered bool
}

// draw lays a room until it comes out right, with new dice each time.
func (r *router) draw(room int, lay func(s *setting) bool, newCourse func() *course.Course) bool {
	for ; r.draws[room] < mostDraws; r.draws[room]++ {
		s := &setting{Course: newCourse(), router: r, room: &r.Rooms[room], isPlain: r.draws[room] >= fullDraws}
		s.Rand = dice.New(r.Seed, uint64(16+room*mostDraws+r.draws[room])).Rand
		s.Difficulty = r.Space.Difficulty(s.room.Along)
		s.Window = max((r.Space.WindowFor(s.Difficulty, easeOf[s.room.Role])+challenges.Tick/2)/challenges.Tick, s.Slack+1)
		shown := r.theme.memory()
		if s.Try(func() bool { return lay(s) }) {
			return true
		}
		r.theme.restore(shown)
		if s.isCornered {
			break
		}
	}
	return false
}

// easeOf widens the windows of a room, or narrows them, by a fraction of their range.
var easeOf = [...]int64{plan.Teach: whole / 5, plan.Rest: whole / 3, plan.Combine: -whole / 12, plan.Climax: -whole / 4}

// bottom returns what lies in the pits of a room that has a floor. Masonry has spikes, and so may a cave.
func (r *router) bottom(isDry bool) course.Bottom {
	// Spikes that only wound would leave a player alive down there.
	if (isDry || r.cfg.Level.Style == settings.Flat) && r.theme.parts&challenges.WithSpikes != 0 && r.cfg.Limits.Health < 2 {
		return course.Spiked
	}
	return course.Lava
}

// addSteps adds some of a course's steps to the draft, once the course's things have their ids.
func (r *router) addSteps(c *course.Course, steps []course.Step, room int) {
	for i := range steps {
		step := draft.Step{Segment: c.Segment(&steps[i]), Room: room}
		if steps[i].Tube >= 0 {
			step.Tube = &c.Tubes[steps[i].Tube]
		}
		r.draft.Steps = append(r.draft.Steps, step)
	}
}

// begin puts the start in the middle of a stand, with room round it for a player who has wandered to get back into.
func (s *setting) begin(on course.Stand, heading int64) {
	x := (on.X0 + on.X1) / 2 / px * px
	s.Begin(on, course.Stance{X0: x, X1: x, Y: on.Y}, heading)
	s.draft.Start = physics.Vec{X: x, Y: on.Y}
}

// finish puts the goal just ahead, and returns false if there is no room for it.
func (s *setting) finish() bool {
	c := s.Course
	front, hold := c.At.X1, "R"
	if c.Heading < 0 {
		front, hold = c.At.X0, "L"
	}
	width := c.Up(max(c.Unit, c.Body.Run+2*c.Margin+2*px))
	near := c.Ahead(c.Up((front-c.Edge())*c.Heading + c.Body.HalfWidth + 2*c.Margin + px + c.Unit/2))
	far := near + c.Heading*width
	if !c.Extend((far-c.Edge())*c.Heading + c.Unit) {
		return false
	}
	// The goal shrinks by the margin, which a very small body could pass under.
	sunk := max(c.Margin+px-c.Body.Height, 0)
	goal := physics.Rect{X0: min(near, far), Y0: c.On.Y - sunk, X1: max(near, far), Y1: c.On.Y + c.Headroom}
	// It keeps other things away, and no hop may win too soon.
	flag := course.Thing{Rect: goal, Kind: "goal", Acts: true}
	flag.Y0 = c.On.Y + c.Body.Height + 2*(c.Margin+px)
	flag.Y1 = max(flag.Y1, flag.Y0+px)
	if !c.Fits(&flag) {
		return false
	}
	c.Aisles = append(c.Aisles, physics.Rect{X0: goal.X0, Y0: c.On.Y, X1: goal.X1, Y1: goal.Y1})
	s.draft.Goal = goal
	c.Steps = append(c.Steps, course.Step{Segment: cert.Segment{Kind: cert.Move, Name: "finish", Phases: []cert.Phase{{Hold: hold, Until: cert.Goal}}}, Tube: -1})
	return true
}
