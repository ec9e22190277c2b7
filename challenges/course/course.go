package course

import (
	"math/rand/v2"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Course is a route so far, with what it stands on and the air that it needs.
type Course struct {
	*Player
	Rand *rand.Rand
	Site

	// Difficulty is a fraction of [Whole]. Window is for how many ticks a take-off should work, which is more than the slack.
	Difficulty, Window int64
	// Heading is 1 for right and -1 for left.
	Heading int64
	// On is the stand that the player is on, and At the part of it where they may be.
	On Stand
	At Stance

	Things []Thing
	Steps  []Step
	// Links holds the hops that lead from the first stand to this one, so that they can be flown again.
	Links []Link
	// Pits are the gaps that are deadly to fall in. The top of each is its lower rim.
	Pits []physics.Rect
	// Tubes are the air that the hops need, and Aisles the air over the stands.
	Tubes  []Tube
	Aisles []physics.Rect

	// horizon is where the things, tubes and aisles begin that may still be in the way.
	horizon Mark
}

// A Site is what a layout allows in the room that is being laid.
type Site struct {
	// Bounds holds the body on every hop, and the top of every ledge.
	Bounds physics.Rect
	// Rooted says that ground goes all the way down to the Bedrock, so that nothing can be under it. Otherwise it is a unit thick.
	Rooted bool
	// Bedrock is the least height of any pit's bottom.
	Bedrock int64
	// Bottom is what lies in a pit.
	Bottom Bottom
	// TwoWay says that each hop must be possible backward too, and Revisited that the route itself may pass again.
	TwoWay, Revisited bool
	// Slopes lists those that ground may have, as fractions of [physics.Fine].
	Slopes []int64
}

// Side returns the x of the room's wall in a direction.
func (s *Site) Side(direction int64) int64 {
	return Stand{X0: s.Bounds.X0, X1: s.Bounds.X1}.End(direction)
}

// A Bottom is what lies in a pit.
type Bottom uint8

// The bottoms.
const (
	Open   Bottom = iota // nothing: the player falls to whatever is below
	Lava                 // a pool in a basin
	Spiked               // spikes in a basin
)

// A Stand is a stretch of a ledge's top on which the middle of the feet may safely stop.
type Stand struct {
	X0, X1, Y int64
	// Ledge is an index into the course's things.
	Ledge int
}

// A Stance is where a player at rest may be.
type Stance struct{ X0, X1, Y int64 }

// Middle returns the x halfway along.
func (s Stance) Middle() int64 { return (s.X0 + s.X1) / 2 }

// A Step is one segment of the route.
type Step struct {
	cert.Segment
	// Taken lists the things that it takes, and Tube is the index of its tube, or -1.
	Taken []int
	Tube  int
}

// Begin puts the player at rest on a stand.
func (c *Course) Begin(on Stand, at Stance, heading int64) { c.On, c.At, c.Heading = on, at, heading }

// Between returns a number from low to high, both included.
func (c *Course) Between(low, high int64) int64 { return low + c.Rand.Int64N(max(high-low, 0)+1) }

// Chance returns true so many times in a hundred.
func (c *Course) Chance(percent int64) bool { return c.Rand.Int64N(100) < percent }

// ByDifficulty goes from one value in the easiest level to another in the hardest.
func (c *Course) ByDifficulty(easiest, hardest int64) int64 {
	return easiest + (hardest-easiest)*c.Difficulty/Whole
}

// A Mark is a moment that a course can go back to.
type Mark struct {
	things, steps, links, pits, tubes, aisles int

	on      Stand
	at      Stance
	heading int64
	// ledge is the extent of the one that the player is on, which may yet be made longer.
	ledge physics.Rect
}

// Mark returns the present moment.
func (c *Course) Mark() Mark {
	m := Mark{
		things: len(c.Things), steps: len(c.Steps), links: len(c.Links), pits: len(c.Pits), tubes: len(c.Tubes), aisles: len(c.Aisles),
		on: c.On, at: c.At, heading: c.Heading,
	}
	if c.On.Ledge < len(c.Things) {
		m.ledge = c.Things[c.On.Ledge].Rect
	}
	return m
}

// Undo forgets all that has happened since a mark.
func (c *Course) Undo(m Mark) {
	c.Things, c.Pits, c.Tubes, c.Aisles = c.Things[:m.things], c.Pits[:m.pits], c.Tubes[:m.tubes], c.Aisles[:m.aisles]
	c.Rewind(m)
	if c.On.Ledge < len(c.Things) {
		c.Things[c.On.Ledge].Rect = m.ledge
	}
}

// Rewind takes the player and the route back to a mark, and keeps what has been built and reserved since.
func (c *Course) Rewind(m Mark) {
	c.Steps, c.Links = c.Steps[:m.steps], c.Links[:m.links]
	c.Begin(m.on, m.at, m.heading)
}

// Try undoes a piece of work that returns false.
func (c *Course) Try(work func() bool) bool {
	m := c.Mark()
	ok := work()
	if !ok {
		c.Undo(m)
	}
	return ok
}

// Aside lays a way that the route does not take. It is flown all the same, so a player can.
func (c *Course) Aside(work func() bool) bool {
	m := c.Mark()
	ok := c.Try(work)
	c.Rewind(m)
	return ok
}

// LeaveBehind says that nothing from before a mark can be in the way any more, which keeps the cost of a long course linear.
func (c *Course) LeaveBehind(m Mark) { c.horizon = m }
