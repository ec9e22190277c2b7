package picture

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// drawProofBehind draws the parts of the proof that are in the air, where things may cover them.
func (c *chart) drawProofBehind() {
	if c.crowded {
		c.drawRoute()
		return
	}
	drawEnvelope(&c.world, c.proof.envelope...)
	for _, leg := range c.proof.legs {
		for _, arcs := range leg.flights {
			drawTube(&c.world, segmentColours[leg.segment.Kind], arcs)
		}
	}
}

func (c *chart) drawProofInFront() {
	number, last := 0, ""
	c.labels = append(c.labels, c.gateLabels()...)
	for _, leg := range c.proof.legs {
		s := leg.segment
		colour := segmentColours[s.Kind]
		if leg.flights != nil && !c.crowded {
			c.list(tubeEntry(s.Kind))
		}
		c.drawTiming(&leg)
		if s.Kind == cert.Move {
			continue
		}
		drawWindow(&c.world, colour, leg.window)
		number++
		if c.crowded {
			// A flight of like hops, or the prover's nameless ones, would make a heap of numbers.
			if s.Name != last || number%5 == 0 {
				c.addWaymark(&leg, number)
			}
			last = s.Name
			continue
		}
		l := label{at: leg.takeOff, colour: colour, badge: strconv.Itoa(number), text: s.Name}
		if l.text == "" && s.Window == (cert.Window{}) {
			// The prover's jumps have no names and come by the dozen, so tags would only hide the level.
			continue
		}
		if s.Window.Ticks >= 1 {
			l.note = count(math.Floor(s.Window.Ticks), "tick")
		}
		c.labels = append(c.labels, l)
	}
	if slices.ContainsFunc(c.proof.legs, func(l leg) bool { return l.window != nil && l.segment.Kind != cert.Move }) {
		c.list(windowEntry)
	}
	if c.proof.envelope != nil && !c.crowded {
		c.list(envelopeEntry)
	}
}

// drawTiming draws where a witness waits, watches and rides, and where it leaves each platform.
func (c *chart) drawTiming(l *leg) {
	colour := segmentColours[l.segment.Kind]
	for _, outline := range l.partings {
		drawGhost(&c.world, colour, outline)
	}
	if l.rides != nil {
		drawRide(&c.world, colour, l.rides...)
		c.list(rideEntry)
	}
	for _, cue := range l.cues {
		dot := c.world.dot
		middle := pt(cue.at.X, cue.at.Y+c.file.Player.Height/2+4*dot)
		sign := around(middle, 8*dot, 8*dot)
		c.draw(cue.thing, sign.Points())
		c.keepClear = append(c.keepClear, sign)
	}
}

func (c *chart) drawFindings() {
	for _, s := range c.options.Ground {
		if len(s.Points) > 0 {
			c.list(stretchEntry(s.Reach))
		}
	}
	for _, arc := range c.options.Arcs {
		if len(arc) > 0 {
			drawFailure(&c.world, arc)
			c.list(failureEntry)
			c.keepClear = append(c.keepClear, bounds(arc))
		}
	}
	var labels []label
	for _, m := range c.options.Marks {
		drawRing(&c.world, vermilion, m.At)
		c.keepClear = append(c.keepClear, around(m.At, 8*c.world.dot, 8*c.world.dot))
		if m.Label != "" {
			labels = append(labels, label{at: m.At, colour: vermilion, text: m.Label})
		}
	}
	// Findings matter most, so they get the first choice of place.
	c.labels = append(labels, c.labels...)
}

// gateLabels says at each gated challenge what it cannot be passed without.
func (c *chart) gateLabels() []label {
	if c.proof.legs == nil {
		return nil
	}
	var labels []label
	shapes := c.file.Level.Shapes
	for _, gate := range atMost(maxLabels, c.file.Certificate.Gates) {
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
		span := bounds(append(l.segment.Entry.Points(), l.segment.Exit.Points()...))
		door := slices.IndexFunc(shapes, func(s level.Shape) bool { return s.Key == gate.Needs && meets(s.Bounds(), span) })
		if door >= 0 {
			at = spot(shapes[door].Bounds(), 0.5, 0)
		}
		labels = append(labels, label{at: at, colour: teal, badge: "gate", text: "needs " + cmp.Or(needs, gate.Needs)})
	}
	return labels
}
