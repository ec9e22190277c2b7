package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// Alcove hides a gem a few hops off the route, in a nook with a roof and a back wall. There is a way back from it.
func Alcove(c *course.Course, w Wish) bool {
	defer func(was bool) { c.TwoWay = was }(c.TwoWay)
	c.TwoWay = true
	footing := course.Block
	if w.has(WithPlatforms) {
		footing = course.Plank
	}
	hops := c.Between(1, 2)
	for _, heading := range [...]int64{-c.Heading, c.Heading} {
		isHidden := c.Aside(func() bool {
			c.Heading = heading
			for range hops {
				if !c.Next(course.Leap{Footing: footing, Gap: c.Unit * c.Between(-1, 1), Climb: c.Step, Width: c.Width()}) {
					return false
				}
			}
			return layNook(c)
		})
		if isHidden {
			return true
		}
	}
	return false
}

func layNook(c *course.Course) bool {
	porch, depth := c.Tread, c.Up(max(2*c.Unit, 4*c.Body.HalfWidth))
	if !c.Next(course.Leap{Footing: course.Block, Gap: c.Unit, LeastGap: c.Unit, Climb: c.Near(c.Step / 2), Width: porch}) || !c.Extend(depth) {
		return false
	}
	y, back := c.On.Y, c.Edge()
	wall := c.Ledge(course.Block, back, c.Ahead(c.Unit), y+c.Headroom)
	wall.Y0 = y - c.Unit
	_, isWalled := c.Put(wall)
	_, isRoofed := c.Put(c.Ledge(course.Block, c.Ahead(-depth+c.Unit*c.Between(0, 1)), c.Ahead(c.Unit), y+c.Headroom+c.Unit))
	c.Force(c.Item("gem", physics.Vec{X: back - c.Heading*max(c.Unit/2, c.Body.HalfWidth+px, c.Share(13)), Y: y}, c.Share(11)))
	return isWalled && isRoofed
}
