package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
)

// Bounces cross a hollow on the heads of flying enemies. Each is gone once it is used, so the hollow can be walked through too.
var _ = define(Challenge{
	Name: "bounces", Needs: WithEnemies, Leans: []Lean{Level}, IsForMove: true,
	Suits: func(c *course.Course) bool { return c.Body.Bounce > 0 && !c.Revisited && c.Loss == 0 },
	lay: func(c *course.Course, w Wish) bool {
		if !c.Runway() {
			return false
		}
		b, y, d := &c.Body, c.On.Y, c.Heading
		top := y + c.Share(40)
		ticksTo := func(vy, y, down int64) (ticks int64) {
			for ; vy > 0 || y >= down; vy = b.Pull(vy) {
				y += vy
				ticks++
			}
			return ticks
		}
		// The take-offs end at the stand's end, and the flights stay as far apart as they begin.
		x := c.On.End(d) + d*(ticksTo(b.Launch(0, 0), y, top)*b.Run-c.Window*b.Run/2)
		half := max((c.Window+6)*b.Run/2-b.HalfWidth+2*c.Margin+3*px, b.Run+c.Margin+2*px, c.Share(15)) / px * px
		link := course.Link{Name: "bounces", Style: course.Jumping, Direction: d}
		for i := range 1 + min(int64(w.Form)+c.Between(0, 1), 2) {
			if i > 0 {
				x += d * ticksTo(b.Bounce, top-b.Jump/2, top) * b.Run
			}
			enemy := enemyAt(c, x, top-enemyHeight(c))
			enemy.X0, enemy.X1 = x/px*px-half, x/px*px+half
			thing, ok := c.Put(enemy)
			if !ok {
				return false
			}
			link.Takes = append(link.Takes, thing)
		}
		x += d * (ticksTo(b.Bounce, top-b.Jump/2, y) - c.Window) * b.Run
		length := c.Down((x - c.Edge()) * d)
		hasLowRoad := c.Aside(func() bool {
			ok := c.Next(course.Leap{Climb: -c.Step, Width: length}) && c.Next(course.Leap{Climb: c.Step, Width: 2*c.Tread + c.Up(c.Window*b.Run)})
			link.To = c.On
			return ok
		})
		link.Aim = (link.To.X0 + link.To.X1) / 2
		defer func(was bool) { c.TwoWay = was }(c.TwoWay)
		c.TwoWay = false
		return hasLowRoad && c.Hop(link)
	},
})
