package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/analyze"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

type analyzeCommand struct {
	question
	seeds, out string
	json       bool

	writer output.Writer
	survey *analyze.Survey
	code   exitCode
}

func newAnalyze() *cobra.Command {
	a := analyzeCommand{survey: analyze.NewSurvey()}
	cmd := &cobra.Command{
		Use:   "analyze [CONFIG.toml | FILE|DIR...]",
		Short: "Measure and plot how varied a config's levels are, or those in a folder",
		Example: `  surefoot analyze --preset caves --seeds 1..1000
  surefoot analyze my.toml -o variety.svg
  surefoot analyze levels/ --player hero.toml`,
		RunE: a.run,
	}
	a.addFlags(cmd)
	a.addConfigFlags(cmd)
	cmd.Flags().StringVar(&a.seeds, "seeds", "1..100", "a config's range of seeds, as `A..B`, both included")
	cmd.Flags().StringVarP(&a.out, "output", "o", "", "the plot, a .png or .svg file (default: analysis.png here)")
	cmd.Flags().BoolVar(&a.json, "json", false, "print one JSON object a level, and then one with the summary")
	writesWith(cmd, &a.writer)
	return cmd
}

// measured is what became of one level.
type measured struct {
	// File is the level's name if it was only generated.
	File    string       `json:"file"`
	Verdict cert.Verdict `json:"verdict"`
	Message string       `json:"message,omitempty"`
	*analyze.Measures

	err error
}

func (a *analyzeCommand) run(cmd *cobra.Command, args []string) error {
	if isFolder(a.out) {
		a.out = filepath.Join(a.out, "analysis.png")
	}
	if !isPicture(a.out) {
		return usage("-o "+a.out+" does not name a picture", "end it in .svg or .png; --json prints the figures")
	}
	gather := a.fromLevels
	misplaced := []string{"preset", "set", "seeds"}
	hint := "it is for a config: leave it out, or name one .toml file and no levels"
	if len(args) == 0 || len(args) == 1 && isConfigOrPlan(args[0]) {
		gather = a.fromConfig
		misplaced = []string{"rules", "start", "goal", "room", "slack", "margin"}
		hint = "it is for level files: name some, or change the config with --set"
	}
	if i := slices.IndexFunc(misplaced, cmd.Flags().Changed); i >= 0 {
		return usage("--"+misplaced[i]+" does not apply here", hint)
	}
	// A preset's plot shows nothing of the user's, so any other may take its place.
	preset := []output.Source{output.BuiltIn("a preset")}
	file := output.File{Path: a.out, Sources: preset, Supersedes: preset, Recognise: recognise.Plot}
	if len(args) > 0 {
		file.Sources = []output.Source{output.FromFile(args[0])}
	}
	if err := a.writer.Check(file); err != nil {
		return err
	}
	r, err := gather(cmd, args)
	if err != nil || cmd.Context().Err() != nil {
		return err
	}
	if r.Levels == 0 {
		printError(usage("no level has a proven route, so there is nothing to measure", "surefoot certify says what each one lacks"))
		return a.code
	}
	plot := r.PNG
	if isSVG(a.out) {
		plot = r.SVG
	}
	// The figures may have taken long, so they are printed even if the plot cannot be written.
	if a.json {
		printJSON(map[string]any{"summary": r})
	} else {
		printf("%s", describeVariety(r))
	}
	if file.Content, err = produced(plot); err != nil {
		return err
	}
	if err := a.writer.Write(file); err != nil {
		return err
	}
	if !a.json {
		printf("wrote %s\n", printable(a.out))
	}
	return a.code
}

func (a *analyzeCommand) fromConfig(cmd *cobra.Command, args []string) (*analyze.Report, error) {
	from, to, _ := strings.Cut(a.seeds, "..")
	first, last, err := parseSeeds("--seeds "+a.seeds, from, to)
	if err != nil {
		return nil, err
	}
	cfg, err := a.load(args)
	if err != nil {
		return nil, err
	}
	ctx := cmd.Context()
	count := int(min(last-first, math.MaxInt32/2)) + 1
	// Fewer levels would say little about the correlation, and more would add nothing. A pack's grades set its difficulty.
	swept := min(max(count, 20), 1000)
	if cfg.Endless.Grades > 0 {
		swept = 0
	}
	bar := newProgress(int64(count+swept), "analyzing")
	defer func() { _ = bar.Clear() }()
	measure := func(seed uint64) []measured { return measureSeed(ctx, cfg, seed) }
	batch.Run(ctx, jobs(cmd), seedsFrom(first, last), measure, func(levels []measured) bool {
		err = levels[0].err
		if err == nil {
			a.count(levels)
		}
		_ = bar.Add(1)
		return err == nil
	})
	if err != nil {
		return nil, a.stack.Place(err)
	}
	r := a.survey.Report()
	if swept > 0 {
		r.Sweep = analyze.SweepDifficulty(ctx, cfg, first, swept, jobs(cmd), func() { _ = bar.Add(1) })
	}
	return r, nil
}

