package godot

import (
	"math"
	"sort"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A curve is a Curve2D cut into short chords as Godot cuts it, since progress is measured along those.
type curve struct {
	points []level.Point
	along  []float64
}

func distance(a, b level.Point) float64 {
	return math.Sqrt(float64((b.X-a.X)*(b.X-a.X)) + float64((b.Y-a.Y)*(b.Y-a.Y)))
}

// curveOf returns the curve that a PathFollow2D follows, in its parent's coordinates, or nil if that is not known.
func (r *reader) curveOf(follower *node) *curve {
	if follower.parent == nil || follower.parent.typeName != "Path2D" {
		return nil
	}
	s, reference := follower.parent.lookUp("curve")
	resource, _ := r.resource(s, reference, "curve") // one that cannot be read leaves the motion unknown
	if resource == nil || r.samples > maxSamples {
		return nil
	}
	path := bake(resource)
	if path != nil {
		r.samples += len(path.points)
	}
	return path
}

// bake returns nil for a curve that has no length, or is too intricate.
func bake(resource *section) *curve {
	const mostControls, deepest = 200, 10
	// Each control point is an in handle, an out handle and a position.
	controls := resource.properties["_data"].entry("points").points()
	if len(controls) < 6 || len(controls)%3 != 0 || len(controls) > 3*mostControls {
		return nil
	}
	c := &curve{controls[2:3:3], []float64{0}}
	interval := resource.properties["bake_interval"].number(5)
	for i := 3; i < len(controls); i += 3 {
		from, to := controls[i-1], controls[i+2]
		out := sketch.Move(from.X, from.Y).Point(controls[i-2])
		in := sketch.Move(to.X, to.Y).Point(controls[i])
		bezier := func(t float64) level.Point {
			middle := mix(out, in, t)
			return mix(mix(mix(from, out, t), middle, t), mix(middle, mix(in, to, t), t), t)
		}
		var halve func(t0, t1 float64, depth int)
		halve = func(t0, t1 float64, depth int) {
			end := bezier(t1)
			chord := distance(bezier(t0), end)
			if chord > interval && depth < deepest {
				halve(t0, (t0+t1)/2, depth+1)
				halve((t0+t1)/2, t1, depth+1)
			} else {
				c.points, c.along = append(c.points, end), append(c.along, c.length()+chord)
			}
		}
		halve(0, 1, 0)
	}
	if !(c.length() > 0) {
		return nil
	}
	return c
}

func (c *curve) length() float64 { return c.along[len(c.along)-1] }

// at returns the point at a distance along the curve, and the direction there.
func (c *curve) at(progress float64, cubic bool) (at level.Point, heading float64) {
	last := len(c.points) - 1
	i := min(max(sort.SearchFloat64s(c.along, progress), 1), last) - 1
	a := c.points[i]
	b := c.points[i+1]
	share := ratio(progress-c.along[i], c.along[i+1]-c.along[i], 0.5)
	at = mix(a, b, share)
	heading = math.Atan2(b.Y-a.Y, b.X-a.X)
	if cubic {
		entering := mix(c.points[max(i-1, 0)], a, share+1)
		leaving := mix(b, c.points[min(i+2, last)], share-1)
		at = mix(mix(entering, at, (share+1)/2), mix(at, leaving, share/2), share)
	}
	return at, heading
}
