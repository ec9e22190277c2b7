package benchmarks

import (
	"fmt"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// Each op certifies three levels with all the checks. The larger of each kind has ten times the rooms or the rows.
func BenchmarkScale(b *testing.B) {
	type maker func(testworld.Source, testworld.Flaw) testworld.Drawing
	maze := func(columns, rows int) maker {
		return func(s testworld.Source, flaw testworld.Flaw) testworld.Drawing { return s.Maze(columns, rows, flaw) }
	}
	tower := func(rows int) maker {
		return func(s testworld.Source, flaw testworld.Flaw) testworld.Drawing { return s.Tower(rows, flaw) }
	}
	kinds := []struct {
		name, goal string
		draw       maker
	}{
		{"maze 24", "", maze(6, 4)}, {"maze 240", "", maze(20, 12)},
		{"items 24", "items", maze(6, 4)}, {"items 240", "items", maze(20, 12)},
		{"tower 100", "", tower(100)}, {"tower 1000", "", tower(1000)},
	}
	allChecks := certify.Options{Slack: 4, Margin: 1, Softlocks: true, DeadEnds: true, Items: true}
	for _, flaw := range []testworld.Flaw{testworld.Whole, testworld.Broken, testworld.Trapped} {
		for _, kind := range kinds {
			b.Run(fmt.Sprint(flaw, " ", kind.name), func(b *testing.B) {
				var files []*cert.File
				for seed := range 3 {
					l := kind.draw(testworld.Seeded(seed+1), flaw).Level(b, kind.goal)
					files = append(files, &cert.File{Format: cert.Format, Player: testworld.Acrobat(), Level: l})
				}
				each(b, files, func(f *cert.File) { must(certify.Certify(b.Context(), f, allChecks)) })
			})
		}
	}
}
