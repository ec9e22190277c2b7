package tally

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A gait bounds how the body moves in one stage. It holds in every zone, at every step of fatigue, and with any speed left from an earlier stage.
type gait struct {
	stage            physics.Stage
	world            *physics.World
	ablest, feeblest physics.Body
	terrain
	// pace is the most that a run or a climb moves across in a tick, and rise and fall the most that anything moves up and down.
	pace, rise, fall int64
	// stride is the most that anything moves across in a tick.
	stride int64
	// snap is the most that an engine reaches down for the ground, and lunge the most that the margin moves the body up a slope.
	snap, lunge int64
	// shove is the most that a lift onto a one-way slope moves the body across.
	shove int64
	// jump bounds the first tick of a jump from any ground, airJump that of an air jump, and anyJump that of either.
	jump, airJump, anyJump physics.Speeds
	// The ways to leave each kind of rail.
	offFlat, offSlope, offHanging, offSkim, offLadder, offLoose takeOff
}

// A takeOff bounds the flights from a kind of rail.
type takeOff struct {
	// Speeds bounds the vertical speed of the first tick, and reach its move across.
	physics.Speeds
	reach int64
	// jumpsFor counts the ticks, from the first on, in any of which a jump may begin instead.
	jumpsFor int
	// sinks says that the first tick may pass down through a one-way floor.
	sinks bool
	// heights bounds the height above the take-off after each tick.
	heights []int64
}

// fallPastTheBottom is how far under the level a table of heights goes on, so that no flight outlives it.
const fallPastTheBottom = 1024 * physics.Pixel

// A terrain is what a stage's world may add to a tick's move.
type terrain struct {
	// steepest is the steepest slope that a body stands on, and dip the most that the ground rises or falls under a tick's run.
	steepest, dip int64
	// climb is the speed on a ladder, and 0 if there is none.
	climb int64
	carry physics.Vec
}

func (t *tally) newGait(stage physics.Stage) *gait {
	w := t.WorldAt(stage)
	t.Work.Pay(work.Scan, len(w.Pieces)+len(w.Fields)+len(w.Level.Shapes))
	g := &gait{stage: stage, world: w, ablest: w.Ablest(stage, w.Fields), feeblest: w.Feeblest(stage)}
	// A door may hide a slope, and a body may have left one in an earlier stage.
	g.steepest = max(setting.Steepest(w), setting.Steepest(t.Root))
	if len(w.Ladders) > 0 {
		g.climb = g.ablest.Climb
	}
	g.carry = carryOf(w, g.steepest)
	g.boundRun(t.Margin)
	g.boundRise()
	depth := setting.Depth(t.Root, &g.ablest, g.rise)
	g.boundFall(depth)
	g.boundStride(t.Margin)
	g.boundTakeOffs(t.Margin)
	for _, off := range [...]*takeOff{&g.offFlat, &g.offSlope, &g.offHanging, &g.offSkim, &g.offLadder, &g.offLoose} {
		off.heights = g.envelopeOf(off, depth+fallPastTheBottom)
		// The tables are kept, so they are dear.
		t.Work.Pay(work.Step, len(off.heights))
	}
	return g
}

// boundRun sets the pace, and what slopes make of it and of the margin.
func (g *gait) boundRun(margin int64) {
	g.pace = max(g.ablest.Run, g.climb)
	if g.steepest > 0 {
		// Godot is up to 0.8% faster downhill.
		g.pace += g.pace/100 + 1
	}
	g.ablest.Run = g.pace
	g.dip = g.pace*g.steepest/physics.Fine + 1
	g.snap = setting.Snap(g.dip)
	g.shove = setting.Shove(g.world)
	g.lunge = margin * g.steepest / physics.Fine
}

// boundRise sets the speeds of the jumps, and the fastest rise of any kind.
func (g *gait) boundRise() {
	b := &g.ablest
	g.jump = physics.Speeds{Low: g.slowestJump(g.steepest), High: b.FastestLaunch(g.steepest)}
	g.anyJump = g.jump
	if b.AirJumps > 0 {
		g.airJump = physics.Speeds{Low: g.orPulled(g.feeblest.AirJumpSpeeds().Low), High: b.AirJumpSpeeds().High}
		g.anyJump = joined(g.jump, g.airJump)
	}
	g.rise = max(b.FastestRise(g.steepest), g.climb, g.dip) + g.carry.Y
	if len(g.world.Targets) > 0 {
		g.rise = max(g.rise, b.Bounce+g.carry.Y)
	}
}

// boundFall sets the fastest fall in a level of some depth.
func (g *gait) boundFall(depth int64) {
	b := &g.feeblest
	// A fall need not begin at rest: it may follow a climb down, a jump that inherits a descent, or the last pull on a rise.
	first := g.climb + g.dip + b.Gravity
	b.MaxFall = min(b.MaxFall, first+b.FallSpeed(depth))
	// A climb and a jump downhill are not held to the fastest fall. A tick that lands may go on down a slope.
	downhillJump := g.dip + b.Gravity + b.FallGravity
	g.fall = max(b.MaxFall, g.climb, downhillJump) + g.carry.Y + g.dip
}

