package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
)

func (s *survey) passes(p *piece, effects []level.Effect) bool {
	_, ok := s.siteOf(p, s.jumperWith(effects...), 0)
	return ok
}

// reward works out the effect of a power-up or a zone that has none: the least with which the player passes, with
// all the slack and margin, every jump before the zone ends or another such thing can help.
func (s *survey) reward(index int) level.Effect {
	giver := s.pieces[index]
	boost := giver.boost()
	held := giver.heldAfter(giver.held)
	need := 0
	for _, p := range s.pieces[index+1:] {
		if p.Thing == giver.Thing || p.Kind == kindPowerUp || p.Kind == kindZone && p.Effect == (level.Effect{}) && !p.leaving {
			break
		}
		p.effect = p.Effect
		if p.isJump() {
			steps, _ := build.LeastSteps(boost.Most(&s.Config.Player), func(steps int) bool {
				giver.effect = boost.Effect(steps)
				return s.passes(p, effectsOf(held, nil))
			})
			need = max(need, steps)
		}
		held = p.heldAfter(held)
	}
	// One that nothing needs is a small treat.
	return boost.Effect(cmp.Or(need, max(boost.Most(&s.Config.Player)/10, 1)))
}

// needs returns the key, or the power-ups and the zone, without any one of which the piece has no proof.
func (s *survey) needs(p *piece) (needed []*piece) {
	if p.key != nil {
		return []*piece{p.key}
	}
	for _, giver := range p.held {
		if p.isJump() && !s.passesWithout(p, giver, false) {
			needed = append(needed, giver)
		}
	}
	return needed
}

// mayGate reports whether it is worth asking the checker to show that no input passes a piece without its giver.
func (s *survey) mayGate(p, giver *piece) bool {
	if _, attacked := plannedAttacks[p.Kind]; !attacked {
		return giver == p.key || !s.passesWithout(p, giver, true)
	}
	// A target that the feet can get above can be landed on somehow.
	j := s.jumperWith(effectsOf(p.held, giver)...)
	return j == nil || slices.ContainsFunc(p.site.Shapes, func(t challenges.Shape) bool {
		return t.Kind == level.Target && t.Points[len(t.Points)-1].Y > j.Rise*int64(1+j.Body.AirJumps)
	})
}

// passesWithout reports whether a player who lacks one effect passes a piece. A perfect one is never late or out of place.
func (s *survey) passesWithout(p, giver *piece, perfect bool) bool {
	// What was fitted to the abler player stays that large.
	sized, fixed := *p.Thing, *p
	if _, ok := plannedObstacles[p.Kind]; ok {
		g := s.obstacleOf(p, p.before)
		sized.Width = physics.Pixels(g.Width)
		sized.Height = physics.Pixels(g.Height + g.Step)
	}
	fixed.Thing = &sized
	j := s.jumperWith(effectsOf(p.held, giver)...)
	if j != nil && perfect {
		exact := *j
		exact.Slack = 0
		exact.Margin = 0
		j = &exact
	}
	_, ok := s.siteOf(&fixed, j, 0)
	return ok
}
