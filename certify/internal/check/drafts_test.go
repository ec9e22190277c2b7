package check_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/check"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/camera"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A parrot is a drafter that states what a certificate says already, after it has had its way with the file.
type parrot struct {
	c      *cert.Certificate
	meddle func(index int)
}

func (p parrot) Segment(index int, _ witness.Figures) check.SegmentClaims {
	p.meddle(index)
	s := &p.c.Segments[index]
	return check.SegmentClaims{Exit: s.Exit, Ticks: s.Ticks, Clearance: s.Safety.Clearance, WindowTicks: s.Window.Ticks}
}

func (p parrot) Headroom(index int, _ int64) float64 { return *p.c.Segments[index].Safety.Headroom }

func (p parrot) Route(witness.RouteFigures) check.RouteClaims {
	return check.RouteClaims{Par: p.c.Par, Health: p.c.Health, Assumptions: p.c.Assumptions}
}

func (parrot) Gate(int, physics.Stage, []physics.Span, []physics.Rect) []level.Rect { return nil }
func (p parrot) Camera(camera.Pace) cert.Camera                                     { return *p.c.Camera }
func (parrot) AssumesNoFlings() bool                                                { return false }

func TestADraftersFiguresAreChecked(t *testing.T) {
	t.Parallel()
	f := course(t)
	if _, _, err := check.VerifyDraft(t.Context(), f, parrot{f.Certificate, func(int) {}}); err != nil {
		t.Fatal(err)
	}
	understate := func(index int) { f.Certificate.Segments[index].Ticks-- }
	_, _, err := check.VerifyDraft(t.Context(), f, parrot{f.Certificate, understate})
	if r, ok := errors.AsType[*claim.Rejection](err); !ok || r.Claim != claim.Ticks {
		t.Errorf("too few ticks gave %v", err)
	}
}

func TestADrafterCannotChangeWhatIsPlayed(t *testing.T) {
	t.Parallel()
	f := course(t)
	segments := f.Certificate.Segments
	last := segments[len(segments)-1].Phases
	winning := slices.Clone(last)
	for i := range last {
		last[i] = cert.Phase{Until: cert.Rest}
	}
	mend := func(int) { copy(last, winning) }
	if _, _, err := check.VerifyDraft(t.Context(), f, parrot{f.Certificate, mend}); err == nil {
		t.Error("phases that were put in during the check were played")
	}
	if _, err := check.Verify(t.Context(), f); err != nil {
		t.Errorf("those phases should win: %v", err)
	}
}
