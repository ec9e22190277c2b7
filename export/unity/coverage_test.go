package unity_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/level"
)

// A tick is one step of the Go model, with all that is needed to tell what it exercised.
type tick struct {
	// w is the world of the stage in which the tick began.
	w             *physics.World
	before, after physics.State
	was, is       *physics.Progress
	in            physics.Buttons
	contact       physics.Contact
	outcome       physics.Outcome
}

func (k *tick) had(c physics.Contact) bool { return k.contact&c != 0 }

func (k *tick) takes(such func(*level.Shape) bool) bool {
	for i, gone := range k.is.Taken {
		if gone && !k.was.Taken[i] && such(&k.w.Level.Shapes[i]) {
			return true
		}
	}
	return false
}

func isTarget(s *level.Shape) bool { return s.Kind == level.Target }
func anyZone(*physics.Zone) bool   { return true }
func moves(z *physics.Zone) bool   { return z.Mover != nil }

func (k *tick) harms(z *physics.Zone) bool { return z.Harmful && !k.is.Taken[z.Shape] }

// touches reports whether the tick's move meets such a zone, in the zone's own frame.
func (k *tick) touches(zones []physics.Zone, such func(*physics.Zone) bool) bool {
	for i := range zones {
		z, from, to := &zones[i], physics.Vec{X: k.before.X, Y: k.before.Y}, physics.Vec{X: k.after.X, Y: k.after.Y}
		switch {
		case !such(z):
			continue
		case z.Mover != nil && z.Mover.Period == 0:
			z, from.X, to.X = z.Home, from.X-k.was.Foes[i], to.X-k.is.Foes[i]
		case z.Mover != nil:
			z, from, to = z.Home, from.Minus(z.Mover.Offset(k.was.Clock)), to.Minus(z.Mover.Offset(k.is.Clock))
		}
		if !k.w.Body.Clears(z, from, to, 0) {
			return true
		}
	}
	return false
}

func (k *tick) jumped() bool {
	return k.after.JumpHeld && !k.before.JumpHeld && k.after.VY > max(k.before.VY, 0) && !k.after.Climbing
}

func (k *tick) flying() bool {
	return !k.before.Stands() && !k.after.Stands() && !k.before.Climbing && !k.after.Climbing && k.contact == 0
}

func (k *tick) onSlope(rule level.SlopeSpeed) bool {
	return k.w.Body.SlopeSpeed == rule && k.before.Grounded() && k.after.Grounded() && k.after.Y != k.before.Y
}

func (k *tick) onOneWay() bool {
	slab := &k.w.Slabs[k.w.SlabAt(k.after.X)]
	return slices.ContainsFunc(slab.Layers, func(l physics.Layer) bool { return l.OneWay && l.Piece == k.after.Piece })
}

// easing reports a change of speed that is not yet complete.
func (k *tick) easing(grounded, steered bool) bool {
	across := k.in & (physics.Left | physics.Right)
	return k.before.Grounded() == grounded && (across == physics.Left || across == physics.Right) == steered && !k.after.Climbing &&
		k.after.VX != k.before.VX && k.after.VX != 0 && physics.Abs(k.after.VX) != k.w.Body.Run
}

func (k *tick) wrappedAcross() bool {
	return k.w.Wrap.X > 0 && 2*physics.Abs(k.after.X-k.before.X) > k.w.Wrap.X
}

// A meeting is something that the vectors must cover, and whether a tick has it.
type meeting struct {
	name string
	met  bool
}

