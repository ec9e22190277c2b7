package picture

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func TestLongLevelsMakeRowsAndTallOnesColumns(t *testing.T) {
	rows, columns := chartOf(t, looseTiles(200, 16), Options{}).panels, chartOf(t, looseTiles(16, 200), Options{}).panels
	if len(rows) < 2 || rows[1].frame.Y0 < rows[0].frame.Y1 || rows[1].view.X0 != rows[0].view.X1 {
		t.Errorf("a long level has the panels %v", rows)
	}
	if len(columns) < 2 || columns[1].frame.X0 < columns[0].frame.X1 || columns[1].view.Y0 != columns[0].view.Y1 {
		t.Errorf("a tall level has the panels %v", columns)
	}
	if whole := chartOf(t, looseTiles(120, 80), Options{}).panels; len(whole) != 1 {
		t.Errorf("a map is cut into %d panels", len(whole))
	}
	if top := chartOf(t, course(1), Options{}).panels[0].view.Y1; top < 277 || top > 400 {
		t.Errorf("the envelope ends at y 277 and the picture at %g", top)
	}
}

func TestEverySizeFitsThePage(t *testing.T) {
	sizes := []float64{1, 17, 300, 2000, 6400, 50_000, level.MaxSize}
	for _, width := range sizes {
		for _, height := range sizes {
			f := emptyFile(width, height)
			add(f, level.Ladder, "", box(0, 0, width, height).Points())
			if d := drawSVG(t, f, findings()); d.Width > widestMap || d.Height > maxHeight {
				t.Errorf("%g by %g px makes a picture of %d by %d", width, height, d.Width, d.Height)
			}
			c, area := chartOf(t, f, Options{}), 0.0
			for _, v := range c.panels {
				area += (v.view.X1 - v.view.X0) * (v.view.Y1 - v.view.Y0)
				if v.frame.X1 > c.width {
					t.Errorf("%g by %g px has a panel off the page", width, height)
				}
			}
			if area < 0.999*width*height {
				t.Errorf("%g by %g px is not shown whole", width, height)
			}
		}
	}
}

// oddFile has shapes of every kind and look that are flat, tiny or far outside, under a false certificate.
func oddFile(seed uint64) *cert.File {
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // a seeded test
	coordinate := func() float64 {
		return [...]float64{0, 100, 100.001, math.Round(400 * random.Float64()), 400 * random.Float64(), -level.MaxSize, level.MaxSize}[random.IntN(7)]
	}
	f := course(1)
	if seed%2 == 0 {
		f.Level.Shapes = nil
	}
	if seed%3 == 0 {
		f.Player.Width, f.Player.Height, f.Player.JumpSpeed = 0.5, 0.5, 0
	}
	kinds := []level.Kind{level.Solid, level.OneWay, level.Hazard, level.Ladder, level.Target, level.Item}
	looks := []string{"", "ground", "island", "block", "pillar", "rock", "spikes", "lava", "jewel", "switch", "gem", "?"}
	for range 12 {
		a, b, c := pt(coordinate(), coordinate()), pt(coordinate(), coordinate()), pt(coordinate(), coordinate())
		points := [...]path{{a, a}, {a, b}, {a, b, c}, bounds(path{a, b}).Points()}[random.IntN(4)]
		s := add(f, kinds[random.IntN(len(kinds))], looks[random.IntN(len(looks))], points)
		s.Ceiling = s.Kind == level.Solid && s.Look == "rock"
	}
	f.Level.Goals = []rect{bounds(path{pt(coordinate(), coordinate()), pt(coordinate(), coordinate())})}
	f.Certificate.Segments[0].Window = cert.Window{X0: coordinate(), X1: coordinate()}
	f.Certificate.Segments[1].Phases = nil
	return f
}

func TestOddLevelsDraw(t *testing.T) {
	o := Options{Ground: []Stretch{{Reach: Undecided}, {Reachable, path{pt(5, 5)}}}, Arcs: []path{nil, {pt(9, 9)}}, Marks: []Mark{{}}}
	for seed := range uint64(150) {
		f := oddFile(seed)
		d := drawSVG(t, f, o)
		if seed%30 > 0 {
			continue
		}
		if size := drawPNG(t, f, o).Bounds().Size(); size.X != d.Width || size.Y != d.Height {
			t.Errorf("seed %d: the PNG is %v and the SVG %d by %d", seed, size, d.Width, d.Height)
		}
	}
}

func TestThemes(t *testing.T) {
	for look, want := range map[string]*theme{"": &hillsTheme, "island": &skyTheme, "ground": &ruinsTheme, "rock": &caveTheme} {
		f := emptyFile(100, 100)
		add(f, level.Solid, look, box(0, 0, 10, 10).Points()).Ceiling = look == "rock"
		if chartOf(t, f, Options{}).theme != want {
			t.Errorf("a level of %q has the wrong theme", look)
		}
	}
	if chartOf(t, course(1), Options{}).theme != &hillsTheme {
		t.Error("ground that slopes is not hills")
	}
}

func TestRowsEndBetweenThings(t *testing.T) {
	f := emptyFile(4000, 400)
	add(f, level.Target, "", box(1980, 100, 2030, 120).Points())
	if rows := chartOf(t, f, Options{}).panels; len(rows) != 2 || rows[0].view.X1 > 1980 && rows[0].view.X1 < 2030 {
		t.Errorf("a target in the middle is split by the rows %v", rows)
	}
}
