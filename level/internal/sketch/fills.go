package sketch

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// addUnmodelled lists a piece that the model does not cover, with the space that it takes if that is in a proof's way.
func (d *draft) addUnmodelled(p piece) {
	at := d.feet(p)
	thing := level.Unmodelled{
		What: cmp.Or(p.Label, p.tag.reason().Key), Origin: p.origin, X: at.X, Y: at.Y,
		MayHelp: p.Has(meaning.MayHelp), Rule: d.sketch.ruleForUnmodelled(p.tag),
	}
	if p.InTheWay() {
		thing.Fills = d.fillsOf(p)
		if p.tag.followsRoute() && len(thing.Fills) > 0 {
			thing.Fills = append(thing.Fills, p.tag.Route.track(thing.Fills)...)
		}
		for _, box := range p.tag.Passage {
			thing.Fills = append(thing.Fills, d.rect(box))
		}
	}
	// What is unmodelled about a whole layer is listed once, and not for each of its tiles.
	if p.tag.Form == Cell && p.tag.reason().Table == "layer" {
		key := [2]string{p.origin, p.Label}
		if i, listed := d.layersListed[key]; listed {
			d.Unmodelled[i].Fills = append(d.Unmodelled[i].Fills, thing.Fills...)
			return
		}
		d.layersListed[key] = len(d.Unmodelled)
	}
	d.Unmodelled = append(d.Unmodelled, thing)
	d.unmodelled = append(d.unmodelled, p)
}

// addRulesToRigged gives a rule to each door that has no key, and to each moving thing that the level cannot support.
func (d *draft) addRulesToRigged() {
	rigged := d.Unmodelled[len(d.unmodelled):]
	if len(rigged) == 0 {
		return
	}
	byOrigin := map[string]piece{}
	for _, p := range d.pieces {
		if p.Kind == level.Door || p.Has(meaning.Moving|meaning.Guard) {
			byOrigin[p.origin] = p
		}
	}
	for i := range rigged {
		p, found := byOrigin[rigged[i].Origin]
		switch {
		case !found || rigged[i].Rule != "":
		case p.Kind == level.Door:
			rigged[i].Rule = d.sketch.ruleFor([]*Tag{p.tag}, string(level.Solid))
		default:
			rigged[i].Rule = d.sketch.ruleFor([]*Tag{p.tag}, ignored.String())
		}
	}
}

// fillsOf returns rectangles that cover a piece.
func (d *draft) fillsOf(p piece) []level.Rect {
	side := d.sketch.tileSide()
	var fills []level.Rect
	for _, o := range p.outlines {
		o = d.finite(o)
		box := Bounds(o)
		switch {
		case box == nowhere:
		case box.X0 == box.X1 && box.Y0 == box.Y1:
			// The game's code gives a point its size, which is most often about a tile. Surefoot's own points only label a place.
			if !p.Exact {
				fills = append(fills, d.rect(around(box, level.Point{X: side, Y: side})))
			}
		case o.Open:
			for i := 1; i < len(o.Points); i++ {
				fills = append(fills, d.stepsAlong(o.Points[i-1], o.Points[i])...)
			}
		default:
			fills = append(fills, d.rect(box))
		}
	}
	return fills
}

// stepsAlong covers a line with a few rectangles, so that one that slopes does not fill the air beside it.
func (d *draft) stepsAlong(from, to level.Point) []level.Rect {
	const mostSteps = 8
	shorterSide := min(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y))
	tiles := math.Ceil(shorterSide / d.sketch.tileSide())
	steps := min(max(tiles, 1), mostSteps)
	at := func(step float64) level.Point {
		return level.Point{X: from.X + float64((to.X-from.X)*step)/steps, Y: from.Y + float64((to.Y-from.Y)*step)/steps}
	}
	var boxes []level.Rect
	for step := 0.0; step < steps; step++ {
		boxes = append(boxes, d.rect(Bounds(Outline{Points: []level.Point{at(step), at(step + 1)}})))
	}
	return boxes
}

// clearTheWay takes out of a proof's way what cannot be solid or deadly, because the player starts or ends in it.
// That is not so of an enemy, which may well guard the goal, of what only passes by, or of anything that a rule has put there.
func (d *draft) clearTheWay(l *level.Level) {
	side := d.sketch.tileSide()
	ends := []level.Rect{{X0: l.Start.X - side/2, Y0: l.Start.Y, X1: l.Start.X + side/2, Y1: l.Start.Y + side/2}}
	for _, g := range l.Goals {
		if g.Y1 < level.MaxSize {
			ends = append(ends, g)
		}
	}
	clearedTiles := map[string]bool{}
	for i, p := range d.unmodelled {
		thing := &l.Unmodelled[i]
		isDoor := p.Label == doorOrTrigger && !p.tag.saysLocked()
		mayBeHarmless := isDoor || p.Label == spawner || strings.HasPrefix(p.Label, unrecognised)
		passesBy := p.tag.followsRoute() || p.tag.Passage != nil
		if !mayBeHarmless || p.tag.reason().fromRules || passesBy {
			continue
		}
		covers := func(fill level.Rect) bool {
			return slices.ContainsFunc(ends, func(end level.Rect) bool {
				return holds(fill, middleOf(end)) || (isDoor && place.Overlap(fill, end))
			})
		}
		if slices.ContainsFunc(thing.Fills, covers) {
			thing.Fills = nil
			clearedTiles[thing.Rule] = clearedTiles[thing.Rule] || p.tag.Form == Cell
		}
	}
	// Tiles of one sort are all alike, where objects of one class need not be.
	for i, p := range d.unmodelled {
		if p.tag.Form == Cell && clearedTiles[l.Unmodelled[i].Rule] {
			l.Unmodelled[i].Fills = nil
		}
	}
}

func middleOf(r level.Rect) level.Point {
	return level.Point{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
}