func (k *tick) movement() []meeting {
	b, had := &k.w.Body, k.had
	return []meeting{
		{"landing", had(physics.Landed)},
		{"ledge", had(physics.WalkedOff)},
		{"flat ceiling", had(physics.HitCeiling)},
		{"wall on foot", had(physics.HitWall) && k.before.Grounded()},
		{"wall in the air", had(physics.HitWall) && !k.before.Grounded()},
		{"glance rising", had(physics.Glanced) && k.before.VY > 0},
		{"glance falling", had(physics.Glanced) && k.before.VY < 0},
		{"one-way landing", had(physics.Landed) && k.after.Grounded() && k.onOneWay()},
		{"godot slope", k.onSlope(level.SlopeGodot)},
		{"along slope", k.onSlope(level.SlopeAlong)},
		{"horizontal slope", k.onSlope(level.SlopeHorizontal)},
		{"acceleration", k.easing(true, true)},
		{"braking", k.easing(true, false)},
		{"air acceleration", k.easing(false, true)},
		{"air braking", k.easing(false, false)},
		{"jump", k.jumped() && k.before.Grounded()},
		{"coyote jump", k.jumped() && !k.before.Stands() && k.before.Coyote > 0},
		{"air jump", k.after.AirJumps < k.before.AirJumps},
		{"jump off a ladder", k.jumped() && k.before.Climbing},
		{"gravity on the jump tick", k.jumped() && b.GravityOnJumpTick},
		{"inherited slope speed", k.jumped() && k.before.Grounded() && k.after.VY != b.Launch(0, 0)},
		{"jump cut", k.flying() && k.before.JumpHeld && k.after.VY >= 0 && k.after.VY < b.Pull(k.before.VY)},
		{"fall gravity", k.flying() && k.before.VY < 0 && b.FallGravity != b.Gravity},
		{"fall cap", k.after.VY == -b.MaxFall},
		{"climb up", k.after.Climbing && k.after.Y > k.before.Y},
		{"climb down", k.after.Climbing && k.after.Y < k.before.Y},
		{"item", k.takes(func(s *level.Shape) bool { return s.Kind == level.Item })},
		{"stomp", k.takes(isTarget) && b.Bounce == 0},
		{"bounce", k.takes(isTarget) && b.Bounce > 0},
		{"hazard", k.outcome == physics.Died && k.touches(k.w.Hazards, anyZone)},
		{"harmful target", k.outcome == physics.Died && k.touches(k.w.Targets, k.harms)},
		{"deadly edge", !k.w.Alive.Holds(k.after.X, k.after.Y)},
		{"win", k.outcome == physics.Won},
		{"goal withheld", k.outcome == physics.Playing && k.w.AtGoal(k.after.X, k.after.Y)},
		{"wrap on foot", k.wrappedAcross() && k.after.Grounded()},
		{"wrap in the air", k.wrappedAcross() && !k.after.Grounded()},
		{"wrap downward", k.w.Wrap.Y > 0 && 2*(k.after.Y-k.before.Y) > k.w.Wrap.Y},
		{"far from the origin", k.after.X > 500_000*physics.Pixel},
	}
}

// effects lists what the power-ups, the zones and the doors did.
func (k *tick) effects() []meeting {
	first, b, next := &k.w.At(0).Body, &k.w.Body, k.w.At(k.is.Stage)
	var fields []physics.Effect
	for i := range k.w.Fields {
		if z := &k.w.Fields[i]; k.before.Riding == 0 && z.Holds(k.before.X, k.before.Y) {
			fields = append(fields, *z.Effect)
		}
	}
	zoned, speed, airJump := *b, physics.Abs(k.after.VX), k.after.AirJumps < min(k.before.AirJumps, 0)
	if len(fields) > 0 {
		zoned = b.With(&fields[0])
	}
	refused := k.flying() && k.after.JumpHeld && !k.before.JumpHeld && k.before.Coyote == 0 && k.after.AirJumps == k.before.AirJumps
	door := func(open bool) func(physics.Zone) bool {
		return func(z physics.Zone) bool {
			return (k.was.Stage&z.Boost != 0) == open && b.Touching(z.Rect).Grown(2).Holds(k.after.X, k.after.Y)
		}
	}
	opens := k.outcome == physics.Playing && slices.ContainsFunc(k.w.Doors, func(z physics.Zone) bool { return z.Boost&k.is.Stage&^k.was.Stage != 0 })
	return []meeting{
		{"higher jump", k.jumped() && b.Jump > first.Jump},
		{"lower jump", k.jumped() && b.Jump < first.Jump},
		{"faster run", speed == b.Run && b.Run > first.Run},
		{"slower run", speed == b.Run && b.Run < first.Run},
		{"no run left", speed == 1 && zoned.Run == 1},
		{"lighter", k.flying() && b.Gravity < first.Gravity},
		{"heavier", k.flying() && b.Gravity > first.Gravity},
		{"added air jump", airJump && b.ExtraJumps > 0},
		{"air jump taken away", refused && k.after.AirJumps > 0},
		{"two power-ups", bits.OnesCount64(uint64(k.was.Stage)) > 1 && *b != *first},
		{"zone's jump", k.jumped() && zoned.Jump != b.Jump},
		{"zone's run", speed == zoned.Run && zoned.Run != b.Run},
		{"zone's gravity", k.flying() && zoned.Gravity != b.Gravity},
		{"zone's air jump", airJump && zoned.ExtraJumps > b.ExtraJumps},
		{"overlapping zones", len(fields) > 1 && fields[0] != fields[1]},
		{"shut door", k.had(physics.HitWall) && slices.ContainsFunc(k.w.Doors, door(false))},
		{"open door", slices.ContainsFunc(k.w.Doors, door(true))},
		{"item as a key", opens && !k.takes(isTarget)},
		{"target as a key", opens && k.takes(isTarget)},
		{"ground renumbered", opens && k.before.Grounded() && k.after.Grounded() && k.after.Piece != k.before.Piece && len(next.Pieces) != len(k.w.Pieces)},
		{"door opens underfoot", opens && k.before.Grounded() && !k.after.Stands() && k.after.VY == 0 && k.contact == 0},
	}
}

