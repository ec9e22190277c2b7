package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/cmd/surefoot/internal/levelfile"
	"github.com/surefoot-pcg/surefoot/level"
)

type certified struct {
	File    string       `json:"file"`
	Room    string       `json:"room,omitempty"`
	Verdict cert.Verdict `json:"verdict"`
	Slack   int          `json:"slack"`
	Margin  float64      `json:"margin"`
	Claims  []string     `json:"claims"`
	Assumes []string     `json:"assumes,omitempty"`
	skipReport
	Skips      []certify.Skip     `json:"skips,omitempty"`
	Windows    []certify.Window   `json:"windows,omitempty"`
	Softlocks  []certify.Finding  `json:"softlocks"`
	Findings   []certify.Finding  `json:"findings"`
	Unmodelled []level.Unmodelled `json:"unmodelled,omitempty"`
	Encounters []encounterClaim   `json:"encounters,omitempty"`
	Camera     *cameraReport      `json:"camera,omitempty"`
	Budget     int                `json:"budget,omitempty"`
	Output     string             `json:"output,omitempty"`
}

// A skipReport says what every win takes, and what some win does without.
type skipReport struct {
	Needed       []string `json:"needed,omitempty"`
	Bypassed     []string `json:"bypassed,omitempty"`
	ForcedDamage bool     `json:"forced_damage,omitzero"`
}

func skipReportOf(e *certify.Established) skipReport {
	return skipReport{Needed: e.Needed, Bypassed: e.Bypassed, ForcedDamage: e.ForcedDamage}
}

func certifiedOf(in input, f *cert.File, result *certify.Result) certified {
	line := certified{
		File:       in.path,
		Room:       in.room,
		Verdict:    result.Verdict,
		Claims:     append([]string{}, result.Claims...),
		Assumes:    result.Assumes,
		skipReport: skipReportOf(&result.Established),
		Skips:      result.Skips(),
		Windows:    result.Windows,
		Softlocks:  []certify.Finding{},
		Findings:   append([]certify.Finding{}, result.Findings...),
		Unmodelled: f.Level.Unmodelled,
		Encounters: encounterClaims(f),
		Camera:     cameraReportOf(result),
		Budget:     result.Budget,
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
	if alone && len(line.Windows) > 0 {
		say("%s", describeWindows(line.Windows))
	}
	shown := map[certify.FindingKind]int{}
	// A rule may settle many findings, and a rules file takes it only once.
	ruleShown := map[string]bool{}
	most := 3
	if alone {
		most = 12
	}
	for _, finding := range line.Findings {
		shown[finding.Kind]++
		if shown[finding.Kind] <= most {
			say("%s", finding.Message)
			for rule := range strings.Lines(finding.Rule) {
				rule = strings.TrimSpace(rule)
				if !ruleShown[rule] {
					say("  rule: %s", rule)
				}
				ruleShown[rule] = true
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
	for _, skip := range line.Skips[:min(len(line.Skips), most)] {
		say("%s", skip.Message)
	}
	if more := len(line.Skips) - most; more > 0 {
		say("and %d more on what a win can do without; --json lists them all", more)
	}
	for _, assumption := range line.Assumes {
		say("assumes: %s", assumption)
	}
	if line.Budget > 0 {
		say("note: the certificate is past the checker's usual limits, so verify and export need --budget %d too", line.Budget)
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

func describeWindows(windows []certify.Window) string {
	byTicks := func(a, b certify.Window) int { return cmp.Compare(a.Ticks, b.Ticks) }
	narrowest := slices.MinFunc(windows, byTicks)
	return fmt.Sprintf("the narrowest take-off window is %.0f ticks, at x %.0f; --json lists them all", math.Floor(narrowest.Ticks), narrowest.X0)
}
