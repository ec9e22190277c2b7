package godot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A drive is what moves a node.
type drive struct {
	// by is the AnimationPlayer or RemoteTransform2D that does.
	by *node
	// tracks holds those of the animation that plays for ever, by their properties.
	tracks map[string]*track
	// erratic says that the files do not tell where the node is at each time.
	erratic bool
	// unasked says that it may move with no script to start it, unlike a door that opens or a coin that vanishes.
	unasked bool
}

// followed lists the properties that can be followed through time.
var followed = strings.Fields("position position:x position:y progress progress_ratio")

// autoplay returns the animation that a player loops from the start for ever, or nil.
func (r *reader) autoplay(player *node) *section {
	manual := cmp.Or(player.get("callback_mode_process"), player.get("playback_process_mode")) == "2"
	stopped := manual || player.isOff() || player.get("active") == "false"
	interferedWith := player.script() != "" || player.drive.erratic
	if player.typeName != "AnimationPlayer" || stopped || interferedWith {
		return nil
	}
	libraryName, name, inLibrary := strings.Cut(player.get("autoplay").text(), "/")
	if !inLibrary {
		libraryName, name = "", libraryName
	}
	s, reference := player.lookUp("libraries/" + libraryName)
	if reference == "" {
		s, reference = player.lookUp("libraries")
		reference = reference.entry(libraryName)
	}
	library, _ := r.resource(s, reference, "animation library") // one that cannot be read leaves the motion unknown
	if library == nil {
		return nil
	}
	animation, _ := r.resource(library, library.properties["_data"].entry(name), "animation")
	if animation == nil || (animation.properties["loop_mode"] != "1" && animation.properties["loop_mode"] != "2") {
		return nil
	}
	return animation
}

// schedule gives the nodes that a player moves the tracks of its looping animation. Those that it moves in any other way are erratic.
func (r *reader) schedule(player *node, moved []*node, targets func(path string) []*node) {
	animation := r.autoplay(player)
	steady := false
	if animation != nil {
		r.samples += len(animation.keys)
		speed := player.get("speed_scale").number(1)
		steady = speed > 0 && r.samples < maxSamples
		for _, key := range animation.keys {
			prefix, isPath := strings.CutSuffix(key, "path")
			if !steady || !isPath || !strings.HasPrefix(key, "tracks/") || animation.properties[prefix+"enabled"] == "false" {
				continue
			}
			path, property, _ := strings.Cut(animation.properties[key].text(), ":")
			kind := animation.properties[prefix+"type"].text()
			nodes := targets(path)
			steady = kind != "method" && kind != "animation" && !slices.Contains(nodes, player)
			if base, _, _ := strings.Cut(property, ":"); !slices.Contains(moving, base) {
				continue
			}
			r.samples += len(animation.properties[prefix+"keys"]) / 16
			t := readTrack(animation, prefix, speed, property == "position")
			canFollow := t != nil && len(nodes) == 1 && slices.Contains(followed, property)
			for _, n := range nodes {
				drivenTwice := n.drive.tracks[property] != nil
				if !canFollow || drivenTwice {
					n.drive.erratic = true
				}
				if n.drive.tracks == nil {
					n.drive.tracks = map[string]*track{}
				}
				n.drive.tracks[property] = t
			}
		}
	}
	for _, n := range moved {
		n.drive.erratic = n.drive.erratic || !steady || n.drive.tracks == nil
	}
}

// A timeline gives a node's place so many seconds into the game.
type timeline struct {
	at func(seconds float64) sketch.Transform
	// periods are those of the tracks that it depends on, and depth counts the nodes.
	periods []float64
	depth   int
}

// timelineOf returns nil if the files do not tell all of a node's motion.
func (r *reader) timelineOf(n *node, depth int) *timeline {
	// An animation of a tile's root overwrites the place that its cell gave it.
	leavesCell := n.moved && n.parent != nil && n.parent.tile != nil
	if n.drive.erratic || leavesCell || depth > sketch.MaxDepth {
		return nil
	}
	by := n.drive.by
	if by != nil && by.typeName == "RemoteTransform2D" {
		return r.towed(n, by, depth)
	}
	line := &timeline{at: func(float64) sketch.Transform { return sketch.Move(0, 0) }}
	if n.inherits() {
		line = r.timelineOf(n.parent, depth+1)
		if line == nil {
			return nil
		}
	}
	above := line.at
	tracks := n.drive.tracks
	for _, property := range followed {
		if t := tracks[property]; t != nil {
			line.periods = append(line.periods, t.period())
		}
	}
	place := positioned(n.local, tracks)
	if n.typeName == "PathFollow2D" {
		place = r.following(n)
	}
	if place == nil {
		return nil
	}
	line.at = func(seconds float64) sketch.Transform { return place(seconds).Then(above(seconds)) }
	line.depth++
	return line
}

// positioned returns a node's place in its parent, under its position tracks.
func positioned(local sketch.Transform, tracks map[string]*track) func(float64) sketch.Transform {
	both := tracks["position"]
	across := tracks["position:x"]
	down := tracks["position:y"]
	if both != nil && len(tracks) > 1 {
		return nil
	}
	return func(seconds float64) sketch.Transform {
		place := local
		if both != nil {
			place.Origin = both.at(seconds)
		}
		if across != nil {
			place.Origin.X = across.at(seconds).X
		}
		if down != nil {
			place.Origin.Y = down.at(seconds).X
		}
		return place
	}
}

