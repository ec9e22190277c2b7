package route

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
)

// flyRun lays a level that is one lane. That makes its terrain, its ways back and its coins as it goes.
func flyRun(p *plan.Plan, care build.Care) (*draft.Draft, error) {
	var pieces []build.SetPiece
	for _, piece := range p.Rooms[0].Pieces {
		pieces = append(pieces, piece.SetPiece)
	}
	return build.LayRun(p.Asked, p.Space, pieces, p.Seed, care)
}

// A laneSite is where a lane goes: on from the end of the player's ledge, in their heading.
type laneSite struct {
	*setting
	*build.Lane
	wish build.LaneWish
	// origin is where the lane's own (0, 0) lies.
	origin physics.Vec
}

// layLane has the run's own builder lay running jumps, or a set piece, on from the player's ledge. The ground may sink by a depth.
func (s *setting) layLane(piece *build.SetPiece, length, depth int64) bool {
	c := s.Course
	return c.Things[c.On.Ledge].IsGround && c.Try(func() bool {
		if !c.Runway() {
			return false
		}
		floor := s.Floor() + depth
		site := laneSite{setting: s, origin: physics.Vec{X: c.Edge(), Y: c.On.Y - floor}}
		site.wish = build.LaneWish{
			Length: length, Floor: floor, Low: s.Floor(), High: floor, Top: floor + s.LaneHeight(c.Player, piece), Lean: -min(depth, 1),
			Difficulty: c.Difficulty, Piece: piece, Numbers: s.draft.Numbers,
		}
		if piece != nil {
			site.wish.High += c.Up(piece.Stands)
		}
		near, far := (c.At.X0-c.Edge())*c.Heading, (c.At.X1-c.Edge())*c.Heading
		site.wish.From = [2]int64{min(near, far), max(near, far)}
		room := course.Thing{Rect: site.rect(0, 0, length, site.wish.Top), Kind: level.Solid}
		if room.Y0 < 0 || !c.Fits(&room) {
			return false
		}
		var ok bool
		site.Lane, ok = build.LayLane(s.space, dice.Dice{Rand: c.Rand}, &site.wish)
		return ok && site.adopt()
	})
}

func (l *laneSite) point(x, y int64) physics.Vec {
	return physics.Vec{X: l.origin.X + l.Heading*x, Y: l.origin.Y + y}
}

func (l *laneSite) rect(x0, y0, x1, y1 int64) physics.Rect {
	a, b := l.point(x0, y0), l.point(x1, y1)
	return physics.Rect{X0: min(a.X, b.X), Y0: a.Y, X1: max(a.X, b.X), Y1: b.Y}
}

// adopt makes the lane a part of the course.
func (l *laneSite) adopt() bool {
	c, d := l.Course, l.draft
	last, ok := l.adoptGround()
	if !ok {
		return false
	}
	by := shift.Shift{X: physics.Pixels(l.origin.X), Y: physics.Pixels(l.origin.Y), Mirrors: c.Heading < 0}
	for _, shape := range l.Shapes {
		shape = by.Shape(shape)
		c.Force(course.Thing{Rect: physics.FixedRect(shape.Track()), Kind: shape.Kind, Look: shape.Look, Shape: &shape})
	}
	for _, gate := range l.Gates {
		gate.Node += len(c.Steps)
		d.Gates = append(d.Gates, gate)
	}
	for _, encounter := range l.Encounters {
		encounter.Room = by.Rect(encounter.Room)
		d.Encounters = append(d.Encounters, encounter)
	}
	d.Proofs = append(d.Proofs, l.Proofs...)
	if l.wish.Piece != nil {
		// A piece counts on what is, and is not, round it.
		d.Guarded = append(d.Guarded, l.rect(0, l.wish.Floor, l.wish.Length, l.wish.Top))
	}
	for _, segment := range l.Segments {
		c.Steps = append(c.Steps, course.Step{Segment: by.Segment(segment), Tube: -1})
	}
	c.Tubes = append(c.Tubes, l.tube())

	end := l.Ground.End()
	stop := l.rect(l.To[0], end.Y, l.To[1], end.Y)
	stand := course.Stand{X0: stop.X0, X1: stop.X1, Y: stop.Y0, Ledge: last}
	if reach := l.point(end.X, 0).X; c.Heading > 0 {
		stand.X1 = max(stand.X1, reach)
	} else {
		stand.X0 = min(stand.X0, reach)
	}
	c.Begin(stand, course.Stance{X0: stop.X0, X1: stop.X1, Y: stop.Y0}, c.Heading)
	c.Links = append(c.Links, course.Link{Name: "lane", To: stand, Stop: c.At})
	if l.Player != l.space.Jumper {
		l.space = l.space.WithPlayer(l.Player)
		c.Player = l.PlayerFor(l.Player)
	}
	return true
}

// adoptGround adds a thing for each straight piece of ground, and a pit for each void. It returns the last piece.
func (l *laneSite) adoptGround() (last int, ok bool) {
	c, g := l.Course, l.Ground
	base := l.wish.Floor
	for i := 1; i < len(g); i++ {
		if g[i].Y != challenges.Void {
			base = min(base, g[i].Y)
		} else if g[i-1].Y == challenges.Void && !c.Pit(l.point(g[i-1].X, 0).X, l.point(g[i].X, 0).X, l.origin.Y+min(g[i-2].Y, g[i+1].Y)) {
			return 0, false
		}
	}
	base = max(c.Down(base-c.Unit), 0)
	for i := 1; i < len(g); i++ {
		from, to := g[i-1], g[i]
		if from.X == to.X || to.Y == challenges.Void {
			continue
		}
		piece := course.Thing{Rect: l.rect(from.X, base, to.X, max(from.Y, to.Y)), Kind: level.Solid, Look: "ground", IsGround: true}
		if from.Y != to.Y {
			piece.Points = []physics.Vec{l.point(from.X, base), l.point(to.X, base), l.point(to.X, to.Y), l.point(from.X, from.Y)}
		}
		last = c.Force(piece)
		for x := from.X; x < to.X; x += c.Cell {
			y := c.Down(min(g.At(x+1), g.At(x+c.Cell-1)) + px)
			c.Aisles = append(c.Aisles, l.rect(x, y, x+c.Cell, y+c.Cell+c.Body.Height))
		}
	}
	return last, true
}

// tube bounds the feet, a cell at a time, between the ground and the highest flight.
func (l *laneSite) tube() course.Tube {
	c := l.Course
	tube := course.Tube{Rect: l.rect(0, 0, l.wish.Length, l.wish.Top)}
	inset := c.Body.HalfWidth + c.Margin + px
	rim := l.wish.Floor
	for x := int64(0); x < l.wish.Length; x += c.Cell {
		if y := min(l.Ground.At(x+1), l.Ground.At(x+c.Cell-1)); y > 0 {
			rim = c.Down(y + px)
		}
		top := min(max(l.Highest(x-inset, x+c.Cell+inset), rim)+c.Margin, l.wish.Top-c.Body.Height-px)
		// A part stands for the body, and so is narrower than the cell that it keeps clear.
		part := l.rect(x+min(inset, c.Cell/2), rim, x+c.Cell-min(inset, c.Cell/2), max(top, rim))
		tube.Parts = append(tube.Parts, course.Part{Rect: part, Falls: true})
	}
	return tube
}
