package build

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A plank is one platform of a side route.
type plank struct{ x0, x1, y int64 }

// AddSideRoutes hangs chains of small platforms over some groups, each ending
// at a gem. A chain starts in a rest and stays above the witness's flights, so
// it never changes the main route. It ends before the next attack, which may
// not be skipped.
func (b *Builder) AddSideRoutes() {
	var free int64
	original := b.Space
	defer func() { b.Space = original }()
	for _, rest := range b.rests {
		for _, p := range b.players {
			if len(b.players) > 1 && p.x <= rest[0] {
				b.Space = b.WithPlayer(p.jumper)
			}
		}
		if !b.Chance(physics.Fixed(b.Config.Level.SideRoutes)) || rest[0] < free {
			continue
		}
		end := b.Length - b.FinishLength
		next, _ := slices.BinarySearch(b.Attacks, rest[1])
		if next < len(b.Attacks) {
			end = b.Attacks[next]
		}
		// On a slope, the stairs fit better at one end of the rest than at the other.
		var planks []plank
		for quarter := int64(0); quarter < 4 && len(planks) < 4; quarter++ {
			planks = b.sideRoute(rest[0]+(rest[1]-rest[0])*quarter/5, end)
		}
		if len(planks) < 4 {
			continue
		}
		for i, p := range planks {
			b.addShape(level.OneWay, "platform", challenges.Corners(p.x0, p.y-b.Share(9), p.x1, p.y))
			middle := (p.x0 + p.x1) / 2
			if i == len(planks)-1 {
				b.addItem("gem", middle, p.y)
			} else if i > 0 && b.Config.Level.Items > 0 {
				b.addItem("coin", middle, p.y)
			}
			free = p.x1 + b.Span/2
		}
	}
}

// sideRoute climbs from the ground at x, and runs on toward end.
func (b *Builder) sideRoute(x, end int64) []plank {
	halfWidth := b.Body.HalfWidth
	climb := b.Stair(78)
	// A plank must hold a landing that is late by the slack, and the braking after it.
	speed := b.hopSpeed()
	landing := (b.Slack+2)*speed + speed*speed/(2*b.Body.Braking) + 2*b.Margin
	width := b.CellUp(max(b.Share(55), landing*5/4-2*halfWidth))
	// clearOf is the lowest that a plank may be: over the witness's coins, and too high to run onto.
	clearOf := func(x int64) int64 {
		x0, x1 := x-2*halfWidth, x+width+2*halfWidth
		overFlights := b.Flying.Highest(x0, x1) + b.Margin + b.Share(45)
		overGround := b.Standing.Highest(x0, x1) + b.Share(30)
		return b.CellUp(max(overFlights, overGround))
	}
	x = b.CellDown(x)
	first := plank{x, x + width, b.CellDown(b.Ground.At(x+width/2) + climb)}
	if first.y < clearOf(x) || first.y > b.HighestStand || b.overlooks(first.x1, first.y) {
		return nil
	}
	planks := []plank{first}
	want := int(b.Between(5, 7))
	for len(planks) < want {
		last := planks[len(planks)-1]
		next, found := plank{}, false
		// Go as far as a hop allows. Where the main route is too high for that, climb instead.
		for _, share := range [...]int64{b.Between(55, 75), 40, 20, 0} {
			lift := b.CellNear(b.Share(b.Between(0, 30)) - b.Share(8))
			next.x0 = b.CellDown(last.x1 + b.hopLength(max(lift, climb*(75-share)/75))*share/100)
			next.x1 = next.x0 + width
			next.y = max(clearOf(next.x0), min(last.y+lift, b.CellDown(b.HighestStand)))
			if share == 0 {
				next = plank{last.x1, last.x1 + width, last.y + climb}
			}
			rise := next.y - last.y
			found = rise <= climb && next.y >= clearOf(next.x0) && next.y <= b.HighestStand && next.x0-last.x1 <= b.hopLength(rise)*3/4
			if found {
				break
			}
		}
		if !found || next.x1 > end || b.overlooks(next.x1, next.y) {
			break
		}
		planks = append(planks, next)
	}
	return planks
}

// hopSpeed is the speed at the end of a standing jump.
func (b *Builder) hopSpeed() int64 { return min(b.Body.Run, b.AirTicks*b.Body.AirAcceleration) }

// hopLength returns how far a standing jump gets before it comes down through a
// height, less what a player who steers late by the slack loses.
func (b *Builder) hopLength(height int64) int64 {
	var x, y, vx int64
	for vy := b.Body.Launch(0, 0); vy > 0 || y+vy > height+px; vy = b.Body.Pull(vy) {
		vx = b.Body.Steer(vx, 1, false)
		x, y = x+vx, y+vy
	}
	return max(x-(b.Slack+1)*vx-2*b.Margin, 0)
}
