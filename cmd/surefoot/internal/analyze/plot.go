package analyze

import (
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const plotWidth, plotHeight = 900, 760

var ink = color.NRGBA{R: 0x2b, G: 0x6c, B: 0xb0, A: 0xff}

// PNG plots the report.
func (r *Report) PNG(w io.Writer) error {
	return r.plot(w, vgimg.PngCanvas{Canvas: vgimg.New(plotWidth, plotHeight)})
}

// SVG plots the report.
func (r *Report) SVG(w io.Writer) error { return r.plot(w, vgsvg.New(plotWidth, plotHeight)) }

func (r *Report) plot(w io.Writer, canvas vg.CanvasWriterTo) error {
	var linearity, leniency []float64
	for _, s := range r.sample {
		linearity = append(linearity, s.linearity)
		leniency = append(leniency, s.leniency)
	}
	last := bars("Commonest challenges", "% of challenges", r.Challenges)
	if s := r.Sweep; s != nil {
		last = scatter(fmt.Sprintf("Rank correlation %.3f", s.Correlation), "difficulty", "tightness", s.difficulty, s.tightness)
	}
	panels := [][]*plot.Plot{{
		scatter("Expressive range", "linearity", "leniency", linearity, leniency),
		histogram("Challenge density", "challenges a second", "levels", &r.Density, 24),
		histogram("Timing windows", "ms", "challenges", &r.Windows, 24),
	}, {
		histogram("Distance between levels", "share of the sequence that differs", "pairs", &r.Distance, 12),
		bars("Commonest patterns", "% of groups", r.Patterns),
		last,
	}, {
		withMedian("Several floors", "share of the width", &r.SeveralFloors),
		withMedian("Rise and fall", "over the run", &r.RiseAndFall),
		withMedian("Leftward", "share of the run", &r.Leftward),
		withMedian("Full jumps", "share of the challenges", &r.FullJumps),
	}}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	const pad = 12
	tiles := draw.Tiles{Rows: len(panels), PadX: 2 * pad, PadY: 2 * pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}
	for y, row := range panels {
		tiles.Cols = len(row)
		for x, panel := range row {
			panel.Draw(tiles.At(page, x, y))
		}
	}
	_, err := canvas.WriteTo(w)
	return err
}

func newPanel(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text = title
	p.X.Label.Text = x
	p.Y.Label.Text = y
	p.Title.Padding = 6
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font.Variant = "Sans"
	}
	p.X.Min, p.Y.Min = 0, 0
	p.X.Tick.Marker = plot.TickerFunc(shortTicks)
	p.Y.Tick.Marker = plot.TickerFunc(shortTicks)
	return p
}

// shortTicks labels 500 as that, and not as 500.00.
func shortTicks(low, high float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(low, high)
	for i := range ticks {
		if !ticks[i].IsMinor() {
			ticks[i].Label = fmt.Sprintf("%.7g", ticks[i].Value)
		}
	}
	return ticks
}

// scatter shows at least the unit square, so that plots can be compared.
func scatter(title, x, y string, xs, ys []float64) *plot.Plot {
	p := newPanel(title, x, y)
	faint := ink
	faint.A = uint8(max(255-len(xs), 60)) //nolint:gosec // from 60 to 255
	dots := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: faint, Radius: 2, Shape: draw.CircleGlyph{}}}
	for i := range xs {
		dots.XYs = append(dots.XYs, plotter.XY{X: xs[i], Y: ys[i]})
	}
	p.X.Max, p.Y.Max = 1, 1
	p.Add(dots)
	return p
}

func histogram(title, x, y string, s *Spread, bins int) *plot.Plot {
	p := newPanel(title, x, y)
	if s.Most == 0 {
		p.X.Max = 1
	}
	return withBins(p, s, bins)
}

// withMedian is a histogram of levels that shows at least 0 to 1, so that plots can be compared.
func withMedian(title, x string, s *Spread) *plot.Plot {
	p := newPanel(fmt.Sprintf("%s: median %.2f", title, s.Median), x, "levels")
	p.X.Max = 1
	return withBins(p, s, 20)
}

func withBins(p *plot.Plot, s *Spread, bins int) *plot.Plot {
	h := &plotter.Histogram{Width: max(s.Most, p.X.Max) / float64(bins), FillColor: ink, LineStyle: draw.LineStyle{Color: color.White, Width: 0.5}}
	for i := range bins {
		h.Bins = append(h.Bins, plotter.HistogramBin{Min: float64(i) * h.Width, Max: float64(i+1) * h.Width})
	}
	for i, value := range s.values {
		h.Bins[min(int(value/h.Width), bins-1)].Weight += s.weights[i]
	}
	p.Y.Max = 1
	p.Add(h)
	return p
}

func bars(title, x string, shares []Share) *plot.Plot {
	p := newPanel(title, x, "")
	chart := &plotter.BarChart{Width: 12, Color: ink, Horizontal: true}
	const mostBars = 10
	if len(shares) > mostBars {
		shares = shares[:mostBars]
	}
	var names []string
	for _, s := range slices.Backward(shares) {
		// SVG has no way to write a control character.
		words := strings.FieldsFunc(s.Name, func(r rune) bool { return !unicode.IsPrint(r) })
		chart.Values = append(chart.Values, 100*s.Share)
		names = append(names, fmt.Sprintf("%.24s ", strings.Join(words, " ")))
	}
	p.X.Max = 30
	if len(names) > 0 {
		p.Add(chart)
		p.NominalY(names...)
	} else {
		p.HideY()
	}
	return p
}
