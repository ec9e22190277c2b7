package certify_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// A follower is the camera of the claim. It keeps only how far the body is from the middle of the view.
type follower struct {
	speed      int64
	lag, worst physics.Vec
}

func (f *follower) follow(move physics.Vec) {
	closer := func(lag int64) int64 { return lag - min(max(lag, -f.speed), f.speed) }
	f.lag = physics.Vec{X: closer(f.lag.X + move.X), Y: closer(f.lag.Y + move.Y)}
	f.worst = physics.Vec{X: max(f.worst.X, physics.Abs(f.lag.X)), Y: max(f.worst.Y, physics.Abs(f.lag.Y))}
}

// tick plays one tick, and returns the body's move as it was before any wrapping.
func tick(r *replay.Run, in physics.Buttons) physics.Vec {
	from, wrap := physics.Vec{X: r.X, Y: r.Y}, r.World.Wrap
	unwrapped := r.State
	if wrap != (physics.Vec{}) {
		// Nothing moves in a level that wraps, so the move is all there is to the tick.
		r.World.Tired(r.World.Fatigue.At(r.Age)).Move(&unwrapped, in)
	}
	if r.Tick(in); wrap == (physics.Vec{}) {
		unwrapped = r.State
	}
	return physics.Vec{X: unwrapped.X, Y: unwrapped.Y}.Minus(from)
}

func TestNoPlayOutrunsTheCamera(t *testing.T) {
	t.Parallel()
	lagged := 0
	for seed := range testworld.Rounds(250) {
		s := testworld.Seeded(seed)
		w, _ := s.WorldWith(t, testworld.Mechanics{Kinds: s.Some(testworld.AllKinds)})
		pace := camera.PaceOf(w)
		var cameras []follower
		for _, share := range [...]int64{1, 3, 6, 9, 12, 20, 40} {
			cameras = append(cameras, follower{speed: min(pace.Across, pace.Up) * share / 10})
		}
		r, in := replay.New(w), s.Buttons()
		for range 1500 {
			if s.OneIn(20) {
				in = s.Buttons()
			}
			move := tick(r, in)
			if r.Outcome != physics.Playing {
				r = replay.New(w)
				for i := range cameras {
					cameras[i].lag = physics.Vec{}
				}
				continue
			}
			if physics.Abs(move.X) > pace.Across || move.Y > pace.Up {
				t.Fatalf("seed %d: a move of %v is faster than %+v", seed, move, pace)
			}
			for i := range cameras {
				cameras[i].follow(move)
			}
		}
		for _, c := range cameras {
			bound := pace.Lag(c.speed)
			if c.worst.X > bound.X || c.worst.Y > bound.Y {
				t.Fatalf("seed %d: at a speed of %d the lag was %v, and its bound is %v", seed, c.speed, c.worst, bound)
			}
			if c.worst.Y > bound.Y/4 {
				lagged++
			}
		}
	}
	if lagged < 50 {
		t.Errorf("only %d cameras lagged by a quarter of their bound, so the test shows little", lagged)
	}
}

// tower is a ledge high over a drop, with the start at its end.
func tower() *cert.File {
	l := level.Level{Width: 640, Height: 3000, Edges: level.DefaultEdges(), Start: level.Point{X: 190, Y: 2500}}
	testworld.Add(&l, level.Solid, testworld.Box(0, 2400, 200, 2500)...)
	return &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: l}
}

func road(f *cert.File) {
	f.Level.Width, f.Level.Height, f.Level.Start, f.Level.Shapes = 20_000, 200, level.Point{X: 12, Y: 32}, nil
	testworld.Add(&f.Level, level.Solid, testworld.Box(0, 0, 20_000, 32)...)
}

