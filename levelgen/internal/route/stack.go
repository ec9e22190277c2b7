package route

import (
	"context"

	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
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
		// No hop reaches so far back, and no side track so far ahead.
		near := room
		for near > 0 && physics.Abs(marks[near].y-c.On.Y) < 9*c.Rise+2*c.Body.Height {
			near--
		}
		c.LeaveBehind(marks[near].Mark)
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
	player *course.Player
	space  *space.Space
	y      int64

	steps, halls, guarded, gates, encounters int
}

func (r *router) markStack(c *course.Course) stackMark {
	d := r.draft
	return stackMark{
		Mark: c.Mark(), player: c.Player, space: r.space, y: c.On.Y,
		steps: len(c.Steps), halls: len(d.Halls), guarded: len(d.Guarded), gates: len(d.Gates), encounters: len(d.Encounters),
	}
}

func (r *router) backTo(c *course.Course, m *stackMark) *course.Course {
	d := r.draft
	c.Undo(m.Mark)
	c.Player, r.space = m.player, m.space
	d.Halls, d.Guarded = d.Halls[:m.halls], d.Guarded[:m.guarded]
	d.Gates, d.Encounters, d.Proofs = d.Gates[:m.gates], d.Encounters[:m.encounters], d.Proofs[:m.encounters]
	return c
}

func (s *setting) layStackRoom(room int) bool {
	c := s.Course
	c.Bounds = physics.Rect{X0: s.Wall(), Y0: s.Floor(), X1: s.Plan.Width - s.Wall(), Y1: s.Height - s.Wall()}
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
