package certify_test

import (
	"path/filepath"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// BenchmarkSweep finds the closure of the start, at a margin of 1 px.
func BenchmarkSweep(b *testing.B) {
	for name, open := range map[string]func(*testing.B) *cert.File{
		"mario": func(b *testing.B) *cert.File {
			b.Helper()
			return openLevel(b, filepath.Join(testenv.Corpus(b, "mario-ai"), "original", "lvl-1.txt"), "mario-ai", playerNamed(b, "mario-30hz"))
		},
		"hills": func(b *testing.B) *cert.File { b.Helper(); return generated(b, "hills", 1) },
	} {
		b.Run(name, func(b *testing.B) {
			f := open(b)
			w := testworld.Build(b, &f.Level, &f.Player)
			for b.Loop() {
				c := check.New(b.Context(), w, 0, physics.Pixel)
				if _, err := c.Sweep([]physics.Box{w.Start.Box()}, nil); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(check.MaxWork-c.Work), "work/op")
			}
		})
	}
}
