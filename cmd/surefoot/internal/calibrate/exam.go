package calibrate

import (
	"math/rand/v2"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// An examiner sets trials that a profile was not fitted to: each thing that a proof may ask of it, at drawn timings.
type examiner struct {
	planner
	random *rand.Rand
}

// newExam returns the same trials for the same player and seed.
func newExam(player *level.Player, seed uint64) []*trial {
	e := examiner{planner{player}, rand.New(rand.NewPCG(seed, 0))}
	// The long run-up comes first, and then three that may be too short for top speed.
	trials := e.fixed()
	for _, runUp := range []float64{1.5, e.between(0.02, 0.1), e.between(0.1, 0.3), e.between(0.3, 0.8)} {
		trials = slices.Concat(trials, e.afterRunUp(runUp), e.fromLedge(runUp), e.withAirJumps())
	}
	return trials
}

func (e examiner) between(low, high float64) float64 { return low + (high-low)*e.random.Float64() }

// partOfRise holds buttons for a drawn share of the time that a jump rises for.
func (e examiner) partOfRise(hold string, low, high float64) step {
	return e.hold(hold, e.between(low, high)*e.riseTime())
}

// jumpAndHold jumps with a direction held, and waits until the body has left the ground.
func jumpAndHold(direction string) step { return until(direction+"J", "airborne") }

// deep is a fall that is longer than most levels have.
func (e examiner) deep() float64 { return min(max(4*e.rise(), 8*e.Height), reach/2) }

func (e examiner) fixed() []*trial {
	ceiling := floor(box(-reach, e.Height+e.rise()*e.between(0.2, 0.7), reach, reach))
	trials := []*trial{
		e.on(floor(), "a run to the left", e.hold("L", 1.5), e.hold("", 1)),
		e.on(floor(), "a running jump to the left", e.hold("L", 1.5), jumpAndHold("L"), until("LJ", "grounded")),
		e.on(ceiling, "a jump under a ceiling", jumpAndHold(""), until("J", "grounded")),
		e.on(e.wall(reach), "a jump up a wall", e.hold("R", 0.5), e.hold("RJ", e.riseTime())),
		e.on(terrace(brink, e.deep()), "a jump into a deep pit", jumpAndHold("R"), until("RJ", "grounded")),
		e.offLedge(2*e.Width+brink, e.deep(), ledgeFall, until("R", "grounded")),
		e.offLedge(2*e.Width+brink, e.deep(), "a stop in a fall", e.partOfRise("R", 0.2, 0.6), until("", "grounded")),
	}
	if e.AirJumps > 0 {
		beside := e.on(e.wall(reach), "an air jump beside a wall", e.hold("R", 0.5), e.hold("RJ", 0.8*e.riseTime()), during("R", 1), e.hold("RJ", e.riseTime()))
		trials = append(trials, beside.using(uses{airJumps: 1}))
	}
	return trials
}

func (e examiner) afterRunUp(seconds float64) []*trial {
	runUp := e.hold("R", seconds)
	jump := jumpAndHold("R")
	hop := e.on(floor(), shortHop, runUp, jump, e.partOfRise("RJ", 0, 0.8), until("R", "grounded"))
	return []*trial{
		e.on(floor(), "a run and a stop", runUp, e.hold("", 1)),
		e.on(floor(), "a turn on the ground", runUp, e.hold("L", 1)),
		e.on(floor(), "a running jump", runUp, jump, until("RJ", "grounded")),
		e.on(floor(), "a standing jump, steered", jumpAndHold(""), e.partOfRise("J", 0, 1.2), until("RJ", "grounded")),
		e.on(floor(), "a stop in the air", runUp, jump, e.partOfRise("RJ", 0, 1.2), until("J", "grounded")),
		e.on(floor(), "a turn in the air", runUp, jump, e.partOfRise("RJ", 0, 1.2), until("LJ", "grounded")),
		hop.using(uses{cut: true}),
	}
}

func (e examiner) fromLedge(runUp float64) []*trial {
	ledge := min(runUp*e.RunSpeed, reach/4) + brink
	depth := e.between(0.3, 1) * e.deep()
	trials := []*trial{e.offLedge(ledge, depth, ledgeFall, until("R", "grounded"))}
	if e.CoyoteTicks > 0 {
		for _, late := range []int{e.CoyoteTicks, 1 + e.random.IntN(e.CoyoteTicks)} {
			jump := e.offLedge(ledge, e.deep(), "a jump in coyote time", during("R", late-1), e.hold("RJ", e.riseTime()), until("RJ", "grounded"))
			trials = append(trials, jump.using(uses{coyote: late}))
		}
	}
	if e.AirJumps > 0 {
		count := 1 + e.random.IntN(e.AirJumps)
		if runUp > 1 {
			count = e.AirJumps
		}
		steps := slices.Concat([]step{during("R", e.CoyoteTicks)}, e.airJumps(count), []step{until("RJ", "grounded")})
		trials = append(trials, e.offLedge(ledge, 2*e.deep(), "an air jump after a ledge", steps...).using(uses{airJumps: count}))
	}
	return trials
}

// airJumps makes some air jumps. Before each, the button is up for as long as a late press leaves it so.
func (e examiner) airJumps(count int) (steps []step) {
	for range count {
		released := 1 + e.random.IntN(cert.DefaultSlack(e.TickRate)+1)
		steps = append(steps, during("R", released), e.partOfRise("RJ", 0.3, 1.5))
	}
	return steps
}

func (e examiner) withAirJumps() (trials []*trial) {
	pit := terrace(brink, e.rise())
	for count := 1; count <= e.AirJumps; count++ {
		steps := slices.Concat([]step{jumpAndHold("R"), e.partOfRise("RJ", 0.3, 1.6)}, e.airJumps(count), []step{until("RJ", "grounded")})
		trials = append(trials, e.on(pit, "an air jump", steps...).using(uses{airJumps: count}))
	}
	if e.AirJumps > 0 {
		hop := e.on(pit, "an air jump let go early", jumpAndHold("R"), e.partOfRise("RJ", 0.8, 1.2), during("R", 1), e.partOfRise("RJ", 0.1, 0.7), until("R", "grounded"))
		trials = append(trials, hop.using(uses{airJumps: 1, cut: true}))
	}
	return trials
}
