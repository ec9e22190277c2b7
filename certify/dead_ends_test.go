package certify_test

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// newToy begins a toy level with the ground under its start.
func newToy(seed int) *toy {
	t := &toy{course: *newCourse(0, 16), random: testworld.Seeded(seed)}
	p := &t.Player
	p.TickRate, p.Width, p.Height, p.Gravity, p.RunSpeed, p.JumpSpeed, p.MaxFallSpeed = 20, 8, 12, 800, 80, 160, 240
	t.Level.Height, t.Level.Start, t.Level.Shapes = 160, level.Point{X: 8, Y: 48}, nil
	t.floor(16, 48)
	return t
}

// finish lays the last ground, at a height, and the goal.
func (t *toy) finish(height float64) *cert.File {
	t.floor(24, height)
	t.Level.Width, t.Level.Goals = t.x, []level.Rect{{X0: t.x - 8, Y0: height, X1: t.x, Y1: 160}}
	return &t.File
}

// owe lays ground with a required thing on it, or over it.
func (t *toy) owe(kind level.Kind, ground, lift float64) *level.Shape {
	x := t.floor(40, ground)
	thing := t.add("", kind, x+16, ground+lift, x+24, ground+lift+12)
	thing.Required = true
	return thing
}

// terraces returns a toy whose ground steps down and up, past things that are required and things that kill.
func terraces(seed int) *cert.File {
	t, ground := newToy(seed), 48.0
	t.Player.BounceSpeed = t.of(0, 0, 120, 200)
	for range 3 {
		switch t.random.IntN(6) {
		case 0:
			t.owe(level.Item, ground, t.of(0, 20))
		case 1, 2:
			t.owe(level.Target, ground, 0).Harmful = t.random.OneIn(2)
		case 3:
			x := t.floor(32, ground)
			t.add("", level.Hazard, x+12, ground, x+t.of(16, 20), ground+4)
		case 4:
			x := t.floor(24, t.of(0, 4, 4))
			if t.random.OneIn(2) {
				t.add("", level.Hazard, x, 4, x+4, 8)
			}
			t.floor(16, ground)
		default:
			t.floor(t.of(16, 32), 0)
		}
		ground = max(ground+t.of(0, 0, 12, -12, -32), 8)
	}
	return t.finish(ground)
}

// withTimeToSpare returns the level without what the claim dead-end-free leaves aside.
func withTimeToSpare(l level.Level) *level.Level {
	l.TimeLimit, l.Shapes = 0, slices.Clone(l.Shapes)
	for i, s := range l.Shapes {
		if s.Damage > 0 && s.Damage < l.Health.Points || s.Roams != nil && s.Roams.Right >= l.Width/2 {
			l.Shapes[i] = level.Shape{ID: s.ID, Kind: level.Item, Points: testworld.Box(0, -80, 1, -79)}
		}
	}
	return &l
}

// standsAside reports whether a state is on still ground that nothing moves across, or on a platform.
func standsAside(w *physics.World, k *whole) bool {
	crosses := func(z physics.Zone) bool {
		return z.Mover != nil && w.Body.Touching(z.Rect).Grown(physics.Pixel).Holds(k.X, k.Y)
	}
	return k.Stands() && !slices.ContainsFunc(slices.Concat(w.Hazards, w.Targets, w.Roamers), crosses)
}

// holdDeadEndsToGame checks what is claimed about dead ends against every state of the game.
func holdDeadEndsToGame(t *testing.T, f *cert.File, claims []string) {
	t.Helper()
	if slices.Contains(claims, "dead-end-free") {
		w := testworld.Build(t, withTimeToSpare(f.Level), &f.Player)
		g := playOut(t, w)
		for i, ticks := range g.ticksTo(false, won) {
			if i >= first && ticks == never && standsAside(w, &g.states[i]) {
				t.Fatalf("there are said to be no dead ends, but nothing wins from %+v", g.states[i])
			}
		}
	}
	if len(f.Certificate.DeadEnds) == 0 {
		return
	}
	g := playOut(t, testworld.Build(t, &f.Level, &f.Player))
	toWin := g.ticksTo(true, won)
	for _, d := range f.Certificate.DeadEnds {
		stranded := false
		for i := first; i < len(g.states); i++ {
			stranded = stranded || toWin[i] == never && g.states[i].standsIn(d.Way[len(d.Way)-1].Exit.Rect)
		}
		if !stranded {
			t.Fatalf("everyone at the dead end %+v can win", d.Way[len(d.Way)-1].Exit)
		}
	}
}

