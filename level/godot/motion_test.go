package godot_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/godot"
)

// A stage builds a scene of animated things.
type stage struct {
	resources, nodes strings.Builder
	players          int
}

const (
	threeKeys = `"times": PackedFloat32Array(0.2, 0.9, 1.6), "transitions": PackedFloat32Array(1, 1, 1), "update": 0,
		"values": [Vector2(0, -50), Vector2(90, -60), Vector2(40, -120)]`
	easedKeys = `"times": PackedFloat32Array(0, 0.5, 1, 1.5), "transitions": PackedFloat32Array(2.5, 0.4, -2, -0.6), "update": 0,
		"values": [Vector2(0, -50), Vector2(60, -60), Vector2(40, -100), Vector2(-20, -70)]`
	toOne     = `"times": PackedFloat32Array(0, 2), "transitions": PackedFloat32Array(1, 1), "update": 0, "values": [0.0, 1.0]`
	toHundred = `"times": PackedFloat32Array(0, 2), "transitions": PackedFloat32Array(-2, 1), "update": 0, "values": [10.0, 100.0]`
	loops     = "loop_mode = 1\n"
	pingPong  = "loop_mode = 2\n"
	cubic     = "tracks/0/interp = 2\n"
	clamped   = "tracks/0/loop_wrap = false\n"
)

// animate adds a player with one track, whose path is from the scene's root.
func (s *stage) animate(path, keys, settings string, player ...string) {
	s.players++
	fmt.Fprintf(&s.resources, `[sub_resource type="Animation" id="a%d"]
		length = 2.0
		tracks/0/type = "value"
		tracks/0/path = NodePath(%q)
		%s tracks/0/keys = {%s}
		[sub_resource type="AnimationLibrary" id="l%[1]d"]
		_data = {"go": SubResource("a%[1]d")}
		`, s.players, path, settings, keys)
	fmt.Fprintf(&s.nodes, `[node name="Animator%d" type="AnimationPlayer" parent="."]
		callback_mode_process = 0
		libraries = {"": SubResource("l%[1]d")}
		autoplay = "go"
		%s
		`, s.players, strings.Join(player, "\n"))
}

func (s *stage) node(parent, name, typeName string, properties ...string) {
	fmt.Fprintf(&s.nodes, "[node name=%q type=%q parent=%q]\n%s\n", name, typeName, parent, strings.Join(properties, "\n"))
}

// platform adds a body with a track of its own.
func (s *stage) platform(name, keys, settings string, player ...string) {
	s.nodes.WriteString(body(name, "AnimatableBody2D", 20))
	s.animate(name+":position", keys, settings, player...)
}

// path adds a Path2D with a follower, whose name is F.
func (s *stage) path(name, points string, follower ...string) {
	fmt.Fprintf(&s.resources, "[sub_resource type=\"Curve2D\" id=%q]\n_data = {\"points\": PackedVector2Array(%s)}\n", name, points)
	s.node(".", name, "Path2D", "position = Vector2(30, -200)", fmt.Sprintf("curve = SubResource(%q)", name))
	s.node(name, "F", "PathFollow2D", follower...)
}

func (s *stage) String() string {
	return strings.Replace(scene(s.nodes.String()), `[node name="Level"`, s.resources.String()+`[node name="Level"`, 1)
}

const (
	bend   = "0, 0, 40, 0, 0, 0, 0, 30, 0, -30, 100, -60, 0, 0, 0, 0, 20, -110"
	square = "0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 80, 0, 0, 0, 0, 0, 80, -50, 0, 0, 0, 0, 0, -50, 0, 0, 0, 0, 0, 0"
	rail   = "0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -150"
)

