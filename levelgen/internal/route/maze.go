package route

import (
	"context"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
)

// A chamber is a room of a maze, with a course of its own. Its links make a tree that gets to every door, and that holds both ways.
// A place in the tree is 0 for its root, and otherwise one more than the index of the link that leads there.
type chamber struct {
	*setting
	// players holds the player for each count of opened locks.
	players []*course.Player
	// porches go with the room's doors. inside is the stand of the start or the prize.
	porches []porch
	inside  porch
	links   []course.Link
	// branches holds, for each link that does not follow the one before it, the place that it leaves.
	branches map[int]int
	// prize is the index of the key or the power-up among the things.
	prize int
	// barrier is the index of the link that needs a power-up, or -1.
	barrier int
	// approach is the ground before that link.
	approach physics.Rect
}

// A porch is a stand that visits begin or end on.
type porch struct {
	course.Stand
	// beyond is the porch on the other side of a door.
	beyond course.Stand
	place  int
}

// flyMaze lays each room with all of the route's visits to it, and then puts the visits in order.
func (r *router) flyMaze(ctx context.Context) error {
	players := []*course.Player{r.Player}
	j := r.Space.Jumper
	for _, lock := range r.Locks {
		if lock.Effect != nil {
			j, _ = j.With(*lock.Effect)
		}
		players = append(players, r.PlayerFor(j))
	}
	visitsTo := make([][]int, len(r.Rooms))
	for i, v := range r.Visits {
		visitsTo[v.Room] = append(visitsTo[v.Room], i)
	}
	flown := make([][]course.Step, len(r.Visits))
	gated := make([]int, len(r.Visits))
	approaches := make([]physics.Rect, len(r.Rooms))
	for room := range r.Rooms {
		if err := ctx.Err(); err != nil {
			return err
		}
		var c *course.Course
		lay := func(s *setting) bool {
			ch := &chamber{setting: s, players: players, branches: map[int]int{}, barrier: -1}
			if !ch.lay() {
				return false
			}
			for n, visit := range visitsTo[room] {
				gate, ok := ch.visit(&r.Visits[visit], n == 0)
				if !ok {
					return false
				}
				flown[visit], gated[visit] = slices.Clone(c.Steps), gate
			}
			approaches[room] = ch.approach
			return true
		}
		newCourse := func() *course.Course {
			c = &course.Course{Player: players[r.Rooms[room].Region]}
			return c
		}
		if !r.draw(room, lay, newCourse) {
			return Stuck{room}
		}
		c.Shapes(r.draft.NewID)
		r.draft.Courses = append(r.draft.Courses, c)
		r.draft.Halls = append(r.draft.Halls, c.Bounds)
		if r.Rooms[room].Holds == plan.Barrier {
			r.draft.Guarded = append(r.draft.Guarded, c.Bounds)
		}
	}
	for i, v := range r.Visits {
		if gated[i] >= 0 {
			r.draft.Gates = append(r.draft.Gates, r.gateInto(v.Room, len(r.draft.Steps)+gated[i], approaches[v.Room]))
		}
		r.addSteps(r.draft.Courses[v.Room], flown[i], v.Room)
	}
	return nil
}

// gateInto claims that a room cannot be entered, or crossed, without its lock's key. It tells the checker which rooms come before, to spare it the search.
func (r *router) gateInto(room, node int, approach physics.Rect) cert.Gate {
	region := r.Rooms[room].Region
	gate := cert.Gate{Needs: r.keyID(region - 1), Node: node}
	for i := range r.Rooms {
		if r.Rooms[i].Region < region {
			gate.Closed = append(gate.Closed, r.Rooms[i].Bounds.Pixels())
		}
	}
	if r.Rooms[room].Holds == plan.Barrier {
		gate.Closed = append(gate.Closed, approach.Pixels())
	}
	return gate
}

// keyID names what opens a lock, counting those of its look.
func (r *router) keyID(lock int) string {
	number := 0
	for _, other := range r.Locks[:lock+1] {
		if other.Look == r.Locks[lock].Look {
			number++
		}
	}
	return r.Locks[lock].Look + "-" + strconv.Itoa(number)
}

