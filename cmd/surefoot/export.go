package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/batch"
	"github.com/surefoot-pcg/surefoot/export/godot"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
)

// An exporter turns levels into files, by their paths below the output folder.
type exporter struct {
	name, short string
	bundle      func(files []*cert.File, existing fs.FS) (*output.Bundle, error)
	// next tells the user what to do with the folder.
	next string
}

// secondOpinion is the format whose files must not depend on what the checker thinks.
const secondOpinion = "smt"

var exporters = []exporter{
	{
		name:   "godot",
		short:  "Write levels and the addon into a project for Godot 4.4 or later, or make a new one",
		bundle: godot.Bundle,
		next:   "open the folder in Godot; in a project of your own, enable Surefoot in Project Settings > Plugins",
	},
	{
		name:   "unity",
		short:  "Write levels and the Surefoot package into a Unity project",
		bundle: unity.Bundle,
		next:   "open the project, drag a level from Assets/Surefoot into a scene, and press Play",
	},
	{
		name:   "tiled",
		short:  "Write maps to edit in Tiled and certify again",
		bundle: tiledBundle,
		next:   "edit a map in Tiled, then run surefoot certify on it",
	},
	{
		name:   secondOpinion,
		short:  "Write the claims of certificates for an SMT solver, without verifying them",
		bundle: smtBundle,
		next:   "run z3 on each .smt2 file, where unsat means proven; not-covered.txt lists what they leave out",
	},
}

func newExport() *cobra.Command {
	var out string
	var unproven, force bool
	var names []string
	for _, e := range exporters {
		names = append(names, e.name)
	}
	cmd := &cobra.Command{
		Use:   "export " + strings.Join(names, "|") + " FILE|DIR... -o DIR",
		Short: "Verify levels, and write them for an engine or an editor",
		RunE: func(_ *cobra.Command, args []string) error {
			cause := "export needs a format"
			if len(args) > 0 {
				cause = fmt.Sprintf("%q is not a format to export", args[0])
			}
			return usage(cause, "put one of these before the files: "+strings.Join(names, ", "))
		},
	}
	cmd.PersistentFlags().StringVarP(&out, "output", "o", "", "the folder to write into")
	cmd.PersistentFlags().BoolVar(&unproven, "allow-unproven", false, "also export levels that are not proven; an invalid certificate is left out")
	cmd.PersistentFlags().BoolVar(&force, "force", false, forceUsage)
	for _, e := range exporters {
		cmd.AddCommand(&cobra.Command{
			Use:   e.name + " FILE|DIR... -o DIR",
			Short: e.short,
			Args:  cobra.MinimumNArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				w := &output.Writer{Force: force}
				return closeAfter(w, e.run(cmd, args, w, out, unproven))
			},
		})
	}
	return cmd
}

func (e *exporter) run(cmd *cobra.Command, args []string, w *output.Writer, out string, unproven bool) error {
	if out == "" {
		return usage("export needs a folder to write into", "add -o DIR")
	}
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return usage("-o "+out+" is a file", "name a folder")
	}
	var files []*cert.File
	sources := map[*cert.File]output.Source{}
	code := exitOK
	inputs := findInputs(args, isSurefootFile)
	admit := func(in input) admission {
		a := e.admit(cmd.Context(), in, unproven)
		a.source = output.FromFile(in.path)
		return a
	}
	batch.Run(cmd.Context(), jobs(cmd), slices.Values(inputs), admit, func(a admission) bool {
		if a.remark != nil {
			fmt.Fprintln(os.Stderr, a.remark)
		}
		code = code.worst(a.code)
		if a.file != nil {
			files = append(files, a.file)
			sources[a.file] = a.source
		}
		return true
	})
	if len(files) == 0 || cmd.Context().Err() != nil {
		return code
	}
	bundle, err := e.bundle(files, os.DirFS(out))
	if fault, ok := errors.AsType[*level.Error](err); ok && fault.File != "" {
		fault.File = filepath.Join(out, fault.File)
	}
	if err != nil {
		return err
	}
	spared, err := w.WriteBundle(out, bundle, func(f *cert.File) output.Source { return sources[f] })
	if err != nil {
		return adviseExport(err, bundle, out)
	}
	for _, path := range spared {
		fmt.Fprintf(os.Stderr, "%s: has been edited and there is nothing new for it, so it is kept; --force replaces it\n", printable(path))
	}
	printf("exported %s to %s\nnext: %s\n", counted(len(files), "level"), printable(out), e.next)
	return code
}

// adviseExport gives a refusal the remedy that fits an export.
func adviseExport(err error, bundle *output.Bundle, out string) error {
	refusal, ok := errors.AsType[*output.Refusal](err)
	if !ok {
		return err
	}
	fault := &refusal.Fault
	name, _ := filepath.Rel(out, fault.File) // it is below the folder
	part, isPart := bundle.Parts[filepath.ToSlash(name)]
	switch {
	case isPart && part.Content == nil:
		fault.Cause = "is left from another export, or edited, and would be taken for part of this one"
		fault.Hint = "move or delete it, or export to another folder"
	case refusal.Reason == output.OtherSource:
		fault.Hint = "give each level a name of its own, or export both in one command; --force replaces it"
	}
	return err
}

// An admission is a file that may be exported, or the reason why it may not.
type admission struct {
	file   *cert.File
	source output.Source
	code   exitCode
	remark error
}

func admitClaims(path string, f *cert.File) admission {
	if f.Certificate == nil {
		return admission{code: exitUndecided, remark: &level.Error{File: path, Cause: "not exported, because it has no certificate", Hint: "surefoot certify -o writes one"}}
	}
	return admission{file: f}
}

func (e *exporter) admit(ctx context.Context, in input, unproven bool) admission {
	if in.err != nil {
		return admission{code: exitError, remark: in.err}
	}
	f, err := readFile(in.path)
	if err != nil {
		return admission{code: exitError, remark: err}
	}
	if e.name == secondOpinion {
		return admitClaims(in.path, f)
	}
	established, err := certify.Verify(ctx, f)
	code := exitUndecided
	cause := "it is " + string(established.Verdict) + ", not proven"
	var rejection *certify.Rejection
	switch {
	case errors.As(err, &rejection):
		// An export must not carry a claim that is false.
		f.Certificate = nil
		code = exitFailed
		cause = "its certificate is invalid: " + rejection.Error()
	case errors.Is(err, certify.ErrNoCertificate):
		cause = "it has no certificate"
	case err != nil:
		return admission{code: exitError, remark: failure(in.path, err).err}
	case established.Verdict == cert.Proven:
		return admission{file: f}
	case established.Verdict == cert.Refuted:
		code = exitFailed
	}
	// A pack is nothing without its certificate, which holds the join and the director.
	if unproven && len(f.Chunks) == 0 {
		return admission{file: f, remark: &level.Error{File: in.path, Cause: "warning: exported although " + cause}}
	}
	return admission{code: code, remark: &level.Error{
		File: in.path, Cause: "not exported, because " + cause, Hint: "surefoot certify searches for a proof; --allow-unproven exports the level without one",
	}}
}