func surveyed(t *testing.T, f *cert.File) *certify.Result {
	t.Helper()
	f.Certificate = nil
	r, err := certify.Certify(t.Context(), f, certify.Options{Softlocks: true, DeadEnds: true})
	if err != nil {
		t.Fatal(err)
	}
	if f.Certificate = r.Certificate; r.Certificate == nil {
		return r
	}
	if e := verifiedAnew(t, f); !slices.Equal(e.Claims, r.Claims) {
		t.Errorf("certified as %v, and verified as %v", r.Claims, e.Claims)
	}
	return r
}

func TestClaimsAboutDeadEndsAgreeWithTheWholeGame(t *testing.T) {
	t.Parallel()
	var files []*cert.File
	for seed := range testworld.Rounds(int(testenv.Count(12, 600))) {
		files = append(files, terraces(seed))
	}
	for seed := range testworld.Rounds(int(testenv.Count(1, 6)) * len(toyParts)) {
		f, _ := toyLevel(seed)
		files = append(files, f)
	}
	made := map[string]int{}
	for i, f := range files {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			r := surveyed(t, f)
			if r.Verdict != cert.Proven && r.Verdict != cert.Tight {
				return
			}
			holdDeadEndsToGame(t, f, r.Claims)
			for _, claim := range r.Claims {
				made[claim]++
			}
			if count(r, certify.Undecided) > 1 {
				t.Errorf("more than one finding is undecided: %v", r.Findings)
			}
			made["undecided"] += count(r, certify.Undecided)
		})
	}
	t.Log(made)
	if made["dead-end"] == 0 || made["dead-end-free"] == 0 || made["undecided"] > made["reach"]/4 {
		t.Errorf("too little was decided: %v", made)
	}
}

// dropAfter returns a toy with something required, and then a drop of some depth, with or without spikes at the far end.
func dropAfter(kind level.Kind, lift, depth float64, spikes bool) *cert.File {
	t := newToy(0)
	t.owe(kind, 48, lift)
	x := t.floor(48, 48-depth)
	if spikes {
		t.add("", level.Hazard, x+32, 48-depth, x+36, 52-depth)
	}
	return t.finish(48 - depth)
}

// hole returns a toy with a hole that cannot be left, with or without spikes in it.
func hole(spikes bool) *cert.File {
	t := newToy(0)
	x := t.floor(32, 4)
	if spikes {
		t.add("", level.Hazard, x, 4, x+4, 8)
	}
	return t.finish(48)
}

// bootsBeforeHole returns a toy with a hole that takes boots to get out of.
func bootsBeforeHole() *cert.File {
	t := newToy(0)
	x := t.floor(24, 48)
	t.add("", level.Item, x+8, 68, x+16, 76).Effect = &level.Effect{JumpSpeed: 80}
	x = t.floor(64, 16)
	t.add("", level.Hazard, x, 16, x+4, 20)
	return t.finish(48)
}

func TestEachTrapIsReportedOnceAsWhatItIs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file *cert.File
		kind certify.FindingKind
		says string
	}{
		"a hole with spikes":                {hole(true), certify.DeadEnd, "can then only die"},
		"a hole that takes boots":           {bootsBeforeHole(), certify.DeadEnd, "can then only die"},
		"a bare hole":                       {hole(false), certify.Softlock, "neither win nor die"},
		"an item over a deep drop":          {dropAfter(level.Item, 20, 40, true), certify.DeadEnd, "left the required item"},
		"a target before a deep drop":       {dropAfter(level.Target, 0, 40, true), certify.DeadEnd, "left the required target"},
		"the same, with no way to die":      {dropAfter(level.Target, 0, 40, false), certify.Softlock, "left the required target"},
		"a drop that can be climbed up":     {dropAfter(level.Target, 0, 12, true), "", ""},
		"an item before a drop that is low": {dropAfter(level.Item, 20, 12, false), "", ""},
	} {
		r := surveyed(t, c.file)
		if c.kind == "" {
			if len(r.Findings) > 0 || !slices.Contains(r.Claims, "dead-end-free") || !slices.Contains(r.Claims, "softlock-free") || len(r.Certificate.Escapes) > 0 {
				t.Errorf("%s: got %v and %v, want no dead end, and no escapes besides", name, r.Claims, r.Findings)
			}
			continue
		}
		if len(r.Findings) != 1 || r.Findings[0].Kind != c.kind || !strings.Contains(r.Findings[0].Message, c.says) || !slices.Contains(r.Claims, string(c.kind)) {
			t.Errorf("%s: got %v and %v, want one %s that says %q", name, r.Claims, r.Findings, c.kind, c.says)
		}
	}
}

