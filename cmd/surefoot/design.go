package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/shading"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/internal/output/recognise"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

// A designCommand has the flags of generate that are about one level.
type designCommand struct {
	generateCommand
	apply bool
}

func newDesign() *cobra.Command {
	var d designCommand
	cmd := &cobra.Command{
		Use:   "design PLAN.toml",
		Short: "Build a level back from its goal, around the challenges that a plan fixes",
		Example: `  surefoot init --plan plan.toml
  surefoot design plan.toml
  surefoot design plan.toml --apply --seed 7 -o level.json`,
		Args: arguments(1, 1),
		RunE: d.run,
	}
	d.addFlags(cmd)
	cmd.Flags().StringVar(&d.seed, "seed", "1", "the seed of what fills the rest")
	cmd.Flags().StringVarP(&d.out, "output", "o", "", "the level's file (default: the plan's name with .json, here)")
	cmd.Flags().StringVar(&d.picture, "picture", "", "png, svg or none (default: png)")
	addNoProof(cmd, &d.hideProof)
	cmd.Flags().BoolVar(&d.apply, "apply", false, "write the proposed mends into the plan, and build that")
	cmd.Flags().BoolVar(&d.json, "json", false, "print one JSON object")
	writesWith(cmd, &d.writer)
	return cmd
}

// designed is what became of a plan.
type designed struct {
	File string `json:"file"`
	*levelgen.Blueprint
	Applied []levelgen.Mend `json:"applied,omitempty"`
	Output  string          `json:"output,omitempty"`
	Picture string          `json:"picture,omitempty"`
}

func (d *designCommand) run(cmd *cobra.Command, args []string) error {
	seed, err := strconv.ParseUint(strings.TrimSpace(d.seed), 10, 64)
	if err != nil {
		return usage("--seed "+d.seed+" is not valid", "a seed is a whole number from 0 up")
	}
	if err := errors.Join(d.checkOutput(args), d.choosePicture()); err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), "generate", "design"))
	}
	r, err := d.work(cmd.Context(), args[0], seed)
	if err != nil {
		verdict := "error"
		code := exitError
		if _, rejected := errors.AsType[*certify.Rejection](err); rejected {
			verdict = string(cert.Unknown)
			code = exitUndecided
			err = fmt.Errorf("%s: the checker rejected the level, so it was not written: %w\nhint: this is a fault in Surefoot; try other sizes or places", args[0], err)
		}
		printError(err)
		if d.json {
			printJSON(map[string]string{"file": args[0], "verdict": verdict, "message": err.Error()})
		}
		return code
	}
	code := exitCodeFor(r.Verdict)
	if d.json {
		printJSON(r)
	} else {
		d.print(r, code)
	}
	return code
}

func (d *designCommand) work(ctx context.Context, path string, seed uint64) (r *designed, err error) {
	r = &designed{File: path}
	if r.Blueprint, err = d.design(ctx, path, seed); err != nil {
		return nil, err
	}
	files := d.filesOf(ctx, path, r.Blueprint.File.Level.Name)
	if d.apply && r.Mended != nil {
		// The plan must not be changed by a command that then refuses.
		if err := d.writer.Check(files...); err != nil {
			return nil, err
		}
		if err := d.applyMends(path, r.Blueprint); err != nil {
			return nil, err
		}
		r.Applied = r.Mends
		if r.Blueprint, err = d.design(ctx, path, seed); err != nil {
			return nil, err
		}
	}
	if len(files) > 1 {
		r.Picture = files[1].Path
		if err := draw(&files[1], r.Blueprint.File, shading.OfDesign(r.Blueprint, d.hideProof)); err != nil {
			return nil, err
		}
	}
	if r.Verdict != cert.Proven {
		return r, d.writer.Write(files[1:]...)
	}
	r.Output = files[0].Path
	if files[0].Content, err = produced(r.Blueprint.File.Write); err != nil {
		return nil, err
	}
	return r, d.writer.Write(files...)
}

