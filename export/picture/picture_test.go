package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

type svgText struct {
	X    float64 `xml:"x,attr"`
	Y    float64 `xml:"y,attr"`
	Text string  `xml:",chardata"`
}

type svgDocument struct {
	Width     int        `xml:"width,attr"`
	Height    int        `xml:"height,attr"`
	Title     string     `xml:"title"`
	Texts     []svgText  `xml:"text"`
	Paths     []struct{} `xml:"path"`
	Gradients []struct{} `xml:"linearGradient"`
	Others    []xml.Name `xml:",any"`
}

func (d *svgDocument) says(text string) bool {
	return slices.ContainsFunc(d.Texts, func(t svgText) bool { return t.Text == text })
}

func drawSVG(t *testing.T, f *cert.File, o Options) *svgDocument {
	t.Helper()
	var out bytes.Buffer
	if err := SVG(&out, f, o); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(out.Bytes(), []byte("NaN")) || bytes.Contains(out.Bytes(), []byte("Inf")) {
		t.Error("the SVG has a number that is not finite")
	}
	var d svgDocument
	if err := xml.Unmarshal(out.Bytes(), &d); err != nil {
		t.Fatal(err)
	}
	if d.Others != nil {
		t.Errorf("the SVG has the elements %v", d.Others)
	}
	return &d
}

// A bitmap is a decoded PNG that can be probed in the level's coordinates.
type bitmap struct {
	image.Image
	panels []panel
}

func drawPNG(t *testing.T, f *cert.File, o Options) bitmap {
	t.Helper()
	var out bytes.Buffer
	if err := PNG(&out, f, o); err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&out)
	if err != nil {
		t.Fatal(err)
	}
	return bitmap{decoded, chartOf(t, f, o).panels}
}

