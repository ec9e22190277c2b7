// Package analyze measures how varied a set of levels is. It reads only the
// levels and their certificates, so it treats generated and hand-made ones alike.
// docs/analyze.md defines each measure.
package analyze

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/level"
)

// Measures is what one level is like.
type Measures struct {
	Linearity float64 `json:"linearity"`
	Leniency  float64 `json:"leniency"`
	// SeveralFloors is a share of the level's width. RiseAndFall and Leftward are over the route's run.
	SeveralFloors float64 `json:"several_floors"`
	RiseAndFall   float64 `json:"rise_and_fall"`
	Leftward      float64 `json:"leftward"`
	// FullJumps is the share of the challenges that are one full jump at a run.
	FullJumps float64 `json:"full_jumps"`
	// Density is in challenges a second of play.
	Density float64 `json:"density"`
	// Tightness is 0 if no challenge has a window.
	Tightness  float64     `json:"tightness"`
	Challenges []Challenge `json:"challenges"`
}

// A Challenge is a segment of the route that asks for more than moving on.
type Challenge struct {
	Name string `json:"name"`
	// Group numbers the runs of challenges between rests, from 0.
	Group int `json:"group"`
	// Window is in milliseconds, and 0 if there is none to measure.
	Window float64 `json:"window_ms,omitzero"`
	// Harmful is set if running straight on kills or hurts.
	Harmful bool `json:"harmful"`
	// FullJump is set if it is one jump at top speed, with the direction and the button held until it lands.
	FullJump bool `json:"full_jump"`
}

// ErrNoRoute is the error for a level whose certificate has no segments to measure.
var ErrNoRoute = errors.New("it has no proven route to measure")

// restSeconds is the shortest run between two challenges that parts their groups.
const restSeconds = 0.5

// Measure follows the route of a level whose certificate the checker has accepted.
func Measure(f *cert.File) (*Measures, error) {
	if f.Certificate == nil || len(f.Certificate.Segments) == 0 {
		return nil, ErrNoRoute
	}
	world, err := physics.NewWorld(&f.Level, &f.Player)
	if err != nil {
		return nil, err
	}
	m := &Measures{Challenges: []Challenge{}}
	if m.SeveralFloors, err = severalFloors(&f.Level, &f.Player); err != nil {
		return nil, err
	}
	route := routeOf(f.Certificate)
	path := []level.Point{f.Level.Start}
	group := -1
	seconds, rested := 0.0, true
	var tightness []float64
	for t := range trialsOf(world, route) {
		from := middle(t.Entry.Rect)
		to := middle(t.Exit.Rect)
		runUp := distance(path[len(path)-1], from) / f.Player.RunSpeed
		path = append(path, from, to)
		seconds += runUp + t.seconds()
		if t.Kind == cert.Move {
			rested = true
			continue
		}
		if rested || runUp > restSeconds {
			group++
		}
		rested = false
		c := Challenge{Group: group, Harmful: t.harms(), FullJump: t.isFullJump()}
		c.Name = cmp.Or(t.Name, describe(t, to.Y-from.Y, f.Player.Height, c.Harmful))
		if ticks := t.window(f.Certificate.Slack); ticks > 0 {
			c.Window = rounded(1000*ticks/float64(f.Player.TickRate), 10)
			tightness = append(tightness, float64(f.Certificate.Slack+1)/ticks)
		}
		m.Challenges = append(m.Challenges, c)
	}
	riseAndFall, leftward := windings(route)
	m.RiseAndFall = rounded(riseAndFall, 1000)
	m.Leftward = rounded(leftward, 1000)
	m.Linearity = rounded(linearity(slices.Compact(path), &f.Player), 1000)
	m.Leniency = rounded(1-shareOf(m.Challenges, func(c Challenge) bool { return c.Harmful }), 1000)
	m.FullJumps = rounded(shareOf(m.Challenges, func(c Challenge) bool { return c.FullJump }), 1000)
	m.Density = rounded(float64(len(m.Challenges))/max(seconds, 1/float64(f.Player.TickRate)), 1000)
	if len(tightness) > 0 {
		m.Tightness = rounded(stat.Mean(tightness, nil), 1000)
	}
	return m, nil
}

// trialsOf plays each segment of a route, without what those before it have taken.
func trialsOf(world *physics.World, route []*cert.Segment) iter.Seq[*trial] {
	return func(yield func(*trial) bool) {
		indexOf := map[string]int{}
		for i := range world.Level.Shapes {
			indexOf[world.Level.Shapes[i].ID] = i
		}
		taken := make([]bool, len(world.Level.Shapes))
		for _, s := range route {
			start := replay.New(world)
			start.Take(func(shape int) bool { return taken[shape] })
			start.StandAt(s.Entry, physics.Fixed(middle(s.Entry.Rect).X))
			var takes []int
			for _, id := range s.Takes {
				takes = append(takes, indexOf[id])
				taken[indexOf[id]] = true
			}
			if !yield(newTrial(s, start, takes)) {
				return
			}
		}
	}
}

// routeOf lists the segments from the start to the goal. Where a segment may end at several nodes, it follows the first.
func routeOf(c *cert.Certificate) []*cert.Segment {
	leaving := map[int]*cert.Segment{}
	for i := range slices.Backward(c.Segments) {
		leaving[c.Segments[i].From] = &c.Segments[i]
	}
	var route []*cert.Segment
	for s := &c.Segments[0]; s != nil && len(route) < len(c.Segments); s = leaving[s.To[0]] {
		route = append(route, s)
		if len(s.To) == 0 {
			break
		}
	}
	return route
}

// describe names a challenge that the certificate leaves unnamed.
func describe(t *trial, rise, bodyHeight float64, harmful bool) string {
	name := string(t.Kind)
	if t.Kind == cert.Avoid {
		name = "jump"
		if t.climbs {
			name = "climb"
		}
	}
	if rise > bodyHeight/2 {
		name += " up"
	} else if rise < -bodyHeight/2 {
		name += " down"
	}
	if harmful {
		name += " over danger"
	}
	return name
}

// linearity is 1 for a straight path, and 1/2 for one that strays from its best line by a jump's height.
// The distances are taken across the line, so a tower is judged as a corridor is.
func linearity(path []level.Point, p *level.Player) float64 {
	if len(path) < 3 {
		return 1
	}
	xs := make([]float64, len(path))
	ys := make([]float64, len(path))
	for i, at := range path {
		xs[i], ys[i] = at.X, at.Y
	}
	xx := stat.Variance(xs, nil)
	yy := stat.Variance(ys, nil)
	xy := stat.Covariance(xs, ys, nil)
	// The variance across the best line is the smaller eigenvalue of the covariance matrix.
	across := max((xx+yy)/2-math.Hypot((xx-yy)/2, xy), 0)
	jump := max(p.JumpSpeed*p.JumpSpeed/(2*p.Gravity), 1)
	return jump / (jump + math.Sqrt(across))
}

// shareOf returns the share of the challenges that pass a test, or 0 if there are none.
func shareOf(challenges []Challenge, passes func(Challenge) bool) float64 {
	count := 0
	for _, c := range challenges {
		if passes(c) {
			count++
		}
	}
	return float64(count) / float64(max(len(challenges), 1))
}

func distance(a, b level.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
func middle(r level.Rect) level.Point   { return level.Point{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2} }

// rounded returns the nearest multiple of 1/parts.
func rounded(value, parts float64) float64 { return math.Round(value*parts) / parts }
