package picture

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// A lock is what a key and its doors have in common.
type lock struct {
	letter string
	colour color.NRGBA
}

// locksOf returns the locks by the ids of their keys. Colours repeat, so each has a letter too.
func locksOf(l *level.Level) map[string]lock {
	wanted := map[string]bool{}
	for i := range l.Shapes {
		wanted[l.Shapes[i].Key] = true
	}
	locks := map[string]lock{}
	for i := range l.Shapes {
		s := &l.Shapes[i]
		takeable := s.Kind == level.Item || s.Kind == level.Target
		if takeable && wanted[s.ID] {
			locks[s.ID] = nthLock(len(locks))
		}
	}
	return locks
}

// nthLock has a letter from A to Z, and then from AA to ZZ, and so on.
func nthLock(n int) lock {
	letter := string(rune('A' + n%26))
	return lock{strings.Repeat(letter, 1+n/26), lockColours[n%len(lockColours)]}
}

// pursues reports whether an adversary is too tall to be anything but outrun, and comes from behind.
func (c *chart) pursues(s *level.Shape) bool {
	if s.Roams == nil {
		return false
	}
	b := s.Bounds()
	behind := b.X1 <= c.file.Level.Start.X
	tall := b.Y1-b.Y0 > 2*c.reach
	return s.Look == "pursuer" || behind && tall
}

// thingFor is [thingOf] for any shape, with whatever it does to the player.
func (c *chart) thingFor(s *level.Shape) thing {
	key, isKey := c.locks[s.ID]
	switch {
	case s.Kind == level.Door:
		return thing{"door", drawDoor(cmp.Or(c.locks[s.Key].colour, slate)), pt(11, 20)}
	case s.Kind == level.Zone:
		return thing{"zone", drawZone(lifts(s.Effect)), pt(24, 20)}
	case c.isConsole(s):
		return thing{"console", drawConsole(cmp.Or(key.colour, skyBlue)), pt(13, 20)}
	case s.Motion != nil && s.Kind == level.Hazard && s.Look == "ball":
		return thing{"ball", drawBall, pt(16, 16)}
	case isKey && s.Kind == level.Item:
		return thing{"key", drawKey(key.colour), pt(20, 20)}
	case isKey && !s.Harmful:
		return thing{"door switch", drawSwitch(key.colour), pt(20, 12)}
	case s.Effect != nil:
		return thing{"power-up", drawPowerUp(s.Effect), pt(18, 18)}
	case s.Heals > 0:
		return thing{"health pack", drawHealthPack, pt(16, 16)}
	case s.Restores:
		return thing{"restores the jump", drawRestorer, pt(16, 18)}
	case c.pursues(s):
		return thing{"pursuer", drawPursuer, pt(16, 20)}
	case s.Roams != nil:
		return thing{"guard", drawGuard, pt(16, 18)}
	case s.Motion != nil && s.Kind == level.Solid:
		return thing{"moving block", drawMovingBlock, pt(26, 10)}
	case s.Motion != nil && s.Kind == level.Hazard && s.Look == "saw":
		return thing{"saw", drawSaw, pt(18, 18)}
	case s.Motion != nil && s.Kind == level.Hazard && s.Look == "crusher" && isStrip(s.Points):
		return thing{"crusher", drawCrusher, pt(18, 20)}
	case s.Damage > 0 && isSpikes(s):
		return thing{"spikes that hurt", drawSpikes(orange), pt(26, 12)}
	case s.Damage > 0 && s.Look == "fire":
		return thing{"fire", drawFire, pt(16, 20)}
	case s.Damage > 0:
		return thing{"hazard that hurts", drawHurting, pt(22, 12)}
	case s.Required && s.Kind == level.Item:
		return thing{"required item", drawStar, pt(16, 16)}
	case c.tiling != nil && s.Kind == level.OneWay && area(s.Bounds().Points()) == math.Abs(area(s.Points)):
		return thing{"one-way platform", drawShelf(c.tiling.Size), pt(26, 8)}
	}
	return thingOf(s)
}

// lifts reports whether an effect is more of a help to a jump than a hindrance.
func lifts(e *level.Effect) bool {
	return cmp.Or(float64(e.AirJumps), 1-cmp.Or(e.GravityScale, 1), e.JumpSpeed, e.RunSpeed) >= 0
}