func chartOf(t *testing.T, f *cert.File, o Options) *chart {
	t.Helper()
	c, err := newChart(f, &o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// probe returns the zero colour for a place that is not shown.
func (b bitmap) probe(p point) color.NRGBA {
	for _, v := range b.panels {
		if at := v.project(p); holds(v.view, p) {
			c, _ := color.NRGBAModel.Convert(b.At(int(at.X), int(at.Y))).(color.NRGBA)
			return c
		}
	}
	return color.NRGBA{}
}

func isAir(c color.NRGBA) bool { return min(c.R, c.G, c.B) > 190 }

func TestThingsAreWhereTheLevelPutsThem(t *testing.T) {
	b := drawPNG(t, course(4), Options{})
	if len(b.panels) < 3 {
		t.Fatalf("6400 px make %d rows", len(b.panels))
	}
	for _, lap := range []float64{0, 1600, 3200, 4800} {
		for _, want := range []struct {
			what   string
			at     point
			colour color.NRGBA
		}{
			{"lit edge", pt(140, 97), hillsTheme.lit},
			{"lit edge of a slope", pt(850, 147), hillsTheme.lit},
			{"earth", pt(1300, 100), hillsTheme.earth},
			{"lava", pt(360, 30), vermilion},
			{"enemy", pt(1175, 167), vermilion},
			{"coin", pt(353.5, 197), yellow},
			{"window's left end", pt(204, 97), blue},
			{"window's right end", pt(286, 97), blue},
			{"ground before the window", pt(194, 97), hillsTheme.lit},
			{"attack's window", pt(940, 157), purple},
		} {
			if got := b.probe(pt(lap+want.at.X, want.at.Y)); got != want.colour {
				t.Errorf("lap at %g: the %s is %v, not %v", lap, want.what, got, want.colour)
			}
		}
		// Half way up, the tube lies between the jumps from x 200 and x 290.
		if tube, before := b.probe(pt(lap+280, 142)), b.probe(pt(lap+210, 142)); isAir(tube) || !isAir(before) {
			t.Errorf("lap at %g: the tube is %v and the air before it %v", lap, tube, before)
		}
	}
}

func TestTilesJoinIntoOneTerrain(t *testing.T) {
	b := drawPNG(t, looseTiles(40, 8), Options{})
	for x := 8.0; x < 64; x += 0.5 {
		if top, buried := b.probe(pt(x, 31)), b.probe(pt(x, 15)); top != hillsTheme.lit || buried != hillsTheme.earth {
			t.Fatalf("at x %g the top is %v and the tile under it %v", x, top, buried)
		}
	}
	if got := b.probe(pt(296, 31)); got == hillsTheme.lit {
		t.Error("the ground is lit under a tile that stands on it")
	}
}

func TestFindings(t *testing.T) {
	f, o := looseTiles(40, 8), findings()
	b, d := drawPNG(t, f, o), drawSVG(t, f, o)
	for _, s := range o.Ground {
		if got := b.probe(s.Points[0]); got != shades[s.Reach].colour || !d.says(string(s.Reach)) {
			t.Errorf("%s ground is %v, or is not in the legend", s.Reach, got)
		}
	}
	if got := b.probe(o.Arcs[0][len(o.Arcs[0])-1]); got != vermilion {
		t.Errorf("the failing arc ends in %v", got)
	}
	if !d.says("falls 9 px short") || !d.says("not modelled") {
		t.Error("the mark's label or the unmodelled thing is missing")
	}
	if below := (Options{Marks: []Mark{{pt(200, -40), "falls out here"}}}); !drawSVG(t, f, below).says("falls out here") {
		t.Error("a mark outside the level is lost")
	}
}

func TestWordsFollowWhatIsDrawn(t *testing.T) {
	shown, hidden := drawSVG(t, course(1), Options{}), drawSVG(t, course(1), Options{HideProof: true})
	for _, text := range []string{"3", "pit", "18 ticks", "take-off window", "jump envelope", "attack, early to late"} {
		if !shown.says(text) || hidden.says(text) {
			t.Errorf("%q should show with the proof, and only then", text)
		}
	}
	for _, text := range []string{"sample", "proven", "slack 4 ticks · margin 1 px", "lava", "gem", "start", "goal"} {
		if !shown.says(text) || !hidden.says(text) {
			t.Errorf("%q is missing", text)
		}
	}
	for _, text := range []string{"ladder", "jewel", "reachable", "not modelled"} {
		if shown.says(text) {
			t.Errorf("the legend lists %q, which is not drawn", text)
		}
	}
}

func TestRulersAgreeWithTheEditor(t *testing.T) {
	for format, want := range map[string]string{"text": "row 5, column 10", "tiled": "tile (10, 5), pixel (168, 88)"} {
		source := level.Source{Format: format, Left: 32, Bottom: 128, TileWidth: 16, TileHeight: 16}
		x, y := axesOf(&source)
		if got := source.Locate(pt(x.position(10), y.position(5))); got != want {
			t.Errorf("%s: the rulers' 10 and 5 cross at %s", format, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		`</text><script>`: `</text><script>`, `"'&amp;]]><!--`: `"'&amp;]]><!--`,
		"a\x00b\nc": "a b c", "\xff\ufffe": "\ufffd\ufffd", "洞窟 %s": "洞窟 %s",
	} {
		f := course(1)
		f.Level.Name, f.Certificate.Segments[0].Name = name, name
		d := drawSVG(t, f, Options{Marks: []Mark{{pt(1000, 200), name}}})
		if d.Title != want+": proven" {
			t.Errorf("%q gives the title %q", name, d.Title)
		}
		if n := len(slices.DeleteFunc(d.Texts, func(t svgText) bool { return t.Text != want })); n != 3 {
			t.Errorf("%q shows %d times, not 3", name, n)
		}
	}
	f := course(1)
	f.Level.Name = strings.Repeat("long ", 10_000)
	for _, text := range drawSVG(t, f, Options{}).Texts {
		if len(text.Text) > 200 || text.X > maxWidth {
			t.Errorf("a long name runs off the page: %.20q is at x %g", text.Text, text.X)
		}
	}
}

func TestOutputIsRepeatable(t *testing.T) {
	for _, draw := range []func(io.Writer, *cert.File, Options) error{SVG, PNG} {
		var first, second bytes.Buffer
		if err := errors.Join(draw(&first, course(1), findings()), draw(&second, course(1), findings())); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Error("two drawings of one level differ")
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for want, o := range map[string]Options{
		"Options.Ground[0] has the unknown reach": {Ground: []Stretch{{Reach: "near"}}},
		"Options.Ground[0] has the point":         {Ground: []Stretch{{Reachable, path{pt(1e9, 0)}}}},
		"Options.Arcs[1]":                         {Arcs: []path{nil, {pt(math.NaN(), 0)}}},
		"Options.Marks[0]":                        {Marks: []Mark{{At: pt(0, math.Inf(1))}}},
		"level.width":                             {},
	} {
		f := course(1)
		if want == "level.width" {
			f.Level.Width = 0
		}
		var out bytes.Buffer
		var refusal *level.Error
		if err := PNG(&out, f, o); !errors.As(err, &refusal) || !strings.HasPrefix(refusal.Cause, want) || out.Len() > 0 {
			t.Errorf("want %q and no output, got %v and %d bytes", want, err, out.Len())
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, writer := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for _, draw := range []func(io.Writer, *cert.File, Options) error{SVG, PNG} {
		if err := draw(writer, emptyFile(100, 100), Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkDefaultLength(b *testing.B) {
	f := course(4)
	for name, draw := range map[string]func(io.Writer, *cert.File, Options) error{"SVG": SVG, "PNG": PNG} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := draw(io.Discard, f, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