// filesOf returns a plan's level file and then any picture, without their content.
func (d *designCommand) filesOf(ctx context.Context, plan, name string) []output.File {
	out := d.out
	if isFolder(out) {
		out = filepath.Join(out, stem(plan)+".json")
	}
	files := []output.File{{Path: out, Sources: []output.Source{output.FromFile(plan)}, Recognise: func(old []byte) bool {
		return recognise.Generated(checkerIn(ctx), old, name, false) != nil
	}}}
	if d.picture != "none" {
		files = append(files, pictureFile(withExtension(out, "."+d.picture), plan, out))
	}
	return files
}

func stem(path string) string { return withExtension(filepath.Base(path), "") }

// design reads a plan, with the flags over it, and designs it.
func (s *settings) design(ctx context.Context, path string, seed uint64) (*levelgen.Blueprint, error) {
	var plan levelgen.Plan
	if err := s.decode([]string{path}, &plan); err != nil {
		return nil, err
	}
	if !s.isPlan() {
		return nil, &level.Error{File: path, Cause: "has no [goal] and no [[thing]], so it is not a plan", Hint: "surefoot init --plan writes one; for a config, use surefoot generate"}
	}
	if !s.stack.Sets("level.name") {
		plan.Level.Name = stem(path)
	}
	b, err := levelgen.Design(ctx, plan, seed)
	return b, s.stack.Place(err)
}

func (d *designCommand) applyMends(path string, b *levelgen.Blueprint) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return cannotOpen(path, err)
	}
	mended, err := b.Apply(text, path)
	if err != nil {
		return err
	}
	return d.writer.Write(output.File{Path: path, Content: mended, Basis: text})
}

func (d *designCommand) print(r *designed, code exitCode) {
	line := func(format string, args ...any) { printf("%s\n", printable(fmt.Sprintf(format, args...))) }
	for _, m := range r.Applied {
		line("%s: applied: %s", r.File, m.Message)
	}
	terms := ", with " + counted(len(r.Conflicts), "conflict")
	if r.Verdict == cert.Proven {
		terms = " at " + tolerances(r.Blueprint.File.Certificate.Slack, r.Blueprint.File.Certificate.Margin)
	}
	printf("%s: %s%s\n", printable(r.File), coloured(string(r.Verdict), code), terms)
	for _, zone := range r.Zones {
		line("  buffer zone of %q: x %g to %g", zone.Thing, zone.X0, zone.X1)
	}
	if r.Start != (level.Rect{}) && r.Verdict == cert.Proven {
		line("  safe start: x %g to %g", r.Start.X0, r.Start.X1)
	}
	for _, reward := range r.Rewards {
		line("  %q gives %s", reward.Thing, reward.Gives)
	}
	for _, need := range r.Needs {
		switch {
		case need.Retry:
			line("  no input passes %q without %q, and a player who skips that can walk back for it", need.Thing, need.Needs)
		case need.Gate:
			line("  no input passes %q without %q", need.Thing, need.Needs)
		default:
			line("  the proof of %q uses %q, but it was not shown that no input gets past without", need.Thing, need.Needs)
		}
	}
	for i, c := range r.Conflicts {
		line("  %d. %s: %s", i+1, c.Kind, c.Message)
		for _, m := range r.Mends {
			if m.Conflict == i {
				line("     mend: %s%s", m.Message, d.whereIs(&m))
				for toml := range strings.Lines(m.Lines) {
					line("       %s", strings.TrimSuffix(toml, "\n"))
				}
			}
		}
	}
	if r.Mended != nil {
		line("  with all these mends the plan is proven; --apply writes them into it")
	} else if len(r.Conflicts) > 0 {
		line("  no mend was found that gives a proof")
	}
	if written := eitherOrBoth(r.Output, r.Picture); written != "" {
		line("  wrote %s", written)
	}
}

// whereIs says where in the plan a mend goes.
func (d *designCommand) whereIs(m *levelgen.Mend) string {
	if m.Table == "" {
		return ", at the end of the plan"
	}
	heading := "[" + m.Table + "]"
	if strings.HasPrefix(m.Table, "thing") {
		heading = "the [[thing]]"
	}
	if at := d.stack[0].Place(&level.Error{Key: m.Table}); at.Line > 0 {
		return fmt.Sprintf(", in %s on line %d", heading, at.Line)
	}
	return ", in " + heading
}
