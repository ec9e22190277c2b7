package witness

import (
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Counters bound from above what the runs so far have used up. Less of each is never worse.
type Counters struct {
	// Ticks have been played, Age of them since the jump was restored, and Wounds is the health lost.
	Ticks, Age, Wounds int64
}

// Forever stands for a time that has no bound. In it, any adversary can cross any range.
const Forever = 1 << 36

// Lingered returns the counters of a player who has been safe for any length of time.
func (k Counters) Lingered() Counters {
	return Counters{Ticks: Forever, Age: Forever, Wounds: k.Wounds}
}

// join returns bounds that hold for both.
func (k Counters) join(o Counters) Counters {
	return Counters{Ticks: max(k.Ticks, o.Ticks), Age: max(k.Age, o.Age), Wounds: max(k.Wounds, o.Wounds)}
}

// A usage holds the counters of a box.
type usage struct {
	// ticks is the longest that any of the states has been in the segment.
	ticks, age, wounds int32
	// shield is what is left of a stretch of ticks that can hold only one hit. See [tracked.hurt].
	shield int32
}

func (u usage) join(o usage) usage {
	return usage{
		ticks:  max(u.ticks, o.ticks),
		age:    max(u.age, o.age),
		wounds: max(u.wounds, o.wounds),
		shield: min(u.shield, o.shield),
	}
}

// What is known about a box is shared by all its states, so boxes that differ in it are not joined.
type known struct {
	// taken has a bit for each entry of the segment's Takes.
	taken uint32
	// The clock is phase modulo period. A period of 0 says nothing.
	period, phase int32
	// charged is the damage that has been counted for the shield's stretch.
	charged int32
	// The watched adversary's offset, less the body's x, is from near to far.
	near, far int64
}

// agrees reports whether two boxes may be joined. Ranges of distance that overlap are joined too, which
// adds states but loses none. Without that, each tick's jump over a guard would be followed on its own.
func (k known) agrees(o *known) bool {
	overlap := k.near <= o.far && o.near <= k.far
	k.near, k.far = o.near, o.far
	return overlap && k == *o
}

// knowsClock reports whether the clock is known modulo a period.
func (k *known) knowsClock(period int64) bool {
	own := int64(k.period)
	return own != 0 && (own == period || own%period == 0)
}

// advance starts a tick.
func (t *tracked) advance() {
	t.ticks++
	t.age++
	if t.period != 0 {
		t.phase++
		if t.phase == t.period {
			t.phase = 0
		}
	}
	t.shield = max(t.shield-1, 0)
	if t.shield == 0 {
		t.charged = 0
	}
}

// hurt counts a tick in which a run may be hit. Hits are at least the immunity apart, so
// a stretch that long holds at most one, and costs at most the greatest damage met in it.
func (t *tracked) hurt(damage, immunity int64) {
	if t.shield == 0 {
		t.shield = int32(max(immunity, 1))
	}
	t.wounds += max(int32(damage)-t.charged, 0)
	t.charged = max(t.charged, int32(damage))
}

// take applies what an item does to the counters.
func (t *tracked) take(z *physics.Zone) {
	if z.Restores {
		t.age = 0
	}
	if z.Heals > 0 {
		// The hit that was counted may in truth come after the healing, so the next contact counts again.
		t.wounds = max(t.wounds-int32(z.Heals), 0)
		t.shield = 0
		t.charged = 0
	}
}

// elapsed bounds the ticks that a box's runs have played since the level began.
func (c *Checker) elapsed(t *tracked) int64 { return min(c.Before.Ticks+int64(t.ticks), Forever) }

// worldOf returns the world that a box of the segment is in.
func (c *Checker) worldOf(t *tracked) *physics.World {
	if t.taken == 0 || len(c.run.boosts) == 0 {
		return c.run.world
	}
	return c.boostedWorldOf(t)
}

func (c *Checker) boostedWorldOf(t *tracked) *physics.World {
	stage := c.run.world.Stage
	for i, boost := range c.run.boosts {
		if t.taken>>i&1 != 0 {
			stage |= boost
		}
	}
	return c.WorldAt(stage)
}

// keep pools a box at the end of its tick, in the world that what it has taken leads to.
func (c *Checker) keep(next *pool, t *tracked) {
	to := c.worldOf(t)
	if to.Stage == c.World.Stage || t.Empty() {
		next.add(t, c.Work)
		return
	}
	part, unheld := *t, t.X1-t.X0+1
	for _, part.Box = range to.Rebased(nil, c.World, t.Box) {
		c.Work.Pay(work.Step, 1)
		next.add(&part, c.Work)
		unheld -= part.X1 - part.X0 + 1
	}
	// Some stood on a door that has opened.
	part.Area = t.Area
	part.Piece = physics.Airborne
	if unheld != 0 {
		next.add(&part, c.Work)
	}
}
