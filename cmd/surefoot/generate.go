package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

type generateCommand struct {
	settings
	seed, seeds, out, picture string
	rooms, rules              string
	checks                    []string
	json, endless             bool
	extra                     certify.Options
	hideProof                 bool

	writer output.Writer
	source output.Source
	// namesakes returns the other configs whose levels would have the same files.
	namesakes func() []levelgen.Config
}

func newGenerate() *cobra.Command {
	var g generateCommand
	cmd := &cobra.Command{
		Use:   "generate [CONFIG.toml]",
		Short: "Generate levels, each with a certificate that the checker has accepted",
		Example: `  surefoot generate
  surefoot generate --preset caves --seed 7 --set level.difficulty=0.9
  surefoot generate my.toml --seeds 1..100 -o levels
  surefoot generate --rooms my-rooms --set level.layout=maze`,
		Args: arguments(0, 1),
		RunE: g.run,
	}
	g.addFlags(cmd)
	cmd.Flags().StringVar(&g.seed, "seed", "1", "the seed of one level")
	cmd.Flags().StringVar(&g.seeds, "seeds", "", "a range of seeds, as `A..B`, both included")
	cmd.Flags().StringVarP(&g.out, "output", "o", "", "the file for one seed, or the folder for a range (default: NAME-SEED.json here)")
	cmd.Flags().StringVar(&g.picture, "picture", "", "png, svg or none (default: png for one seed, none for a range)")
	addNoProof(cmd, &g.hideProof)
	cmd.Flags().StringSliceVar(&g.checks, "checks", nil, "more proofs to add to each file: softlock, dead-end, items")
	cmd.Flags().StringVar(&g.rooms, "rooms", "", "build from your own rooms: a `DIR` of text, Tiled, LDtk or Godot files, or one world")
	cmd.Flags().StringVar(&g.rules, "rules", "", "how to read the rooms: built-in rules, or a rules file")
	cmd.Flags().BoolVar(&g.endless, "endless", false, "write a pack of chunks for endless play, with 6 grades of difficulty unless the config says")
	cmd.Flags().BoolVar(&g.json, "json", false, "print one JSON object a level")
	writesWith(cmd, &g.writer)
	return cmd
}

// generated is what became of one seed.
type generated struct {
	File       string `json:"file"`
	Verdict    string `json:"verdict"`
	Seed       string `json:"seed"`
	Picture    string `json:"picture,omitempty"`
	Challenges int    `json:"challenges"`
	Message    string `json:"message,omitempty"`

	summary string
	err     error
}

func (g *generateCommand) run(cmd *cobra.Command, args []string) error {
	first, last, err := g.seedRange(cmd)
	if err != nil {
		return err
	}
	if err := g.checkOutput(args); err != nil {
		return err
	}
	if err := g.choosePicture(); err != nil {
		return err
	}
	if g.extra, err = parseChecks(g.checks); err != nil {
		return err
	}
	cfg, err := g.load(args)
	if err != nil {
		return err
	}
	if err := g.choosePack(&cfg); err != nil {
		return err
	}
	if err := g.useRooms(cmd, &cfg); err != nil {
		return err
	}
	g.source = sourceOf(args, &cfg)
	if g.rooms != "" && len(args) == 0 {
		g.source = output.FromFile(g.rooms)
	}
	g.namesakes = sync.OnceValue(func() []levelgen.Config {
		if len(args) == 0 {
			return nil
		}
		return g.loadNamesakes(args[0], cfg.Level.Name)
	})
	if g.seeds != "" {
		if err := g.checkRange(cmd.Context(), jobs(cmd), &cfg, first, last); err != nil {
			return err
		}
	}
	count := int64(min(last-first, math.MaxInt64-1)) + 1
	bar := newProgress(count, "generating")
	code := exitOK
	written := 0
	generate := func(seed uint64) generated { return g.one(cmd.Context(), &cfg, seed) }
	batch.Run(cmd.Context(), jobs(cmd), seedsFrom(first, last), generate, func(r generated) bool {
		_ = bar.Add(1)
		var rejection *certify.Rejection
		switch {
		case errors.As(r.err, &rejection):
			fmt.Fprintf(os.Stderr, "seed %s: the checker rejected the level, so it was not written: %v\nhint: this is a fault in Surefoot; try another seed\n", r.Seed, rejection)
			r.Verdict = string(cert.Unknown)
			r.Message = rejection.Error()
			code = exitUndecided
		case r.err != nil:
			err = g.place(r.err)
			return false
		default:
			written++
		}
		if g.json {
			printJSON(r)
		} else {
			printf("%s", r.summary)
		}
		return true
	})
	_ = bar.Clear()
	// After an interrupt the count would leave out the levels that were under way.
	if err != nil || cmd.Context().Err() != nil {
		return err
	}
	if g.seeds != "" && !g.json {
		printf("wrote %s to %s, each %s\n", counted(written, "level"), filepath.Clean(g.out), coloured(string(cert.Proven), exitOK))
	}
	return code
}

