package levelgen

import "github.com/surefoot-pcg/surefoot/internal/fit"

// An idea is one thing that a level can teach. The first three are avoid
// challenges and the rest are attacks, in the order of the keys of [Weights].
type idea int

const (
	spikes idea = iota
	pits
	blocks
	enemies
	jewels
	platforms
	ideas

	noIdea idea = -1
)

func (i idea) isAttack() bool { return i >= enemies }

var plainPlans = [ideas]fit.Plan{
	spikes:    {Obstacle: fit.Spikes},
	pits:      {Obstacle: fit.Pit},
	blocks:    {Obstacle: fit.Block},
	enemies:   {Quarry: fit.Enemy},
	jewels:    {Quarry: fit.Jewel},
	platforms: {Quarry: fit.Switch, Perch: fit.OnPlatform},
}

// plainest returns the form of an idea that needs the least room.
func (s *stage) plainest(i idea) fit.Plan {
	plan := plainPlans[i]
	plan.Window = s.NarrowestWindow()
	return plan
}

// combined returns the challenge that joins two ideas, if there is one. Where
// there are two, the flag picks the other.
func combined(a, b idea, other bool) (fit.Plan, bool) {
	a, b = min(a, b), max(a, b)
	if a == noIdea || a == b || a.isAttack() {
		return fit.Plan{}, false
	}
	plan := plainPlans[b]
	switch {
	case a == spikes && b == pits:
		plan.Obstacle = pick(other, fit.PillarPit, fit.SpikedPit)
	case a == spikes && b == blocks:
		plan.Obstacle = pick(other, fit.Moat, fit.SpikedBlock)
	case a == pits && b == blocks:
		return plan, false
	case a == blocks:
		plan.Perch = fit.OnPedestal
	default:
		plan.Obstacle, plan.Perch = plainPlans[a].Obstacle, max(plan.Perch, fit.InAir)
	}
	return plan, true
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

var (
	obstacleNames = [...]string{
		fit.Spikes: "spikes", fit.Block: "block", fit.SpikedBlock: "spiked block", fit.Pit: "pit",
		fit.SpikedPit: "spiked pit", fit.PillarPit: "pillar pit", fit.Moat: "moat",
	}
	quarryNames = [...][4]string{
		fit.Enemy:  {"enemy", "flying enemy", "", "enemy on block"},
		fit.Jewel:  {"jewel", "high jewel", "", "jewel on block"},
		fit.Switch: {"", "", "platform", "switch on block"},
	}
)

// nameOf says what a challenge is, for pictures and reports.
func nameOf(plan *fit.Plan) string {
	obstacle, quarry := obstacleNames[plan.Obstacle], quarryNames[plan.Quarry][plan.Perch]
	if obstacle != "" && quarry != "" {
		return quarry + " over " + obstacle
	}
	return obstacle + quarry
}
