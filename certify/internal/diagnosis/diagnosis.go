// Package diagnosis names the first thing that keeps a player from winning, and measures it.
//
// It draws the level on a coarse chart, and finds there the way from the ground that is reached to what is
// missed which cheats least: by floating, by squeezing, or by digging. Where that way leaves the
// reached ground is the obstacle, which is then measured on the exact geometry. No verdict rests on any of this.
package diagnosis

import (
	"context"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Kind says what sort of thing is in the way.
type Kind int

// The kinds of obstacle.
const (
	// Unclear is a move that looks possible by every measure here.
	Unclear Kind = iota
	// Gap is too wide by Short, and its far side may be too high as well.
	Gap
	// Ledge and HighWall are too high by Low. A wall's face goes down to the ground.
	Ledge
	HighWall
	// FullWall goes from floor to ceiling, and Slab is a floor or a ceiling with no hole in it.
	FullWall
	Slab
	// LowOpening is too low by Low, and NarrowOpening too narrow by Short.
	LowOpening
	NarrowOpening
	// Ceiling and Hazard cut short a jump that would do, and a RunUp is too short for it.
	Ceiling
	Hazard
	RunUp
	// Door stays shut.
	Door
)

// None is the index of no shape.
const None = -1

// An Obstacle is the place at which progress stops. Positions are those of the feet.
type Obstacle struct {
	Kind Kind
	// Shape is the index of the shape that is in the way, or None.
	Shape int
	// Over is the index of the hazard that lies under the jump, or None.
	Over int
	// At is where the player is stopped. Place is that spot as the level has it, and Beyond is To: a body at a ledge overhangs it.
	At, Place, Beyond physics.Vec
	// From is where the way leaves the ground that is reached, and To the nearest point of what it fails to reach.
	From, To physics.Vec
	// Onto bounds the positions around To that it fails to reach.
	Onto physics.Rect
	// InAir says that those are not ground, but where a goal or a thing is touched. Thing is the index of that shape, or None.
	InAir bool
	Thing int
	// Short is how much is lacking across, and Low how much upward.
	Short, Low int64
	// Extent bounds the part of the level that is in the way. It is given for openings, ceilings, slabs and full walls.
	Extent physics.Rect
	// Stand is a safe place to stand on the near side, and Has lists the power-ups and keys that a player there may have.
	Stand physics.Vec
	Has   []int
	// Arc is the path of the best try at a jump.
	Arc []physics.Vec
	// Others are the places of more walls and floors with no opening, any of which may be the one at fault instead.
	Others []physics.Vec
	// Locked is the index of a door whose key lies beyond the obstacle, or None.
	Locked int
}

// Find returns the first obstacle between what a player gets to and a win. The route may be nil, or
// that of an earlier version of the level: where several things are in the way, it tells which was meant to be passed.
func Find(ctx context.Context, p *Progress, player *level.Player, route []cert.Segment) (Obstacle, bool) {
	c, ok := newChart(p, player)
	if !ok {
		return Obstacle{}, false
	}
	o, ok := c.obstacleBefore(ctx, p.missed().alongRoute(p, route))
	if !ok || o.Kind != Door {
		return o, ok
	}
	shapes := p.World.Level.Shapes
	key := slices.IndexFunc(shapes, func(s level.Shape) bool { return s.ID == shapes[o.Shape].Key })
	if key < 0 {
		return o, true
	}
	// A door is meant to be shut. What is wrong is whatever keeps the player from its key.
	beforeKey, ok := c.obstacleBefore(ctx, quest{aims: p.aimsAt(func(z *physics.Zone) bool { return z.Shape == key })})
	if !ok || beforeKey.Kind == Door {
		return o, true
	}
	beforeKey.Locked = o.Shape
	return beforeKey, true
}

func (c *chart) obstacleBefore(ctx context.Context, q quest) (Obstacle, bool) {
	leg, ok := c.firstLeg(ctx, q, math.MaxInt64)
	if !ok {
		return Obstacle{}, false
	}
	o := c.measure(&leg)
	// A route tells which wall was meant to be open.
	if o.isSealed() && len(q.meant) == 0 {
		o = c.likeliestWall(ctx, q, leg)
	}
	return o, true
}

// measure says what is wrong with a leg of the way.
func (c *chart) measure(l *leg) Obstacle {
	o := Obstacle{Shape: None, Over: None, Thing: None, Locked: None}
	c.endOnWall(l)
	landings := c.landings(l, &o)
	o.From = c.progress.nearest(l.steps[0].at)
	o.To = nearestOf(landings, o.From)
	if !c.measureBarrier(l, &o) {
		c.measureJump(l, landings, &o)
	}
	if o.Kind == LowOpening {
		c.measureWallUnder(&o)
	}
	o.Place = o.At
	if o.Arc != nil && o.Kind != LowOpening {
		o.Place = c.underHeel(o.At)
	}
	o.Beyond = c.underHeel(o.To)
	if o.InAir {
		o.Beyond = physics.Vec{X: (o.Onto.X0 + o.Onto.X1) / 2, Y: min(o.Onto.Y0+c.body.Height, o.Onto.Y1)}
	}
	o.Stand = c.progress.standNear(o.From)
	for _, boost := range c.w.Boosts {
		if c.progress.Touched[boost.Shape] {
			o.Has = append(o.Has, boost.Shape)
		}
	}
	return o
}

// underHeel returns the edge of the ledge that a standing body overhangs, or else its own position.
func (c *chart) underHeel(feet physics.Vec) physics.Vec {
	for _, under := range c.w.GroundIn(nil, between(feet, feet).Grown(physics.Seam)) {
		piece := &c.w.Pieces[under.Piece]
		for _, way := range [...]int64{-1, 1} {
			edge := piece.End(way) - way*(c.body.HalfWidth+physics.Pixel)
			if piece.Next(way) == physics.Ledge && (feet.X-edge)*way > 0 {
				return physics.Vec{X: edge, Y: feet.Y}
			}
		}
	}
	return feet
}
