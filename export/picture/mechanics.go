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
	wanted, locks := map[string]bool{}, map[string]lock{}
	for i := range l.Shapes {
		wanted[l.Shapes[i].Key] = true
	}
	for i := range l.Shapes {
		if s, n := &l.Shapes[i], len(locks); wanted[s.ID] && (s.Kind == level.Item || s.Kind == level.Target) {
			locks[s.ID] = lock{strings.Repeat(string(rune('A'+n%26)), 1+n/26), lockColours[n%len(lockColours)]}
		}
	}
	return locks
}

// pursues reports whether an adversary is too tall to be anything but outrun, and comes from behind.
func (c *chart) pursues(s *level.Shape) bool {
	b := s.Bounds()
	return s.Roams != nil && (s.Look == "pursuer" || b.X1 <= c.file.Level.Start.X && b.Y1-b.Y0 > 2*c.reach)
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
	case s.Damage > 0 && s.Look == "spikes" && isStrip(s.Points):
		return thing{"spikes that hurt", drawSpikes(orange), pt(26, 12)}
	case s.Damage > 0 && s.Look == "fire":
		return thing{"fire", drawFire, pt(16, 20)}
	case s.Damage > 0:
		return thing{"hazard that hurts", drawHurting, pt(22, 12)}
	case s.Required && s.Kind == level.Item:
		return thing{"required item", drawStar, pt(16, 16)}
	}
	return thingOf(s)
}

// lifts reports whether an effect is more of a help to a jump than a hindrance.
func lifts(e *level.Effect) bool {
	return cmp.Or(float64(e.AirJumps), 1-cmp.Or(e.GravityScale, 1), e.JumpSpeed, e.RunSpeed) >= 0
}

func signed(v float64) string {
	if v < 0 {
		return "−" + brief(-v)
	}
	return "+" + brief(v)
}

// brief rounds a figure to hundredths.
func brief(v float64) string { return number(math.Round(v*100) / 100) }

func gives(e *level.Effect) string {
	var parts []string
	if e.JumpSpeed != 0 {
		parts = append(parts, "jump "+signed(e.JumpSpeed))
	}
	if e.RunSpeed != 0 {
		parts = append(parts, "run "+signed(e.RunSpeed))
	}
	if e.AirJumps != 0 {
		parts = append(parts, "air jumps "+signed(float64(e.AirJumps)))
	}
	if scale := cmp.Or(e.GravityScale, 1); scale != 1 {
		parts = append(parts, "gravity ×"+brief(scale))
	}
	return cmp.Or(strings.Join(parts, ", "), "no effect")
}

