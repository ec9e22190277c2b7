package challenges

// An Obstacle is what a jump passes over.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle  Obstacle = iota
	Spikes               // a field of spikes that follows the ground
	Block                // a block, with a second tier if there is room
	SpikedBlock          // a block with spikes on top
	Pit                  // a gap
	SpikedPit            // a gap with spikes on its far lip
	PillarPit            // a gap with a spiked pillar in it
	Moat                 // spikes at the foot of a cliff
	Walker               // an enemy that walks, or two
)

// IsPit reports whether the jump is made from the lip of a gap.
func (o Obstacle) IsPit() bool { return o == Pit || o == SpikedPit || o == PillarPit }

// A Target is what a jump must land on.
type Target uint8

// The targets.
const (
	NoTarget Target = iota
	Enemy
	Jewel
	Switch
)

// A Perch is what a target stands on.
type Perch uint8

// The perches.
const (
	OnGround Perch = iota
	InAir
	OnPlatform
	OnPedestal
)

// A Spec says what to build around one jump.
type Spec struct {
	Obstacle Obstacle
	Target   Target
	Perch    Perch
	// Window is how long the take-off window lasts, in [Tick].
	Window int64
	// Lead is the run before the window, beyond the least that is needed.
	Lead int64
	// Slopes are those of the take-off, of the ground under the flight, and of the landing.
	Slopes [3]int64
	// Step is how much higher the far side of a pit or a moat is.
	Step int64
	// Size, from 0 to 100, is how tall a block is or how high a target is raised.
	Size int64
	// Raise, if not zero, is exactly how high a perched target is raised, whatever the Size.
	Raise int64
	// Lava gives a pit a deadly floor.
	Lava bool

	// nudge is how far short of a cell's side the take-off ends.
	nudge int64
}
