package route_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/studio/route"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

var asked = certify.Options{Slack: 4, Margin: 1}

func generated(t *testing.T, preset string, seed uint64) cert.File {
	t.Helper()
	cfg, err := levelgen.Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	f, err := levelgen.Generate(t.Context(), cfg, seed)
	if err != nil {
		t.Fatal(err)
	}
	return *f
}

// hills returns a level that was generated once, of running jumps to the right.
func hills(t *testing.T) cert.File {
	t.Helper()
	text, err := os.ReadFile("../testdata/hills-5.json")
	if err != nil {
		t.Fatal(err)
	}
	f, err := cert.Read(bytes.NewReader(text), "hills-5.json")
	if err != nil {
		t.Fatal(err)
	}
	return *f
}

func windows(c *cert.Certificate) (n int) {
	for _, s := range c.Segments {
		if s.Window.Ticks > 0 {
			n++
		}
	}
	return n
}

// An edit puts a block somewhere along the route, which the old witness often runs into.
func TestAnEditChangesTheProofOnlyNearby(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	var broken, kept int
	for seed := range testenv.Count(4, 40) {
		f := generated(t, [...]string{"hills", "ruins", "caves", "sky"}[seed%4], seed)
		origin := f
		at := f.Certificate.Segments[1+random.IntN(len(f.Certificate.Segments)-1)].Entry
		f.Level.Shapes = append(slices.Clone(f.Level.Shapes), level.Shape{ID: "new", Kind: level.Solid, Points: level.Rect{X0: at.X1 + 20, Y0: at.Y0 - 20, X1: at.X1 + 50, Y1: at.Y1 + 30}.Points()})
		plain, err := certify.Certify(t.Context(), &f, asked)
		mended, mendErr := route.Certify(t.Context(), f, &origin, asked)
		if err != nil || mendErr != nil || mended.Verdict != plain.Verdict && (mended.Verdict != cert.Proven || plain.Verdict == cert.Refuted) {
			t.Fatalf("seed %d: %v and %v, or the verdicts differ", seed, err, mendErr)
		}
		if mended.Verdict != cert.Proven {
			continue
		}
		if before := windows(f.Certificate); windows(plain.Certificate) < before {
			if broken++; windows(mended.Certificate) >= before-3 {
				kept++
			}
		}
		f.Certificate = mended.Certificate
		if _, err := certify.Verify(t.Context(), &f); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		w, _ := physics.NewWorld(&f.Level, &f.Player)
		way, run := route.Of(w, f.Certificate), replay.New(w)
		run.Delay = func() int { return random.IntN(asked.Slack + 1) }
		if way.Follow(run, 0, func(int) {}); run.Outcome != physics.Won {
			t.Errorf("seed %d: following the mended route ends at x %.0f", seed, physics.Pixels(run.X))
		}
	}
	if t.Logf("%d of %d broken routes kept all but three windows", kept, broken); broken == 0 || 4*kept < 3*broken {
		t.Error("that is too few")
	}
}

func TestAWiderPitKeepsItsNameAndGetsANarrowerWindow(t *testing.T) {
	t.Parallel()
	f := hills(t)
	origin := hills(t)
	pit := slices.IndexFunc(f.Certificate.Segments, func(s cert.Segment) bool { return s.Name == "pit" })
	before := f.Certificate.Segments[pit]
	widen := func(by float64) {
		ground := &f.Level.Shapes[0]
		lip := ground.Bounds().X1
		for i := range ground.Points {
			if ground.Points[i].X == lip {
				ground.Points[i].X -= by
			}
		}
	}
	widen(15)
	r, err := route.Certify(t.Context(), f, &origin, asked)
	if err != nil || r.Verdict != cert.Proven {
		t.Fatal(r, err)
	}
	if after := r.Certificate.Segments[pit]; after.Name != "pit" || after.Window.Ticks < 5 || after.Window.Ticks > before.Window.Ticks-2 {
		t.Errorf("the window went from %+v to %+v", before.Window, after.Window)
	}

	// A narrower pit leaves the witness as it was, but not the window.
	widen(-45)
	r, err = route.Certify(t.Context(), f, &origin, asked)
	if err != nil || r.Verdict != cert.Proven {
		t.Fatal(r, err)
	}
	if after := r.Certificate.Segments[pit]; after.Window.Ticks < before.Window.Ticks+4 {
		t.Errorf("the window went from %+v to %+v", before.Window, after.Window)
	}
	if far := r.Certificate.Segments[5]; far.Window != origin.Certificate.Segments[5].Window {
		t.Errorf("a window far from the edit became %+v", far.Window)
	}
}

