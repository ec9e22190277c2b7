package tally

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A danger is what is sure of a hazard that keeps still.
type danger struct {
	// cores hold positions at which the body is in it by more than the margin.
	cores []physics.Rect
	// price is the least damage that a hit whose immunity lasts until then can have done. It is 0 for a hazard that kills outright.
	price int64
}

// A dangerKey names a part of a hazard, as it is for the player of a stage.
type dangerKey struct {
	index int
	stage physics.Stage
}

// meetHazards appends the parts of an area that are not surely in a hazard, and those that are and can pay for it.
func (t *tally) meetHazards(out []outcome, at physics.Area, a account) []outcome {
	w := t.World
	out = append(out, outcome{at, a})
	for _, z := range t.NearRect(w.Hazards, w.Body.Covering(at.Bounds())) {
		if z.Mover != nil {
			continue
		}
		d := t.dangerOf(&z)
		for _, core := range d.cores {
			out = t.meetCore(out, core, d.price)
		}
	}
	return out
}

// meetCore cuts a core out of some outcomes, and charges the runs that are in it.
func (t *tally) meetCore(outcomes []outcome, core physics.Rect, price int64) []outcome {
	kills := price == 0 || t.Measure != Damage && price >= t.Root.Health
	isStopped := func(o outcome) bool { return (kills || t.isExposed(o.account)) && core.Meets(o.Bounds()) }
	t.Work.Pay(work.Lookup, len(outcomes))
	if !slices.ContainsFunc(outcomes, isStopped) || t.stopped() {
		return outcomes
	}
	var after []outcome
	for _, o := range outcomes {
		if !isStopped(o) {
			after = append(after, o)
			continue
		}
		t.Work.Pay(work.Step, 1)
		for _, part := range o.Outside(nil, core) {
			after = append(after, outcome{part, o.account})
		}
		o.Area = o.Within(core)
		o.wounds += price
		o.clock = 0
		if !kills && !o.Empty() && t.affords(o.account) {
			after = append(after, o)
		}
	}
	return after
}

func (t *tally) dangerOf(z *physics.Zone) danger {
	key := dangerKey{z.Index, t.gait.stage}
	d, known := t.dangers[key]
	if !known {
		t.Work.Pay(work.Band, 1)
		d = danger{cores: t.coresOf(z), price: t.priceOf(z)}
		t.dangers[key] = d
	}
	return d
}

// priceOf returns the least damage of a hit that can let a player be in a hazard. A lesser one may have been taken nearby, for its immunity.
func (t *tally) priceOf(z *physics.Zone) int64 {
	if z.Damage == 0 {
		return 0
	}
	return slices.Min(append(t.damagesNear(t.World.Body.Touching(z.Rect)), z.Damage))
}

// damagesNear lists the damage of each hazard that a player in a rectangle may have touched within the time of immunity, moving or not.
func (t *tally) damagesNear(place physics.Rect) (damages []int64) {
	w := t.World
	// A body is never slower, here, than it was in an earlier stage.
	distance := min(t.gait.stride, 1<<36) * (t.immunity() + 1)
	if w.Wrap.X != 0 {
		distance = max(distance, 2*w.Wrap.X)
	}
	near := w.Body.Covering(place)
	near.X0 -= distance + t.Margin
	near.X1 += distance + t.Margin
	for _, hazards := range [...][]physics.Zone{t.Near(w.Hazards, near.X0, near.X1), w.Roamers} {
		t.Work.Pay(work.Scan, len(hazards))
		for i := range hazards {
			if z := &hazards[i]; z.Damage > 0 && z.X0 <= near.X1 && near.X0 <= z.X1 {
				damages = append(damages, z.Damage)
			}
		}
	}
	return damages
}

// coresOf returns rectangles of positions that are in a hazard by more than the margin. The hazard is convex, so a rectangle's corners decide.
func (t *tally) coresOf(z *physics.Zone) (cores []physics.Rect) {
	b := &t.World.Body
	// A quarter of a pixel more makes up for the rounding in physics.Clears.
	depth := -t.Margin - physics.Pixel/4
	whole := b.Touching(z.Rect).Grown(depth)
	isCore := func(r physics.Rect) bool {
		corners := physics.AreaOf(r).Corners()
		isClear := func(p physics.Vec) bool { return b.Clears(z, p, p, depth) }
		return r.X0 <= r.X1 && r.Y0 <= r.Y1 && !slices.ContainsFunc(corners[:], isClear)
	}
	if isCore(whole) {
		return []physics.Rect{whole}
	}
	// A spike or a wedge: for each side, and for all at once, take the least that must be given up there.
	const steps = 16
	dx, dy := (whole.X1-whole.X0)/steps, (whole.Y1-whole.Y0)/steps
	for _, step := range [...]physics.Rect{{X0: dx}, {Y0: dy}, {X1: -dx}, {Y1: -dy}, {X0: dx / 2, Y0: dy / 2, X1: -dx / 2, Y1: -dy / 2}} {
		for n := int64(1); n < steps; n++ {
			r := physics.Rect{X0: whole.X0 + n*step.X0, Y0: whole.Y0 + n*step.Y0, X1: whole.X1 + n*step.X1, Y1: whole.Y1 + n*step.Y1}
			if isCore(r) {
				cores = append(cores, r)
				break
			}
		}
	}
	return cores
}