// following returns a PathFollow2D's place on its path. One whose progress no track drives is left to a script.
func (r *reader) following(n *node) func(float64) sketch.Transform {
	t := cmp.Or(n.drive.tracks["progress"], n.drive.tracks["progress_ratio"])
	rotates := n.get("rotates") != "false"
	offset := sketch.Move(n.get("h_offset").number(0), n.get("v_offset").number(0))
	hasOneTrack := t != nil && len(n.drive.tracks) == 1
	swings := rotates && offset.Origin != level.Point{}
	if !hasOneTrack || swings {
		return nil
	}
	path := r.curveOf(n)
	if path == nil {
		return nil
	}
	unit := 1.0
	loops := n.get("loop") != "false"
	cubic := n.get("cubic_interp") != "false"
	if n.drive.tracks["progress_ratio"] != nil {
		unit = path.length()
	}
	local := n.local
	return func(seconds float64) sketch.Transform {
		progress := t.at(seconds).X * unit
		whole := path.length()
		if loops && (progress < 0 || progress > whole+1e-5) {
			progress -= float64(whole * math.Floor(progress/whole))
		}
		at, heading := path.at(min(max(progress, 0), whole), cubic)
		place := local
		if rotates {
			place = turned(local, heading)
		}
		place.Origin = offset.Point(at)
		return place
	}
}

func heading(t sketch.Transform) float64 { return math.Atan2(t.X.Y, t.X.X) }

// turned returns a transform with another rotation.
func turned(t sketch.Transform, to float64) sketch.Transform {
	origin := t.Origin
	t = t.Then(sketch.Turn(to - heading(t)))
	t.Origin = origin
	return t
}

// towed returns the timeline of a node that a RemoteTransform2D places.
func (r *reader) towed(n, remote *node, depth int) *timeline {
	line := r.timelineOf(remote, depth+1)
	carried := n.parent != nil && n.parent.moves()
	if line == nil || carried || remote.get("use_global_coordinates") == "false" || remote.get("update_position") == "false" {
		return nil
	}
	lead := line.at
	turns := remote.get("update_rotation") != "false"
	scales := remote.get("update_scale") != "false"
	own := n.place
	line.at = func(seconds float64) sketch.Transform {
		leader := lead(seconds)
		place := own
		angle := heading(own)
		if scales {
			place = leader
		}
		if turns {
			angle = heading(leader)
		}
		place.Origin = leader.Origin
		return turned(place, angle)
	}
	return line
}

// maxSamples bounds the work of following a scene's animations. What is left over stays unmodelled.
const maxSamples = 20_000_000

// ticksOf returns after how many ticks all the periods come round together, or 0 if that takes too long.
func (r *reader) ticksOf(periods []float64) int {
	if len(periods) == 0 || !(slices.Min(periods)*r.tickRate >= 4) {
		return 0
	}
	longest := slices.Max(periods)
	for whole := longest; whole*r.tickRate <= meaning.MaxStops; whole += longest {
		if !slices.ContainsFunc(periods, func(p float64) bool { return math.Abs(math.Remainder(whole, p)) > 1e-4 }) {
			return int(math.Round(whole * r.tickRate))
		}
	}
	return 0
}

// routeOf follows a body tick by tick, and puts it where it is at first. It
// returns nil unless the body only slides. Leaps says whether it ever jumps from place to place.
func (r *reader) routeOf(n *node) (route *sketch.Route, leaps bool) {
	const leap = 16 // px in one tick
	line := r.timelineOf(n, 0)
	if line == nil || slices.ContainsFunc(n.children, func(child *node) bool { return child.moved && child.isShape() }) {
		return nil, false
	}
	ticks := r.ticksOf(line.periods)
	r.samples += ticks * line.depth
	if ticks == 0 || r.samples > maxSamples {
		return nil, false
	}
	// The lap is stretched to a whole number of ticks, which is all that a level can have.
	longest := slices.Max(line.periods)
	lap := longest * math.Round(float64(ticks)/r.tickRate/longest)
	first := line.at(0)
	places := make([]level.Point, ticks+1)
	for i := range places {
		place := line.at(lap * float64(i%ticks) / float64(ticks))
		if !(distance(place.X, first.X)+distance(place.Y, first.Y) < 1e-4) {
			return nil, false
		}
		places[i] = level.Point{X: math.Round(place.Origin.X*1000) / 1000, Y: math.Round(place.Origin.Y*1000) / 1000}
		leaps = leaps || (i > 0 && distance(places[i-1], places[i]) > leap)
	}
	var stops []level.Point
	var times []float64
	for _, i := range corners(places) {
		stops = append(stops, places[i])
		times = append(times, math.Round(float64(i)/r.tickRate*1e4)/1e4)
	}
	route = sketch.NewRoute(places[0], stops[:len(stops)-1])
	if route == nil {
		return nil, false
	}
	route.Times = times
	route.Timed = true
	n.place = first
	for _, child := range n.children {
		if child.isShape() {
			child.place = child.local.Then(first)
		}
	}
	return route, leaps
}

// corners returns the indexes of the places that an even speed between them needs, to miss none by more than a hair.
func corners(places []level.Point) []int {
	const tolerance = 0.05
	kept := []int{0}
	// low and high bound the speeds from the last corner that pass close to every place since.
	var low, high [2]float64
	for i := 1; i < len(places); i++ {
		from := kept[len(kept)-1]
		ticks := float64(i - from)
		moved := [...]float64{places[i].X - places[from].X, places[i].Y - places[from].Y}
		for axis, d := range moved {
			if ticks == 1 {
				low[axis] = math.Inf(-1)
				high[axis] = math.Inf(1)
			}
			if d/ticks < low[axis] || d/ticks > high[axis] {
				i--
				kept = append(kept, i)
				break
			}
			low[axis] = max(low[axis], (d-tolerance)/ticks)
			high[axis] = min(high[axis], (d+tolerance)/ticks)
		}
	}
	return append(kept, len(places)-1)
}
