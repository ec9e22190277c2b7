package build

import "github.com/surefoot-pcg/surefoot/challenges"

var (
	obstacleNames = [...]string{
		challenges.Spikes: "spikes", challenges.Block: "block", challenges.SpikedBlock: "spiked block", challenges.Pit: "pit",
		challenges.SpikedPit: "spiked pit", challenges.PillarPit: "pillar pit", challenges.Moat: "moat", challenges.Walker: "walker",
	}
	targetNames = [...][4]string{
		challenges.Enemy:  {"enemy", "flying enemy", "", "enemy on block"},
		challenges.Jewel:  {"jewel", "high jewel", "", "jewel on block"},
		challenges.Switch: {"", "", "platform", "switch on block"},
	}
)

// nameOf says what a challenge is, for pictures and reports.
func nameOf(spec *challenges.Spec) string {
	obstacle := obstacleNames[spec.Obstacle]
	target := targetNames[spec.Target][spec.Perch]
	if obstacle != "" && target != "" {
		return target + " over " + obstacle
	}
	return obstacle + target
}

// plural returns the name of so many things.
func plural(name string, count int) string {
	if count == 1 {
		return name
	}
	return name + "s"
}