// firstOffset returns how far a path has moved its shape when the level begins.
func firstOffset(m *level.Motion) point {
	t := math.Mod(m.Phase, m.Period)
	round := append(slices.Clip(m.Path), level.Waypoint{T: m.Period, X: m.Path[0].X, Y: m.Path[0].Y})
	i := slices.IndexFunc(round, func(w level.Waypoint) bool { return w.T > t })
	a, b := round[i-1], round[i]
	return between(pt(a.X, a.Y), pt(b.X, b.Y), (t-a.T)/(b.T-a.T))
}

// outlineAt returns a shape as the player meets it.
func outlineAt(s *level.Shape, offsets map[string]point) path {
	outline := s.Points
	movesAsBox := s.Roams != nil || s.Motion != nil && s.Kind != level.Hazard
	if s.Kind == level.Door || s.Kind == level.Zone || movesAsBox {
		outline = s.Bounds().Points()
	}
	if offset, met := offsets[s.ID]; met {
		return moved(outline, offset)
	}
	if s.Motion != nil {
		return moved(outline, firstOffset(s.Motion))
	}
	return outline
}

// drawShape draws a shape that is not terrain, where it is when the witness meets it, or else when the level begins.
func (c *chart) drawShape(s *level.Shape) {
	outline := outlineAt(s, c.proof.offsets)
	if isSpikes(s) && s.Motion == nil && s.Roams == nil {
		outline = c.rooted(outline)
	}
	c.draw(c.thingFor(s), outline)
	if s.Kind != level.Zone {
		c.keepClear = append(c.keepClear, bounds(outline))
	}
	// Without the proof, only what cannot be seen is put in words.
	isPlain := c.options.HideProof || c.crowded
	if text := c.says(s); text != "" && !walks(s) && (!isPlain || s.Motion == nil && s.Roams == nil) {
		over := bounds(outline)
		if s.Motion != nil {
			over = s.Track()
		}
		colour := cmp.Or(c.locks[s.ID].colour, c.locks[s.Key].colour, slate)
		c.captions = append(c.captions, caption{over, text, colour})
	}
}

// drawTracks draws where things may move, behind them.
func (c *chart) drawTracks() {
	for i := range c.file.Level.Shapes {
		s := &c.file.Level.Shapes[i]
		switch {
		case s.Roams != nil && !c.pursues(s):
			c.draw(rangeEntry, s.Track().Points())
		case walks(s):
			c.drawBeat(s)
		case s.Motion != nil:
			c.drawPath(s)
		}
	}
}

// walks reports whether a shape is an enemy that goes more across than up and down.
func walks(s *level.Shape) bool {
	if !s.Harmful || s.Motion == nil {
		return false
	}
	b, track := s.Bounds(), s.Track()
	return (track.X1-track.X0)-(b.X1-b.X0) >= (track.Y1-track.Y0)-(b.Y1-b.Y0)
}

// drawBeat draws the line that an enemy walks, out to where its body turns.
func (c *chart) drawBeat(s *level.Shape) {
	line := railOf(s)
	slices.SortStableFunc(line, func(a, b point) int { return cmp.Compare(a.X, b.X) })
	track := s.Track()
	drawPatrol(&c.world, slices.Concat(path{pt(track.X0, line[0].Y)}, line, path{pt(track.X1, line[len(line)-1].Y)}))
	c.list(patrolEntry)
}

// railOf returns the waypoints of a moving shape's middle.
func railOf(s *level.Shape) path {
	middle := centre(s.Bounds())
	var line path
	for _, w := range s.Motion.Path {
		line = append(line, pt(middle.X+w.X, middle.Y+w.Y))
	}
	return line
}

// drawPath draws the line that a shape's middle follows, and the shape's ghost at its two ends.
func (c *chart) drawPath(s *level.Shape) {
	middle := centre(s.Bounds())
	colour := slate
	if s.Kind == level.Hazard || s.Harmful {
		colour = vermilion
	}
	line := railOf(s)
	// One end is the farthest point from the first, and the other the farthest from that.
	end := line[0]
	for range 2 {
		from := end
		end = slices.MaxFunc(line, func(a, b point) int { return cmp.Compare(distance(from, a), distance(from, b)) })
		drawGhost(&c.world, colour, moved(s.Bounds().Points(), pt(end.X-middle.X, end.Y-middle.Y)))
	}
	drawRail(&c.world, colour, closed(line))
	c.list(pathEntry)
}