// fairground has each kind of motion that is read.
func fairground() *stage {
	s := &stage{}
	for i, settings := range []string{loops, pingPong, loops + cubic, pingPong + cubic, pingPong + clamped, pingPong + cubic + clamped} {
		s.platform(fmt.Sprint("Even", i), threeKeys, settings)
		s.platform(fmt.Sprint("Eased", i), easedKeys, settings)
	}
	s.platform("Fast", threeKeys, loops, "speed_scale = 1.6")
	s.platform("Idle", threeKeys, loops, "callback_mode_process = 1")
	s.nodes.WriteString(body("Across", "CharacterBody2D", 20))
	s.animate("Across:position:x", toHundred, pingPong)

	s.node(".", "Carrier", "Node2D", "scale = Vector2(2, 1.5)")
	s.nodes.WriteString(body("Carrier/Deck", "AnimatableBody2D", 20, "sync_to_physics = false") + body("Carrier/Spikes", "Area2D", 40))
	s.animate("Carrier:position", easedKeys, loops)
	s.animate("Carrier/Spikes:position:y", toHundred, pingPong, "speed_scale = 4.0")

	s.nodes.WriteString(body("Towed", "AnimatableBody2D", 0) + body("Upright", "AnimatableBody2D", 0) + body("Bat", "Area2D", 0))
	s.animate("Bat:position", threeKeys, loops+cubic)
	s.path("Bend", bend, "rotates = false", "loop = false", "v_offset = 7.0")
	s.node("Bend/F", "R", "RemoteTransform2D", `remote_path = NodePath("../../../Towed")`)
	s.animate("Bend/F:progress_ratio", toOne, pingPong)
	s.path("Square", square)
	s.node("Square/F", "R", "RemoteTransform2D", `remote_path = NodePath("../../../Upright")`, "update_rotation = false")
	s.animate("Square/F:progress_ratio", toOne, loops)
	s.path("Rail", rail, "cubic_interp = false")
	s.nodes.WriteString(body("Rail/F/Saw", "Area2D", 5))
	s.animate("Rail/F:progress", toHundred, pingPong)
	return s
}

// movesAsInGodot compares every moving shape with the engine's physics, tick by tick. The engine
// shows a move up to three ticks after it began, by the order of its nodes, so each may lag by a constant.
func movesAsInGodot(t *testing.T, project fs.FS, scene string, ticks, want int) {
	t.Helper()
	l, player := &must(godot.Read(project, scene, nil)).Level, level.DefaultPlayer()
	l.Start.Y = level.MaxSize
	world := must(physics.NewWorld(l, &player))
	movers := map[string]physics.Zone{}
	var bodies []string
	for _, z := range slices.Concat(world.Platforms, world.Hazards) {
		if path := strings.TrimPrefix(l.Shapes[z.Shape].Origin, "node "); z.Mover != nil {
			movers[path], bodies = z, append(bodies, path)
		}
	}
	if len(movers) != want {
		t.Errorf("%d things move, not %d: %q; unmodelled: %v", len(movers), want, bodies, l.Unmodelled)
	}
	var places map[string][]level.Point
	ask(t, project, "follow.gd", map[string]any{"scene": "res://" + scene, "bodies": bodies, "ticks": ticks}, &places)
	const mostLag = 3
	worst := 0.0
	for path, z := range movers {
		least, best := math.Inf(1), 0
		for lag := range mostLag + 1 {
			miss := 0.0
			for tick := mostLag + 1; tick < ticks; tick++ {
				b, got := z.Home.Moved(z.Mover.Offset(int64(tick-lag))).Pixels(), places[path][tick]
				miss = max(miss, math.Hypot(l.Source.Left+(b.X0+b.X1)/2-got.X, l.Source.Bottom-(b.Y0+b.Y1)/2-got.Y))
			}
			if miss < least {
				least, best = miss, lag
			}
		}
		if worst = max(worst, least); least > 0.1 {
			t.Errorf("%s is up to %.3f px from where Godot has it, at a lag of %d", path, least, best)
		}
	}
	t.Logf("%d things are within %.3f px for %d ticks", len(movers), worst, ticks)
}

