// Package analyze measures how varied a set of levels is. It reads only the
// levels and their certificates, so it treats generated and hand-made ones alike.
// docs/analyze.md defines each measure.
package analyze

import (
	"cmp"
	"errors"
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
	// Density is in challenges a second of running.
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
	route := routeOf(f.Certificate)
	path := []level.Point{f.Level.Start}
	taken := map[string]bool{}
	group := -1
	rested := true
	var tightness []float64
	for i, s := range route {
		from := middle(s.Entry.Rect)
		to := middle(s.Exit.Rect)
		runUp := distance(path[len(path)-1], from)
		if s.Kind == cert.Move || runUp > restSeconds*f.Player.RunSpeed {
			rested = true
		}
		path = append(path, from, to)
		if s.Kind != cert.Move {
			if rested {
				group++
				rested = false
			}
			t := trial{Segment: s, start: replay.New(world), onward: route[min(i+1, len(route)-1)]}
			t.start.Take(func(shape int) bool { return taken[f.Level.Shapes[shape].ID] })
			t.start.StandAt(s.Entry, physics.Fixed(from.X))
			c := Challenge{Group: group, Harmful: t.harms()}
			c.Name = cmp.Or(s.Name, describe(s.Kind, to.Y-from.Y, f.Player.Height, c.Harmful))
			if ticks := t.window(f.Certificate.Slack); ticks > 0 {
				c.Window = rounded(1000*ticks/float64(f.Player.TickRate), 10)
				tightness = append(tightness, float64(f.Certificate.Slack+1)/ticks)
			}
			m.Challenges = append(m.Challenges, c)
		}
		for _, id := range s.Takes {
			taken[id] = true
		}
	}
	path = slices.Compact(path)
	m.Linearity = rounded(linearity(path, &f.Player), 1000)
	m.Leniency = rounded(leniency(m.Challenges), 1000)
	m.Density = rounded(float64(len(m.Challenges))*f.Player.RunSpeed/max(length(path), 1), 1000)
	if len(tightness) > 0 {
		m.Tightness = rounded(stat.Mean(tightness, nil), 1000)
	}
	return m, nil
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
func describe(kind cert.SegmentKind, rise, bodyHeight float64, harmful bool) string {
	name := string(kind)
	if kind == cert.Avoid {
		name = "jump"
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

func leniency(challenges []Challenge) float64 {
	share := 1.0
	for _, c := range challenges {
		if c.Harmful {
			share -= 1 / float64(len(challenges))
		}
	}
	return max(share, 0)
}

func length(path []level.Point) (sum float64) {
	for i := 1; i < len(path); i++ {
		sum += distance(path[i-1], path[i])
	}
	return sum
}

func distance(a, b level.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
func middle(r level.Rect) level.Point   { return level.Point{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2} }

// rounded returns the nearest multiple of 1/parts.
func rounded(value, parts float64) float64 { return math.Round(value*parts) / parts }
