package build

import (
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// addItem puts an item where a body whose feet are at (x, y) is sure to touch it.
func (b *Builder) addItem(look string, x, y int64) {
	size := b.FixedShare(6)
	if look == "gem" {
		size = b.FixedShare(11)
	}
	radius := b.RoundUp(max(size, b.Margin+px))
	x = b.RoundDown(x)
	y = b.RoundDown(y + b.Body.Height/2 + max(radius-b.Body.Height/2, 0)/2)
	b.addShape(level.Item, look, challenges.Corners(x-radius, y-radius, x+radius, y+radius))
}

// AddCoins sometimes shows a player where a jump goes. A whole arc is kept for the level's first jump, and for those that are hard to judge.
func (b *Builder) AddCoins(site *challenges.Site) {
	if !b.Chance(physics.Fixed(b.Config.Level.Items)) {
		return
	}
	x := site.Apex()
	switch {
	case b.jumps == 1 || site.Hold > 0 || site.Middle.Y-site.Ground.End().Y > b.Rise*3/2:
		b.traceArc(site)
	case site.Lands-site.Middle.X > b.Span*2/3 && b.Chance(whole/3):
		b.addRow(x, site.Middle.At(x-b.FixedShare(36)), 3)
	default:
		b.addItem("coin", x, site.Middle.At(x))
	}
}

// addRow adds a level row of coins around an x.
func (b *Builder) addRow(x, y, count int64) {
	for i := range count {
		b.addItem("coin", x+(2*i-count+1)*b.FixedShare(26)/2, y)
	}
}

func (b *Builder) traceArc(site *challenges.Site) {
	from := site.Middle.X
	length := site.Lands - site.Middle.X
	count := min(max(length/b.Share(45), 3), 6) - 1
	for i := range count {
		x := from + length*(i+1)/(count+1)
		b.addItem("coin", x, site.Middle.At(x))
	}
}

// AddTrail sometimes lays a few coins along easy ground.
func (b *Builder) AddTrail(x0, x1 int64) {
	spacing := b.FixedShare(36)
	count := min((x1-x0)/spacing-2, 4)
	if !b.Chance(physics.Fixed(b.Config.Level.Items)/2) || count < 2 {
		return
	}
	for i := range count {
		x := (x0+x1)/2 + (2*i-count+1)*spacing/2
		b.addItem("coin", x, b.Ground.Highest(x-b.Body.HalfWidth, x+b.Body.HalfWidth))
	}
}

// layPickup lays an item on level ground, where every run takes it.
func (b *Builder) layPickup(look string) *level.Shape {
	size := b.pickupSize()
	b.LayFlat(b.Body.HalfWidth + b.Margin + px + size/2)
	at := b.Ground.End()
	// A very small body must still touch it once it has shrunk by the margin.
	y := b.RoundDown(at.Y + min(max(b.Body.Height-size, 0)/2, b.Body.Height-b.Margin-px))
	item := b.AddFitted(challenges.Item(look, physics.Rect{X0: at.X, Y0: y, X1: at.X + size, Y1: y + size}))
	b.runOn(cert.Move, look, at.X+size).Takes = []string{item.ID}
	return item
}

func (b *Builder) pickupSize() int64 { return 2 * b.PrizeRadius(max(b.FixedShare(11), 2*b.Margin+px)) }

// pickupLength bounds the ground that layPickup lays.
func (b *Builder) pickupLength() int64 {
	return b.pickupSize()*3/2 + 2*b.Body.HalfWidth + b.Margin + b.Overrun() + 4*px + 2*b.Tile
}