func TestAnimationsAgreeWithGodot(t *testing.T) {
	t.Parallel()
	project := fstest.MapFS{reader.Name: {Data: []byte(fairground().String())}}
	for name, text := range reader.Others {
		project[name] = &fstest.MapFile{Data: []byte(text)}
	}
	movesAsInGodot(t, project, reader.Name, 500, 21)
}

func TestRealAnimationsAgreeWithGodot(t *testing.T) {
	t.Parallel()
	movesAsInGodot(t, os.DirFS(testenv.Corpus(t, "godot", "demo-kinematic-character")), "world.tscn", 700, 2)
	movesAsInGodot(t, os.DirFS(testenv.Corpus(t, "godot", "demo-platformer")), "game_singleplayer.tscn", 500, 1)
}

func TestMotionThatIsNotAllInTheFileStaysUnmodelled(t *testing.T) {
	animated := func(typeName string, properties ...string) func(*stage) {
		return func(s *stage) {
			s.nodes.WriteString(body("A", typeName, 20, properties...))
			s.animate("A:position", threeKeys, loops)
		}
	}
	also := func(path, keys string) func(*stage) {
		return func(s *stage) { s.platform("A", threeKeys, loops); s.animate(path, keys, loops) }
	}
	for name, build := range map[string]func(*stage){
		"plays once":     func(s *stage) { s.platform("A", threeKeys, "") },
		"no autoplay":    func(s *stage) { s.platform("A", threeKeys, loops, `autoplay = ""`) },
		"stopped":        func(s *stage) { s.platform("A", threeKeys, loops, "speed_scale = 0.0") },
		"manual":         func(s *stage) { s.platform("A", threeKeys, loops, "callback_mode_process = 2") },
		"scripted clock": func(s *stage) { s.platform("A", threeKeys, loops, scripted) },
		"steps":          func(s *stage) { s.platform("A", threeKeys, loops+"tracks/0/interp = 0\n") },
		"leaps":          func(s *stage) { s.platform("A", threeKeys, loops+clamped) },
		"calls a method": func(s *stage) {
			s.platform("A", threeKeys, loops+"tracks/1/type = \"method\"\ntracks/1/path = NodePath(\"A\")\n")
		},
		"in a tree": func(s *stage) {
			s.platform("A", threeKeys, loops)
			s.node(".", "T", "AnimationTree", `anim_player = NodePath("../Animator1")`)
		},
		"rotates too":      also("A:rotation", toOne),
		"two players":      also("A:position", easedKeys),
		"switches a shape": also("A/Shape:disabled", toOne),
		"scripted":         animated("AnimatableBody2D", scripted),
		"tilted":           animated("AnimatableBody2D", "rotation = 0.3"),
		"carries nobody":   animated("StaticBody2D"),
		"left behind": func(s *stage) {
			s.node(".", "P", "Node2D")
			s.nodes.WriteString(body("P/A", "AnimatableBody2D", 20))
			s.animate("P:position", threeKeys, loops)
		},
		"turns on its path": func(s *stage) {
			s.path("P", bend)
			s.nodes.WriteString(body("P/F/A", "CharacterBody2D", 0))
			s.animate("P/F:progress_ratio", toOne, pingPong)
		},
		"no progress": func(s *stage) { s.path("P", rail); s.nodes.WriteString(body("P/F/A", "CharacterBody2D", 0)) },
	} {
		s := &stage{}
		build(s)
		if l := reader.Must(t, s.String(), "").Level; len(l.Shapes) != 1 || len(l.Unmodelled) != 1 || !l.Unmodelled[0].MayHelp {
			t.Errorf("%s: got %+v and %+v", name, l.Shapes, l.Unmodelled)
		}
	}
}

func TestAPlatformMayHelpUnlessThePlayerIgnoresItsSpeed(t *testing.T) {
	for setting, listed := range map[string]int{"": 1, "platform_on_leave = 1": 1, "platform_on_leave = 2": 0} {
		s := &stage{}
		s.platform("A", threeKeys, loops)
		s.nodes.WriteString(body("Player", "CharacterBody2D", 0, setting))
		r := reader.Must(t, s.String(), "")
		if r.Level.Shapes[1].Motion == nil || len(r.Level.Unmodelled) != listed || len(r.Notes) != 1+listed { // one note is of the player
			t.Errorf("with %q: %+v, %q", setting, r.Level.Unmodelled, r.Notes)
		}
	}
}

