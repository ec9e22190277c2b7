package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
)

func newVerify() *cobra.Command {
	var demand demand
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "verify FILE|DIR...",
		Short: "Check the certificates in files, without searching",
		Args:  arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkTolerances(demand.slack, demand.margin); err != nil {
				return err
			}
			demand.hasTolerances = cmd.Flags().Changed("slack") || cmd.Flags().Changed("margin")
			return reportAll(cmd, findInputs(args, isSurefootFile), asJSON, func(in input) report {
				return verifyFile(cmd.Context(), in.path, demand)
			})
		},
	}
	cmd.Flags().BoolVar(&demand.strict, "strict", false, "exit 1 unless what was checked is proven")
	cmd.Flags().IntVar(&demand.slack, "slack", 0, "exit 1 unless the level is proven with at least this many `TICKS` of slack")
	cmd.Flags().Float64Var(&demand.margin, "margin", 0, "exit 1 unless the level is proven with a margin of at least this many `PX`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a file")
	return cmd
}

// A demand is what a certificate must establish, beyond being sound.
type demand struct {
	strict, hasTolerances bool
	slack                 int
	margin                float64
}

// shortfall says what a sound certificate lacks of the tolerances that are demanded, if anything.
func (d demand) shortfall(e *certify.Established) string {
	switch {
	case !d.hasTolerances:
		return ""
	case e.Slack < d.slack:
		return "it is not proven with the slack of " + counted(d.slack, "tick") + " asked for"
	case e.Margin < d.margin:
		return fmt.Sprintf("it is not proven with the margin of %g px asked for", d.margin)
	case e.Verdict != cert.Proven:
		return "its verdict is not proven"
	}
	return ""
}

type verified struct {
	File        string           `json:"file"`
	Verdict     string           `json:"verdict"`
	Established cert.Verdict     `json:"established,omitempty"`
	Slack       int              `json:"slack"`
	Margin      float64          `json:"margin"`
	Claims      []string         `json:"claims,omitempty"`
	Assumes     []string         `json:"assumes,omitempty"`
	Message     string           `json:"message,omitempty"`
	Encounters  []encounterClaim `json:"encounters,omitempty"`
	skipReport
	*rejected
}

// rejected says where an invalid certificate fails. Segment is -1 if the fault is in none.
type rejected struct {
	Segment int     `json:"segment"`
	Claim   string  `json:"claim"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
}

func verifyFile(ctx context.Context, path string, demand demand) report {
	f, err := readFile(path)
	if err != nil {
		return failure(path, err)
	}
	e, err := certify.Verify(ctx, f)
	r := report{verdict: "valid", text: ": " + describe(&e)}
	var rejection *certify.Rejection
	var place *rejected
	switch {
	case errors.As(err, &rejection):
		place = &rejected{Segment: rejection.Segment, Claim: rejection.Claim, X: rejection.Place.X, Y: rejection.Place.Y}
		r = report{verdict: "invalid", code: exitFailed, text: ": " + rejection.Error()}
	case errors.Is(err, certify.ErrNoCertificate):
		r = report{verdict: string(cert.Unknown), code: exitUndecided, text: ": it has no certificate; surefoot certify searches for one"}
	case err != nil:
		return failure(path, err)
	}
	if (demand.strict || demand.hasTolerances) && e.Verdict != cert.Proven {
		r.code = exitFailed
	}
	var games []encounterClaim
	if err == nil {
		games = encounterClaims(f)
		if lack := demand.shortfall(&e); lack != "" {
			r.code = exitFailed
			r.text += "; " + lack
		}
	}
	r.json = verified{
		File:        path,
		Verdict:     r.verdict,
		Established: e.Verdict,
		Slack:       e.Slack,
		Margin:      e.Margin,
		Claims:      e.Claims,
		Assumes:     e.Assumes,
		Message:     strings.TrimPrefix(r.text, ": "),
		Encounters:  games,
		skipReport:  skipReportOf(&e),
		rejected:    place,
	}
	if e.Verdict == cert.Unknown {
		r.text += tell(games, true)
	}
	if len(e.Needed) > 0 {
		r.text += "\n  every win takes: " + printable(strings.Join(e.Needed, ", "))
	}
	if len(e.Bypassed) > 0 {
		r.text += "\n  some win does without: " + printable(strings.Join(e.Bypassed, ", "))
	}
	if e.ForcedDamage {
		r.text += "\n  damage is forced: no win is unhurt"
	}
	for _, assumption := range e.Assumes {
		r.text += "\n  assumes: " + printable(assumption)
	}
	return r
}

// describe says in words what a certificate has established.
func describe(e *certify.Established) string {
	what := fmt.Sprintf("%s at %s", e.Verdict, tolerances(e.Slack, e.Margin))
	switch e.Verdict {
	case cert.Refuted:
		what = "refuted: no input wins"
	case cert.Unknown:
		what = "nothing is claimed about winning"
	case cert.Proven, cert.Tight:
	}
	return what + " (" + strings.Join(e.Claims, ", ") + ")"
}
