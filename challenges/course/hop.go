package course

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Link is a hop from one stand to another.
type Link struct {
	// Name is that of the challenge. With none, the hop is a mere move.
	Name string
	// From, if it is zero, is the stand that the player is on.
	From, To Stand
	Style    Style
	// Hold is for how many ticks a short hop holds the button, or a doubled one before its air jump.
	Hold int64
	// Aim, if not zero, is where to stop, and Direction is which way to set out.
	Aim, Direction int64
	// Touches lists the things, besides the two ledges, that the body may meet. Takes lists the targets and items that every run takes.
	Touches, Takes []int
	// Stop is where the runs ended, once it has been flown.
	Stop Stance
}

// Hop flies a link and adds it to the route. It returns false, and changes nothing, if no tactic works.
func (c *Course) Hop(link Link) bool {
	if link.From == (Stand{}) {
		link.From = c.On
	}
	return c.Try(func() bool {
		return c.fly(&link) && (!c.TwoWay || c.Aside(func() bool { return c.flyBack(link) }))
	})
}

// Follow flies some links again, from wherever the player is on the first stand.
func (c *Course) Follow(links []Link) bool {
	for _, link := range links {
		link.Takes = nil
		if !c.fly(&link) {
			return false
		}
	}
	return true
}

// Retrace flies some links backward, from the last.
func (c *Course) Retrace(links []Link) bool {
	for _, link := range slices.Backward(links) {
		if !c.flyBack(link) {
			return false
		}
	}
	return true
}

// flyBack tries the plainest style first, since what took two jumps on the way up may be a drop on the way down.
func (c *Course) flyBack(link Link) bool {
	back := Link{Name: link.Name, From: link.To, To: link.From, Style: link.Style, Hold: link.Hold, Touches: link.Touches}
	if back.From == back.To {
		return true
	}
	styles := []Style{link.Style}
	if link.Style == Plain || link.Style == Jumping || link.Style == Doubled {
		styles = []Style{Plain}
		if c.Body.AirJumps > 0 {
			styles = append(styles, Doubled)
		}
	}
	for _, back.Style = range styles {
		if c.fly(&back) {
			return true
		}
	}
	return false
}

func (c *Course) fly(link *Link) bool {
	own := append([]int{link.From.Ledge, link.To.Ledge, c.On.Ledge}, link.Touches...)
	for _, i := range link.Takes {
		if c.Things[i].Kind == level.Target {
			own = append(own, i)
		}
	}
	slices.Sort(own)
	own = slices.Compact(own)
	a, ok := c.newArena(own, min(link.From.Y, link.To.Y, c.At.Y))
	if !ok {
		return false
	}
	own = append(own, link.Takes...)
	t := c.newTactician(link)
	for actions := range t.tactics() {
		f, ok := a.land(actions, t)
		if !ok {
			continue
		}
		movers, ok := c.obstacles(f, own)
		if !ok || !c.takesItems(f, link.Takes) {
			continue
		}
		var phases []cert.Phase
		if len(movers) > 0 {
			wait, ok := a.wait(actions, movers)
			if !ok {
				continue
			}
			phases, f.window = append(phases, wait), [2]int64{}
		}
		c.record(link, f, append(phases, phasesOf(actions)...))
		c.Heading = t.direction
		return true
	}
	return false
}

// land flies a tactic. If the runs stop on the target's ledge but off its stand, it steers once more by what they missed.
func (a *arena) land(actions []action, t *tactician) (*flight, bool) {
	to := t.link.To
	for try := 0; ; try++ {
		f, ok := a.fly(actions, false)
		if !ok || f.stop.Y != to.Y {
			return nil, false
		}
		// The runs between the extremes may stop a little outside them.
		doubt := int64(px / 4)
		if !a.isNimble() && t.link.Style != Climbing {
			doubt += a.Body.Run
		}
		f.stop.X0, f.stop.X1 = f.stop.X0-doubt, f.stop.X1+doubt
		if to.X0 <= f.stop.X0 && f.stop.X1 <= to.X1 {
			return f, true
		}
		steering := &actions[len(actions)-2]
		if try == 2 || f.stop.X1-f.stop.X0 > to.X1-to.X0 || steering.until != cert.XAtLeast && steering.until != cert.XAtMost {
			return nil, false
		}
		steering.at += ((t.aim - f.stop.Middle()) * 2 / 3) &^ (grain - 1)
	}
}