// In each of these levels one button is the worst that a player can do, so the needed speed can be held to play from both sides.
func TestTheNeededSpeedIsNeeded(t *testing.T) {
	t.Parallel()
	const right, leap = physics.Right, physics.Right | physics.Jump
	effect := func(kind level.Kind, e level.Effect, points ...level.Point) func(*cert.File) {
		return func(f *cert.File) { testworld.Add(&f.Level, kind, points...).Effect = &e }
	}
	all, nearStart := testworld.Box(0, -100, 20_000, 3000), testworld.Box(0, 0, 300, 3000)
	for name, c := range map[string]struct {
		edits []func(*cert.File)
		hold  physics.Buttons
	}{
		"a fall":        {nil, leap},
		"a capped fall": {[]func(*cert.File){func(f *cert.File) { f.Player.MaxFallSpeed = 900 }}, leap},
		"a heavy zone":  {[]func(*cert.File){effect(level.Zone, level.Effect{GravityScale: 3}, all...)}, leap},
		"a heavy item":  {[]func(*cert.File){effect(level.Item, level.Effect{GravityScale: 2}, nearStart...)}, leap},
		"a run":         {[]func(*cert.File){road}, right},
		"a boosted run": {[]func(*cert.File){road, effect(level.Item, level.Effect{RunSpeed: 400}, nearStart...)}, right},
		"a ride": {[]func(*cert.File){road, func(f *cert.File) {
			f.Level.Start.Y = 41
			path := []level.Waypoint{{}, {T: 60, X: 12_000}}
			testworld.Add(&f.Level, level.OneWay, testworld.Box(-5000, 36, 15_000, 40)...).Motion = &level.Motion{Period: 120, Path: path}
		}}, right},
		"a ladder": {[]func(*cert.File){road, func(f *cert.File) {
			f.Level.Height, f.Player.ClimbSpeed, f.Player.MaxFallSpeed = 9000, 800, 200
			f.Level.Width = 640
			testworld.Add(&f.Level, level.Ladder, testworld.Box(0, 32, 32, 8800)...)
		}}, physics.Up},
		"a slope": {[]func(*cert.File){func(f *cert.File) {
			f.Level.Width, f.Level.Height, f.Level.Start, f.Level.Shapes = 6000, 9200, level.Point{X: 12, Y: 9000}, nil
			f.Player.MaxSlope, f.Player.MaxFallSpeed = 60, 100
			testworld.Add(&f.Level, level.Solid, testworld.Path(0, 0, 6000, 0, 0, 9000)...)
		}}, right},
	} {
		f := tower()
		for _, edit := range c.edits {
			edit(f)
		}
		f.Certificate = &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model, Camera: &cert.Camera{ViewWidth: 640, ViewHeight: 360}}
		if _, err := certify.Complete(t.Context(), f); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		w, need := testworld.Build(t, &f.Level, &f.Player), f.Certificate.Camera.TopSpeed
		loses := func(speed float64) bool {
			camera, r := follower{speed: w.Body.Speed(speed)}, replay.New(w)
			for move := tick(r, c.hold); r.Outcome == physics.Playing && r.Ticks < 5000; move = tick(r, c.hold) {
				camera.follow(move)
			}
			return camera.worst.X > (640-24)/2*physics.Pixel || camera.worst.Y > (360-32)/2*physics.Pixel
		}
		if loses(need) || !loses(0.95*need) {
			t.Errorf("%s: at the needed %g px/s the player is lost: %t; at 5%% less: %t", name, need, loses(need), loses(0.95*need))
		}
		f.Certificate.Camera.TopSpeed--
		_, err := certify.Verify(t.Context(), f)
		if r, _ := errors.AsType[*certify.Rejection](err); r == nil || r.Claim != "camera" || !strings.Contains(r.Reason, fmt.Sprintf("needs %g px/s", need)) {
			t.Errorf("%s: 1 px/s less gives %v", name, err)
		}
	}
}

func TestCertifyKeepsOrReportsTheCamera(t *testing.T) {
	t.Parallel()
	f := generated(t, "hills", 1)
	ask := func(camera *cert.Camera) *certify.Result {
		return certified(t, f, certify.Options{Slack: 4, Margin: 1, Camera: camera})
	}
	if r := ask(nil); r.Certificate.Camera != nil {
		t.Errorf("a camera was claimed that nobody asked about: %+v", r.Certificate.Camera)
	}
	least := ask(&cert.Camera{ViewWidth: 640})
	if want := (cert.Camera{ViewWidth: 640, ViewHeight: 360, TopSpeed: least.CameraSpeed}); *least.Certificate.Camera != want {
		t.Errorf("got %+v, want %+v", least.Certificate.Camera, want)
	}
	f.Certificate = least.Certificate
	if r := ask(nil); *r.Certificate.Camera != *least.Certificate.Camera {
		t.Errorf("the file's camera became %+v", r.Certificate.Camera)
	}
	for _, camera := range []*cert.Camera{{TopSpeed: least.CameraSpeed - 1}, {ViewWidth: 20, ViewHeight: 360}} {
		if r := ask(camera); r.Verdict != cert.Proven || r.Certificate.Camera != nil || count(r, certify.SlowCamera) != 1 {
			t.Errorf("%+v: got %s with %+v and %v", camera, r.Verdict, r.Certificate.Camera, r.Findings)
		}
	}
}

func TestTheTallestViewIsDraftedWithinTheLimits(t *testing.T) {
	t.Parallel()
	r := certified(t, &newCourse(0, 900).File, certify.Options{Camera: &cert.Camera{ViewHeight: level.MaxSize}})
	if r.Verdict != cert.Proven || r.Certificate.Camera == nil {
		t.Errorf("got %s, with %+v", r.Verdict, r.Findings)
	}
}
