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
	// queue is scratch space, kept to spare the allocator.
	queue []*link
}

// A prospect is what is known of one node.
type prospect struct {
	node int
	// inReach is the node's own, and grows in place.
	inReach setting.Taken
	safe    bool
	// affects holds the links that may show more once the prospect is better: those to the node, and those from it that need something.
	affects []*link
}

// A link is what a recovery shows, once the things that it needs to be gone are within reach.
type link struct {
	// to is nil if the runs may end anywhere.
	from, to *prospect
	needs    []int
	gains    setting.Taken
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
		o.nodes[node] = &prospect{node: node}
	}
	return o.nodes[node]
}

// Safe reports whether a player at a node can make progress, whatever is gone.
func (o *Outlook) Safe(node int) bool { return o.at(node).safe }

// InReach returns the things that are within reach of a node. It is valid until the next recovery is added.
func (o *Outlook) InReach(node int) setting.Taken { return o.at(node).inReach }

// Gains reports whether a way from one node to another would show anything new.
func (o *Outlook) Gains(from, to int) bool {
	here, there := o.at(from), o.at(to)
	return !here.safe && (there.safe || !here.inReach.Includes(there.inReach))
}

// Add notes a recovery that has been played, with the shapes that it is with and that
// it takes. It returns the nodes whose prospects are better for it.
func (o *Outlook) Add(s *cert.Segment, with, takes []int) (improved []int) {
	l := &link{from: o.at(s.From)}
	l.needs = slices.DeleteFunc(slices.Clone(with), o.isBoost)
	gains := takes
	springs := Springs(o.w, takes)
	switch {
	case len(springs) > 1:
		// With one of them there and another gone, the run would go another way.
		return nil
	case len(springs) == 1:
		gains = springs
	case len(s.To) == 0:
		l.ends = true
	case s.To[0] != cert.Anywhere:
		l.to = o.at(s.To[0])
	}
	if len(s.To)+len(takes) == 0 {
		l.needs = append(l.needs, Owed(o.w)...)
	}
	l.gains = setting.Taken{}.With(gains)
	l.ends = l.ends || slices.ContainsFunc(gains, o.isBoost)
	if len(l.needs) > 0 {
		l.from.affects = append(l.from.affects, l)
	}
	if l.to != nil {
		l.to.affects = append(l.to.affects, l)
	}
	o.queue = append(o.queue[:0], l)
	for i := 0; i < len(o.queue); i++ {
		if next := o.queue[i]; o.follow(next) {
			improved = append(improved, next.from.node)
			o.queue = append(o.queue, next.from.affects...)
		}
	}
	return improved
}

// follow gives a link's node what the link leads to, and reports whether that was new.
func (o *Outlook) follow(l *link) bool {
	here := l.from
	var there prospect
	if l.to != nil {
		there = *l.to
	}
	o.work.Pay(work.Step, 1)
	o.work.Pay(work.Comparison, len(l.needs)+len(there.inReach))
	if here.safe || !here.inReach.HasAll(l.needs) {
		return false
	}
	if l.ends || there.safe {
		here.safe = true
		return true
	}
	gainsHere := here.absorb(l.gains)
	gainsThere := here.absorb(there.inReach)
	return gainsHere || gainsThere
}

// absorb puts some things within reach, and reports whether any was not.
func (p *prospect) absorb(things setting.Taken) (isNew bool) {
	for i, word := range things {
		if i == len(p.inReach) {
			p.inReach = append(p.inReach, 0)
		}
		isNew = isNew || word&^p.inReach[i] != 0
		p.inReach[i] |= word
	}
	return isNew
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
