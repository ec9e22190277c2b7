package main

import (
	"context"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/watch"
	"github.com/surefoot-pcg/surefoot/internal/output"
)

type certifyCommand struct {
	question
	camera                                cameraFlags
	checks                                []string
	out                                   string
	json, strict, watch, noRepairs, quiet bool

	wanted certify.Options
	// outputs holds the file to write for each input.
	outputs map[input]string
	writer  output.Writer
	watched watch.List
}

func newCertify() *cobra.Command {
	var c certifyCommand
	cmd := &cobra.Command{
		Use:   "certify FILE|DIR...",
		Short: "Prove that levels can be won, or that they cannot, and find softlocks",
		Example: `  surefoot certify level.txt --player hero.toml
  surefoot certify levels/ --player retuned.toml
  surefoot certify level.tmx --watch`,
		Args: arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if c.watch {
				return rerun(cmd.Context(), &c.watched, func() error { return c.runAndTidy(cmd, args) })
			}
			return c.run(cmd, args)
		},
	}
	c.addFlags(cmd)
	c.camera.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&c.checks, "checks", nil, "some of reach, softlock, dead-end, items and headroom (default: all, but headroom only where there is a ceiling or the level was generated)")
	flags.StringVarP(&c.out, "output", "o", "", "write the certified JSON: a file for one input, or else a folder")
	flags.BoolVar(&c.json, "json", false, "print one JSON object a level")
	flags.BoolVar(&c.strict, "strict", false, "exit 1 if there is any finding")
	flags.BoolVar(&c.watch, "watch", false, "certify again whenever a file is saved")
	flags.BoolVar(&c.noRepairs, "no-repairs", false, "do not look for what would mend a level that cannot be won")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "do not print what each layer and object was taken for")
	writesWith(cmd, &c.writer)
	return cmd
}

// runAndTidy is one round of --watch.
func (c *certifyCommand) runAndTidy(cmd *cobra.Command, args []string) error {
	return closeAfter(&c.writer, c.run(cmd, args))
}

func (c *certifyCommand) run(cmd *cobra.Command, args []string) (err error) {
	c.watched.Add(slices.Concat(args, []string{c.player, c.Rules})...)
	if c.wanted, err = parseChecks(c.checks); err != nil {
		return err
	}
	if c.wanted.Camera, err = c.camera.parse(cmd); err != nil {
		return err
	}
	if err := c.prepare(cmd); err != nil {
		return err
	}
	inputs := c.findLevels(args)
	if err := c.planOutputs(cmd, args, inputs); err != nil {
		return err
	}
	return reportAll(cmd, inputs, c.json, func(in input) report { return c.one(cmd.Context(), in, len(inputs) == 1) })
}

func (c *certifyCommand) one(ctx context.Context, in input, alone bool) report {
	path := in.path
	// A file that is its own output is read first, so that a save during the search is not lost.
	file := c.outputFor(ctx, in)
	f, opened, err := c.open(in)
	c.watched.Add(path)
	if opened != nil {
		c.watched.Add(opened.Files...)
	}
	if err != nil {
		return failure(path, err)
	}
	o := c.optionsFor(f, opened)
	o.Softlocks = c.wanted.Softlocks
	o.DeadEnds = c.wanted.DeadEnds
	o.Items = c.wanted.Items
	o.Headroom = c.wanted.Headroom
	if len(c.checks) == 0 {
		o.Softlocks = true
		o.DeadEnds = true
		o.Items = true
		o.Headroom = levelfile.ClaimsHeadroom(&f.Level)
	}
	o.Diagnose = !c.noRepairs
	o.NameObstacle = true
	o.Windows = true
	o.Camera = c.wanted.Camera
	if alone && isTerminal(os.Stderr) {
		status := showStatus(os.Stderr)
		defer status.clear()
		o.Progress = status.update
	}
	result, err := certify.Certify(ctx, f, o)
	if err != nil {
		return failure(path, opened.Explain(err))
	}
	if opened.Sheet != nil {
		levelfile.JudgeAlone(result, &f.Level, &o)
	}
	if len(f.Chunks) > 0 && result.Chunks == nil {
		// The apron alone must not take the place of a pack.
		file.Path = ""
	}
	f.Certificate = result.Certificate
	f.Chunks = result.Chunks
	if file.Path != "" {
		if err := c.save(file, f, opened, &o); err != nil {
			return failure(path, err)
		}
	}

	line := certifiedOf(in, f, result)
	line.Output = file.Path
	code := exitCodeFor(result.Verdict)
	if c.strict && len(result.Findings) > 0 {
		code = exitFailed
	}
	return report{verdict: string(result.Verdict), code: code, json: line, text: c.explain(&line, &o, opened, alone)}
}

// save writes a level that has just been certified into its file.
func (c *certifyCommand) save(file output.File, f *cert.File, opened *levelfile.File, o *certify.Options) (err error) {
	asked.Remember(f, o.Slack, o.Margin)
	if file.Content, err = produced(f.Write); err != nil {
		return err
	}
	if c.putsInChoices(&file, opened, o) {
		// As its own source, it is replaced by no other command.
		file.Sources = []output.Source{output.FromFile(file.Path)}
	}
	return c.writer.Write(file)
}
