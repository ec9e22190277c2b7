package rhythm

import "github.com/surefoot-pcg/surefoot/challenges"

// An Idea is one thing that a level can teach. The first three are avoid
// challenges and the rest are attacks, in the order of the keys of the [challenges] table.
type Idea int

// The ideas.
const (
	spikes Idea = iota
	pits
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
	spikes:    {Obstacle: challenges.Spikes},
	pits:      {Obstacle: challenges.Pit},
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
	case a == spikes && b == pits && other:
		spec.Obstacle = challenges.PillarPit
	case a == spikes && b == pits:
		spec.Obstacle = challenges.SpikedPit
	case a == spikes && b == Blocks && other:
		spec.Obstacle = challenges.Moat
	case a == spikes && b == Blocks:
		spec.Obstacle = challenges.SpikedBlock
	case a == pits && b == Blocks:
		return spec, false
	case a == Blocks:
		spec.Perch = challenges.OnPedestal
	default:
		spec.Obstacle, spec.Perch = Plain[a].Obstacle, max(spec.Perch, challenges.InAir)
	}
	return spec, true
}
