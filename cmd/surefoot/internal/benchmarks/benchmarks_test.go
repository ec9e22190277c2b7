package benchmarks

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/replay"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// The collector is paced as it is in the program.
func TestMain(m *testing.M) {
	batch.PaceCollector()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// oneCore makes a benchmark share its core with the garbage collector.
func oneCore(b *testing.B) {
	b.Helper()
	cores := runtime.GOMAXPROCS(1)
	b.Cleanup(func() { runtime.GOMAXPROCS(cores) })
}

// each times some cases, and reports the median case by its own median time. quickest-ms
// is the same by each case's least time, which other work on the machine disturbs less.
func each[T any](b *testing.B, cases []T, do func(T)) {
	b.Helper()
	oneCore(b)
	b.ReportAllocs()
	times := make([][]time.Duration, len(cases))
	for b.Loop() {
		for i, c := range cases {
			start := time.Now()
			do(c)
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(times []time.Duration) time.Duration { return slices.Sorted(slices.Values(times))[len(times)/2] }
	for unit, typical := range map[string]func([]time.Duration) time.Duration{"median-ms": median, "quickest-ms": slices.Min[[]time.Duration]} {
		var byCase []time.Duration
		for _, runs := range times {
			byCase = append(byCase, typical(runs))
		}
		b.ReportMetric(median(byCase).Seconds()*1000, unit)
	}
	b.ReportMetric(0, "ns/op")
}

func seeds(n uint64) (all []uint64) {
	for seed := range n {
		all = append(all, seed+1)
	}
	return all
}

func BenchmarkGenerateCheckAndEncode(b *testing.B) {
	for _, name := range []string{"hills", "caves", "ruins", "sky", "meadow", "tower", "mine", "citadel", "quest", "clockwork", "arena"} {
		b.Run(name, func(b *testing.B) {
			cfg := must(levelgen.Preset(name))
			each(b, seeds(51), func(seed uint64) { must(0, must(levelgen.Generate(b.Context(), cfg, seed)).Write(io.Discard)) })
		})
	}
}

// BenchmarkRooms generates and checks levels of some rooms, and of ten times as many.
func BenchmarkRooms(b *testing.B) {
	for _, size := range []struct {
		preset string
		rooms  int
	}{{"meadow", 8}, {"tower", 7}, {"mine", 6}, {"citadel", 20}} {
		for _, rooms := range []int{size.rooms, 10 * size.rooms} {
			b.Run(size.preset+"/"+strconv.Itoa(rooms), func(b *testing.B) {
				cfg := must(levelgen.Preset(size.preset))
				cfg.Level.Rooms = rooms
				each(b, seeds(11), func(seed uint64) { must(levelgen.Generate(b.Context(), cfg, seed)) })
			})
		}
	}
}

// mario returns the paths in a folder of the Mario AI Framework's levels, and a way to read them for its player.
func mario(b *testing.B, folder string) (paths []string, open func(string) *cert.File) {
	b.Helper()
	text := must(os.ReadFile(filepath.Join(testenv.Root(b), "certify", "testdata", "mario-30hz.toml")))
	player := must(levelgen.ReadConfig(bytes.NewReader(text), "mario-30hz.toml")).Player
	opener := must(levelfile.NewOpener(levelfile.Options{Rules: "mario-ai", Player: &player}))
	return must(filepath.Glob(filepath.Join(testenv.Corpus(b, "mario-ai"), folder, "*.txt"))), func(path string) *cert.File {
		return &cert.File{Format: cert.Format, Player: player, Level: must(opener.Open(path)).Level}
	}
}

var questions = []struct {
	name string
	certify.Options
}{
	{"slack 0", certify.Options{}}, {"slack 2", certify.Options{Slack: 2}},
	{"slack 0 margin 1", certify.Options{Margin: 1}}, {"slack 2 margin 1", certify.Options{Slack: 2, Margin: 1}},
	{"all checks", certify.Options{Slack: 2, Margin: 1, Softlocks: true, DeadEnds: true, Items: true, Headroom: true}},
}

func BenchmarkCertifyMario(b *testing.B) {
	paths, open := mario(b, "original")
	b.Run("read", func(b *testing.B) { each(b, paths, func(path string) { open(path) }) })
	var files []*cert.File
	for _, path := range paths {
		files = append(files, open(path))
	}
	for _, q := range questions {
		b.Run(q.name, func(b *testing.B) {
			each(b, files, func(f *cert.File) { must(certify.Certify(b.Context(), f, q.Options)) })
		})
	}
}

func BenchmarkVerifyMario(b *testing.B) {
	paths, open := mario(b, "original")
	for _, q := range questions[:4] {
		b.Run(q.name, func(b *testing.B) {
			var files []*cert.File
			for _, path := range paths {
				f := open(path)
				f.Certificate = must(certify.Certify(b.Context(), f, q.Options)).Certificate
				files = append(files, f)
			}
			each(b, files, func(f *cert.File) { must(certify.Verify(b.Context(), f)) })
		})
	}
}

// An op is every level of the corpus, read and decided at the default slack and margin.
func BenchmarkCertifyAllMario(b *testing.B) {
	paths, open := mario(b, "*")
	oneCore(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, path := range paths {
			must(certify.Certify(b.Context(), open(path), certify.Options{Slack: 2, Margin: 1}))
		}
	}
	b.ReportMetric(float64(len(paths)), "levels")
}

// These are what a search is made of: building a world, and playing single runs in it.
func BenchmarkPlayMario(b *testing.B) {
	paths, open := mario(b, "original")
	var files []*cert.File
	worlds := map[*cert.File]*physics.World{}
	for _, path := range paths {
		f := open(path)
		f.Certificate = must(certify.Certify(b.Context(), f, certify.Options{})).Certificate
		files = append(files, f)
		worlds[f] = must(physics.NewWorld(&f.Level, &f.Player))
	}
	b.Run("validate", func(b *testing.B) {
		each(b, files, func(f *cert.File) { must(0, f.Validate()) })
	})
	b.Run("world", func(b *testing.B) {
		each(b, files, func(f *cert.File) { must(physics.NewWorld(&f.Level, &f.Player)) })
	})
	b.Run("replay", func(b *testing.B) {
		ticks := 0
		each(b, files, func(f *cert.File) {
			run := replay.New(worlds[f])
			for _, s := range f.Certificate.Segments {
				run.StandAt(s.Entry, run.X)
				run.Play(s.Phases)
			}
			ticks += run.Ticks
		})
		b.ReportMetric(float64(ticks)/float64(b.N*len(files)), "mean-ticks")
	})
}

// An op is 10,000 ticks from all over a level. Equal ns/op would mean that a tick costs no more in a larger one.
func BenchmarkTicksInLargeLevels(b *testing.B) {
	s := testworld.Seeded(1)
	for _, c := range []struct {
		name string
		testworld.Drawing
	}{
		{"tower 100", s.Tower(100, testworld.Whole)},
		{"tower 1000", s.Tower(1000, testworld.Whole)},
		{"maze 24", s.Maze(6, 4, testworld.Whole)},
		{"maze 240", s.Maze(16, 15, testworld.Whole)},
	} {
		b.Run(c.name, func(b *testing.B) {
			player := testworld.Acrobat()
			w := testworld.Build(b, new(c.Level(b, "")), &player)
			progress := w.Begin()
			for b.Loop() {
				for i := range 200 {
					piece := i * len(w.Pieces) / 200
					p := &w.Pieces[piece]
					state := physics.State{X: p.X0, Y: p.Height(p.X0), Mode: w.Body.Standing(int32(piece), 0)}
					for range 50 {
						w.Step(&state, physics.Right|physics.Jump, &progress)
					}
				}
			}
		})
	}
}

// refuting times the verdict on those of the levels that are refuted.
func refuting(b *testing.B, files []*cert.File, o certify.Options) {
	b.Helper()
	files = slices.DeleteFunc(files, func(f *cert.File) bool {
		return must(certify.Certify(b.Context(), f, certify.Options{Margin: o.Margin})).Verdict != cert.Refuted
	})
	each(b, files, func(f *cert.File) { must(certify.Certify(b.Context(), f, o)) })
	b.ReportMetric(float64(len(files)), "levels")
}

func BenchmarkRefute(b *testing.B) {
	b.Run("tiles", func(b *testing.B) {
		paths, open := mario(b, "*")
		var files []*cert.File
		for _, path := range paths {
			files = append(files, open(path))
		}
		refuting(b, files, certify.Options{Slack: 2, Margin: 1})
	})
	b.Run("hills", func(b *testing.B) {
		var files []*cert.File
		for _, seed := range seeds(15) {
			// A wall just before the goal leaves the most to sweep.
			f := must(levelgen.Generate(b.Context(), must(levelgen.Preset("hills")), seed))
			goal := f.Level.Goals[0]
			wall := level.Rect{X0: goal.X0 - 40, Y0: goal.Y0, X1: goal.X0 - 20, Y1: 2 * f.Level.Height}
			f.Level.Shapes, f.Certificate = append(f.Level.Shapes, level.Shape{ID: "wall", Kind: level.Solid, Points: wall.Points()}), nil
			files = append(files, f)
		}
		refuting(b, files, certify.Options{Slack: 4, Margin: 1})
	})
}

// Each length does the same total, 300 default levels' worth, so that the collector and the machine's other work weigh alike on all.
// Equal ns/op and B/op would be linear.
func BenchmarkLength(b *testing.B) {
	for _, work := range []string{"generate", "certify", "verify"} {
		for _, times := range []uint64{1, 10, 100} {
			b.Run(fmt.Sprintf("%s x%d", work, times), func(b *testing.B) {
				cfg := must(levelgen.Preset("hills"))
				cfg.Level.Length *= float64(times)
				var files []*cert.File
				for _, seed := range seeds(300 / times) {
					files = append(files, must(levelgen.Generate(b.Context(), cfg, seed)))
				}
				oneCore(b)
				b.ReportAllocs()
				unproven := 0
				for b.Loop() {
					for i := range files {
						switch f := *files[i]; work {
						case "generate":
							must(levelgen.Generate(b.Context(), cfg, uint64(i+1)))
						case "verify":
							must(certify.Verify(b.Context(), &f))
						default:
							if f.Certificate = nil; must(certify.Certify(b.Context(), &f, certify.Options{Slack: 4, Margin: 1})).Verdict != cert.Proven {
								unproven++
							}
						}
					}
				}
				b.ReportMetric(float64(unproven)/float64(b.N), "unproven/op")
			})
		}
	}
}

// An op is 500 default levels, with a core for each worker.
func BenchmarkWorkers(b *testing.B) {
	cfg := must(levelgen.Preset("hills"))
	for _, workers := range []int{1, 2} {
		b.Run(strconv.Itoa(workers), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
			for b.Loop() {
				batch.Run(b.Context(), workers, slices.Values(seeds(500)), func(seed uint64) error {
					return must(levelgen.Generate(b.Context(), cfg, seed)).Write(io.Discard)
				}, func(err error) bool { return must(true, err) })
			}
		})
	}
}
