package route

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A joining is a search for a few plain hops that end on a given stand.
type joining struct {
	*setting
	to course.Stand
	// lip is the end of the stand's ledge that is come at, and side the way that it points.
	lip, side int64
	// patience is how many more ledges may be tried.
	patience int
}

// join gets to a stand on a ledge that juts from a wall, and returns false if it finds no way.
func (s *setting) join(to course.Stand) bool {
	ledge := s.Things[to.Ledge]
	j := joining{setting: s, to: to, lip: ledge.X1, side: 1, patience: 24 + int(3*physics.Abs(to.Y-s.On.Y)/s.Step)}
	if ledge.X1 >= s.Bounds.X1 {
		j.lip, j.side = ledge.X0, -1
	}
	if s.isPlain {
		j.patience *= 6
	}
	return s.Try(j.byLadder) || j.byLedges()
}

func (j *joining) byLadder() bool {
	c := j.Course
	climb := j.to.Y - c.On.Y
	if climb < 2*c.Step || j.wishFor(challenges.Up).Parts&challenges.WithLadders == 0 {
		return false
	}
	return challenges.Ladder(c, climb, false) && j.byLedges()
}

func (j *joining) byLedges() bool {
	c := j.Course
	climb := j.to.Y - c.On.Y
	gap := max(j.to.X0-c.On.X1, c.On.X0-j.to.X1)
	if climb <= c.Step && gap <= c.Reach(climb)+c.Unit && c.Hop(course.Link{Name: "step", To: j.to}) {
		return true
	}
	if climb <= c.Step && (j.isPlain || j.patience < 12) && c.Try(j.byBridge) {
		return true
	}
	for _, ledge := range j.candidates(climb) {
		if j.patience--; j.patience < 0 {
			return false
		}
		isJoined := c.Try(func() bool {
			stand, ok := c.PutLedge(ledge)
			return ok && c.Hop(course.Link{Name: "step", To: stand}) && j.byLedges()
		})
		if isJoined {
			return true
		}
	}
	return false
}

// byBridge carries the stand's ledge out toward the player, as far as it can go.
func (j *joining) byBridge() bool {
	c := j.Course
	from := c.Things[c.On.Ledge].Rect
	length := (course.Stand{X0: from.X0, X1: from.X1}.End(-j.side)-j.lip)*j.side - c.Unit
	for ; length >= c.Stone; length -= c.Unit {
		if bridge := c.Ledge(j.floating(), j.lip, j.lip+j.side*length, j.to.Y); c.Fits(&bridge) {
			stand, ok := c.PutLedge(bridge)
			return ok && c.Hop(course.Link{Name: "step", To: stand}) && c.Hop(course.Link{To: j.to, Style: course.Walking})
		}
	}
	return false
}

// candidates lists the ledges that could come next, the most promising first. The last should be just off the lip, and the one before it further out.
func (j *joining) candidates(climb int64) []course.Thing {
	c := j.Course
	hopsLeft := max((climb+c.Step-1)/c.Step-1, 0)
	rise := min(max(climb-max(hopsLeft, 1)*c.Step, 0), c.Step)
	if hopsLeft > 1 {
		rise = c.Step
	}
	width := c.Width() + c.Unit*c.Between(0, 1)
	if j.isPlain {
		width = c.Stone + c.Cell*c.Between(0, 1)
	}
	ideal := j.lip + j.side*(c.Unit+width/2+(max(hopsLeft, 1)+1)%2*(width+c.Unit*c.Between(0, 2)))
	from := c.Things[c.On.Ledge].Rect
	var ledges []course.Thing
	for _, heading := range [...]int64{-1, 1} {
		edge := course.Stand{X0: from.X0, X1: from.X1}.End(heading)
		// On a long floor, a ledge may hang over the player.
		edge = min(max(edge, c.At.Middle()-c.Span/2), c.At.Middle()+c.Span/2)
		edge = from.X0 + c.Near(edge-from.X0+c.Cell) - c.Cell
		for gap := -c.Unit; gap <= c.Reach(rise)*3/5+c.Unit/2; gap += c.Unit {
			footing := j.floating()
			if gap > 0 && (!j.isPlain || c.Chance(30)) {
				footing = j.bracket()
			}
			ledge := c.Ledge(footing, edge+heading*gap, edge+heading*(gap+width), c.On.Y+rise)
			if (gap > 0 || rise == c.Step) && c.Fits(&ledge) {
				ledges = append(ledges, ledge)
			}
		}
	}
	if j.isPlain {
		// The best place may be what has failed so far.
		ideal += c.Between(-2, 2) * width
	}
	slices.SortStableFunc(ledges, func(a, b course.Thing) int {
		return cmp.Compare(physics.Abs((a.X0+a.X1)/2-ideal), physics.Abs((b.X0+b.X1)/2-ideal))
	})
	return ledges[:min(len(ledges), 3)]
}
