package tiled_test

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/internal/exporttest"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
	reader "github.com/surefoot-pcg/surefoot/level/tiled"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// near allows for the six digits that Tiled saves.
func near(a, b level.Point) bool { return math.Abs(a.X-b.X) <= 0.01 && math.Abs(a.Y-b.Y) <= 0.01 }

// sameOutline reports whether two polygons have the same corners, wherever they begin and whichever way they go.
func sameOutline(a, b []level.Point) bool {
	reversed := slices.Clone(b)
	slices.Reverse(reversed)
	for i := range b {
		if slices.EqualFunc(a, slices.Concat(b[i:], b[:i]), near) || slices.EqualFunc(a, slices.Concat(reversed[i:], reversed[:i]), near) {
			return true
		}
	}
	return false
}

func sameMotion(a, b *level.Motion) bool {
	if a == nil || b == nil {
		return a == b
	}
	soon := func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }
	return soon(a.Period, b.Period) && soon(a.Phase, b.Phase) && slices.EqualFunc(slices.Compact(slices.Clone(a.Path)), slices.Compact(slices.Clone(b.Path)), func(p, q level.Waypoint) bool {
		return soon(p.T, q.T) && near(level.Point{X: p.X, Y: p.Y}, level.Point{X: q.X, Y: q.Y})
	})
}

// withPlanksJoined makes one of still platforms that meet in a row, which tiles do not tell apart.
func withPlanksJoined(l *level.Level) (shapes []level.Shape) {
	isPlank := func(s level.Shape) bool { return l.TileSize > 0 && s.Kind == level.OneWay && s.Motion == nil }
	fromLeft := slices.SortedFunc(slices.Values(l.Shapes), func(a, b level.Shape) int { return cmp.Compare(a.Bounds().X0, b.Bounds().X0) })
	for _, s := range fromLeft {
		b := s.Bounds()
		i := slices.IndexFunc(shapes, func(left level.Shape) bool {
			a := left.Bounds()
			return isPlank(s) && isPlank(left) && a.X1 >= b.X0 && a.Y0 == b.Y0 && a.Y1 == b.Y1
		})
		if i < 0 {
			shapes = append(shapes, s)
			continue
		}
		b.X0, b.X1 = shapes[i].Bounds().X0, max(b.X1, shapes[i].Bounds().X1)
		shapes[i].Points = b.Points()
	}
	return shapes
}

func compareLevels(t *testing.T, got, want *level.Level) {
	t.Helper()
	sameGoals := slices.EqualFunc(got.Goals, want.Goals, func(a, b level.Rect) bool { return sameOutline(a.Points(), b.Points()) })
	if got.Width != want.Width || got.Height != want.Height || got.TileSize != want.TileSize || got.Edges != want.Edges || !near(got.Start, want.Start) || !sameGoals {
		t.Errorf("the size, tiles, edges, start or goals came back as %g by %g, %d, %v, %v, %v", got.Width, got.Height, got.TileSize, got.Edges, got.Start, got.Goals)
	}
	if got.TimeLimit != want.TimeLimit || !reflect.DeepEqual(got.Health, want.Health) || !reflect.DeepEqual(got.Fatigue, want.Fatigue) || len(got.Unmodelled) != len(want.Unmodelled) {
		t.Errorf("the limits came back as %v, %v and %v, with %v unmodelled", got.TimeLimit, got.Health, got.Fatigue, got.Unmodelled)
	}
	if len(got.Doubts)+len(got.Alternatives) > 0 {
		t.Errorf("it came back with the doubts %+v and the other readings %+v", got.Doubts, got.Alternatives)
	}
	if !reflect.DeepEqual(got.Encounters, want.Encounters) {
		t.Errorf("the encounters came back as %+v", got.Encounters)
	}
	gotShapes, wantShapes := withPlanksJoined(got), withPlanksJoined(want)
	if len(gotShapes) != len(wantShapes) {
		t.Errorf("%d shapes came back of %d", len(gotShapes), len(wantShapes))
	}
	for _, w := range wantShapes {
		if !slices.ContainsFunc(gotShapes, func(g level.Shape) bool {
			return g.Kind == w.Kind && g.Look == w.Look && g.Ceiling == w.Ceiling && g.Harmful == w.Harmful && g.Required == w.Required && sameOutline(g.Points, w.Points) &&
				g.Key == w.Key && g.Damage == w.Damage && g.Heals == w.Heals && g.Restores == w.Restores &&
				reflect.DeepEqual(g.Effect, w.Effect) && reflect.DeepEqual(g.Roams, w.Roams) && sameMotion(g.Motion, w.Motion)
		}) {
			t.Errorf("nothing came back like %+v", w)
		}
	}
}

func TestALevelThatTiledHasSavedIsProvenAgain(t *testing.T) {
	for _, preset := range append([]string{"hills", "caves", "ruins", "sky", "quest", "clockwork"}, exporttest.TilePresets...) {
		for seed := 1; seed <= testworld.Rounds(1); seed++ {
			cfg, err := levelgen.Preset(preset)
			if err != nil {
				t.Fatal(err)
			}
			// The map must bring its own player back.
			cfg.Player.JumpSpeed, cfg.Player.CoyoteTicks, cfg.Player.GravityOnJumpTick = 432.5, 3, true
			f, err := levelgen.Generate(t.Context(), cfg, uint64(seed))
			if err != nil {
				t.Fatal(err)
			}
			provenAgain(t, f, savedByTiled(t, f, "saved.tmx"))
		}
	}
}

func provenAgain(t *testing.T, f *cert.File, path string) {
	t.Helper()
	opened := readBack(t, path)
	if opened.Player == nil || !reflect.DeepEqual(*opened.Player, f.Player) {
		t.Fatalf("the player came back as %+v", opened.Player)
	}
	compareLevels(t, &opened.Level, &f.Level)
	route := &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model}
	if err := json.Unmarshal([]byte(opened.Route), &route.Segments); err != nil && opened.Route != "" {
		t.Fatal(err)
	}
	again := &cert.File{Format: cert.Format, Player: *opened.Player, Level: opened.Level, Certificate: route}
	found, err := certify.Certify(t.Context(), again, certify.Options{Slack: f.Certificate.Slack, Margin: f.Certificate.Margin})
	if err != nil {
		t.Fatal(err)
	}
	if found.Verdict != cert.Proven {
		t.Errorf("%s is now %s at slack %d", f.Level.Name, found.Verdict, found.Slack)
	}
}

func readBack(t *testing.T, path string) *rules.Reading {
	t.Helper()
	reading, err := reader.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), nil)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}