// lay builds the porches, and the ways between them.
func (ch *chamber) lay() bool {
	c, b := ch.Course, ch.room.Bounds
	c.Site = course.Site{
		Bounds:  physics.Rect{X0: b.X0 + ch.Wall(), Y0: b.Y0 + ch.Floor(), X1: b.X1 - ch.Wall(), Y1: b.Y1},
		Bedrock: b.Y0, Rooted: ch.room.Kind == plan.Hall, TwoWay: true, Revisited: true,
	}
	if c.Rooted {
		c.Bottom, c.Slopes = ch.bottom(false), ch.Plan.Slopes
	}
	for _, door := range ch.room.Doors {
		ch.porches = append(ch.porches, ch.layPorch(door))
	}
	lay := ch.layHall
	if ch.room.Kind == plan.Stairwell {
		lay = ch.layStairwell
	}
	if !lay() {
		return false
	}
	ch.links = slices.Clone(c.Links)
	return true
}

// layPorch lays level ground through a doorway, from the end of this room's porch to the end of the next room's.
func (ch *chamber) layPorch(door plan.Door) porch {
	c := ch.Course
	wall := c.Side(door.Side)
	beyond := wall + door.Side*2*ch.Wall()
	ledge := c.Ledge(course.Ground, wall-door.Side*ch.Porch(), beyond+door.Side*ch.Porch(), door.Y)
	ledge.Y0 = door.Y - c.Unit
	thing := c.Force(ledge)
	// The stands keep the whole body inside each room, and on the porch.
	inset := c.Body.HalfWidth + 2*(c.Margin+px)
	standFrom := func(x, side int64) course.Stand {
		xa, xb := x+side*inset, x+side*ch.Porch()
		return course.Stand{X0: min(xa, xb), X1: max(xa, xb), Y: door.Y, Ledge: thing}
	}
	c.Aisles = append(c.Aisles, physics.Rect{X0: ledge.X0, Y0: door.Y, X1: ledge.X1, Y1: door.Y + c.Headroom})
	if door.Lock != plan.NoLock {
		x := wall + door.Side*ch.Wall()
		half := min(c.Share(9), ch.Wall())
		leaf := physics.Rect{X0: x - half, Y0: door.Y, X1: x + half, Y1: door.Y + c.Headroom}
		// The route gets to no door before its key.
		c.Remove(c.Force(course.Thing{Rect: leaf, Kind: level.Door, Look: "door", Key: ch.keyID(door.Lock)}))
	}
	return porch{Stand: standFrom(wall, -door.Side), beyond: standFrom(beyond, door.Side)}
}

// layInside lays the ledge of the start or the prize, by a wall.
func (ch *chamber) layInside(side, y int64) bool {
	c := ch.Course
	wall := c.Side(side)
	stand, ok := c.PutLedge(c.Ledge(course.Ground, wall, wall-side*(ch.Porch()+ch.plinth()), y))
	if !ok {
		return false
	}
	// Hops keep to the end that is away from the prize.
	if limit := wall - side*(ch.plinth()+c.Body.HalfWidth); side > 0 {
		stand.X1 = limit
	} else {
		stand.X0 = limit
	}
	ch.inside = porch{Stand: stand}
	at := physics.Vec{X: wall - side*ch.plinth()/2, Y: y}
	switch ch.room.Holds {
	case plan.Gem:
		c.Force(c.Item("gem", at, c.Share(11)))
	case plan.Key:
		lock := ch.Locks[ch.room.Lock]
		key := c.Item(lock.Look, at, c.Share(14))
		key.ID, key.Effect, key.Acts = ch.keyID(ch.room.Lock), lock.Effect, true
		ch.prize = c.Force(key)
	case plan.Goal:
		sunk := max(c.Margin+px-c.Body.Height, 0)
		half := max(c.Unit/2, c.Margin+c.Body.Run+px) / px * px
		ch.draft.Goal = physics.Rect{X0: at.X - half, Y0: y - sunk, X1: at.X + half, Y1: y + c.Headroom}
	default:
	}
	return true
}

// plinth is the ground that a prize has to itself.
func (ch *chamber) plinth() int64 {
	return ch.Up(max(2*ch.Unit, 2*(ch.Share(14)+ch.Margin+ch.Body.Run+2*px), 3*ch.Body.HalfWidth))
}

