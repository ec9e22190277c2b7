package cert

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// maxFigure bounds every number in a certificate, so that none overflows in fixed point.
const maxFigure = 4 * level.MaxSize

// maxTakes is the most things that one segment may claim to take.
const maxTakes = 32

// MaxWith is the most things that a segment may be with. It is as many power-ups and keys as a level may have.
const MaxWith = 64

// maxPeriod is the longest period of a clock guard, in ticks.
const maxPeriod = 1 << 19

const remake = "write the certificate again with surefoot generate or surefoot certify"

func malformed(key, cause, hint string) error {
	key = "certificate." + key
	return &level.Error{Key: key, Cause: key + " " + cause, Hint: hint}
}

// Validate returns a [*level.Error] if the certificate is not well formed. It checks no claim.
func (c *Certificate) Validate() error {
	switch {
	case c.Model != Model:
		return malformed("model", fmt.Sprintf("%d is not known: this version checks model %d", c.Model, Model), "upgrade Surefoot, or "+remake)
	case c.Verdict != Proven && c.Verdict != Refuted && c.Verdict != Tight && c.Verdict != Unknown:
		return malformed("verdict", fmt.Sprintf("%q is not known", c.Verdict), "use proven, refuted, tight or unknown")
	case c.Slack < 0 || c.Slack > MaxSlack:
		return malformed("slack", fmt.Sprintf("%d is out of range", c.Slack), fmt.Sprintf("use a value from 0 to %d", MaxSlack))
	case !(c.Margin >= 0 && c.Margin <= MaxMargin):
		return malformed("margin", fmt.Sprintf("%g is out of range", c.Margin), fmt.Sprintf("use a value from 0 to %d", MaxMargin))
	case !inRange(c.Assumptions.FloorSnap, c.Assumptions.FloorAngle):
		return malformed("assumptions", "has a figure out of range", remake)
	case c.Camera != nil && c.Camera.Validate() != nil:
		return malformed("camera", "has a figure out of range", remake)
	}
	if cause, hint := faultOfPhases(c.Trace); cause != "" {
		return malformed("trace", cause, hint)
	}
	for i := range c.Alternatives {
		if len(c.Alternatives[i].Alternatives) > 0 {
			return malformed(fmt.Sprintf("alternatives[%d]", i), "has alternatives of its own", remake)
		}
		if err := c.Alternatives[i].Validate(); err != nil {
			return err
		}
	}
	ground := slices.Clone(c.Closed)
	for _, s := range c.Softlocks {
		ground = append(ground, s.Ground...)
	}
	for _, g := range c.Gates {
		ground = append(ground, g.Closed...)
	}
	for i, d := range c.DeadEnds {
		if err := validateSegments(fmt.Sprintf("dead_ends[%d].way", i), d.Way); err != nil {
			return err
		}
		ground = append(ground, d.Ground...)
	}
	if slices.ContainsFunc(ground, func(r level.Rect) bool { return !inRange(r.X0, r.Y0, r.X1, r.Y1) }) {
		return malformed("closed", "has a figure out of range", remake)
	}
	return cmp.Or(validateSegments("segments", c.Segments), validateSegments("ways", c.Ways), validateSegments("escapes", c.Escapes),
		validateSegments("recoveries", c.Recoveries), validateEncounters(c.Encounters), c.validateArguments())
}

func validateSegments(key string, segments []Segment) error {
	for i := range segments {
		if cause, hint := segments[i].fault(); cause != "" {
			return malformed(fmt.Sprintf("%s[%d]", key, i), cause, hint)
		}
	}
	return nil
}

// fault says what is malformed about the segment, or nothing.
func (s *Segment) fault() (cause, hint string) {
	switch {
	case s.Kind != Move && s.Kind != Avoid && s.Kind != Attack && s.Kind != Encounter:
		return fmt.Sprintf("has the unknown kind %q", s.Kind), "use move, avoid, attack or encounter"
	case len(s.Takes) > maxTakes:
		return fmt.Sprintf("takes more than %d things", maxTakes), "split the segment"
	case len(s.With) > MaxWith:
		return fmt.Sprintf("is with more than %d things", MaxWith), remake
	case !s.Entry.inRange() || !s.Exit.inRange() || !(&Footing{Rect: s.Approach}).inRange() ||
		!inRange(s.Window.X0, s.Window.X1, s.Window.Ticks, s.Safety.Clearance) ||
		(s.Safety.Headroom != nil && !inRange(*s.Safety.Headroom)):
		return "has a figure out of range", remake
	}
	if cause, hint := s.faultOfController(); cause != "" {
		return cause, hint
	}
	return faultOfPhases(s.Phases)
}

func faultOfPhases(phases []Phase) (cause, hint string) {
	for _, p := range phases {
		switch p.Until {
		case XAtLeast, XAtMost, YAtLeast, YAtMost, VXAtLeast, VXAtMost, Ticks, Grounded, Rest, Goal, Clock, DistanceAtLeast, DistanceAtMost:
		default:
			return fmt.Sprintf("has the unknown guard %q", p.Until), "use x>=, x<=, y>=, y<=, vx>=, vx<=, ticks, grounded, rest, goal, clock, distance>= or distance<="
		}
		if p.Until == Clock && (p.Width < 1 || p.Width > p.Period || p.Period > maxPeriod || p.At != math.Floor(p.At) || p.At < 0 || p.At >= float64(p.Period)) {
			return "has a clock guard that makes no sense", fmt.Sprintf("use whole ticks, with 0 <= at < period, 1 <= width <= period and a period of at most %d", maxPeriod)
		}
		if watches := p.Until == DistanceAtLeast || p.Until == DistanceAtMost; watches != (p.Of != "") || p.Until != Clock && p.Period|p.Width != 0 {
			return fmt.Sprintf("has the guard %q with fields that do not go with it", p.Until), `give "of" to guards on distance, and "period" and "width" to clock guards`
		}
		if strings.Trim(p.Hold, "LRUDJ") != "" {
			return fmt.Sprintf("holds the unknown buttons %q", p.Hold), "use the letters L, R, U, D and J"
		}
		if !inRange(p.At) {
			return fmt.Sprintf("has a guard at %g, which is out of range", p.At), remake
		}
	}
	return "", ""
}

func (f *Footing) inRange() bool { return inRange(f.X0, f.Y0, f.X1, f.Y1, f.VX) }

func inRange(figures ...float64) bool {
	for _, v := range figures {
		if !(math.Abs(v) <= maxFigure) {
			return false
		}
	}
	return true
}
