package course

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Footing is what a ledge is made of.
type Footing uint8

// The footings.
const (
	Ground  Footing = iota // terrain
	Block                  // a solid that may float
	Plank                  // a one-way platform
	Bracket                // ground where that is in no hop's way, and else a plank
)

// Ledge returns a ledge whose top runs between two x, in either order.
func (c *Course) Ledge(footing Footing, xa, xb, y int64) Thing {
	if footing == Bracket {
		if ground := c.Ledge(Ground, xa, xb, y); !c.Rooted && c.Fits(&ground) {
			return ground
		}
		footing = Plank
	}
	t := Thing{Rect: physics.Rect{X0: min(xa, xb), Y0: y - c.Unit, X1: max(xa, xb), Y1: y}, Kind: level.Solid, Look: "block"}
	switch footing {
	case Ground:
		t.IsGround, t.Look = true, "ground"
		if c.Rooted {
			t.Y0 = min(t.Y0, c.Bedrock)
		}
	case Plank:
		t.Kind, t.Look, t.Y0 = level.OneWay, "platform", y-min(c.Share(9), c.Unit)
	default:
	}
	return t
}

// PutLedge adds a ledge that has room to stand all along it, and returns that stand.
func (c *Course) PutLedge(t Thing) (Stand, bool) {
	i, ok := c.Put(t)
	if !ok {
		return Stand{}, false
	}
	stand, ok := c.StandOn(i, t.X0, t.X1)
	if !ok {
		c.Things = c.Things[:i]
	}
	return stand, ok
}

// StandOn reserves the air over a ledge between two x, in either order, and returns the stand there. At
// an end of the ledge the body may overhang, and elsewhere all of it keeps inside. It returns false if the air is taken.
func (c *Course) StandOn(ledge int, xa, xb int64) (Stand, bool) {
	t := &c.Things[ledge]
	aisle := physics.Rect{X0: min(xa, xb), Y0: t.Y1, X1: max(xa, xb), Y1: t.Y1 + c.Body.Height + c.pad()}
	for i := c.horizon.things; i < len(c.Things); i++ {
		if other := &c.Things[i]; Overlap(aisle, other.Track()) && c.blocks(other, aisle.Y0) {
			return Stand{}, false
		}
	}
	inset := func(x, end, wall int64) int64 {
		if x == end && x != wall {
			return max(c.pad()-c.Body.HalfWidth, -c.Body.HalfWidth/2)
		}
		return c.Body.HalfWidth + c.pad() + px/2
	}
	stand := Stand{aisle.X0 + inset(aisle.X0, t.X0, c.Bounds.X0), aisle.X1 - inset(aisle.X1, t.X1, c.Bounds.X1), t.Y1, ledge}
	if aisle.Y1 > c.Bounds.Y1 || stand.X0 >= stand.X1 {
		return Stand{}, false
	}
	c.Aisles = append(c.Aisles, aisle)
	return stand, true
}

// Edge returns the end of the player's ledge that lies ahead.
func (c *Course) Edge() int64 { return c.Things[c.On.Ledge].End(c.Heading) }

// Ahead returns the x that is a distance past that.
func (c *Course) Ahead(distance int64) int64 { return c.Edge() + c.Heading*distance }

// RoomAhead returns how far it is from the edge to the side of the room.
func (c *Course) RoomAhead() int64 {
	return physics.Abs(c.Side(c.Heading) - c.Edge())
}

// Width returns that of a ledge whose landing is as hard as the difficulty asks.
func (c *Course) Width() int64 {
	wish := c.Stone + (c.Window-c.Slack-1)*c.Body.Run*c.Between(70, 130)/100
	return max(c.Down(wish+c.Between(0, c.Cell-1)), c.Stone)
}

// Reach returns the widest gap ahead, to a ledge so much higher, that leaves the window.
func (c *Course) Reach(climb int64) int64 {
	ticks := c.ticksOver(climb)
	behind := physics.Abs(c.Edge() - Stand{X0: c.At.X0, X1: c.At.X1}.End(-c.Heading))
	reach := (ticks-c.Window)*c.Body.Run + c.Body.HalfWidth/2
	if isShort := behind < c.At.X1-c.At.X0+(c.Window+1)*c.Body.Run+c.coast(); isShort {
		reach = min(reach, c.flownFromRest(ticks-1)-behind)
	}
	return max(c.Down(reach), 0)
}

// A Leap asks for a new ledge ahead, and a hop to it.
type Leap struct {
	Name    string
	Footing Footing
	// Gap is from edge to edge, and is negative for a ledge that reaches back over or under this one. Climb is how much higher it is.
	Gap, Climb, Width int64
	Style             Style
	// LeastGap, if not zero, is how far the gap may shrink.
	LeastGap int64
	// Dress, if not nil, adds what the hop must pass, once there is a ledge beyond the gap. It may change the link.
	Dress func(near, far int64, link *Link) bool
}

// Next lays a leap as it is asked for or, failing that, with a shorter gap or a wider ledge.
func (c *Course) Next(l Leap) bool {
	gap, width := l.Gap, l.Width
	for try := range 4 {
		if c.Try(func() bool { return c.leap(&l, gap, width) }) {
			return true
		}
		if l.Footing == Bracket {
			l.Footing = Plank
			continue
		}
		shorter := min(gap, max(c.Down(gap*3/4), l.LeastGap))
		if try%2 == 1 || shorter == gap || gap <= 0 {
			width += c.Near(c.Tread / 2)
		}
		if gap > 0 {
			gap = shorter
		}
	}
	return false
}

