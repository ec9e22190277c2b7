package rhythm

import "github.com/surefoot-pcg/surefoot/challenges"

// An Idea is one thing that a level can teach. The first three are avoid
// challenges and the rest are attacks, in the order of the keys of the [challenges] table.
type Idea int

// The ideas.
const (
	Spikes Idea = iota
	Pits
	Blocks
	Enemies
	Jewels
	Platforms
	// IdeaCount is how many there are.
	IdeaCount

	noIdea Idea = -1
)

func (i Idea) isAttack() bool { return i >= Enemies }

// kind is 0 for an avoid challenge, and 1 for an attack.
func (i Idea) kind() int {
	if i.isAttack() {
		return 1
	}
	return 0
}

// Plain holds each idea in its plain form.
var Plain = [IdeaCount]challenges.Spec{
	Spikes:    {Obstacle: challenges.Spikes},
	Pits:      {Obstacle: challenges.Pit},
	Blocks:    {Obstacle: challenges.Block},
	Enemies:   {Target: challenges.Enemy},
	Jewels:    {Target: challenges.Jewel},
	Platforms: {Target: challenges.Switch, Perch: challenges.OnPlatform},
}

// Combined returns the challenge that joins two ideas, if there is one. Where
// there are two, the flag picks the other.
func Combined(a, b Idea, other bool) (challenges.Spec, bool) {
	a, b = min(a, b), max(a, b)
	if a == noIdea || a == b || a.isAttack() {
		return challenges.Spec{}, false
	}
	spec := Plain[b]
	switch {
	case a == Spikes && b == Pits && other:
		spec.Obstacle = challenges.PillarPit
	case a == Spikes && b == Pits:
		spec.Obstacle = challenges.SpikedPit
	case a == Spikes && b == Blocks && other:
		spec.Obstacle = challenges.Moat
	case a == Spikes && b == Blocks:
		spec.Obstacle = challenges.SpikedBlock
	case a == Pits && b == Blocks:
		return spec, false
	case a == Blocks:
		spec.Perch = challenges.OnPedestal
	default:
		spec.Obstacle = Plain[a].Obstacle
		spec.Perch = max(spec.Perch, challenges.InAir)
	}
	return spec, true
}
