// Package certify proves and checks claims about levels.
//
// [Verify] replays the certificate in a file against its level and player. It
// never searches. Nothing is reported as proven or refuted until that same
// checker has accepted it.
package certify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// ErrNoCertificate is returned for a file that claims nothing.
var ErrNoCertificate = errors.New("the file has no certificate")

// A Rejection is the checker's refusal of a certificate. It does not mean that
// the level cannot be won, only that this certificate does not show what it claims.
type Rejection struct {
	// Segment is the index of the segment at fault, or -1 if the fault is in none.
	Segment int
	// Claim names what does not hold, such as "reach", "window" or "headroom".
	Claim  string
	Place  level.Point
	Reason string
}

func (r *Rejection) Error() string {
	text := fmt.Sprintf("the %s claim fails at x %.0f, y %.0f: %s", r.Claim, r.Place.X, r.Place.Y, r.Reason)
	if r.Segment == check.NoSegment {
		return text
	}
	return fmt.Sprintf("segment %d: %s", r.Segment, text)
}

// Established is what a valid certificate shows.
type Established struct {
	Verdict cert.Verdict
	Slack   int
	Margin  float64
	// Ticks is the longest that any certified run takes, or 0 if that has no bound.
	Ticks int
	// Claims names the kinds of claim that were checked, such as "reach" and "headroom".
	Claims []string
	// Assumes says what the verdict takes for granted about the game. No checker can confirm that.
	Assumes []string
}

// Verify checks a file's certificate. The error is a [*Rejection] if a claim does
// not hold, [ErrNoCertificate], or a [*level.Error] if the file is malformed.
func Verify(ctx context.Context, f *cert.File) (Established, error) {
	w, err := worldOf(f)
	if err != nil {
		return Established{}, err
	}
	return verifyEveryReading(ctx, w, f, nil)
}

// Complete fills in the figures of a draft certificate, and verifies it as [Verify] does.
//
// The draft needs its slack, its margin, the first segment's entry, and each
// segment's links, phases and takes. A segment whose entry is left empty gets
// the exit of the one before it. Headroom is measured where it is not nil.
// A gate needs all but its closed ground, and a camera's figures are filled in
// where they are zero. A pack's chunks must be complete already.
func Complete(ctx context.Context, f *cert.File) (Established, error) {
	w, err := worldOf(f)
	if err != nil {
		return Established{}, err
	}
	return verifyEveryReading(ctx, w, f, &scribe{w: w, draft: f.Certificate})
}

func verifyEveryReading(ctx context.Context, w *physics.World, f *cert.File, s *scribe) (Established, error) {
	if err := checkMoves(&f.Player, f.Certificate); err != nil {
		return Established{}, public(err)
	}
	e, err := verifyFile(ctx, w, f, s)
	if err != nil {
		return Established{}, err
	}
	if err := e.checkAlternatives(ctx, f); err != nil {
		return Established{}, public(err)
	}
	e.dropIfHelped(&f.Level, f.Certificate)
	// What the file itself shows to be assumed is told even if the certificate leaves it out.
	for _, line := range assumedBy(f) {
		if !slices.Contains(e.Assumes, line) {
			e.Assumes = append(slices.Clip(e.Assumes), line)
		}
	}
	return e, nil
}

func worldOf(f *cert.File) (*physics.World, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	return physics.NewWorld(&f.Level, &f.Player)
}

// verify checks a certificate from nothing. The scribe is nil unless it is a draft, and the meter unless it is a chunk's.
func verify(ctx context.Context, w *physics.World, c *cert.Certificate, s *scribe, m *meter) (Established, error) {
	if c == nil {
		return Established{}, ErrNoCertificate
	}
	if err := checkDoubts(w.Level, c); err != nil {
		return Established{}, public(err)
	}
	e := Established{Verdict: c.Verdict, Slack: c.Slack, Margin: c.Margin, Assumes: c.Assumes}
	checker := check.New(ctx, w, c.Slack, physics.Fixed(c.Margin))
	defer m.count(checker)
	var err error
	switch {
	case len(c.Segments) == 0 && (len(c.Gates) > 0 || c.Par != 0 || c.Health != 0):
		err = unbacked(check.ClaimReach, "claims about gates, the par time and health need segments")
	case len(c.Trace) > 0:
		err = e.checkTrace(checker, c)
	case c.Verdict == cert.Proven || c.Verdict == cert.Tight:
		err = e.checkRoute(checker, w, c, s, m)
	case len(c.Segments) > 0 || c.Closed == nil && !onlyEncounters(c) && (c.Camera == nil || c.Verdict != cert.Unknown):
		err = unbacked(check.ClaimReach, "nothing backs the verdict "+string(c.Verdict))
	}
	if err == nil {
		err = e.checkClosed(ctx, w, c, m)
	}
	if err == nil {
		err = e.checkEncounters(w.Level, c)
	}
	if err == nil && c.Camera != nil {
		err = e.checkCamera(w, check.PaceOf(w), c.Camera, s != nil)
	}
	if err != nil {
		return Established{}, public(err)
	}
	return e, nil
}

// public turns the checker's rejection into a [*Rejection].
func public(err error) error {
	if r := (*check.Rejection)(nil); errors.As(err, &r) {
		return &Rejection{r.Segment, r.Claim, level.Point{X: physics.Pixels(r.Place.X), Y: physics.Pixels(r.Place.Y)}, r.Reason}
	}
	return err
}

func unbacked(claim, reason string) error {
	return &check.Rejection{Segment: check.NoSegment, Claim: claim, Reason: reason}
}

func (e *Established) checkRoute(checker *check.Checker, w *physics.World, c *cert.Certificate, s *scribe, m *meter) error {
	var writer check.Scribe
	if s != nil {
		writer = s
	}
	route, err := checker.Route(c.Segments, writer)
	if err != nil {
		return err
	}
	if s != nil {
		s.route(route)
	}
	e.Ticks, e.Claims = route.Ticks, append(e.Claims, check.ClaimReach)
	if route.Headroom {
		e.Claims = append(e.Claims, check.ClaimHeadroom)
	}
	if w.TimeLimit > 0 {
		e.Claims = append(e.Claims, check.ClaimTime)
	}
	if w.Health > 0 {
		e.Claims = append(e.Claims, check.ClaimHealth)
	}
	if err := cmp.Or(checker.Assumptions(&c.Assumptions, route), checker.Figures(c, route)); err != nil || len(c.Gates) == 0 {
		return err
	}
	e.Claims = append(e.Claims, check.ClaimGate)
	m.count(checker)
	checker.Work = check.MaxWork
	for i := range c.Gates {
		closure, err := checker.Gate(&c.Gates[i], &route)
		if err != nil {
			return err
		}
		if s != nil {
			c.Gates[i].Closed = listed(closure)
		}
		if err := checker.Holds(c.Gates[i].Closed, closure); err != nil {
			return err
		}
	}
	return nil
}

func (e *Established) checkTrace(checker *check.Checker, c *cert.Certificate) (err error) {
	if c.Verdict != cert.Tight || c.Slack != 0 || c.Margin != 0 || len(c.Segments) > 0 {
		return unbacked(check.ClaimReach, "a trace shows only the verdict tight, with no slack, margin or segments")
	}
	e.Claims = append(e.Claims, check.ClaimReach)
	e.Ticks, err = checker.Trace(c.Trace)
	return err
}