func (c *Course) leap(l *Leap, gap, width int64) bool {
	edge, room := c.Edge(), c.RoomAhead()
	far := gap + width
	// A ledge that would end close to a wall runs on to it.
	if far > room-c.Unit && !c.Rooted {
		far = room
		gap = min(gap, max(far-width, l.LeastGap, min(gap, 0)))
	}
	if far-gap < c.Stone {
		return false
	}
	to, ok := c.PutLedge(c.Ledge(l.Footing, c.Ahead(gap), c.Ahead(far), c.On.Y+l.Climb))
	link := Link{Name: l.Name, To: to, Style: l.Style, Direction: c.Heading}
	return ok && (l.Dress == nil || l.Dress(edge, c.Ahead(gap), &link)) && c.Hop(link)
}

// lengthen carries the player's ledge on ahead, and returns where it used to end.
func (c *Course) lengthen(length int64) (edge int64, ok bool) {
	ledge, edge := &c.Things[c.On.Ledge], c.Edge()
	more := *ledge
	more.X0, more.X1 = min(edge, c.Ahead(length)), max(edge, c.Ahead(length))
	if !c.Fits(&more) {
		return 0, false
	}
	ledge.Rect = ledge.Union(more.Rect)
	return edge, true
}

// Extend makes the player's ledge and stand longer.
func (c *Course) Extend(length int64) bool {
	return length <= 0 || c.Try(func() bool {
		edge, ok := c.lengthen(length)
		if !ok {
			return false
		}
		more, ok := c.StandOn(c.On.Ledge, edge-c.Heading*min(c.Stone, c.On.X1-c.On.X0), c.Edge())
		c.On.X0, c.On.X1 = min(c.On.X0, more.X0), max(c.On.X1, more.X1)
		return ok
	})
}

// Runway extends the player's ledge until it has room ahead for a run-up and the window.
func (c *Course) Runway() bool {
	need := (c.Window+2)*c.Body.Run + c.Body.Run*c.Body.Run/(2*c.Body.Acceleration) + c.Body.HalfWidth + 2*c.pad()
	front := Stand{X0: c.At.X0, X1: c.At.X1}.End(c.Heading)
	return c.Extend(c.Up(need - (c.Edge()-front)*c.Heading))
}

// Across carries the player's ledge on past a stretch that is to hold a danger, and returns a link to the stand beyond, and the ends of the stretch.
func (c *Course) Across(name string, stretch, width int64) (link Link, near, far int64, ok bool) {
	near, ok = c.lengthen(stretch + width)
	if !ok {
		return Link{}, 0, 0, false
	}
	far = near + c.Heading*stretch
	link = Link{Name: name, From: c.On, Style: Jumping, Direction: c.Heading}
	if safe := near - c.Heading*(c.Body.HalfWidth+c.pad()+c.Margin+px); c.Heading > 0 {
		link.From.X1 = min(link.From.X1, safe)
	} else {
		link.From.X0 = max(link.From.X0, safe)
	}
	link.To, ok = c.StandOn(c.On.Ledge, far, c.Edge())
	return link, near, far, ok
}

// LastTube returns that of the route's last hop.
func (c *Course) LastTube() *Tube { return &c.Tubes[c.Steps[len(c.Steps)-1].Tube] }

// Pit makes the gap between two x deadly, under a rim. It returns false if something is in the way.
func (c *Course) Pit(xa, xb, rim int64) bool {
	pit := physics.Rect{X0: min(xa, xb), Y0: rim - c.Up(c.Unit*3/2), X1: max(xa, xb), Y1: rim}
	if c.Bottom != Open {
		danger := Thing{Rect: pit, Kind: level.Hazard, Look: "lava"}
		danger.Y1 = pit.Y0 + max((pit.Y1-pit.Y0)*3/8/px, 1)*px
		if c.Bottom == Spiked {
			danger.Look, danger.Y1 = "spikes", pit.Y0+c.SpikeHeight()
		}
		bed := c.Ledge(Ground, pit.X0, pit.X1, pit.Y0)
		if pit.Y0 <= c.Bedrock || !c.isClear(&bed) || !c.isClear(&danger) {
			return false
		}
		c.Force(bed)
		c.Force(danger)
	}
	c.Pits = append(c.Pits, pit)
	return true
}

// SpikeHeight is that of all spikes.
func (p *Player) SpikeHeight() int64 { return p.Share(16) }

// Spikes returns spikes between two x, which stand on a floor at y or, if up is -1, hang from a ceiling there.
func (p *Player) Spikes(xa, xb, y, up int64) Thing {
	tip := y + up*p.SpikeHeight()
	return Thing{Rect: physics.Rect{X0: min(xa, xb), Y0: min(y, tip), X1: max(xa, xb), Y1: max(y, tip)}, Kind: level.Hazard, Look: "spikes"}
}

// Item returns an item of a radius, where a body whose feet are at a point is sure to touch it.
func (p *Player) Item(look string, feet physics.Vec, radius int64) Thing {
	radius = max(radius, p.pad()+p.Body.Run/2+px) / px * px
	half := p.Body.Height / 2
	x, y := feet.X/px*px, (feet.Y+half+max(radius-half, 0)/2)/px*px
	return Thing{Rect: physics.Rect{X0: x - radius, Y0: y - radius, X1: x + radius, Y1: y + radius}, Kind: level.Item, Look: look}
}