func TestAProofKeepsClearOfATrackThatAScriptMayDrive(t *testing.T) {
	s := &stage{}
	s.node(".", "Trap", "Node2D", scripted)
	s.nodes.WriteString(body("Trap/Spikes", "Area2D", 0))
	s.animate("Trap/Spikes:position", threeKeys, loops)
	l := reader.Must(t, s.String(), "").Level
	if len(l.Unmodelled) != 1 {
		t.Fatalf("got %+v", l.Unmodelled)
	}
	// These are two of its keys, and a place on the way back from the last to the first.
	for _, passed := range []level.Point{{X: 90, Y: -60}, {X: 40, Y: -120}, {X: 20, Y: -85}} {
		x, y := passed.X-l.Source.Left, l.Source.Bottom-passed.Y
		holds := func(r level.Rect) bool { return r.X0 <= x && x <= r.X1 && r.Y0 <= y && y <= r.Y1 }
		if !slices.ContainsFunc(l.Unmodelled[0].Fills, holds) {
			t.Errorf("%v is not in %v", passed, l.Unmodelled[0].Fills)
		}
	}
}

func TestAProofKeepsClearOfAPathWhoseTimingIsAScripts(t *testing.T) {
	// The path is a square from 30,-200 to 110,-250, and the body is 20 px above what carries it.
	onTheSquare := []level.Point{{X: 70, Y: -220}, {X: 110, Y: -245}, {X: 70, Y: -270}, {X: 30, Y: -245}}
	for name, c := range map[string]struct {
		build         func(*stage)
		passed, clear []level.Point
	}{
		"a script moves it": {
			func(s *stage) {
				s.path("P", square, "rotates = false", scripted)
				s.nodes.WriteString(body("P/F/Saw", "Area2D", 0))
			},
			onTheSquare, []level.Point{{X: 70, Y: -245}, {X: 70, Y: -200}},
		},
		"a script starts its animation": {
			func(s *stage) {
				s.path("P", square, "rotates = false")
				s.nodes.WriteString(body("P/F/Bat", "Area2D", 0))
				s.animate("P/F:progress_ratio", toOne, loops, `autoplay = ""`)
			},
			onTheSquare, []level.Point{{X: 70, Y: -245}},
		},
		"it turns": {
			func(s *stage) {
				s.path("P", square)
				s.nodes.WriteString(body("P/F/Saw", "Area2D", 0))
			},
			[]level.Point{{X: 90, Y: -225}, {X: 130, Y: -225}}, []level.Point{{X: 150, Y: -225}},
		},
		"it is towed": {
			func(s *stage) {
				s.nodes.WriteString(body("Saw", "Area2D", 0))
				s.path("P", square, "rotates = false")
				s.node("P/F", "R", "RemoteTransform2D", `remote_path = NodePath("../../../Saw")`)
			},
			[]level.Point{{X: 70, Y: -200}, {X: 110, Y: -225}}, []level.Point{{X: 70, Y: -225}},
		},
	} {
		s := &stage{}
		c.build(s)
		l := reader.Must(t, s.String(), "").Level
		if len(l.Unmodelled) != 1 {
			t.Fatalf("%s: got %+v", name, l.Unmodelled)
		}
		for _, at := range slices.Concat(c.passed, c.clear) {
			x, y := at.X-l.Source.Left, l.Source.Bottom-at.Y
			holds := func(r level.Rect) bool { return r.X0 <= x && x <= r.X1 && r.Y0 <= y && y <= r.Y1 }
			if got := slices.ContainsFunc(l.Unmodelled[0].Fills, holds); got != slices.Contains(c.passed, at) {
				t.Errorf("%s: that %v is covered is %v", name, at, got)
			}
		}
	}
}
