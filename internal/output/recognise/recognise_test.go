package recognise_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
	"github.com/surefoot-pcg/surefoot/level"
)

// released returns a file as the first release wrote it. These are never written again.
func released(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func replaced(t *testing.T, content []byte, old, with string) []byte {
	t.Helper()
	if !bytes.Contains(content, []byte(old)) {
		t.Fatalf("there is no %q to replace", old)
	}
	return bytes.Replace(content, []byte(old), []byte(with), 1)
}

func TestTheReleasesFilesAreKnown(t *testing.T) {
	isLevel := func(content []byte) bool { return recognise.Generated(holds(t), content, "hills", false) != nil }
	isSMT := func(content []byte) bool { return recognise.SMT(content, "hills-1") }
	tests := map[string]func([]byte) bool{
		"flat.png": recognise.Picture, "flat.svg": recognise.Picture, "plot.png": recognise.Plot, "plot.svg": recognise.Plot,
		"hills-1.json": isLevel, "claim.smt2": isSMT, "not-covered.txt": isSMT, "hills-1.tmx": recognise.Map,
	}
	for name, test := range tests {
		content := released(t, name)
		if !test(content) {
			t.Errorf("%s is not known", name)
		}
		unix := strings.ReplaceAll(string(content), "\r\n", "\n")
		if filepath.Ext(name) != ".png" && !test([]byte(strings.ReplaceAll(unix, "\n", "\r\n"))) {
			t.Errorf("%s is not known with Windows' line endings", name)
		}
		if test(slices.Concat(content, []byte("mine"))) || test(content[:len(content)-30]) || test(nil) {
			t.Errorf("%s is known with more or less in it", name)
		}
	}
	if recognise.Picture(released(t, "plot.png")) || recognise.Picture(released(t, "plot.svg")) || recognise.Plot(released(t, "flat.png")) {
		t.Error("a plot and a picture are taken for each other")
	}
}

func TestOtherPicturesAreNot(t *testing.T) {
	ours, svg := released(t, "flat.png"), released(t, "flat.svg")
	filled := func(width, height int, c color.Color) []byte {
		canvas := image.NewRGBA(image.Rect(0, 0, width, height))
		draw.Draw(canvas, canvas.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, canvas); err != nil {
			t.Fatal(err)
		}
		return encoded.Bytes()
	}
	const afterHeader, gamma = 33, "\x00\x00\x00\x04gAMA\x00\x00\xb1\x8f\x0b\xfc\x61\x05"
	for name, content := range map[string][]byte{
		"a tileset":            filled(64, 64, color.RGBA{G: 120, A: 255}),
		"a clear one":          filled(64, 64, color.Transparent),
		"a blank sheet":        filled(1200, 720, color.White),
		"saved by an editor":   slices.Concat(ours[:afterHeader], []byte(gamma), ours[afterHeader:]),
		"a circle added":       replaced(t, svg, "</svg>", "<circle r=\"4\"/>\n</svg>"),
		"a note added":         replaced(t, svg, "</svg>", "<text x=\"4\" y=\"4\">hard</text>\n</svg>"),
		"a plot with a circle": replaced(t, released(t, "plot.svg"), "</svg>", "<circle r=\"4\"/>\n</svg>"),
	} {
		if recognise.Picture(content) || recognise.Plot(content) {
			t.Errorf("%s is taken for ours", name)
		}
	}
}

func TestEditedLevelsAreNot(t *testing.T) {
	content := released(t, "hills-1.json")
	changed := func(change func(*cert.File)) []byte {
		f := recognise.Level(holds(t), content)
		change(f)
		var text bytes.Buffer
		if err := f.Write(&text); err != nil {
			t.Fatal(err)
		}
		return text.Bytes()
	}
	for name, edited := range map[string][]byte{
		"laid out anew":   replaced(t, content, `"width": 1500`, `"width":1500`),
		"another name":    replaced(t, content, `"hills-1"`, `"boss-1"`),
		"another gravity": replaced(t, content, `"gravity": 980`, `"gravity": 1500`),
		"no certificate":  changed(func(f *cert.File) { f.Certificate = nil }),
		"a coin removed": changed(func(f *cert.File) {
			f.Level.Shapes = slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return s.ID == "coin-1" })
		}),
		"a coin added": changed(func(f *cert.File) {
			f.Level.Shapes = append(f.Level.Shapes, level.Shape{ID: "mine", Kind: level.Item, Look: "coin", Points: level.Rect{X0: 1, Y0: 1, X1: 9, Y1: 9}.Points()})
		}),
		"saved by the studio": changed(func(f *cert.File) {
			result, err := certify.Certify(t.Context(), f, certify.Options{Slack: 4, Margin: 1, Softlocks: true})
			if err != nil {
				t.Fatal(err)
			}
			f.Certificate = result.Certificate
		}),
	} {
		if recognise.Generated(holds(t), edited, "hills", false) != nil {
			t.Errorf("%s: it is taken for the generator's", name)
		}
	}
}

func TestEditedMapsAreNot(t *testing.T) {
	ours := released(t, "hills-1.tmx")
	for name, edited := range map[string][]byte{
		"saved by Tiled":  replaced(t, ours, "></property>", "/>"),
		"a comment":       replaced(t, ours, "</map>", "<!-- mine --></map>"),
		"an object added": replaced(t, ours, `<object id="2"`, `<object id="99"></object>`+"\n  "+`<object id="2"`),
		"the last gone":   replaced(t, ours, `nextobjectid="`, `nextobjectid="1`),
		"nested deeply":   replaced(t, ours, "</map>", strings.Repeat("<a>", 100_000)),
	} {
		if recognise.Map(edited) {
			t.Errorf("%s: the map is taken for ours", name)
		}
	}
}

func holds(t *testing.T) recognise.Checker {
	return func(f *cert.File) bool {
		_, err := certify.Verify(t.Context(), f)
		return err == nil
	}
}
