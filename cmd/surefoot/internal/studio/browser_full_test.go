//go:build full

package studio

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// knows waits for an expression about the page's modules to be true.
func (b *tab) knows(expression string) {
	b.Helper()
	for began := time.Now(); !read[bool](b, "new Promise(requestAnimationFrame).then(() => "+expression+")"); {
		if time.Since(began) > patience {
			b.Fatal("never true:", expression)
		}
	}
}

// changes does something in the page, and waits for the last report on what that made.
// An earlier one would not do: the next redraws the panels, perhaps in the middle of a click.
func (b *tab) changes(s *Studio, act func()) *document {
	b.Helper()
	before := read[int](b, "state.outline.revision")
	act()
	b.knows(fmt.Sprintf(`state.report.revision > %d && document.body.dataset.settled === "true"`, before))
	return s.current()
}

func (b *tab) clickAt(p level.Point) { b.drag(p, level.Point{}, func() {}) }

func TestInChromiumEveryToolMakesAWellFormedLevel(t *testing.T) {
	t.Parallel()
	text := strings.Repeat(".\n", 12) + ".S" + strings.Repeat(".", 46) + "G.\n" + strings.Repeat(strings.Repeat("#", 50)+"\n", 2)
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "flat.txt", text)})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	original := s.current().file.Level
	keys := read[[]string](b, `Object.values((await import("/tools.js")).tools).map((tool) => tool.key)`)
	for _, key := range keys {
		d := b.changes(s, func() {
			b.do(chromedp.KeyEvent(key))
			b.clickAt(level.Point{X: 400, Y: 48})
		})
		if l, r := d.file.Level, d.proof.Load().report; r.Fault != nil || len(l.Shapes) == len(original.Shapes) && l.Goals[0] == original.Goals[0] {
			t.Errorf("the tool %q changed nothing, or gave %+v", key, r.Fault)
		}
		b.changes(s, func() { b.control("z") })
	}

	// A block is added, shown where it may go, moved, sized in the inspector and deleted.
	b.changes(s, func() { b.do(chromedp.KeyEvent("b")); b.clickAt(level.Point{X: 400, Y: 48}) })
	b.changes(s, func() {
		b.drag(level.Point{X: 400, Y: 48}, level.Point{X: 64}, func() {
			b.knows(`state.spots.found.some((spot) => spot.verdict === "proven")`)
		})
	})
	d := b.changes(s, func() {
		b.click(`#inspector [data-key=Height]`)
		b.do(chromedp.KeyEvent(kb.End + "0\r"))
	})
	if box := d.file.Level.Shapes[len(original.Shapes)].Bounds(); box != (level.Rect{X0: 432, Y0: 32, X1: 496, Y1: 352}) {
		t.Errorf("the block is at %+v", box)
	}
	b.verdictIs(cert.Refuted)
	b.click(`#inspector [aria-label=Delete]`)
	b.verdictIs(cert.Proven)

	b.click("#play")
	b.hold("ArrowRight")
	b.sees("[data-outcome=won]")
}

func TestInChromiumALevelIsTunedAndDesigned(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	for _, preset := range read[[]string](b, "state.catalogue.presets") {
		if d := b.changes(s, func() { b.click("[data-preset=" + preset + "]") }); d.file.Level.Name != preset+"-1" || d.proof.Load().report.Verdict != cert.Proven {
			t.Errorf("the preset %s gave %s", preset, d.file.Level.Name)
		}
	}
	b.click("#open-gallery")
	b.changes(s, func() { b.click(`[data-seed="5"]`) })
	d := b.changes(s, func() { b.click(`[data-setting="proof.slack"] [type=range]`) })
	if d.recipe.seed != 5 || d.proof.Load().report.Slack != 6 {
		t.Errorf("the seed is %d and the slack %d", d.recipe.seed, d.slack)
	}
	b.changes(s, func() { b.click("[data-preset=ruins]") })
	b.click(".leg.avoid")
	b.until(`document.querySelector(".witness").innerText.includes("Hold")`)
	b.glimpses(`!!document.querySelector("#status .held")`, func() { b.click(`.witness [data-key^="watch late"]`) })

	b.changes(s, func() { b.click("[data-preset=hills]") })
	b.changes(s, func() { b.click("#begin-plan") })
	for _, x := range []float64{3000, 4000} {
		b.changes(s, func() { b.do(chromedp.KeyEvent("s")); b.clickAt(level.Point{X: x, Y: 300}) })
	}
	head := read[map[string]float64](b, `(await import("/pins.js")).pins().at(-1).head`)
	read[bool](b, "!camera.moveTo(0, 0, 0.3)")
	b.drag(level.Point{X: head["x"], Y: read[float64](b, `(await import("/pins.js")).pins().at(-1).head.y`)}, level.Point{X: 900}, func() { b.verdictIs("conflict") })
	b.click("#mend")
	b.verdictIs(cert.Proven)
}

