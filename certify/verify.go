// Package certify proves and checks claims about levels.
//
// [Verify] replays the certificate in a file against its level and player. It
// never searches. Nothing is reported as proven or refuted until that same
// checker has accepted it.
package certify

import (
	"context"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
)

// ErrNoCertificate is returned for a file that claims nothing.
var ErrNoCertificate = check.ErrNoCertificate

// A Rejection is the checker's refusal of a certificate. It does not mean that
// the level cannot be won, only that this certificate does not show what it claims.
//
//	Segment int         // the index of the segment at fault, or -1 if the fault is in none
//	Claim   string      // what does not hold, such as "reach", "window" or "headroom"
//	Place   level.Point
//	Reason  string
type Rejection = claim.Rejection

// Established is what a valid certificate shows.
//
//	Verdict cert.Verdict
//	Slack   int
//	Margin  float64
//	Ticks   int      // the longest that any certified run takes, or 0 if that has no bound
//	Claims  []string // the kinds of claim that were checked, such as "reach" and "headroom"
//	Assumes []string // what the verdict takes for granted about the game, which no checker can confirm
//
//	Needed       []string // the ids of the keys and power-ups that every win takes
//	Bypassed     []string // the ids of those that some win does without
//	ForcedDamage bool     // no win is unhurt
//	Unhurt       bool     // some win is, in a level with health
type Established = check.Established

// Verify checks a file's certificate. The error is a [*Rejection] if a claim does
// not hold, [ErrNoCertificate], or a [*level.Error] if the file is malformed.
func Verify(ctx context.Context, f *cert.File) (Established, error) { return check.Verify(ctx, f) }