func measureSeed(ctx context.Context, cfg levelgen.Config, seed uint64) []measured {
	name := cfg.Level.Name + "-" + strconv.FormatUint(seed, 10)
	f, err := levelgen.Generate(ctx, cfg, seed)
	if rejection, ok := errors.AsType[*certify.Rejection](err); ok {
		return []measured{{File: name, Verdict: cert.Unknown, Message: "the checker rejected it: " + rejection.Error()}}
	}
	if err != nil {
		return []measured{{err: err}}
	}
	return measureAll(name, f)
}

func (a *analyzeCommand) fromLevels(cmd *cobra.Command, args []string) (*analyze.Report, error) {
	if err := a.prepare(cmd); err != nil {
		return nil, err
	}
	inputs := a.findLevels(args)
	bar := newProgress(int64(len(inputs)), "analyzing")
	measure := func(in input) []measured {
		var f *cert.File
		if in.err == nil {
			f, in.err = a.certified(cmd.Context(), in)
		}
		if in.err != nil {
			return []measured{{File: in.path, err: in.err}}
		}
		return measureAll(in.String(), f)
	}
	batch.Run(cmd.Context(), jobs(cmd), slices.Values(inputs), measure, func(levels []measured) bool {
		_ = bar.Clear()
		a.count(levels)
		_ = bar.Add(1)
		return true
	})
	_ = bar.Clear()
	return a.survey.Report(), nil
}

// certified opens a level with a certificate that holds: its own if it can, and otherwise a new one, if one is found.
func (a *analyzeCommand) certified(ctx context.Context, in input) (*cert.File, error) {
	f, opened, err := a.open(in)
	if err != nil {
		return nil, err
	}
	if f.Certificate != nil && f.Certificate.Verdict != cert.Unknown && !a.asksAnew {
		if _, err := certify.Verify(ctx, f); err == nil {
			return f, nil
		}
	}
	o := a.optionsFor(f, opened)
	o.Diagnose = false
	result, err := certify.Certify(ctx, f, o)
	if err != nil {
		return nil, opened.Explain(err)
	}
	f.Certificate = result.Certificate
	f.Chunks = result.Chunks
	return f, nil
}

// measureAll measures a level, or each chunk of a pack.
func measureAll(name string, f *cert.File) (levels []measured) {
	for i := range f.Chunks {
		levels = append(levels, measureAll(fmt.Sprintf("%s, chunk %d", name, i), f.Chunk(i))...)
	}
	if levels != nil {
		return levels
	}
	one := measured{File: name, Verdict: cert.Unknown}
	if f.Certificate != nil {
		one.Verdict = f.Certificate.Verdict
	}
	one.Measures, one.err = analyze.Measure(f)
	if errors.Is(one.err, analyze.ErrNoRoute) {
		one.Message = one.err.Error()
		one.err = nil
	}
	return []measured{one}
}

// count adds levels to the survey, or says why it cannot.
func (a *analyzeCommand) count(levels []measured) {
	for _, l := range levels {
		code := exitOK
		switch {
		case l.err != nil:
			printError(failure(l.File, l.err).err)
			l.Verdict = "error"
			l.Message = l.err.Error()
			code = exitError
		case l.Measures != nil:
			a.survey.Add(l.File, l.Measures)
		case l.Verdict == cert.Refuted:
			code = exitFailed
		default:
			code = exitUndecided
		}
		a.code = a.code.worst(code)
		if a.json {
			printJSON(l)
		} else if l.Measures == nil && l.err == nil {
			printf("%s: %s, and left out: %s\n", printable(l.File), coloured(string(l.Verdict), code), printable(l.Message))
		}
	}
}
