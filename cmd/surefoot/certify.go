package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/asked"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/watch"
	"github.com/surefoot-pcg/surefoot/internal/output"
	"github.com/surefoot-pcg/surefoot/level"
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

type certified struct {
	File       string             `json:"file"`
	Room       string             `json:"room,omitempty"`
	Verdict    cert.Verdict       `json:"verdict"`
	Slack      int                `json:"slack"`
	Margin     float64            `json:"margin"`
	Claims     []string           `json:"claims"`
	Assumes    []string           `json:"assumes,omitempty"`
	Softlocks  []certify.Finding  `json:"softlocks"`
	Findings   []certify.Finding  `json:"findings"`
	Unmodelled []level.Unmodelled `json:"unmodelled,omitempty"`
	Encounters []encounterClaim   `json:"encounters,omitempty"`
	Camera     *cameraReport      `json:"camera,omitempty"`
	Output     string             `json:"output,omitempty"`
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
	o.Camera = c.wanted.Camera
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

func certifiedOf(in input, f *cert.File, result *certify.Result) certified {
	line := certified{
		File:       in.path,
		Room:       in.room,
		Verdict:    result.Verdict,
		Claims:     append([]string{}, result.Claims...),
		Assumes:    result.Assumes,
		Softlocks:  []certify.Finding{},
		Findings:   append([]certify.Finding{}, result.Findings...),
		Unmodelled: f.Level.Unmodelled,
		Encounters: encounterClaims(f),
		Camera:     cameraReportOf(result),
	}
	if result.Verdict == cert.Proven || result.Verdict == cert.Tight {
		line.Slack = result.Slack
		line.Margin = result.Margin
	}
	for _, finding := range result.Findings {
		if finding.Kind == certify.Softlock {
			line.Softlocks = append(line.Softlocks, finding)
		}
	}
	return line
}

// explain says in words what was found. A level that is one of many gets fewer lines.
func (c *certifyCommand) explain(line *certified, wanted *certify.Options, opened *levelfile.File, alone bool) string {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString("\n  " + printable(fmt.Sprintf(format, args...))) }
	tolerances := tolerances
	if opened.Sheet != nil {
		tolerances = slackAlone
	}
	if line.Verdict == cert.Proven || line.Verdict == cert.Tight {
		text.WriteString(" at " + tolerances(line.Slack, line.Margin))
	}
	if line.Verdict == cert.Tight && (line.Slack < wanted.Slack || line.Margin < wanted.Margin) {
		text.WriteString(", not the " + tolerances(wanted.Slack, wanted.Margin) + " asked for")
	}
	if slices.Contains(line.Claims, "softlock-free") {
		text.WriteString("; no softlocks")
	}
	if slices.Contains(line.Claims, "dead-end-free") {
		text.WriteString("; no dead ends")
	}
	if alone || opened.Sheet != nil {
		text.WriteString(tell(line.Encounters, false))
	}
	if line.Camera != nil && line.Camera.Camera != nil {
		say("%s; the least that is proven is %.0f px/s", describeCamera(line.Camera.Camera), line.Camera.Needs)
	}
	shown := map[certify.FindingKind]int{}
	most := 3
	if alone {
		most = 12
	}
	for _, finding := range line.Findings {
		shown[finding.Kind]++
		if shown[finding.Kind] <= most {
			say("%s", finding.Message)
			for rule := range strings.Lines(finding.Rule) {
				say("  rule: %s", strings.TrimSpace(rule))
			}
			for _, repair := range finding.Repairs {
				say("  repair: %s", repair)
			}
		}
	}
	for _, finding := range line.Findings {
		if more := shown[finding.Kind] - most; more > 0 {
			say("and %d more of the kind %q; --json lists them all", more, finding.Kind)
			shown[finding.Kind] = 0
		}
	}
	for _, assumption := range line.Assumes {
		say("assumes: %s", assumption)
	}
	for _, note := range opened.Notes {
		say("note: %s", note)
	}
	if !c.quiet {
		for _, guess := range opened.Guesses {
			say("read %v", guess)
		}
	}
	if line.Output != "" {
		say("wrote %s", line.Output)
	}
	return text.String()
}
