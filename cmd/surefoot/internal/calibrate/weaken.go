package calibrate

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
)

// limit is the most error that a margin is asked to cover. Past a quarter of the body, a
// difference is one of kind and not of degree. A round body also leaves a ledge early.
func (f *fitter) limit() float64 {
	limit := max(f.player.Height/4, cert.DefaultMargin)
	if !f.body.isBox() {
		limit = max(limit, f.player.Width/2)
	}
	return min(limit, cert.MaxMargin-1)
}

// overshoots reports whether the model does what the controller cannot. A margin moves a take-off
// along the ground, and so makes up for no height at all.
func (f *fitter) overshoots(c comparison) bool {
	return c.over.higher > sameHeight || c.over.across() > f.limit()
}

// covers reports whether a margin is to cover a trial. A player can correct the steering of a
// controller that does more than the profile, but not the arc of its jump, so that gets twice the limit.
func (f *fitter) covers(c comparison) bool {
	if c.move() == plainJump {
		return c.stray <= min(2*f.limit(), cert.MaxMargin-1)
	}
	return c.stray <= f.limit()
}

func (f *fitter) misfits(c comparison) bool { return f.overshoots(c) || !f.covers(c) }

// asked reports whether a proof for the profile could ask for what a trial does.
func (f *fitter) asked(t *trial) bool {
	if t.uses.cut && f.holdsJumps {
		return false
	}
	if t.downhill && f.body.FloorSnap < f.snapNeeded() {
		return false
	}
	p := &f.player
	u := t.uses
	return u.coyote <= p.CoyoteTicks && u.airJumps <= p.AirJumps && u.slope <= p.MaxSlope
}

// testsWith returns the tests that are asked of the profile and use some moves.
func (f *fitter) testsWith(wanted func(uses) bool) []*trial {
	return slices.DeleteFunc(slices.Clone(f.tests), func(t *trial) bool { return !f.asked(t) || !wanted(t.uses) })
}

// worstOf returns the trial that fails a test by the most, if any does.
func (f *fitter) worstOf(trials []*trial, fails func(comparison) bool) (worst comparison, found bool) {
	for _, t := range trials {
		if c := f.compare(t); fails(c) && (!found || c.stray > worst.stray) {
			worst = c
			found = true
		}
	}
	return worst, found
}

// weaken changes the profile until it outdoes the controller in none of the tests. The numbers
// that every proof rests on are fitted again, and any other move that does not fit is taken out.
// After the first exam only an overshoot has the numbers fitted again, since a mere misfit may have no cure.
func (f *fitter) weaken(first bool) error {
	basics := f.testsWith(func(u uses) bool { return u == uses{} })
	needsRefit := func(c comparison) bool { return f.overshoots(c) || first && c.stray > cert.DefaultMargin }
	if _, found := f.worstOf(basics, needsRefit); found {
		f.refit(basics)
	}
	if c, found := f.worstOf(basics, f.overshoots); found {
		return &refusal{"even the safest profile that was found outdoes it: " + f.describe(c), byHand}
	}
	// Every proof takes the plain jump to pass under what the profile's passes under.
	if c := f.compare(f.jump); c.under.higher > f.limit() {
		return &refusal{"a profile that never outdoes it is too weak to describe it: " + f.describe(c), byHand}
	}
	f.weakenCut()
	f.weakenCoyote()
	f.weakenAirJumps()
	f.weakenSlopes()
	return nil
}

// cautiousCost rates the profile on some trials. It prefers fitting most of them exactly to fitting
// all of them roughly, and it keeps well clear of an overshoot, so that other timings do too.
func (f *fitter) cautiousCost(trials []*trial) func() float64 {
	return func() (cost float64) {
		for _, t := range trials {
			c := f.compare(t)
			cost += math.Log1p(c.stray)
			cost += 100 * max(c.over.higher-sameHeight*0.8, 0)
			cost += 10 * max(c.over.across()-f.limit()*2/3, 0)
		}
		return cost / float64(len(trials))
	}
}

