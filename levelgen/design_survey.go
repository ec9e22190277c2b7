package levelgen

import (
	"cmp"
	"slices"
	"sort"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A survey is a plan's pieces from left to right, measured against the player. The last is the goal.
type survey struct {
	// The stage is the plain player's, with the room overhead that the ablest one needs.
	*stage
	plain  stage
	pieces []*piece
	// things holds the plan's things and then its goal.
	things []Thing
	// asked is the length of the level if the goal has no place of its own.
	asked float64
}

func newSurvey(plan *Plan) (*survey, error) {
	s := &survey{things: plan.named(), asked: plan.Level.Length}
	if err := s.setStage(plan.Config); err != nil {
		return nil, err
	}
	// A zone is cut short, in the order, where the next one begins. The two then overlap like any other pieces.
	order := map[*piece]int64{}
	var zones []*piece
	for i := range plan.Things {
		p := &piece{Thing: &s.things[i], x: s.units(s.things[i].X)}
		if s.pieces, order[p] = append(s.pieces, p), 2*p.x; p.Kind == kindZone {
			zones = append(zones, p)
		}
	}
	slices.SortStableFunc(zones, func(a, b *piece) int { return cmp.Compare(a.x, b.x) })
	for i, zone := range zones {
		edge := &piece{Thing: zone.Thing, x: zone.x + s.units(zone.Width), leaving: true, entry: zone}
		if order[edge] = 2 * edge.x; i+1 < len(zones) {
			order[zones[i+1]] = max(order[zones[i+1]], order[zone]+2)
			order[edge] = min(order[edge], order[zones[i+1]]-1)
		}
		s.pieces, order[edge] = append(s.pieces, edge), max(order[edge], order[zone])
	}
	slices.SortStableFunc(s.pieces, func(a, b *piece) int { return cmp.Compare(order[a], order[b]) })
	s.pieces = append(s.pieces, &piece{Thing: &s.things[len(plan.Things)], x: s.units(plan.Goal.X)})
	s.measure()
	return s, nil
}

func (s *survey) setStage(cfg Config) error {
	// The goal sets the length, and a level that is too short is a conflict that can be mended.
	cfg.Level.Length = level.MaxSize
	plain, err := newStage(&cfg)
	if err == nil {
		s.stage, s.plain = plain, *plain
	}
	return err
}

func (s *survey) goal() *piece { return s.pieces[len(s.pieces)-1] }

// jumperWith returns the player under some effects, or nil if they then cannot jump.
func (s *survey) jumperWith(effects ...level.Effect) *challenges.Jumper {
	j, jumps := s.plain.Jumper, true
	for _, e := range effects {
		j, jumps = j.With(e)
	}
	if !jumps || j.Body.Run < s.plain.Body.Run/8 || j.Body.AirJumps > mostAirJumps {
		return nil
	}
	return j
}

// effectsOf lists the effects of the pieces, but for one.
func effectsOf(held []*piece, but *piece) (effects []level.Effect) {
	for _, p := range held {
		if p != but {
			effects = append(effects, p.effect)
		}
	}
	return effects
}

// heldAfter returns what acts on the player beyond the piece, given what did before it.
func (p *piece) heldAfter(held []*piece) []*piece {
	held = slices.Clone(held)
	zone := slices.IndexFunc(held, func(h *piece) bool { return h.Kind == kindZone })
	switch {
	case p.leaving && zone >= 0:
		return held[:zone]
	case p.leaving || p.Kind != kindPowerUp && p.Kind != kindZone:
		return held
	case zone >= 0:
		return slices.Insert(held, zone, p)
	}
	return append(held, p)
}

// measure follows the player along the pieces, and finds each one's least site.
func (s *survey) measure() {
	frame := s.plain
	s.stage, frame.length = &frame, max(s.goal().x, px)
	floats := s.goal().X == 0
	if floats {
		frame.length = s.units(s.asked)
		s.goal().x = frame.length
	}
	var held, keys []*piece
	j := s.plain.Jumper
	for i, p := range s.pieces {
		p.held, p.before, p.after, p.effect, p.key, p.tap = held, j, j, p.Effect, nil, 0
		if p.Kind == kindPowerUp || p.Kind == kindZone {
			if p.effect == (level.Effect{}) && !p.leaving {
				p.effect = s.reward(i)
			}
			held = p.heldAfter(held)
			j = s.jumperWith(effectsOf(held, nil)...)
			p.after = j
		}
		for _, key := range keys {
			if p.Kind == kindDoor && (p.Key == "" || p.Key == key.Name) {
				p.key = key
			}
		}
		if zone := len(p.held) - 1; p.isPickup() && zone >= 0 && p.held[zone].Kind == kindZone {
			if outside := s.jumperWith(effectsOf(p.held[:zone], nil)...); outside != nil {
				p.tap = outside.Body.Tap(int(s.Slack))
			}
		}
		s.castAct(i)
		if p.site, p.fits = s.siteOf(p, p.before, 0); p.rejection != "" {
			p.fits = false
		}
		if p.Kind == kindKey {
			keys = append(keys, p)
		}
	}
	if s.makeHeadroom(); floats {
		s.goal().x -= s.goal().end() + s.finish - s.length
	}
}

// makeHeadroom lowers the stage by as much as all the helpful effects together add to a flight.
func (s *survey) makeHeadroom() {
	ablest, best := s.plain.Body, physics.Effect{Gravity: whole}
	for _, p := range s.pieces {
		e := ablest.NewEffect(&p.effect)
		help := physics.Effect{Jump: max(e.Jump, 0), Run: max(e.Run, 0), Gravity: min(e.Gravity, whole), AirJumps: e.AirJumps}
		if p.Kind == kindPowerUp {
			ablest = ablest.With(&help)
		} else {
			best = physics.Effect{Jump: max(best.Jump, help.Jump), Run: max(best.Run, help.Run), Gravity: min(best.Gravity, help.Gravity)}
		}
	}
	ablest = ablest.With(&best)
	ablest.AirJumps, ablest.ExtraJumps = ablest.AirJumps+ablest.ExtraJumps, 0
	s.makeRoom(s.Jumper, ablest)
}

// heights returns the range of heights that the ground may have before a piece, for it and all after it to have room.
func (s *survey) heights(from int) (low, high int64) {
	var ground, lowest, highest int64
	for _, p := range s.pieces[from:] {
		if highest = max(highest, ground+s.topOf(&p.site)); p.act != nil {
			highest = max(highest, ground+p.act.stands)
		}
		ground += p.site.Ground.End().Y
		lowest, highest = min(lowest, ground), max(highest, ground)
	}
	return s.low - lowest, s.RoundDown(s.loft - highest)
}

// topOf returns the height of the highest thing in a site that can be stood on or bounced from.
func (s *survey) topOf(site *challenges.Site) (top int64) {
	for _, thing := range site.Shapes {
		if thing.Kind == level.Solid || thing.Kind == level.OneWay || thing.Kind == level.Target && s.Body.Bounce > 0 {
			top = max(top, thing.Points[len(thing.Points)-1].Y)
		}
	}
	return top
}

// startRoom is the least level ground before the first buffer zone: for a start a tap wide, and the run-up from it.
func (s *survey) startRoom() int64 {
	return s.RoundUp(s.Body.HalfWidth+px) + s.RoundUp(s.Body.Tap(int(s.Slack))) + s.lead()
}

// lead is how far the player may run from rest before the next segment can begin.
func (s *survey) lead() int64 { return s.RoundUp(s.RunUp() + s.Overrun() + s.Body.HalfWidth) }

// effect returns so many steps of the boost: px/s, air jumps, or hundredths of gravity.
func (b Boost) effect(steps int) level.Effect {
	switch b {
	case boostSpeed:
		return level.Effect{RunSpeed: float64(steps)}
	case boostAirJump:
		return level.Effect{AirJumps: steps}
	case boostGravity:
		return level.Effect{GravityScale: float64(100-steps) / 100}
	}
	return level.Effect{JumpSpeed: float64(steps)}
}

// most returns the largest boost that is ever worked out: one that doubles the jump's speed or the run's, quarters gravity, or adds two air jumps.
func (b Boost) most(p *level.Player) int {
	if b == boostAirJump {
		return 2
	}
	return int(pick(b == boostGravity, 75, min(pick(b == boostSpeed, p.RunSpeed, p.JumpSpeed), largestGain)))
}

// leastSteps returns the least number of steps up to most that works, or false. It walks up in strides
// before it halves, since too large a boost can fail where a smaller one works.
func leastSteps(most int, works func(steps int) bool) (int, bool) {
	if works(0) {
		return 0, true
	}
	stride := most/16 + 1
	for from := 0; from < most; from += stride {
		if to := min(from+stride, most); works(to) {
			return from + 1 + sort.Search(to-from-1, func(n int) bool { return works(from + 1 + n) }), true
		}
	}
	return 0, false
}

func (s *survey) passes(p *piece, effects []level.Effect) bool {
	_, ok := s.siteOf(p, s.jumperWith(effects...), 0)
	return ok
}

// reward works out the effect of a power-up or a zone that has none: the least with which the player passes, with
// all the slack and margin, every jump before the zone ends or another such thing can help.
func (s *survey) reward(index int) level.Effect {
	giver := s.pieces[index]
	boost := cmp.Or(giver.Boosts, pick(giver.Kind == kindZone, boostGravity, boostJump))
	held, need := giver.heldAfter(giver.held), 0
	for _, p := range s.pieces[index+1:] {
		if p.Thing == giver.Thing || p.Kind == kindPowerUp || p.Kind == kindZone && p.Effect == (level.Effect{}) && !p.leaving {
			break
		}
		if p.effect = p.Effect; p.isJump() {
			steps, _ := leastSteps(boost.most(&s.cfg.Player), func(steps int) bool {
				giver.effect = boost.effect(steps)
				return s.passes(p, effectsOf(held, nil))
			})
			need = max(need, steps)
		}
		held = p.heldAfter(held)
	}
	// One that nothing needs is a small treat.
	return boost.effect(cmp.Or(need, max(boost.most(&s.cfg.Player)/10, 1)))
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
		g := s.givenOf(p, p.before)
		sized.Width, sized.Height = physics.Pixels(g.Width), physics.Pixels(g.Height+g.Step)
	}
	fixed.Thing = &sized
	j := s.jumperWith(effectsOf(p.held, giver)...)
	if j != nil && perfect {
		exact := *j
		exact.Slack, exact.Margin, j = 0, 0, &exact
	}
	_, ok := s.siteOf(&fixed, j, 0)
	return ok
}