func TestInChromiumAnEncounterIsPlayedWithKeys(t *testing.T) {
	t.Parallel()
	_, address := serve(t, Options{Path: put(t, t.TempDir(), "duel.toml", "[duel]\nstack = [1, 2, 30, 40]\n")})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	b.click("#play")
	b.hold("ArrowRight")
	b.sees(".in-game")
	b.release("ArrowRight")
	b.knows("state.run.frame.game.ready === 0")
	// Taking two makes the opponent take the 30.
	b.hold("ArrowRight")
	b.release("ArrowRight")
	b.sees("body:not(.in-game)")
	b.hold("ArrowRight")
	b.sees("[data-outcome=won]")
}

func TestInChromiumEditsKeepToTheTiles(t *testing.T) {
	t.Parallel()
	g := tiles.New(32, 40, 30)
	brick, _ := g.Material(tiles.Material{Look: "brick"})
	for column := range g.Columns {
		for _, row := range []int{0, 1, 10} {
			g.Set(column, row, tiles.Cell{Tile: tiles.Full, Material: brick})
		}
	}
	for i, tile := range []tiles.Tile{{Left: 2, Right: 1}, {Left: 1}} {
		g.Set(5+i, 2, tiles.Cell{Tile: tiles.Full, Material: brick})
		g.Set(5+i, 3, tiles.Cell{Tile: tiles.Full, Material: brick})
		g.Set(5+i, 4, tiles.Cell{Tile: tile, Material: brick})
	}
	l := level.Level{
		Name: "floors", Width: 1280, Height: 960, TileSize: 32, Start: level.Point{X: 48, Y: 352},
		Goals: []level.Rect{{X0: 1200, Y0: 352, X1: 1232, Y1: 416}}, Edges: level.DefaultEdges(), Shapes: g.Shapes(),
	}
	s, address := serve(t, Options{Path: putLevel(t, l)})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	place := func(key string, x, y float64) {
		b.changes(s, func() { b.do(chromedp.KeyEvent(key)); b.clickAt(level.Point{X: x, Y: y}) })
	}
	// The wall at the foot of a slope is drawn out, and that at its head is pushed in.
	b.changes(s, func() { b.drag(level.Point{X: 224, Y: 96}, level.Point{X: 90}, func() {}) })
	b.changes(s, func() { b.drag(level.Point{X: 160, Y: 110}, level.Point{X: 37}, func() {}) })
	place("o", 205, 470)
	place("l", 309, 400)
	place("s", 433, 361)
	place("i", 715, 361)
	place("b", 909, 370)
	b.changes(s, func() { b.drag(level.Point{X: 909, Y: 370}, level.Point{X: 41, Y: 27}, func() {}) })
	edited := b.changes(s, func() { b.hold("ArrowRight") }).file.Level
	grid, holds := tiles.Of(&edited)
	for i, shape := range edited.Shapes {
		if box := shape.Bounds(); math.Mod(box.X0, 32) != 0 || math.Mod(box.X1, 32) != 0 || shape.Kind == level.Solid && !holds[i] {
			t.Errorf("%s is off the grid, at %+v", shape.ID, box)
		}
	}
	if grid.At(5, 3).Tile != tiles.Empty || grid.At(6, 4).Tile != (tiles.Tile{Left: 1}) || grid.At(9, 3).Tile != tiles.Full {
		t.Errorf("the mound has become %v", edited.Shapes[0].Points)
	}
	if grid.At(22, 10).Tile != tiles.Empty || grid.At(22, 1).Tile != tiles.Full || grid.At(30, 12).Tile != tiles.Full {
		t.Error("the pit is not in the upper floor alone, or the block has not moved by whole tiles")
	}
}

func TestInChromiumATowerIsTunedAndFoundOnItsMap(t *testing.T) {
	t.Parallel()
	s, address := serve(t, Options{Path: put(t, t.TempDir(), "my.toml", "preset = 'tower'\n[level]\nrooms = 3\n")})
	b := openTab(t, address)
	b.verdictIs(cert.Proven)
	if read[bool](b, `!!document.querySelector("#begin-plan")`) {
		t.Error("a climb can be designed back from its goal")
	}
	b.click("#inset")
	b.knows("Math.abs(camera.camera.y / state.level.height - 0.5) < 0.05")
	height := s.current().file.Level.Height
	b.changes(s, func() { b.click(`[data-key="Slopes 1:1"]`) })
	b.changes(s, func() { b.click(`[data-key="Slopes 2:1"]`) })
	d := b.changes(s, func() { b.click(`[data-key=Rooms]`); b.do(chromedp.KeyEvent(kb.End + kb.Backspace + "4\r")) })
	preset, _ := levelgen.Preset("tower")
	if cfg, err := d.recipe.config(); err != nil || len(cfg.Level.Slopes) != 2-len(preset.Level.Slopes) || d.file.Level.Height <= height {
		t.Errorf("the level is %g px tall, with %+v: %v", d.file.Level.Height, cfg.Level, err)
	}
}