// says returns what the look of a shape cannot: its figures, and which lock it belongs to.
func (c *chart) says(s *level.Shape) string {
	var parts []string
	add := func(has bool, text string) {
		if has {
			parts = append(parts, text)
		}
	}
	key, isKey := c.locks[s.ID]
	door, opens := c.locks[s.Key]
	add(isKey, "key "+key.letter)
	add(opens, "door "+door.letter)
	add(s.Kind == level.Door && !opens, "no key")
	if s.Effect != nil {
		add(true, gives(s.Effect))
	}
	if s.Motion != nil {
		add(true, "every "+brief(s.Motion.Period)+" s")
	}
	if r := s.Roams; r != nil {
		add(c.pursues(s), "pursuer")
		add(true, "up to "+brief(r.Speed)+" px/s")
		add(r.Waits > 0, "after "+brief(r.Waits)+" s")
	}
	add(s.Damage > 0, "health "+signed(-float64(s.Damage)))
	add(s.Heals > 0, "health "+signed(float64(s.Heals)))
	add(s.Required && s.Kind == level.Item && (parts != nil || s.Restores), "required")
	return strings.Join(parts, ", ")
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
	if s.Kind == level.Door || s.Kind == level.Zone || s.Roams != nil || s.Motion != nil && s.Kind != level.Hazard {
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
	c.draw(c.thingFor(s), outline)
	if s.Kind != level.Zone {
		c.keepClear = append(c.keepClear, bounds(outline))
	}
	if text := c.says(s); text != "" {
		over := bounds(outline)
		if s.Motion != nil {
			over = s.Track()
		}
		c.captions = append(c.captions, caption{over, text, cmp.Or(c.locks[s.ID].colour, c.locks[s.Key].colour, slate)})
	}
}

// drawTracks draws where things may move, behind them.
func (c *chart) drawTracks() {
	for i := range c.file.Level.Shapes {
		s := &c.file.Level.Shapes[i]
		switch {
		case s.Roams != nil && !c.pursues(s):
			c.draw(rangeKey, s.Track().Points())
		case s.Motion != nil:
			c.drawPath(s)
		}
	}
}

// drawPath draws the line that a shape's middle follows, and the shape's ghost at its two ends.
func (c *chart) drawPath(s *level.Shape) {
	colour, middle := slate, centre(s.Bounds())
	if s.Kind == level.Hazard || s.Harmful {
		colour = vermilion
	}
	var line path
	for _, w := range s.Motion.Path {
		line = append(line, pt(middle.X+w.X, middle.Y+w.Y))
	}
	end := line[0]
	for range 2 {
		from := end
		end = slices.MaxFunc(line, func(a, b point) int { return cmp.Compare(distance(from, a), distance(from, b)) })
		drawGhost(&c.world, colour, moved(s.Bounds().Points(), pt(end.X-middle.X, end.Y-middle.Y)))
	}
	drawRail(&c.world, colour, closed(line))
	c.list(pathKey)
}

// limits returns the level's rules on time and resources, with what the certificate claims about them.
func (c *chart) limits() string {
	var parts []string
	l, claim := &c.file.Level, c.file.Certificate
	if l.TimeLimit > 0 {
		parts = append(parts, "time limit "+brief(l.TimeLimit)+" s")
	}
	if claim != nil && claim.Par > 0 {
		// A bound is rounded up.
		parts = append(parts, "par "+number(math.Ceil(float64(claim.Par)*10/float64(c.file.Player.TickRate))/10)+" s")
	}
	if l.Health != nil {
		parts = append(parts, "health "+number(float64(l.Health.Points)))
		if claim != nil && claim.Health > 0 {
			parts[len(parts)-1] += ", never under " + number(float64(claim.Health))
		}
	}
	if f := l.Fatigue; f != nil {
		parts = append(parts, "jump "+signed(-f.Loses)+" every "+brief(f.Every)+" s, up to "+count(float64(f.Steps), "time"))
	}
	return strings.Join(parts, " · ")
}

// gateLabels says at each gated challenge what it cannot be passed without.
func (c *chart) gateLabels() []label {
	if c.proof.legs == nil {
		return nil
	}
	var labels []label
	shapes, gates := c.file.Level.Shapes, c.file.Certificate.Gates
	for _, gate := range gates[:min(len(gates), maxLabels)] {
		gated := slices.IndexFunc(c.proof.legs, func(l leg) bool { return l.segment.From == gate.Node })
		needed := slices.IndexFunc(shapes, func(s level.Shape) bool { return s.ID == gate.Needs })
		if gated < 0 || needed < 0 {
			continue
		}
		needs := c.says(&shapes[needed])
		if shapes[needed].Kind == level.Zone {
			needs = "the zone"
		}
		l := &c.proof.legs[gated]
		at := l.takeOff
		if door := slices.IndexFunc(shapes, func(s level.Shape) bool {
			return s.Key == gate.Needs && meets(s.Bounds(), bounds(append(l.segment.Entry.Points(), l.segment.Exit.Points()...)))
		}); door >= 0 {
			at = within(shapes[door].Bounds(), 0.5, 0)[0]
		}
		labels = append(labels, label{at: at, colour: teal, badge: "gate", text: "needs " + cmp.Or(needs, gate.Needs)})
	}
	return labels
}