// A route that wins with some slack has more ticks than that in each window.
func TestNoWindowIsShownThatTheSlackWouldNotFit(t *testing.T) {
	t.Parallel()
	for seed := range testenv.Count(4, 40) {
		f := generated(t, [...]string{"hills", "ruins", "caves", "sky"}[seed%4], seed)
		f.Certificate = nil
		r, err := certify.Certify(t.Context(), &f, asked)
		if err != nil {
			t.Fatal(err)
		}
		w, _ := physics.NewWorld(&f.Level, &f.Player)
		way := route.Of(w, r.Certificate)
		for i, leg := range way.Legs(nil, 0, 0) {
			if leg.WindowTicks > 0 && leg.WindowTicks <= float64(way.Slack) {
				t.Errorf("seed %d: %s %d has %g ticks, with a slack of %d: %q", seed, leg.Name, i, leg.WindowTicks, way.Slack, leg.Steps)
			}
		}
	}
}

// A window that is found by play holds the certified one, since the checker is more wary.
func TestLegsMeasureTheWindowsThatAreNotClaimed(t *testing.T) {
	t.Parallel()
	f := hills(t)
	w, _ := physics.NewWorld(&f.Level, &f.Player)
	way := route.Of(w, f.Certificate)
	claimed := way.Legs(nil, 0, 0)
	for i := range way.Segments {
		way.Segments[i].Window = cert.Window{}
	}
	for i, leg := range way.Legs(nil, 0, 0) {
		if c := claimed[i]; leg.Certified || c.Certified != (leg.Kind != cert.Move) || leg.WindowTicks < math.Floor(c.WindowTicks) || c.Certified && len(leg.Flights) == 0 {
			t.Errorf("%s %d has a window of %g ticks by play, and %g certified", leg.Name, i, leg.WindowTicks, c.WindowTicks)
		}
		if leg.Kind == cert.Avoid && !slices.Contains(leg.Steps, "Hold right and jump until you land.") {
			t.Errorf("%s %d reads %q", leg.Name, i, leg.Steps)
		}
	}
}

func names(c *cert.Certificate) (n int) {
	for _, s := range c.Segments {
		if s.Name != "" {
			n++
		}
	}
	return n
}

// An edit puts a block in the way of a walk, on a route that goes up, down, left and back.
func TestAWindingRouteIsMendedNearby(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	var broken, kept int
	for seed := range testenv.Count(6, 45) {
		f := generated(t, [...]string{"tower", "mine", "citadel"}[seed%3], seed)
		origin := f
		walks := slices.DeleteFunc(slices.Clone(f.Certificate.Segments), func(s cert.Segment) bool {
			return s.Kind != cert.Move || s.Entry.Y0 != s.Exit.Y0 || math.Abs(s.Exit.X0-s.Entry.X0) < 90
		})
		if len(walks) == 0 {
			continue
		}
		walk := walks[random.IntN(len(walks))]
		x := math.Round((walk.Entry.X0 + walk.Entry.X1 + walk.Exit.X0 + walk.Exit.X1) / 4)
		block := level.Rect{X0: x - 8, Y0: walk.Entry.Y0, X1: x + 8, Y1: walk.Entry.Y0 + 16}
		f.Level.Shapes = append(slices.Clone(f.Level.Shapes), level.Shape{ID: "new", Kind: level.Solid, Points: block.Points()})
		f.Level.TimeLimit = 0
		mended, err := route.Certify(t.Context(), f, &origin, asked)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if broken++; mended.Verdict != cert.Proven {
			continue
		}
		if 4*names(mended.Certificate) >= 3*names(origin.Certificate) {
			kept++
		}
		f.Certificate = mended.Certificate
		if _, err := certify.Verify(t.Context(), &f); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	if t.Logf("%d of %d broken routes kept three quarters of their names", kept, broken); broken == 0 || 3*kept < 2*broken {
		t.Error("that is too few")
	}
}