// obstacles returns the moving things whose tracks a flight crosses. It returns false if it meets anything else, or leaves the room.
func (c *Course) obstacles(f *flight, own []int) (movers []*Thing, ok bool) {
	body := c.Body.Covering(f.Rect)
	if body.X0 < c.Bounds.X0+c.pad() || body.X1 > c.Bounds.X1-c.pad() || body.Y1 > c.Bounds.Y1-px {
		return nil, false
	}
	body = body.Grown(2 * c.pad())
	for i := c.horizon.things; i < len(c.Things); i++ {
		t := &c.Things[i]
		if !body.Meets(t.Track()) || t.isGone || slices.Contains(own, i) || !c.meets(&f.Tube, t) {
			continue
		}
		rests := Tube{Rect: f.Rect, Parts: []Part{{Rect: f.stop.rect()}, {Rect: c.At.rect()}}}
		if t.Period == 0 || c.meets(&rests, t) || len(movers) > 0 && movers[0].Period != t.Period {
			return nil, false
		}
		movers = append(movers, t)
	}
	return movers, true
}

func (s Stance) rect() physics.Rect { return physics.Rect{X0: s.X0, Y0: s.Y, X1: s.X1, Y1: s.Y} }

// takesItems reports whether every run is sure to touch each of some items: all stop on it, or pass it on the ground.
func (c *Course) takesItems(f *flight, takes []int) bool {
	for _, i := range takes {
		if c.Things[i].Kind != level.Item {
			continue
		}
		r := c.Body.Touching(c.Things[i].Rect).Grown(-c.pad())
		isPassed := c.At.X1 <= r.X1 && r.X0 <= f.stop.X0 || c.At.X0 >= r.X0 && r.X1 >= f.stop.X1
		if f.Y0 != f.Y1 || f.Y0 < r.Y0 || f.Y0 > r.Y1 || !isPassed || r.X1-r.X0 < c.Body.Run {
			return false
		}
	}
	return true
}

func (c *Course) record(link *Link, f *flight, phases []cert.Phase) {
	step := Step{Segment: cert.Segment{Kind: cert.Avoid, Name: link.Name, Phases: phases}, Taken: link.Takes, Tube: len(c.Tubes)}
	switch {
	case len(link.Takes) > 0 && c.Things[link.Takes[0]].Kind == level.Target:
		step.Kind = cert.Attack
	case link.Name == "" || link.Style == Walking:
		step.Kind = cert.Move
	}
	if f.window != [2]int64{} {
		step.Window = cert.Window{X0: physics.Pixels(f.window[0] &^ (grain - 1)), X1: physics.Pixels((f.window[1] + grain - 1) &^ (grain - 1))}
	}
	c.Steps = append(c.Steps, step)
	c.Tubes = append(c.Tubes, f.Tube)
	link.Stop = f.stop
	c.Links = append(c.Links, *link)
	c.On, c.At = link.To, f.stop
}

// KeptWindow reports whether the last hop, if it is taken at a run, has about the window that was asked for. A hop falls back on a narrower one.
func (c *Course) KeptWindow() bool {
	window := c.Steps[len(c.Steps)-1].Window
	return window == cert.Window{} || physics.Fixed(window.X1-window.X0) >= (c.Window-2)*c.Body.Run
}

// Remove says that the route has taken a thing, or opened a door, so that later hops may pass through it. It is not undone with the rest.
func (c *Course) Remove(thing int) { c.Things[thing].isGone = true }

func phasesOf(actions []action) []cert.Phase {
	phases := make([]cert.Phase, len(actions))
	for i, a := range actions {
		phases[i] = cert.Phase{Hold: a.hold.String(), Until: a.until, At: physics.Pixels(a.at)}
		if a.until == cert.Ticks {
			phases[i].At = float64(a.at)
		}
	}
	return phases
}