func (g *generateCommand) seedRange(cmd *cobra.Command) (first, last uint64, err error) {
	from := g.seed
	to := g.seed
	flag := "--seed " + g.seed
	if cmd.Flags().Changed("seeds") {
		if cmd.Flags().Changed("seed") {
			return 0, 0, usage("--seed and --seeds are both given", "use --seed for one level, or --seeds for a range")
		}
		from, to, _ = strings.Cut(g.seeds, "..")
		flag = "--seeds " + g.seeds
	}
	return parseSeeds(flag, from, to)
}

func (g *generateCommand) choosePicture() error {
	g.picture = strings.ToLower(g.picture)
	switch g.picture {
	case "png", "svg", "none":
	case "":
		g.picture = "png"
		// A device such as the null one has no place beside it.
		if g.seeds != "" || output.IsStream(g.out) {
			g.picture = "none"
		}
	default:
		return usage(fmt.Sprintf("--picture %q is not known", g.picture), "use png, svg or none")
	}
	return nil
}

func (g *generateCommand) one(ctx context.Context, cfg *levelgen.Config, seed uint64) generated {
	r := generated{Seed: strconv.FormatUint(seed, 10)}
	f, err := levelgen.Generate(ctx, *cfg, seed)
	if err == nil && g.addsChecks() {
		err = addChecks(ctx, f, g.extra)
	}
	if err != nil {
		r.err = err
		return r
	}
	r.Verdict = string(f.Certificate.Verdict)
	r.err = g.write(g.filesFor(ctx, cfg, seed), f, &r)
	if len(f.Chunks) > 0 {
		r.summarisePack(f, g.seeds == "")
		return r
	}
	for i := range f.Certificate.Segments {
		if f.Certificate.Segments[i].Kind != cert.Move {
			r.Challenges++
		}
	}
	if g.seeds == "" && r.err == nil {
		var text strings.Builder
		summarise(&text, f, &r)
		r.summary = text.String()
	}
	return r
}

func (g *generateCommand) addsChecks() bool {
	return g.extra.Softlocks || g.extra.DeadEnds || g.extra.Items
}

// addChecks adds proofs about softlocks, dead ends and items to a generated level's certificate.
func addChecks(ctx context.Context, f *cert.File, o certify.Options) error {
	o.Slack = f.Certificate.Slack
	o.Margin = f.Certificate.Margin
	o.Headroom = levelfile.ClaimsHeadroom(&f.Level)
	result, err := certify.Certify(ctx, f, o)
	if err != nil {
		return err
	}
	if len(result.Findings) > 0 {
		first := result.Findings[0]
		return &certify.Rejection{Segment: -1, Claim: string(first.Kind), Place: level.Point{X: first.X, Y: first.Y}, Reason: first.Message}
	}
	f.Certificate = result.Certificate
	return nil
}

// isFolder reports whether -o names a folder, or was not given.
func isFolder(path string) bool {
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func summarise(w io.Writer, f *cert.File, r *generated) {
	c := f.Certificate
	var names []string
	narrowest := math.Inf(1)
	headroom := math.Inf(1)
	ticks := 0
	for i := range c.Segments {
		s := &c.Segments[i]
		ticks += s.Ticks
		if s.Safety.Headroom != nil {
			headroom = min(headroom, *s.Safety.Headroom)
		}
		if s.Kind != cert.Move {
			names = append(names, s.Name)
		}
		if s.Window.Ticks > 0 {
			narrowest = min(narrowest, s.Window.Ticks)
		}
	}
	rate := float64(f.Player.TickRate)
	fmt.Fprintf(w, "%s: %s at %s\n", printable(f.Level.Name), coloured(string(c.Verdict), exitOK), tolerances(c.Slack, c.Margin))
	const shown = 16
	what := "challenge"
	if rooms := f.Level.Source.Rooms; len(rooms) > 0 {
		what, names = "room", nil
		for _, room := range rooms {
			names = append(names, printable(room.Name))
		}
	}
	if len(names) > 0 {
		fmt.Fprintf(w, "  %s: %s\n", counted(len(names), what), someOf(names, shown))
	}
	if !math.IsInf(narrowest, 1) {
		fmt.Fprintf(w, "  narrowest take-off window: %.1f ticks (%.0f ms)\n", narrowest, 1000*narrowest/rate)
	}
	fmt.Fprint(w, "  ")
	if !math.IsInf(headroom, 1) {
		fmt.Fprintf(w, "least headroom: %.0f px; ", math.Floor(headroom))
	}
	fmt.Fprintf(w, "slowest certified run: %.1f s\n", math.Ceil(10*float64(ticks)/rate)/10)
	if c.Camera != nil {
		fmt.Fprintf(w, "  %s\n", describeCamera(c.Camera))
	}
	fmt.Fprintf(w, "  wrote %s\n", eitherOrBoth(r.File, r.Picture))
}

// eitherOrBoth names two files, of which any may be missing.
func eitherOrBoth(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + " and " + second
}