// A way lists only what it is sure to take, so it may pass through an item without a word.
func TestAThingThatCannotBeSkippedMakesNoDeadEnd(t *testing.T) {
	t.Parallel()
	f := dropAfter(level.Item, 20, 40, true)
	if r := surveyed(t, f); count(r, certify.DeadEnd) != 1 {
		t.Fatal(r.Findings)
	}
	item := &f.Level.Shapes[shapeNamed(&f.Level, f.Certificate.DeadEnds[0].Misses)]
	item.Points = testworld.Box(item.Bounds().X0, 48, item.Bounds().X1, 160)
	if _, err := certify.Verify(t.Context(), f); err == nil || !strings.Contains(err.Error(), "dead end 0") {
		t.Errorf("the old dead end: got %v", err)
	}
	if r := surveyed(t, f); count(r, certify.DeadEnd)+count(r, certify.Softlock) > 0 {
		t.Error(r.Findings)
	}
}

func ferryToy() *cert.File {
	t := newToy(0)
	t.owe(level.Target, 48, 0).Harmful = true
	x := t.floor(64, 0)
	t.add("", level.OneWay, x+16, 44, x+32, 48).Motion = shuttle(toyCycle/20.0, 16, 0)
	return t.finish(48)
}

func TestWrongClaimsAboutDeadEndsAreRejected(t *testing.T) {
	t.Parallel()
	drop := func(where func(cert.Segment) bool) func(*cert.File) {
		return func(f *cert.File) { f.Certificate.Recoveries = slices.DeleteFunc(f.Certificate.Recoveries, where) }
	}
	shallow, deep := func() *cert.File { return dropAfter(level.Target, 0, 12, true) }, func() *cert.File { return dropAfter(level.Target, 0, 40, true) }
	for name, c := range map[string]struct {
		file  func() *cert.File
		edit  func(*cert.File)
		claim string
	}{
		"no way to the goal":      {shallow, drop(func(s cert.Segment) bool { return len(s.To) == 0 }), "dead-end-free"},
		"no way to the target":    {shallow, drop(func(s cert.Segment) bool { return len(s.Takes) > 0 }), "dead-end-free"},
		"no way back":             {shallow, drop(func(s cert.Segment) bool { return s.Exit.X1 < s.Entry.X0 }), "dead-end-free"},
		"no way off the platform": {ferryToy, drop(func(s cert.Segment) bool { return s.Rides != "" }), "dead-end-free"},
		"a ledge that is left out": {shallow, func(f *cert.File) {
			f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "ledge", Kind: level.OneWay, Points: testworld.Box(0, 62, 2, 64)})
			f.Certificate.Closed = append(f.Certificate.Closed, level.Rect{X0: -100, X1: 500, Y1: 160})
		}, "dead-end-free"},
		"recoveries that count on the target being gone, and never take it": {shallow, func(f *cert.File) {
			target := f.Level.Shapes[slices.IndexFunc(f.Level.Shapes, func(s level.Shape) bool { return s.Required })].ID
			for i := range f.Certificate.Recoveries {
				f.Certificate.Recoveries[i].With, f.Certificate.Recoveries[i].Takes = []string{target}, nil
			}
		}, "dead-end-free"},
		"recoveries that lead elsewhere": {shallow, func(f *cert.File) {
			for i, s := range f.Certificate.Recoveries {
				if len(s.To) > 0 {
					f.Certificate.Recoveries[i].To = []int{99}
				}
			}
		}, "chain"},
		"a dead end that misses nothing": {deep, func(f *cert.File) { f.Certificate.DeadEnds[0].Misses = "" }, "dead-end"},
		"a dead end with no way":         {deep, func(f *cert.File) { f.Certificate.DeadEnds[0].Way = nil }, "dead-end"},
		"a dead end with no ground":      {deep, func(f *cert.File) { f.Certificate.DeadEnds[0].Ground = nil }, "closed"},
		"a dead end for a thing that is not required": {deep, func(f *cert.File) {
			f.Level.Shapes[shapeNamed(&f.Level, f.Certificate.DeadEnds[0].Misses)].Required = false
		}, "dead-end"},
	} {
		f := c.file()
		surveyed(t, f)
		c.edit(f)
		if _, err := certify.Verify(t.Context(), f); claimOf(err) != c.claim {
			t.Errorf("%s: got %v, want the %s claim to fail", name, err, c.claim)
		}
	}
}

