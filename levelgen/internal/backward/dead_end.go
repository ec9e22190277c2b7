package backward

import (
	"context"
	"errors"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// errStrands says that a plan's own things make a dead end.
var errStrands = errors.New("the plan has a dead end")

// addWayBack puts shelves on a planned drop, if a player may have to go back for something. The ground must end where the piece's begins.
func (d *draft) addWayBack(p *piece) {
	if !d.NeedsWayBack || !p.isDrop() {
		return
	}
	drop := d.survey.obstacleOf(p, p.before)
	var site challenges.Site
	site.Shapes, _ = p.before.WayBack(drop)
	// They may have skipped the power-ups too.
	plain := d.survey.plain.Jumper
	if plain.Rise <= p.before.Rise && plain.Span <= p.before.Span {
		if shapes, ok := plain.WayBack(drop); ok {
			site.Shapes = shapes
		}
	}
	for _, fitted := range site.Moved(physics.Vec{X: p.x, Y: d.Ground.End().Y}).Shapes {
		d.AddFitted(fitted).Origin = p.Name
	}
}

func (t *Thing) isDrop() bool { return (t.Kind == kindPit || t.Kind == kindCliff) && t.Height < 0 }

// A stranding is what is known about the dead ends of a level. The best comes first.
type stranding uint8

const (
	strandsNobody stranding = iota
	mayStrand
	strands
)

// strandingOf looks for dead ends in a level that was built for the plan, and returns the first that is proven.
// Every jump has a way back for the player that it was fitted to, so only a plan that changes the player, or fixes a drop, is searched.
func (s *survey) strandingOf(ctx context.Context, f *cert.File) (stranding, certify.Finding) {
	if !slices.ContainsFunc(s.pieces, func(p *piece) bool { return p.Kind == kindPowerUp || p.Kind == kindZone || p.isDrop() }) {
		return strandsNobody, certify.Finding{}
	}
	result, err := certify.Certify(ctx, f, certify.Options{Slack: f.Certificate.Slack, Margin: f.Certificate.Margin, DeadEnds: true})
	if err != nil {
		return mayStrand, certify.Finding{}
	}
	for _, finding := range result.Findings {
		if finding.Kind == certify.DeadEnd || finding.Kind == certify.Softlock {
			return strands, finding
		}
	}
	if slices.Contains(result.Claims, "dead-end-free") {
		return strandsNobody, certify.Finding{}
	}
	return mayStrand, certify.Finding{}
}

// blameStranding makes a gap of the piece that a player passes to get into a dead end of the bare level. It reports whether there is one.
func (s *survey) blameStranding(ctx context.Context, bare *cert.File) bool {
	known, finding := s.strandingOf(ctx, bare)
	if known != strands {
		return false
	}
	for _, p := range slices.Backward(s.pieces) {
		if p.Kind != kindFlag && !p.leaving && p.x <= physics.Fixed(finding.X) {
			p.rejection = "it leads into a " + finding.Message
			s.measure()
			return true
		}
	}
	return false
}