// visit flies one stay as the course's whole route. It returns the index of the step that passes a lock for the first time, or -1.
func (ch *chamber) visit(v *plan.Visit, isFirst bool) (gate int, ok bool) {
	c := ch.Course
	c.Steps, c.Links, c.Player, gate = nil, nil, ch.players[v.Opened], -1
	at := &ch.inside
	if v.From == plan.Inside {
		ch.begin(at.Stand, 1)
	} else {
		at = &ch.porches[v.From]
		if isFirst && ch.room.Doors[v.From].Lock != plan.NoLock {
			gate = 0
		}
		if !ch.enter(at, gate == 0) {
			return 0, false
		}
	}
	if ch.room.Holds == plan.Key || ch.room.Holds == plan.Goal {
		if !ch.goTo(at, &ch.inside) || !ch.takePrize(v) {
			return 0, false
		}
		at = &ch.inside
	}
	if v.To == plan.Inside {
		return gate, true
	}
	if isFirst && ch.barrier >= 0 {
		gate = len(c.Steps) + ch.barrier
	}
	return gate, ch.goTo(at, &ch.porches[v.To])
}

// enter walks in from anywhere on the next room's porch.
func (ch *chamber) enter(p *porch, isLocked bool) bool {
	c := ch.Course
	defer func(bounds physics.Rect) { c.Bounds = bounds }(c.Bounds)
	c.Bounds = c.Bounds.Grown(4*ch.Porch() + 2*ch.Wall())
	c.Begin(p.beyond, course.Stance{X0: p.beyond.X0, X1: p.beyond.X1, Y: p.Y}, 1)
	link := course.Link{From: p.beyond, To: p.Stand, Style: course.Walking, Aim: (p.X0 + p.X1) / 2}
	if isLocked {
		link.Name = "door"
	}
	return c.Follow([]course.Link{link})
}

func (ch *chamber) goTo(from, to *porch) bool {
	var back, on []course.Link
	stepBack := func(place *int, links *[]course.Link) {
		*place--
		*links = slices.Insert(*links, 0, ch.links[*place])
		if fork, ok := ch.branches[*place]; ok {
			*place = fork
		}
	}
	for a, b := from.place, to.place; a != b; {
		if a > b {
			stepBack(&a, &back)
		} else {
			stepBack(&b, &on)
		}
	}
	return ch.Retrace(back) && ch.Follow(on)
}

// takePrize runs on to the goal, or to a key and back.
func (ch *chamber) takePrize(v *plan.Visit) bool {
	c := ch.Course
	ledge := c.Things[ch.inside.Ledge].Rect
	hold, until, side := "R", cert.XAtLeast, int64(1)
	if ledge.X0 == c.Bounds.X0 {
		hold, until, side = "L", cert.XAtMost, -1
	}
	if ch.room.Holds == plan.Goal {
		c.Steps = append(c.Steps, course.Step{Segment: cert.Segment{Kind: cert.Move, Name: "finish", Phases: []cert.Phase{{Hold: hold, Until: cert.Goal}}}, Tube: -1})
		return true
	}
	// The wall behind the prize stops every run in one place.
	wall := c.Side(side) - side*c.Body.HalfWidth
	phases := []cert.Phase{{Hold: hold, Until: until, At: physics.Pixels((wall - side*px/2) / (px / 4) * (px / 4))}, {Hold: hold, Until: cert.Rest}}
	c.Steps = append(c.Steps, course.Step{Segment: cert.Segment{Kind: cert.Move, Name: c.Things[ch.prize].Look, Phases: phases}, Taken: []int{ch.prize}, Tube: -1})
	c.Remove(ch.prize)
	c.Player = ch.players[v.Opened+1]
	defer func(bounds physics.Rect) { c.Bounds = bounds }(c.Bounds)
	c.Bounds = c.Bounds.Grown(ch.Wall())
	c.Begin(c.On, course.Stance{X0: wall - px/4, X1: wall + px/4, Y: c.On.Y}, -side)
	return c.Follow([]course.Link{{From: c.On, To: c.On, Style: course.Walking, Aim: (c.On.X0 + c.On.X1) / 2}})
}