// Whatever is changed in a file, a claim that the checker still accepts must be true of the game that it then describes.
func TestMutatedClaimsAboutDeadEndsFailOrAreTrue(t *testing.T) {
	t.Parallel()
	random, accepted := testworld.Seeded(1), 0
	for _, original := range []*cert.File{dropAfter(level.Target, 0, 16, true), dropAfter(level.Item, 20, 28, true), hole(true), ferryToy()} {
		surveyed(t, original)
		text := textOf(t, original)
		for range testenv.Count(12, 2000) {
			f, err := cert.Read(bytes.NewReader(text), "toy")
			if err != nil {
				t.Fatal(err)
			}
			mutate(f, []byte{byte(random.IntN(256)), byte(random.IntN(256)), byte(random.IntN(256)), byte(112 + random.IntN(32))})
			// The states of a player with other numbers are too many to count.
			f.Player = original.Player
			e, err := certify.Verify(t.Context(), f)
			if err != nil || !staysOnTheGrid(f) {
				continue
			}
			// The game is the same as before unless the level has changed, and so is the truth of the claim that it has no dead end.
			if accepted++; len(f.Certificate.DeadEnds) > 0 || !reflect.DeepEqual(f.Level.Shapes, original.Level.Shapes) {
				holdDeadEndsToGame(t, f, e.Claims)
			}
		}
	}
	if accepted == 0 {
		t.Error("no edit was harmless")
	}
}

// staysOnTheGrid reports whether a toy's states can still be counted: it is small and level, and keeps its simple clock.
func staysOnTheGrid(f *cert.File) bool {
	return f.Level.Width < 400 && f.Level.Start.Y < 400 && f.Level.TimeLimit == 0 && !slices.ContainsFunc(f.Level.Shapes, func(s level.Shape) bool {
		b := s.Bounds()
		askew := slices.ContainsFunc(s.Points, func(p level.Point) bool { return p.X != b.X0 && p.X != b.X1 || p.Y != b.Y0 && p.Y != b.Y1 })
		return askew || s.Motion != nil && !reflect.DeepEqual(s.Motion, shuttle(toyCycle/20.0, 16, 0))
	})
}

func TestStoredClaimsAboutDeadEndsKeepHolding(t *testing.T) {
	t.Parallel()
	for _, claim := range []string{"dead-end", "dead-end-free"} {
		text, err := os.ReadFile("testdata/surefoot-1/" + claim + ".json")
		if err != nil {
			t.Fatal(err)
		}
		f, err := cert.Read(bytes.NewReader(text), claim)
		if err != nil {
			t.Fatal(err)
		}
		if e, err := certify.Verify(t.Context(), f); err != nil || !slices.Contains(e.Claims, claim) {
			t.Errorf("%s: got %v and %v", claim, e.Claims, err)
		}
	}
}

func TestNothingIsImpossibleForAPlayerWithMovesLeftOut(t *testing.T) {
	t.Parallel()
	gap := newToy(0)
	gap.floor(120, 0)
	for name, f := range map[string]*cert.File{"dead end": hole(true), "softlock": hole(false), "refuted": gap.finish(48)} {
		surveyed(t, f)
		f.Player.LeavesOut = []string{"jump buffer"}
		if _, err := certify.Verify(t.Context(), f); err != nil {
			t.Errorf("%s, with a move that cannot help: %v", name, err)
		}
		f.Player.LeavesOut = []string{"wall jump"}
		if _, err := certify.Verify(t.Context(), f); claimOf(err) != "closed" {
			t.Errorf("%s, with a move that could help: got %v", name, err)
		}
	}
}

func TestTheRoutesGroundIsReachedThoughNoTourWasNeeded(t *testing.T) {
	t.Parallel()
	r := certified(t, &newCourse(0, 300, 400, 900).File, certify.Options{Softlocks: true, DeadEnds: true, Items: true})
	for _, x := range []float64{100, 600} {
		if !slices.ContainsFunc(r.Reached, func(ground level.Rect) bool { return ground.X0 <= x && x <= ground.X1 }) {
			t.Errorf("x %g is not in %v", x, r.Reached)
		}
	}
}
