package build

import (
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/rhythm"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A sight is something to look at or find in a rest. It asks nothing of a player who runs on.
type sight struct {
	// low and high are its claims where the ground is low and where it is high.
	low, high int64
	// lay returns false, and lays nothing, if it would pass the limit. A high road may begin from the perch, unless that is zero.
	lay func(b *Builder, limit int64) (perch plank, ok bool)
}

const sightCount = 5

var sights = [sightCount]sight{
	{2, 14, (*Builder).layHollow},
	{1, 9, (*Builder).layCliff},
	{14, 1, (*Builder).layHillside},
	{8, 2, (*Builder).layTunnel},
	{4, 2, (*Builder).layShelves},
}

// laySight lays one of the sights that fit, and favours those that the level has shown least.
func (b *Builder) laySight(limit int64) (perch plank) {
	if !b.hasDepth() || b.Config.Level.Relief == 0 {
		return plank{}
	}
	isHigh := 2*(b.Ground.End().Y-b.LowestGround) > b.ReliefRoom()
	var tried [sightCount]bool
	for range 3 {
		chosen, total := 0, int64(0)
		for i, s := range sights {
			claim := s.low
			if isHigh {
				claim = s.high
			}
			claim = claim * 64 / (1 + b.sightsShown[i]) / (1 + b.sightsShown[i])
			if total += claim + 1; !tried[i] && b.Rand.Int64N(total) <= claim {
				chosen = i
			}
		}
		tried[chosen] = true
		if perch, ok := sights[chosen].lay(b, limit); ok {
			b.sightsShown[chosen]++
			return perch
		}
	}
	return plank{}
}

// drawDrop returns a height to run off, of at least so much, or false if the ground is too low for that.
func (b *Builder) drawDrop(least int64) (int64, bool) {
	p := b.coursePlayer()
	drop := min(least+p.Down(b.Rise*b.Between(50, 290)/100), p.Down(b.Ground.End().Y-b.LowestGround))
	return drop, drop >= least
}

// layDrop ends the ground at back, and goes on lower, with planks to climb from there to the edge.
func (b *Builder) layDrop(back, edge, drop, limit int64) bool {
	p, top := b.coursePlayer(), b.Ground.End().Y
	width := p.Up(max(p.Unit*b.Between(1, 2), 2*b.Body.HalfWidth+2*b.Margin+px))
	// A fast player clears the planks, and a slow one runs off each in turn.
	landed := edge + width + b.DropLength(drop) + 2*b.Margin
	end := b.CellUp(landed + b.Overrun() + b.Body.HalfWidth)
	if end > limit {
		return false
	}
	b.Ground = b.Ground.To(back, 0).Cliff(top-drop).To(end, 0)
	b.NoteFlight(edge, landed, top)
	b.addSteps(edge, edge+width, top-drop, top)
	return true
}

// addSteps adds the planks, one over another, by which a height is climbed.
func (b *Builder) addSteps(x0, x1, floor, top int64) {
	steps := (top - floor + b.Stair(78) - 1) / b.Stair(78)
	for i := int64(1); i < steps; i++ {
		b.addPlank(plank{x0: x0, x1: x1, y: top - b.CellDown((top-floor)*i/steps)})
	}
}

// layCliff lays a long drop, with coins that show that there is ground below.
func (b *Builder) layCliff(limit int64) (plank, bool) {
	from := b.Ground.End()
	edge := b.CellUp(from.X + b.footing())
	drop, ok := b.drawDrop(b.CellUp(b.Rise))
	if !ok || !b.layDrop(edge, edge, drop, limit) {
		return plank{}, false
	}
	for i := int64(1); i <= 3 && b.Config.Level.Items > 0; i++ {
		fallen := drop * i * i / 12
		b.addItem("coin", edge+b.DropLength(fallen)-5*b.Body.Run/2, from.Y-fallen)
	}
	return plank{x0: from.X, x1: edge, y: from.Y}, true
}

// layHollow lays a cliff that overhangs a gem, for a player who turns back. If there is room to jump in there, a danger guards it.
func (b *Builder) layHollow(limit int64) (plank, bool) {
	p, from := b.coursePlayer(), b.Ground.End()
	drop, ok := b.drawDrop(p.Headroom + p.Unit)
	back := b.CellUp(from.X + p.Unit)
	height, length := p.Headroom, p.Up(max(p.Unit*b.Between(2, 5), 4*b.Body.HalfWidth))
	hall := p.Up(b.Body.Height + b.Rise + b.Margin + px)
	isGuarded := drop >= hall+p.Unit && b.Toss()
	if isGuarded {
		height, length = hall, p.Up(2*b.footing()+b.Span*b.Between(45, 65)/100)
	}
	if !ok || !b.layDrop(back, back+length, drop, limit) {
		return plank{}, false
	}
	floor := plank{x0: back, x1: back + length, y: from.Y - drop}
	b.AddFitted(challenges.Box(level.Solid, b.TerrainLook(), physics.Rect{X0: back, Y0: floor.y + height, X1: floor.x1, Y1: from.Y}))
	if isGuarded {
		b.addDanger(floor)
	}
	if b.Config.Level.Items > 0 {
		b.addItem("gem", back+max(b.FixedShare(22), b.Body.HalfWidth), floor.y)
		b.addItem("coin", floor.x1-b.FixedShare(10), floor.y)
	}
	return plank{x0: back, x1: floor.x1, y: from.Y}, true
}

// layHillside runs up the steepest slope that the level has.
func (b *Builder) layHillside(limit int64) (plank, bool) {
	from, slopes := b.Ground.End(), b.rampSlopes()
	climb := b.CellDown(min(b.Rise*b.Between(150, 340)/100, b.LowestGround+b.ReliefRoom()-from.Y))
	if len(slopes) == 0 || climb < b.Rise {
		return plank{}, false
	}
	top := b.CellDown(from.X + climb*physics.Fine/b.Steepest)
	end := b.CellUp(top + b.Overrun() + 2*b.Body.HalfWidth)
	if end > limit {
		return plank{}, false
	}
	b.Ground = b.Ground.To(top, b.Steepest).To(end, 0)
	b.AddTrail(from.X, top)
	return plank{}, true
}

// layTunnel leads level ground through a knoll, whose top is a second floor. In a cave that is rock which comes down from the roof.
func (b *Builder) layTunnel(limit int64) (plank, bool) {
	p, from := b.coursePlayer(), b.Ground.End()
	porch := p.Up(max(2*p.Unit, 3*b.Body.HalfWidth))
	knoll := physics.Rect{X0: from.X + porch, Y0: from.Y + p.Headroom}
	knoll.X1, knoll.Y1 = knoll.X0+p.Up(max(p.Unit*b.Between(7, 10), p.Tread)), knoll.Y0+p.Unit*b.Between(2, 3)
	end := b.CellUp(knoll.X1 + max(b.Body.HalfWidth, porch/2))
	if end > limit || knoll.Y1 > b.HighestStand {
		return plank{}, false
	}
	b.LayFlatTo(end)
	if b.Config.Level.Style == settings.DoublySloped {
		b.hangSqueeze(knoll, from.Y)
		return plank{}, true
	}
	outline, x0, x1, y := b.Knoll(knoll, p.Unit)
	b.addShape(level.Solid, b.slabLook(), outline)
	b.addSteps(from.X+porch-p.Up(porch/2), knoll.X0, from.Y, knoll.Y0+p.Unit)
	b.AddTrail(knoll.X0, knoll.X1)
	top := plank{x0: x0, x1: x1, y: y}
	b.furnish(top)
	return top, true
}

// hangSqueeze lets rock down low over the way, with spikes under it if there is room, which a jump would meet.
func (b *Builder) hangSqueeze(rock physics.Rect, floor int64) {
	b.EndRoadsAt(rock.X0)
	b.LeaveRoofOut(rock.X0, rock.X1)
	outline := b.Pendant(rock)
	b.addShape(level.Solid, "rock", outline)
	tips := rock.Y0 - b.SpikeHeight()
	if rhythm.Parts(&b.Config.Challenges)&challenges.WithSpikes != 0 && tips > floor+b.Body.Height+b.Margin+px {
		b.AddFitted(challenges.Box(level.Hazard, "spikes", physics.Rect{X0: outline[0].X, Y0: tips, X1: outline[1].X, Y1: rock.Y0}))
	}
	b.AddTrail(rock.X0, rock.X1)
}

// layShelves stacks planks over level ground, each shorter than the one below, with coins on the highest.
func (b *Builder) layShelves(limit int64) (plank, bool) {
	from, tiers := b.Ground.End(), b.Between(2, 3)
	inset := b.CellUp(b.footing() * 2 / 3)
	shelf := plank{x0: from.X + inset, y: from.Y}
	shelf.x1 = shelf.x0 + b.CellUp(b.footing()+b.Share(b.Between(10, 50))) + (tiers-1)*inset
	if shelf.x1+inset > limit || from.Y+tiers*b.Stair(78) > b.HighestStand {
		return plank{}, false
	}
	b.LayFlatTo(shelf.x1 + inset)
	for tier := range tiers {
		shelf.y += b.Stair(78)
		if tier > 0 {
			shelf.x0 += inset
		}
		b.addPlank(shelf)
	}
	if b.Config.Level.Items > 0 {
		b.addRow((shelf.x0+shelf.x1)/2, shelf.y, 2)
	}
	return shelf, true
}
