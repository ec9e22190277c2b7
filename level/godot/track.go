package godot

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
)

// A track is a value track of an animation that loops. A number is the X of its keys.
type track struct {
	keys   []key
	length float64
	// wraps lets it blend across the ends of the loop, and pingPong plays every other loop backwards.
	cubic, wraps, pingPong bool
	speed                  float64
}

type key struct {
	time, easing float64
	value        level.Point
}

// readTrack returns nil for a track that steps from key to key, or is not of numbers or vectors.
func readTrack(animation *section, prefix string, speed float64, vectors bool) *track {
	p := animation.properties
	t := &track{
		length:   p["length"].number(1),
		wraps:    p[prefix+"loop_wrap"] != "false",
		pingPong: p["loop_mode"] == "2",
		speed:    speed,
	}
	interpolation := p[prefix+"interp"].bits(1)
	t.cubic = interpolation == 2
	keys := p[prefix+"keys"]
	list := func(name string) []value { return slices.Collect(keys.entry(name).items()) }
	times := list("times")
	easings := list("transitions")
	values := list("values")
	blends := (interpolation == 1 || t.cubic) && keys.entry("update").bits(0) == 0
	complete := len(values) == len(times) && len(easings) == len(times)
	if p[prefix+"type"].text() != "value" || !blends || !complete {
		return nil
	}
	for i := range times {
		k := key{times[i].number(0), easings[i].number(1), level.Point{X: values[i].number(0)}}
		if vectors {
			k.value = values[i].vector(0, 0)
		} else if _, err := strconv.Atoi(string(values[i])); err == nil {
			return nil // Godot blends whole numbers in steps
		}
		if !(k.time >= 0) || (i > 0 && k.time <= t.keys[len(t.keys)-1].time) || k.easing == 0 {
			return nil
		}
		if k.time > t.length+1e-5 {
			break
		}
		t.keys = append(t.keys, k)
	}
	if t.keys == nil {
		return nil
	}
	return t
}

// period is in seconds of the game.
func (t *track) period() float64 {
	if t.pingPong {
		return 2 * t.length / t.speed
	}
	return t.length / t.speed
}

// key returns a key by an index that may be a little past either end, where the keys repeat as the loop has them.
func (t *track) key(i int) key {
	n := len(t.keys)
	k := t.keys[min(max(i, 0), n-1)]
	switch {
	case !t.wraps || (0 <= i && i < n):
	case t.pingPong && i < 0:
		k = t.keys[-1-i]
		k.time = -k.time
	case t.pingPong:
		k = t.keys[2*n-1-i]
		k.time = 2*t.length - k.time
	case i < 0:
		k = t.keys[i+n]
		k.time -= t.length
	default:
		k = t.keys[i-n]
		k.time += t.length
	}
	return k
}

// at returns the value so many seconds into the game.
func (t *track) at(seconds float64) level.Point {
	time := math.Mod(seconds, t.period()) * t.speed
	if time > t.length {
		time = 2*t.length - time
	}
	i := sort.Search(len(t.keys), func(i int) bool { return t.keys[i].time > time }) - 1
	if len(t.keys) == 1 || (!t.wraps && (i < 0 || i == len(t.keys)-1)) {
		return t.key(i).value
	}
	from, to := t.key(i), t.key(i+1)
	share := ease(ratio(time-from.time, to.time-from.time, 0), from.easing)
	straight := mix(from.value, to.value, share)
	if !t.cubic {
		return straight
	}
	// Barry and Goldman's pyramid: a Catmull-Rom spline whose knots are the keys' times.
	before := t.key(i - 1)
	after := t.key(i + 2)
	time = from.time + float64(share*(to.time-from.time))
	entering := mix(before.value, from.value, ratio(time-before.time, from.time-before.time, 0))
	leaving := mix(to.value, after.value, ratio(time-to.time, after.time-to.time, 1))
	return mix(
		mix(entering, straight, ratio(time-before.time, to.time-before.time, 0)),
		mix(straight, leaving, ratio(time-from.time, after.time-from.time, 1)), share)
}

func ratio(part, whole, fallback float64) float64 {
	if whole == 0 {
		return fallback
	}
	return part / whole
}

func mix(a, b level.Point, share float64) level.Point {
	return level.Point{X: a.X + float64(share*(b.X-a.X)), Y: a.Y + float64(share*(b.Y-a.Y))}
}

// ease bends a share from 0 to 1: in for a curve above 1, out below 1, and both ways below 0.
func ease(share, curve float64) float64 {
	switch {
	case curve >= 1:
		return math.Pow(share, curve)
	case curve > 0:
		return 1 - math.Pow(1-share, 1/curve)
	case share < 0.5:
		return math.Pow(2*share, -curve) / 2
	}
	return 1 - math.Pow(2-2*share, -curve)/2
}
