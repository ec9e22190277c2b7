package route

import (
	"context"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// flyStack lays a climb or a descent as one course. A room that cannot go on from where the last one ended has that one drawn again.
func (r *router) flyStack(ctx context.Context) error {
	c := &course.Course{Player: r.Player}
	c.Slopes = r.Slopes
	marks := make([]stackMark, len(r.Rooms)+1)
	for room, setbacks := 0, 0; room < len(r.Rooms); {
		if err := ctx.Err(); err != nil {
			return err
		}
		marks[room] = r.markStack(c)
		c.LeaveBehind(marks[max(room-2, 0)].Mark)
		first := r.draws[room]
		if r.draw(room, func(s *setting) bool { return s.layStackRoom(room) }, func() *course.Course { return r.backTo(c, &marks[room]) }) {
			room++
			continue
		}
		if setbacks++; room == 0 || setbacks > 8+len(r.Rooms) {
			return Stuck{room}
		}
		r.draws[room] = min(first, fullDraws-1)
		room--
		r.draws[room]++
		r.backTo(c, &marks[room])
	}
	marks[len(r.Rooms)] = r.markStack(c)
	r.draft.Courses = []*course.Course{c}
	if r.Rooms[0].Kind == plan.Gallery {
		r.draft.Caves = append(r.draft.Caves, c.Bounds)
	}
	c.Shapes(r.draft.NewID)
	for room := range r.Rooms {
		r.addSteps(c, c.Steps[marks[room].steps:marks[room+1].steps], room)
	}
	return nil
}

// A stackMark is a moment between two rooms.
type stackMark struct {
	course.Mark
	player                          *course.Player
	steps, halls, gates, encounters int
}

func (r *router) markStack(c *course.Course) stackMark {
	return stackMark{c.Mark(), c.Player, len(c.Steps), len(r.draft.Halls), len(r.draft.Gates), len(r.draft.Encounters)}
}

func (r *router) backTo(c *course.Course, m *stackMark) *course.Course {
	d := r.draft
	c.Undo(m.Mark)
	c.Player = m.player
	d.Halls, d.Gates, d.Encounters, d.Proofs = d.Halls[:m.halls], d.Gates[:m.gates], d.Encounters[:m.encounters], d.Proofs[:m.encounters]
	return c
}

func (s *setting) layStackRoom(room int) bool {
	c := s.Course
	c.Bounds = physics.Rect{X0: s.Wall(), Y0: s.Floor(), X1: s.Plan.Width - s.Wall(), Y1: s.Plan.Height - s.Wall()}
	if s.room.Kind == plan.Storey {
		return s.layStorey(room == 0, room == len(s.Rooms)-1)
	}
	return s.layGallery(room == 0, room == len(s.Rooms)-1)
}

// A balance keeps a route as steep as its layout should be.
type balance struct {
	from int
	// percent is the rise and fall that is wanted, as a share of the run.
	percent int64
}

// isFlat reports whether the route since the balance began has been too level.
func (b balance) isFlat(c *course.Course) bool {
	var run, rise int64
	for i := b.from + 1; i < len(c.Links); i++ {
		was, is := &c.Links[i-1], &c.Links[i]
		run += physics.Abs(is.Stop.Middle() - was.Stop.Middle())
		rise += physics.Abs(is.Stop.Y - was.Stop.Y)
	}
	return rise*100 < run*b.percent
}

// rest asks nothing of the player, and hides something.
func (s *setting) rest() {
	if s.room.Role == plan.Rest || s.Rand.Int64N(3*whole) < physics.Fixed(s.cfg.Level.SideRoutes) {
		if s.cfg.Level.SideRoutes > 0 && !s.isPlain {
			challenges.Alcove(s.Course, s.wishFor(challenges.Up))
		}
	}
}
