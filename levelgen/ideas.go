package levelgen

import "github.com/surefoot-pcg/surefoot/challenges"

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

var plainSpecs = [ideas]challenges.Spec{
	spikes:    {Obstacle: challenges.Spikes},
	pits:      {Obstacle: challenges.Pit},
	blocks:    {Obstacle: challenges.Block},
	enemies:   {Target: challenges.Enemy},
	jewels:    {Target: challenges.Jewel},
	platforms: {Target: challenges.Switch, Perch: challenges.OnPlatform},
}

// plainest returns the form of an idea that needs the least room.
func (s *stage) plainest(i idea) challenges.Spec {
	spec := plainSpecs[i]
	spec.Window = s.NarrowestWindow()
	return spec
}

// combined returns the challenge that joins two ideas, if there is one. Where
// there are two, the flag picks the other.
func combined(a, b idea, other bool) (challenges.Spec, bool) {
	a, b = min(a, b), max(a, b)
	if a == noIdea || a == b || a.isAttack() {
		return challenges.Spec{}, false
	}
	spec := plainSpecs[b]
	switch {
	case a == spikes && b == pits:
		spec.Obstacle = pick(other, challenges.PillarPit, challenges.SpikedPit)
	case a == spikes && b == blocks:
		spec.Obstacle = pick(other, challenges.Moat, challenges.SpikedBlock)
	case a == pits && b == blocks:
		return spec, false
	case a == blocks:
		spec.Perch = challenges.OnPedestal
	default:
		spec.Obstacle, spec.Perch = plainSpecs[a].Obstacle, max(spec.Perch, challenges.InAir)
	}
	return spec, true
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

var (
	obstacleNames = [...]string{
		challenges.Spikes: "spikes", challenges.Block: "block", challenges.SpikedBlock: "spiked block", challenges.Pit: "pit",
		challenges.SpikedPit: "spiked pit", challenges.PillarPit: "pillar pit", challenges.Moat: "moat",
	}
	targetNames = [...][4]string{
		challenges.Enemy:  {"enemy", "flying enemy", "", "enemy on block"},
		challenges.Jewel:  {"jewel", "high jewel", "", "jewel on block"},
		challenges.Switch: {"", "", "platform", "switch on block"},
	}
)

// nameOf says what a challenge is, for pictures and reports.
func nameOf(spec *challenges.Spec) string {
	obstacle, target := obstacleNames[spec.Obstacle], targetNames[spec.Target][spec.Perch]
	if obstacle != "" && target != "" {
		return target + " over " + obstacle
	}
	return obstacle + target
}
