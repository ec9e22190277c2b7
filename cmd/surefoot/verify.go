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
	var strict, asJSON bool
	cmd := &cobra.Command{
		Use:   "verify FILE|DIR...",
		Short: "Check the certificates in files, without searching",
		Args:  arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			return reportAll(cmd, findInputs(args, isSurefootFile), asJSON, func(in input) report {
				return verifyFile(cmd.Context(), in.path, strict)
			})
		},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 unless what was checked is proven")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a file")
	return cmd
}

type verified struct {
	File        string           `json:"file"`
	Verdict     string           `json:"verdict"`
	Established cert.Verdict     `json:"established,omitempty"`
	Slack       int              `json:"slack"`
	Margin      float64          `json:"margin"`
	Claims      []string         `json:"claims,omitempty"`
	Message     string           `json:"message,omitempty"`
	Encounters  []encounterClaim `json:"encounters,omitempty"`
	*rejected
}

// rejected says where an invalid certificate fails. Segment is -1 if the fault is in none.
type rejected struct {
	Segment int     `json:"segment"`
	Claim   string  `json:"claim"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
}

func verifyFile(ctx context.Context, path string, strict bool) report {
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
		place = &rejected{rejection.Segment, rejection.Claim, rejection.Place.X, rejection.Place.Y}
		r = report{verdict: "invalid", code: exitFailed, text: ": " + rejection.Error()}
	case errors.Is(err, certify.ErrNoCertificate):
		r = report{verdict: string(cert.Unknown), code: exitUndecided, text: ": it has no certificate; surefoot certify searches for one"}
	case err != nil:
		return failure(path, err)
	}
	if strict && e.Verdict != cert.Proven {
		r.code = exitFailed
	}
	var games []encounterClaim
	if err == nil {
		games = encounterClaims(f)
	}
	r.json = verified{path, r.verdict, e.Verdict, e.Slack, e.Margin, e.Claims, strings.TrimPrefix(r.text, ": "), games, place}
	if e.Verdict == cert.Unknown {
		r.text += tell(games, true)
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
