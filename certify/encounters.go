package certify

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/encounter"
	"github.com/surefoot-pcg/surefoot/certify/internal/losingplay"
	"github.com/surefoot-pcg/surefoot/certify/internal/rebalance"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rooms"
)

// decideWithEncounters proves the encounters, and then looks for a route with the slack that they all allow.
// It reports false if there can be no run in the certificate, because one of them is not won with buttons.
func (s *session) decideWithEncounters() bool {
	c, l := s.Certificate, s.w.Level
	asked := encounter.Question{Slack: c.Slack, Paddle: s.asked.Paddle}
	allowed := asked
	var losses []cert.EncounterProof
	for i := range l.Encounters {
		e := &l.Encounters[i]
		_, why := encounter.Prove(e, asked)
		if why == nil {
			continue
		}
		loss := s.explainEncounter(e, asked, why)
		own := encounter.MostSlack(e, asked)
		allowed.Slack = min(allowed.Slack, own)
		if own < 0 && loss != nil {
			losses = append(losses, *loss)
		}
	}
	if allowed.Slack >= 0 {
		c.Slack = allowed.Slack
		s.asked.Slack = allowed.Slack
	}
	for i := range l.Encounters {
		if proof, err := encounter.Prove(&l.Encounters[i], encounter.Question{Slack: c.Slack, Paddle: asked.Paddle}); err == nil {
			c.Encounters = append(c.Encounters, proof)
		}
	}
	c.Encounters = append(c.Encounters, losses...)
	if allowed.Slack < 0 || slices.ContainsFunc(c.Encounters, func(p cert.EncounterProof) bool { return !p.Controller.PressesButtons() }) {
		return false
	}
	s.decide()
	if c.Verdict == cert.Proven && allowed.Slack < asked.Slack {
		c.Verdict = cert.Tight
	}
	s.nameEncounters()
	return true
}

// explainEncounter reports an encounter that is not proven as asked, and returns the play that loses it, if one is found.
func (s *session) explainEncounter(e *level.Encounter, q encounter.Question, why error) *cert.EncounterProof {
	shapes := s.w.Level.Shapes
	console := &shapes[slices.IndexFunc(shapes, func(shape level.Shape) bool { return shape.ID == e.ID })]
	name := "the " + string(e.Kind)
	at := middleOf(console.Bounds())
	if s.w.Level.Source.Format != rooms.Format {
		name += " at " + s.at(at)
	}
	loss := losingplay.Find(e, q)
	if loss == nil {
		s.find(UnfairEncounter, at, "%s is not proven with slack %d (%v), but no losing play was found", name, q.Slack, why)
	} else {
		s.find(UnfairEncounter, at, "in %s, %s (%v): %s", name, encounter.Claim(e, loss), why, losingplay.Story(e, loss, q.Slack))
	}
	finding := &s.Findings[len(s.Findings)-1]
	finding.LosingPlay = loss
	if !s.asked.Diagnose {
		return loss
	}
	for _, mend := range rebalance.Nearest(e, q) {
		mended := cert.File{Format: cert.Format, Player: s.f.Player, Level: s.f.Level}
		mended.Level.Encounters = slices.Clone(mended.Level.Encounters)
		mended.Level.Encounters[slices.IndexFunc(mended.Level.Encounters, func(o level.Encounter) bool { return o.ID == e.ID })] = mend.Encounter
		finding.Repairs = append(finding.Repairs, mend.Text)
		finding.Repaired = append(finding.Repaired, mended)
	}
	return loss
}

// nameEncounters gives each segment that takes a console its kind and its controller.
func (s *session) nameEncounters() {
	c := s.Certificate
	for i := range c.Segments {
		for _, proof := range c.Encounters {
			if segment := &c.Segments[i]; slices.Contains(segment.Takes, proof.ID) {
				segment.Kind = cert.Encounter
				segment.Controller = proof.Controller
			}
		}
	}
}
