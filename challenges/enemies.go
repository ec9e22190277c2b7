package challenges

import (
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// enemyHeight lets a jump from a step below land on an enemy.
func enemyHeight(c *course.Course) int64 { return c.Share(23) }

// enemyAt returns an enemy whose feet are at a point.
func enemyAt(c *course.Course, x, y int64) course.Thing {
	half := c.Share(15)
	x = x / px * px
	return course.Thing{Rect: physics.Rect{X0: x - half, Y0: y, X1: x + half, Y1: y + enemyHeight(c)}, Kind: level.Target, Look: "enemy", Harmful: true}
}

// addFlier has an enemy fly up and down through the middle of a gap, if there is room, so that the hop over it must be timed.
func addFlier(c *course.Course, near, far int64, link *course.Link) {
	flier := enemyAt(c, (near+far)/2, min(c.On.Y, link.To.Y)-c.Share(20))
	if physics.Abs(far-near) < flier.X1-flier.X0+2*c.Body.HalfWidth+c.Unit {
		return
	}
	c.Shuttle(&flier, physics.Vec{Y: c.Share(135) + c.Body.Height/px*px}, c.Body.Run*c.ByDifficulty(22, 42)/100)
	if _, ok := c.Put(flier); ok {
		link.Name += " past flier"
	}
}

// addWalker has an enemy walk between two x.
func addWalker(c *course.Course, xa, xb, y, speed int64) bool {
	enemy := enemyAt(c, 0, y)
	enemy.Rect = enemy.Moved(physics.Vec{X: min(xa, xb) - enemy.X0})
	c.Shuttle(&enemy, physics.Vec{X: max(xa, xb) - enemy.X1}, speed)
	// The route may only slip past the enemy, but a player will want room to jump on it.
	air := enemy.Track()
	air.Y1 = y + c.Step + c.Body.Height
	if enemy.By.X <= 0 || air.Y1 > c.Bounds.Y1 {
		return false
	}
	_, ok := c.Put(enemy)
	if ok {
		c.Aisles = append(c.Aisles, air)
	}
	return ok
}
