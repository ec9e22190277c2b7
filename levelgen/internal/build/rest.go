package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A rest is a pause between groups, where a high road may begin.
type rest struct {
	x0, x1 int64
	// perch, if it is not zero, is a high place in it to begin from.
	perch plank
	// forks says that a high road is wanted.
	forks bool
}

// layRest lays a pause after a group. It returns false if the level has no room for another group.
func (b *Builder) layRest() bool {
	from := b.Ground.End().X
	length := b.Span * (whole/3 + physics.Fixed(b.Config.Level.Rest)*b.Between(70, 130)/100) / whole
	x := b.CellUp(from + max(length, 2*b.Overrun()+2*b.Body.HalfWidth))
	tires := b.Fatigue() != nil
	limit := b.Limit - b.Span*3/2
	if tires {
		limit -= b.pickupLength()
	}
	if x > limit {
		// One more challenge may still fit, straight after the last.
		b.layRunningGroup()
		return false
	}
	perch, _ := b.laySight(limit)
	b.LayEasyGround(max(x, b.Ground.End().X))
	x = b.Ground.End().X
	b.rests = append(b.rests, rest{from, x, perch, b.Chance(physics.Fixed(b.Config.Level.SideRoutes))})
	b.AddSegment(cert.Move, "rest", RunTo(b.RoundDown(x-b.Overrun()-b.Body.HalfWidth)))
	if tires {
		b.addPotion()
	}
	return true
}

// LayEasyGround lays ground that asks nothing of the player up to x, sometimes with coins.
func (b *Builder) LayEasyGround(x int64) {
	from := b.Ground.End().X
	b.LayEasy(x)
	b.AddTrail(from, x)
}

// laySight sometimes lays something to look at or find, which asks nothing of a player who runs on. It returns its top.
func (b *Builder) laySight(limit int64) (top plank, ok bool) {
	if !b.hasDepth() || b.Config.Level.Relief == 0 {
		return plank{}, false
	}
	end := b.Ground.End()
	last := b.lastSight
	b.lastSight = noSight
	isHigh := 2*(end.Y-b.LowestGround) > b.ReliefRoom() || b.Lean(2*b.Span) < 0
	if isHigh && (last != terrace || b.Toss()) {
		if top, ok = b.layTerrace(limit); ok {
			b.lastSight = terrace
			return top, true
		}
	}
	if last != tunnel && b.Chance(whole*3/5) {
		if top, ok = b.layTunnel(limit); ok {
			b.lastSight = tunnel
		}
	}
	return top, ok
}

// A sight is a kind of thing that a rest may have.
type sight uint8

const (
	noSight sight = iota
	terrace
	tunnel
)

// terrainLook returns the look of the ground.
func (b *Builder) terrainLook() string {
	if b.Config.Level.Style == settings.Platforms {
		return "island"
	}
	return "ground"
}

// layTerrace ends the ground in a cliff that is run off. It overhangs a hollow, in which a player who turns back finds something.
func (b *Builder) layTerrace(limit int64) (plank, bool) {
	p, from := b.coursePlayer(), b.Ground.End()
	least := p.Headroom + p.Unit
	drop := min(least+p.Down(b.Rise*b.Between(0, 130)/100), p.Down(from.Y-b.LowestGround))
	back := b.CellUp(from.X + p.Unit)
	edge := back + p.Up(max(p.Unit*b.Between(3, 6), 4*b.Body.HalfWidth))
	landed := edge + 2*p.Unit + b.DropLength(drop) + 2*b.Margin
	end := b.CellUp(landed + b.Overrun() + b.Body.HalfWidth)
	if drop < least || end > limit {
		return plank{}, false
	}
	floor := from.Y - drop
	b.Ground = b.Ground.To(back, 0).Cliff(floor).To(end, 0)
	b.AddFitted(challenges.Box(level.Solid, b.terrainLook(), physics.Rect{X0: back, Y0: floor + p.Headroom, X1: edge, Y1: from.Y}))
	b.NoteFlight(edge, landed, from.Y)
	b.addSteps(edge, edge+p.Up(max(2*p.Unit, 3*b.Body.HalfWidth)), floor, from.Y)
	b.hideTreasure(back, edge, floor)
	return plank{x0: back, x1: edge, y: from.Y}, true
}

// addSteps adds the planks, one over another, by which a height is climbed.
func (b *Builder) addSteps(x0, x1, floor, top int64) {
	steps := (top - floor + b.Stair(78) - 1) / b.Stair(78)
	for i := int64(1); i < steps; i++ {
		b.addPlank(plank{x0: x0, x1: x1, y: top - b.CellDown((top-floor)*i/steps)})
	}
}

// hideTreasure puts a gem at the back of a hollow, and coins that lead in to it.
func (b *Builder) hideTreasure(back, mouth, floor int64) {
	if b.Config.Level.Items == 0 {
		return
	}
	x := back + max(b.FixedShare(22), b.Body.HalfWidth)
	b.addItem("gem", x, floor)
	for x = max(x+b.FixedShare(50), mouth-b.FixedShare(60)); x < mouth; x += b.FixedShare(36) {
		b.addItem("coin", x, floor)
	}
}

// layTunnel leads level ground under a knoll, whose top is a second floor. In a cave that is rock which comes down from the roof.
func (b *Builder) layTunnel(limit int64) (plank, bool) {
	p, from := b.coursePlayer(), b.Ground.End()
	x0 := b.CellUp(from.X + p.Up(max(2*p.Unit, 3*b.Body.HalfWidth)))
	x1 := x0 + p.Up(max(p.Unit*b.Between(5, 8), p.Tread))
	end := b.CellUp(x1 + b.Body.HalfWidth + p.Unit)
	under := from.Y + p.Headroom
	top := plank{x0: x0, x1: x1, y: under + p.Unit*b.Between(1, 2)}
	if end > limit || top.y > b.HighestStand {
		return plank{}, false
	}
	b.LayFlatTo(end)
	if b.Config.Level.Style == settings.DoublySloped && b.Chance(whole*2/3) {
		b.hangSqueeze(physics.Rect{X0: x0, Y0: under, X1: x1, Y1: b.Height}, from.Y)
		return plank{}, true
	}
	b.addShape(level.Solid, b.slabLook(), b.Slab(physics.Rect{X0: x0, Y0: under, X1: x1, Y1: top.y}))
	b.addSteps(from.X, x0, from.Y, top.y)
	b.furnish(top, true)
	return top, true
}

// hangSqueeze lets rock down low over the way, with spikes under it if there is room, which a jump would meet.
func (b *Builder) hangSqueeze(rock physics.Rect, floor int64) {
	b.EndRoadsAt(rock.X0)
	b.AddFitted(challenges.Box(level.Solid, "rock", rock))
	tips := rock.Y0 - b.SpikeHeight()
	if inset := b.coursePlayer().Unit; b.parts()&challenges.WithSpikes != 0 && tips > floor+b.Body.Height+b.Margin+px {
		b.AddFitted(challenges.Box(level.Hazard, "spikes", physics.Rect{X0: rock.X0 + inset, Y0: tips, X1: rock.X1 - inset, Y1: rock.Y0}))
	}
	b.AddTrail(rock.X0, rock.X1)
}