// motion lists what the platforms and the other moving things did.
func (k *tick) motion() []meeting {
	var ride physics.Vec
	var solid bool
	if k.before.Riding != 0 {
		z := &k.w.Platforms[k.before.Riding-1]
		ride, solid = z.Mover.Offset(k.is.Clock).Minus(z.Mover.Offset(k.was.Clock)), z.Solid
	}
	rode, rides, died := k.before.Riding != 0, k.after.Riding != 0, k.outcome == physics.Died
	var moved, waits, hurried, stopped bool
	for i := range k.w.Roamers {
		m, move := k.w.Roamers[i].Mover, k.is.Foes[i]-k.was.Foes[i]
		moved, waits = moved || move != 0 && move == k.was.Wills[i], waits || k.is.Clock == m.Waits && k.was.Wills[i] != 0
		hurried = hurried || move != 0 && physics.Abs(move) == m.Speed.X && move != k.was.Wills[i]
		stopped = stopped || move != 0 && physics.Abs(move) < min(m.Speed.X, physics.Abs(k.was.Wills[i]))
	}
	return []meeting{
		{"boarding from the air", rides && !k.before.Stands()},
		{"lifted off the ground", rides && k.before.Grounded()},
		{"from one platform to another", rode && rides && k.before.Riding != k.after.Riding},
		{"carried across", rides && ride.X != 0},
		{"carried up", rides && ride.Y > 0},
		{"carried down", rides && ride.Y < 0},
		{"carried through a leap", rides && physics.Abs(ride.X)+physics.Abs(ride.Y) > 30*physics.Pixel},
		{"carried into a wall", ride.X != 0 && k.had(physics.HitWall)},
		{"carried into a ceiling", ride.Y > 0 && k.had(physics.HitCeiling|physics.Glanced) && !rides},
		{"set down on the ground", ride.Y < 0 && k.after.Grounded()},
		{"riding a solid", rides && solid},
		{"riding a one-way platform", rode && rides && !solid},
		{"jump off a platform", rode && k.jumped()},
		{"walk off a platform", rode && !k.after.Stands() && k.after.VY == 0 && k.contact == 0},
		{"shoved", k.had(physics.Shoved)},
		{"moving hazard", died && k.touches(k.w.Hazards, moves)},
		{"moving target", k.takes(func(s *level.Shape) bool { return s.Motion != nil })},
		{"patrolling enemy", died && k.touches(k.w.Targets, func(z *physics.Zone) bool { return moves(z) && k.harms(z) })},
		{"adversary's move", moved},
		{"adversary's last wait", waits},
		{"adversary's top speed", hurried},
		{"adversary's range", stopped},
		{"adversary's touch", died && k.touches(k.w.Roamers, anyZone)},
	}
}

// limits lists what the clock and the counters did.
func (k *tick) limits() []meeting {
	hurts := func(least int64) func(*physics.Zone) bool {
		return func(z *physics.Zone) bool { return z.Damage >= least }
	}
	hit, tired := k.is.Wounds > k.was.Wounds, k.w.Fatigue.At(k.was.Age)
	return []meeting{
		{"out of time", k.w.TimeLimit > 0 && k.is.Clock > k.w.TimeLimit},
		{"wound", hit && k.outcome == physics.Playing},
		{"wound from an adversary", hit && k.touches(k.w.Roamers, hurts(1))},
		{"the greater of two wounds", hit && k.touches(k.w.Hazards, hurts(2)) && k.touches(k.w.Hazards, func(z *physics.Zone) bool { return z.Damage == 1 })},
		{"immunity", !hit && k.is.Immune > 0 && k.touches(k.w.Hazards, hurts(1))},
		{"out of health", hit && k.is.Wounds >= k.w.Health},
		{"healing", k.is.Wounds < k.was.Wounds},
		{"healing past full", k.was.Wounds > 0 && k.takes(func(s *level.Shape) bool { return int64(s.Heals) > k.was.Wounds })},
		{"tired jump", k.jumped() && tired > 0},
		{"jump past the last step of fatigue", k.jumped() && tired > 0 && k.was.Age/k.w.Fatigue.Every > tired},
		{"restored", tired > 0 && k.is.Age == 0},
	}
}

// A coverage counts how often each thing has been met.
type coverage map[string]int

func (c coverage) add(meetings []meeting) {
	for _, m := range meetings {
		if m.met {
			c[m.name]++
		}
	}
}

// rare returns the names of the things that have not yet been met often.
func (c coverage) rare(all []meeting) (names []string) {
	for _, m := range all {
		if c[m.name] < int(testenv.Count(2, 10)) {
			names = append(names, m.name)
		}
	}
	return names
}

// require fails the test unless each of the things has been met often.
func (c coverage) require(t *testing.T, all []meeting) {
	t.Helper()
	for _, name := range c.rare(all) {
		t.Errorf("only %d ticks cover %q", c[name], name)
	}
	t.Logf("%d things are covered: %v", len(all), c)
}