// refit fits all the numbers of running, jumping and falling at once.
func (f *fitter) refit(basics []*trial) {
	p := &f.player
	topSpeed := f.player.RunSpeed
	cautious := f.cautiousCost(basics)
	cost := func() float64 {
		// Guards hide a run that is too fast, but a proof against a clock would count on it.
		if p.RunSpeed > topSpeed {
			return math.Inf(1)
		}
		return cautious()
	}
	rates := []*float64{&p.Acceleration, &p.Braking, &p.AirAcceleration, &p.AirBraking}
	// A search cannot scale the zero that stands for "instant", "the same" or "no cap".
	for _, rate := range rates {
		if *rate == 0 {
			*rate = min(2*p.RunSpeed*float64(p.TickRate), fastestRate)
		}
	}
	if p.FallGravity == 0 {
		p.FallGravity = p.Gravity
	}
	moves := []scaling{
		{{&p.JumpSpeed, 1}}, {{&p.Gravity, 1}}, {{&p.FallGravity, 1}}, {{&p.MaxFallSpeed, 1}}, {{&p.RunSpeed, 1}},
		// This one keeps the jump's height, and changes its time.
		{{&p.JumpSpeed, 1}, {&p.Gravity, 2}},
	}
	for _, rate := range rates {
		moves = append(moves, scaling{{rate, 1}})
	}
	descend(cost, moves)
	choose(&p.AirBraking, cost, p.AirBraking, slowestRate)
	for _, field := range append(rates, &p.FallGravity, &p.MaxFallSpeed, &p.RunSpeed, &p.Gravity, &p.JumpSpeed) {
		shorten(field, cost)
	}
}

func (f *fitter) weakenCut() {
	hops := f.testsWith(func(u uses) bool { return u == uses{cut: true} })
	if _, found := f.worstOf(hops, f.misfits); !found {
		return
	}
	tune(&f.player.JumpCut, f.cautiousCost(hops), 0.001, 1, 1, 0)
	if c, found := f.worstOf(hops, f.misfits); found {
		f.leaveOut(shortHop, "with the best jump_cut, "+f.difference(c))
		f.player.JumpCut = 1
		f.holdsJumps = true
	}
}

func (f *fitter) weakenCoyote() {
	var last comparison
	for {
		c, found := f.worstOf(f.testsWith(func(u uses) bool { return u.coyote > 0 }), f.misfits)
		if !found {
			break
		}
		last = c
		// No shorter time is trusted than one that has been seen to work.
		f.player.CoyoteTicks = 0
		for _, t := range f.tests {
			if t.uses.coyote < c.uses.coyote {
				f.player.CoyoteTicks = max(f.player.CoyoteTicks, t.uses.coyote)
			}
		}
	}
	if last.trial != nil {
		f.leaveOut(last.name, fmt.Sprintf("on tick %d after a ledge, %s", last.uses.coyote, f.difference(last)))
	}
}

func (f *fitter) weakenAirJumps() {
	var last comparison
	for {
		c, found := f.worstOf(f.testsWith(func(u uses) bool { return u.airJumps > 0 }), f.misfits)
		if !found {
			break
		}
		last = c
		f.player.AirJumps = c.uses.airJumps - 1
	}
	if last.trial != nil {
		f.leaveOut(f.nameAirJump(f.airJumpsIn(last.trial)), f.describe(last))
	}
}

// nameAirJump names the first air jump that the profile lacks, from the upward speeds of a trial's air jumps.
func (f *fitter) nameAirJump(launches []float64) string {
	name := "an air jump"
	index := f.player.AirJumps
	if index > 0 {
		name = "another air jump"
	}
	// Gravity may act before or after the speed is set.
	doubt := f.player.Gravity / float64(f.player.TickRate) / 2
	_, up := f.speeds(f.jump)
	first := slices.Max(up)
	switch {
	case index >= len(launches):
		return name
	case launches[index] < first-doubt:
		return name + " weaker than the first"
	case launches[index] > first+doubt:
		return name + " stronger than the first"
	}
	return name
}

// weakenSlopes lowers the steepest ground to the last slope that the controller climbs, and jumps from, as the model does.
func (f *fitter) weakenSlopes() {
	climbed := 0.0
	for _, climb := range f.uphill {
		if !f.asked(climb) {
			return
		}
		model := f.follow(climb)
		end := len(climb.Ticks) - 1
		c, found := f.worstOf(f.testsWith(func(u uses) bool { return u == climb.uses }), f.overshoots)
		slopes := fmt.Sprintf("ground steeper than %g degrees", climbed)
		switch {
		case climb.Ticks[end].X < model[end].X/2:
			f.leaveOut(slopes, fmt.Sprintf("in %s, the controller gets less than half as far as the model", climb.name))
		case found:
			f.leaveOut(slopes, f.describe(c))
		default:
			climbed = climb.uses.slope
			continue
		}
		f.player.MaxSlope = climbed
	}
}
