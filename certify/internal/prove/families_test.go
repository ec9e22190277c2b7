package prove_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

func generated(b *testing.B, preset string, keepsRoute bool) (files []*cert.File) {
	b.Helper()
	config, err := levelgen.Preset(preset)
	if err != nil {
		b.Fatal(err)
	}
	for seed := range uint64(8) {
		f, err := levelgen.Generate(b.Context(), config, seed+1)
		if err != nil {
			b.Fatal(err)
		}
		if !keepsRoute {
			f.Certificate = nil
		}
		files = append(files, f)
	}
	return files
}

// chunks returns those of a pack of hills, where a player may have to go back for a target.
func chunks(b *testing.B) (files []*cert.File) {
	b.Helper()
	config, err := levelgen.Preset("hills")
	if err != nil {
		b.Fatal(err)
	}
	config.Endless.Grades, config.Endless.Variants = 2, 32
	pack, err := levelgen.Generate(b.Context(), config, 1)
	if err != nil {
		b.Fatal(err)
	}
	for i := range pack.Chunks {
		files = append(files, pack.Chunk(i))
	}
	return files
}

// laddered returns towers whose floors are too far apart to jump, with a ladder through a hole in each.
func laddered() (files []*cert.File) {
	const floors, storey, width = 8, 150.0, 600.0
	for tower := range 8 {
		l := level.Level{Width: width, Height: (floors + 1) * storey, Start: level.Point{X: 30, Y: 16}, Edges: level.DefaultEdges()}
		add := func(kind level.Kind, r level.Rect) {
			l.Shapes = append(l.Shapes, level.Shape{ID: fmt.Sprint(len(l.Shapes)), Kind: kind, Points: r.Points()})
		}
		add(level.Solid, level.Rect{X1: width, Y1: 16})
		for floor := 1; floor <= floors; floor++ {
			x, y := float64(120+(tower*53+floor*137)%360), float64(floor)*storey
			add(level.Solid, level.Rect{Y0: y, X1: x - 50, Y1: y + 16})
			add(level.Solid, level.Rect{X0: x + 66, Y0: y, X1: width, Y1: y + 16})
			add(level.Ladder, level.Rect{X0: x, Y0: y - storey + 64, X1: x + 16, Y1: y + 32})
		}
		l.Goals = []level.Rect{{Y0: floors*storey + 16, X1: 40, Y1: floors*storey + 48}}
		player := level.DefaultPlayer()
		player.ClimbSpeed = 120
		files = append(files, &cert.File{Format: cert.Format, Player: player, Level: l})
	}
	return files
}

// BenchmarkWithoutAFamily certifies levels that call for a family of manoeuvres, with it and without.
func BenchmarkWithoutAFamily(b *testing.B) {
	levels := map[string][]*cert.File{
		"leaping":  generated(b, "hills", false),
		"climbing": laddered(),
		"riding":   generated(b, "clockwork", false),
		"dodging":  generated(b, "clockwork", false),
		"dashing":  generated(b, "clockwork", true),
		"reaching": chunks(b),
	}
	for _, name := range [...]string{"leaping", "climbing", "riding", "dodging", "dashing", "reaching"} {
		asked := certify.Options{Slack: 4, Margin: 1, DeadEnds: name == "dashing" || name == "reaching"}
		measure := func(b *testing.B) {
			b.Helper()
			decided := 0
			for b.Loop() {
				decided = 0
				for _, f := range levels[name] {
					r, err := certify.Certify(b.Context(), f, asked)
					if err != nil {
						b.Fatal(err)
					}
					if r.Verdict == cert.Proven && (!asked.DeadEnds || slices.Contains(r.Claims, "dead-end-free")) {
						decided++
					}
				}
			}
			b.ReportMetric(float64(decided), "proven")
		}
		b.Run(name+"/with", measure)
		b.Run(name+"/without", func(b *testing.B) {
			prove.Shun(b, prove.Families[name])
			measure(b)
		})
	}
}
