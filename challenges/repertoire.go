package challenges

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges/course"
)

// Parts is a set of the things that challenges are built of. A config may turn any of them off.
type Parts uint8

// The parts, in the order of the keys of the [challenges] table.
const (
	WithSpikes Parts = 1 << iota
	WithPits
	WithBlocks
	WithEnemies
	WithJewels
	WithPlatforms
	WithLadders
)

// A Lean says whether a challenge takes the route up or down.
type Lean int64

// The leans.
const (
	Down Lean = iota - 1
	Level
	Up
)

// A Form says how far a level has developed a challenge.
type Form int64

// The forms.
const (
	Taught   Form = iota // short and plain
	Varied               // longer, or less regular
	Combined             // with another danger in it
)

// A Wish is what a level asks of a challenge.
type Wish struct {
	Lean Lean
	Form Form
	// Parts are those that may be used.
	Parts Parts
}

// has reports whether some parts may all be used.
func (w Wish) has(parts Parts) bool { return w.Parts&parts == parts }

// combines reports whether a challenge should add a danger made of some parts.
func (w Wish) combines(parts Parts) bool { return w.Form == Combined && w.has(parts) }

// A Challenge is something to lay on a course, in a few hops. Each is defined in a file of its own, which is all that a new one needs.
type Challenge struct {
	Name string
	// Needs are the parts that it cannot do without, and Leans the ways that it can go.
	Needs Parts
	Leans []Lean
	// IsSteep says that it goes further up or down than across, and IsForMove that it calls for a move that not every player has.
	IsSteep, IsForMove bool
	// Suits, if not nil, reports whether the player and the room are right for it.
	Suits func(c *course.Course) bool

	// lay goes on from where the player is. It may leave them on any kind of ledge, heading either way, and need not undo its work if it fails.
	lay func(c *course.Course, w Wish) bool
}

// repertoire is in the order of the names.
var repertoire []*Challenge

// define adds a challenge to the repertoire.
func define(ch Challenge) *Challenge { //nolint:unparam // the result lets a file call it in a declaration
	at, _ := slices.BinarySearchFunc(repertoire, ch.Name, func(known *Challenge, name string) int { return cmp.Compare(known.Name, name) })
	repertoire = slices.Insert(repertoire, at, &ch)
	return &ch
}

// Repertoire returns every challenge that is laid on a course.
func Repertoire() []*Challenge { return slices.Clone(repertoire) }

// Grants reports whether a challenge is worth trying for a wish.
func (ch *Challenge) Grants(c *course.Course, w Wish) bool {
	return w.has(ch.Needs) && slices.Contains(ch.Leans, w.Lean) && (ch.Suits == nil || ch.Suits(c))
}

// Lay adds a challenge to a course. It returns false, and changes nothing, if there is no room for it or the player cannot do it.
func (ch *Challenge) Lay(c *course.Course, w Wish) bool {
	return c.Try(func() bool { return ch.lay(c, w) })
}

var anyLean = []Lean{Down, Level, Up}

// step returns a height for one hop that leans this way, of at least so many hundredths of the most.
func step(c *course.Course, lean Lean, percent int64) int64 {
	return int64(lean) * max(c.Down(c.Between(c.Step*percent/100+c.Cell/2, c.Step+c.Cell/2)), c.Cell)
}

// stretch returns a gap to a ledge so much higher, which is nearer to the widest as the level gets harder.
func stretch(c *course.Course, climb, easiest, hardest int64) int64 {
	percent := c.ByDifficulty(easiest, hardest) + c.Between(-8, 8)
	return max(c.Near(c.Reach(climb)*min(percent, 100)/100), c.Unit)
}

// overPit returns what makes a leap's gap deadly. Where a wish calls for it, something flies up and down in the gap too.
func overPit(c *course.Course, w Wish) func(near, far int64, link *course.Link) bool {
	return func(near, far int64, link *course.Link) bool {
		rim := min(c.On.Y, link.To.Y)
		if w.combines(WithEnemies) && c.Chance(60) {
			addFlier(c, near, far, link)
		}
		return c.Pit(near, far, rim)
	}
}

// Alight leaves the player on ground, with a heading, if they are not so already.
func Alight(c *course.Course, heading int64) bool {
	if c.Things[c.On.Ledge].IsGround && c.Heading == heading {
		return true
	}
	return c.Try(func() bool {
		c.Heading = heading
		for gap := c.Unit; gap < c.Span; gap += c.Unit {
			for _, climb := range [...]int64{0, c.Near(c.Step / 2)} {
				if c.Next(course.Leap{Gap: gap, LeastGap: gap, Climb: climb, Width: c.Tread + c.Unit}) {
					return true
				}
			}
		}
		return false
	})
}
