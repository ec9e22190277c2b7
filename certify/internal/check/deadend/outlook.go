package deadend

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// An Outlook works out from which nodes a player can always make progress: win, or take one more thing.
// Things run out, so a level in which that holds everywhere can be won from everywhere.
//
// A thing is within reach of a node if a player there can make progress whenever the thing is still there.
// So a recovery may count on such things being gone: if one is not, the player goes and gets it instead.
type Outlook struct {
	work  *work.Meter
	w     *physics.World
	nodes map[int]*prospect
}

// A prospect is what is known of one node.
type prospect struct {
	inReach setting.Taken
	safe    bool
	// out holds the links that leave the node, and in those that can be travelled to it.
	out, in []*link
}

// A link is what a recovery shows, once the things that it needs to be gone are within reach.
type link struct {
	from, to     int
	needs, gains []int
	// ends says that it is progress for certain: it wins, or takes a boost, which the stage says is there.
	ends bool
}

// NewOutlook returns an outlook with no recoveries, for the world of one stage.
func NewOutlook(w *physics.World) *Outlook { return newOutlook(w, new(work.Meter)) }

func newOutlook(w *physics.World, meter *work.Meter) *Outlook {
	return &Outlook{work: meter, w: w, nodes: map[int]*prospect{}}
}

func (o *Outlook) at(node int) *prospect {
	if o.nodes[node] == nil {
		o.nodes[node] = &prospect{}
	}
	return o.nodes[node]
}

// Safe reports whether a player at a node can make progress, whatever is gone.
func (o *Outlook) Safe(node int) bool { return o.at(node).safe }

// InReach returns the things that are within reach of a node.
func (o *Outlook) InReach(node int) setting.Taken { return o.at(node).inReach }

// Gains reports whether a way from one node to another would show anything new.
func (o *Outlook) Gains(from, to int) bool {
	here, there := o.at(from), o.at(to)
	return !here.safe && (there.safe || !here.inReach.Includes(there.inReach))
}

// Add notes a recovery that has been played, with the shapes that it is with and that
// it takes. It returns the nodes whose prospects are better for it.
func (o *Outlook) Add(s *cert.Segment, with, takes []int) (improved []int) {
	l := &link{from: s.From, to: cert.Anywhere, gains: takes}
	l.needs = slices.DeleteFunc(slices.Clone(with), o.isBoost)
	springs := Springs(o.w, takes)
	switch {
	case len(springs) > 1:
		// With one of them there and another gone, the run would go another way.
		return nil
	case len(springs) == 1:
		l.gains = springs
	case len(s.To) > 0:
		l.to = s.To[0]
	default:
		l.ends = true
	}
	if len(s.To)+len(takes) == 0 {
		l.needs = append(l.needs, Owed(o.w)...)
	}
	l.ends = l.ends || slices.ContainsFunc(l.gains, o.isBoost)
	o.at(l.from).out = append(o.at(l.from).out, l)
	if l.to != cert.Anywhere {
		o.at(l.to).in = append(o.at(l.to).in, l)
	}
	for queue := []*link{l}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; o.follow(next) {
			improved = append(improved, next.from)
			queue = append(queue, o.at(next.from).out...)
			queue = append(queue, o.at(next.from).in...)
		}
	}
	return improved
}

// follow gives a link's node what the link leads to, and reports whether that was new.
func (o *Outlook) follow(l *link) bool {
	here, there := o.at(l.from), o.at(l.to)
	o.work.Pay(work.Step, 1)
	o.work.Pay(work.Comparison, len(l.needs)+len(there.inReach))
	if here.safe || !here.inReach.HasAll(l.needs) {
		return false
	}
	if l.ends || l.to != cert.Anywhere && there.safe {
		here.safe = true
		return true
	}
	found := setting.Taken{}.With(l.gains)
	if l.to != cert.Anywhere {
		found = found.Union(there.inReach)
	}
	if here.inReach.Includes(found) {
		return false
	}
	here.inReach = here.inReach.Union(found)
	return true
}

func (o *Outlook) isBoost(shape int) bool { return isBoost(o.w, shape) }

func isBoost(w *physics.World, shape int) bool {
	return slices.ContainsFunc(w.Boosts, func(b physics.Boost) bool { return b.Shape == shape })
}

// Owed returns the required shapes that a stage says nothing about.
func Owed(w *physics.World) []int {
	return slices.DeleteFunc(slices.Clone(w.Required), func(shape int) bool { return isBoost(w, shape) })
}

// Springs returns those of some shapes that bounce the player, so that a run depends on their being there.
func Springs(w *physics.World, shapes []int) (springs []int) {
	for _, shape := range shapes {
		if w.Body.Bounce > 0 && w.Level.Shapes[shape].Kind == level.Target {
			springs = append(springs, shape)
		}
	}
	return springs
}