// boundStride sets the longest move across.
func (g *gait) boundStride(margin int64) {
	g.stride = g.pace + physics.Skin + margin + g.carry.X
	if g.steepest > 0 {
		// Godot turns a landing along a slope, which makes at most half of the fall into a move across.
		g.stride += g.fall/2 + physics.Skin + g.shove
	}
}

// boundTakeOffs sets the first tick of a flight from each kind of rail.
func (g *gait) boundTakeOffs(margin int64) {
	// Godot has the body on the floor for a tick after the rules do. Coyote time comes after that, and then the jump's own tick.
	jumpsFor := int(g.ablest.CoyoteTicks) + 2
	// Godot pushes a body off a corner by up to a Skin, which may be forward.
	reach := g.pace + physics.Skin
	drop := g.feeblest.SlowestAfter(0)
	g.offFlat = takeOff{Speeds: physics.Speeds{Low: g.slowestJump(0), High: g.ablest.Launch(0, 0)}, reach: reach}
	g.offSlope = takeOff{Speeds: g.jump, reach: reach}
	g.offHanging = takeOff{Speeds: physics.Speeds{Low: drop}, reach: reach, jumpsFor: jumpsFor}
	g.offSkim = takeOff{Speeds: physics.Speeds{Low: drop, High: g.rise}, reach: g.pace}
	g.offLadder = takeOff{Speeds: physics.Speeds{Low: min(drop, -g.climb), High: g.climb}, reach: reach + margin, jumpsFor: jumpsFor, sinks: true}
	g.offLoose = takeOff{Speeds: physics.Speeds{Low: -g.fall, High: g.rise}, reach: reach + margin + g.carry.X, jumpsFor: jumpsFor}
	// A platform may carry the body to the top of a ladder, which it climbs down in the same tick.
	g.offLoose.sinks = len(g.world.Platforms) > 0 && len(g.world.Ladders) > 0
}

// envelopeOf bounds the height of a flight above its take-off after each tick, down to a depth.
func (g *gait) envelopeOf(off *takeOff, depth int64) []int64 {
	flyer := g.ablest
	flyer.CoyoteTicks = int8(off.jumpsFor)
	if off.jumpsFor == 0 {
		return flyer.Envelope(off.High, depth).Heights
	}
	// The first tick may climb or be carried up, and still leave the jump to be made.
	heights := slices.Clone(flyer.Envelope(max(off.High, g.anyJump.High), depth+off.High).Heights)
	for i := range heights {
		heights[i] += off.High
	}
	return heights
}

// carryOf bounds what a platform adds to a tick's move. Solids may turn its carry aside or along the ground, and Godot may lift the body onto it.
func carryOf(w *physics.World, steepest int64) physics.Vec {
	_, speed := w.Fastest()
	var lift int64
	for i := range w.Platforms {
		lift = max(lift, physics.LiftOf(&w.Level.Shapes[w.Platforms[i].Shape]))
	}
	return physics.Vec{X: speed.X + speed.Y, Y: speed.Y + speed.X*steepest/physics.Fine + lift}
}

// slowestJump bounds from below the first tick of a jump from ground that is at most this steep.
func (g *gait) slowestJump(slope int64) int64 {
	b := &g.feeblest
	low := b.Jumps(0, 0).Low
	if b.InheritSlopeSpeed {
		low -= g.pace*slope/physics.Fine + 1
	}
	return g.orPulled(low)
}

// orPulled allows for a jump so slow that gravity, if it acts on the jump's own tick, may be that of a rise or that of a fall.
func (g *gait) orPulled(low int64) int64 {
	if b := &g.feeblest; b.GravityOnJumpTick && low <= 0 {
		return low - max(b.Gravity, b.FallGravity)
	}
	return low
}

// speedsAfter bounds the vertical speed of a flight's next tick, unless it begins the flight's own jump, given that of the tick that it has just made.
func (g *gait) speedsAfter(speeds physics.Speeds) physics.Speeds {
	next := physics.Speeds{Low: g.feeblest.SlowestAfter(speeds.Low), High: g.ablest.FastestAfter(speeds.High)}
	// Air jumps are not counted. The table of heights holds a flight to what they can all add.
	if g.ablest.AirJumps > 0 {
		return joined(next, g.airJump)
	}
	return next
}

// joined returns the least range of speeds that holds two others.
func joined(a, b physics.Speeds) physics.Speeds {
	return physics.Speeds{Low: min(a.Low, b.Low), High: max(a.High, b.High)}
}

// slide returns how much further than its pace Godot moves a body downhill in a tick that lands on a slope at a vertical speed.
// Uphill there is no gain: a body meets a slope only if it rises less steeply, and then its move is shortened.
func (g *gait) slide(vy, slope int64) int64 {
	gain := g.ablest.Overshoot(g.pace, min(vy, 0), -physics.Abs(slope)) - g.pace
	if gain <= physics.Skin {
		return 0
	}
	return gain
}
