package picture

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

func number(v float64) string { return strconv.FormatFloat(v, 'g', 7, 64) }

func count(n float64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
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
	if key, isKey := c.locks[s.ID]; isKey {
		parts = append(parts, "key "+key.letter)
	}
	if door, opens := c.locks[s.Key]; opens {
		parts = append(parts, "door "+door.letter)
	} else if s.Kind == level.Door {
		parts = append(parts, "no key")
	}
	if s.Effect != nil {
		parts = append(parts, gives(s.Effect))
	}
	if s.Motion != nil {
		parts = append(parts, "every "+brief(s.Motion.Period)+" s")
	}
	if c.pursues(s) {
		parts = append(parts, "pursuer")
	}
	if s.Roams != nil {
		parts = append(parts, "up to "+brief(s.Roams.Speed)+" px/s")
		if s.Roams.Waits > 0 {
			parts = append(parts, "after "+brief(s.Roams.Waits)+" s")
		}
	}
	if s.Damage > 0 {
		parts = append(parts, "health "+signed(-float64(s.Damage)))
	}
	if s.Heals > 0 {
		parts = append(parts, "health "+signed(float64(s.Heals)))
	}
	// A required item that does nothing else is drawn as a star, and needs no word.
	doesMore := parts != nil || s.Restores
	if s.Required && s.Kind == level.Item && doesMore {
		parts = append(parts, "required")
	}
	return strings.Join(parts, ", ")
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
		tenths := math.Ceil(float64(claim.Par) * 10 / float64(c.file.Player.TickRate))
		parts = append(parts, "par "+number(tenths/10)+" s")
	}
	if l.Health != nil {
		health := "health " + number(float64(l.Health.Points))
		if claim != nil && claim.Health > 0 {
			health += ", never under " + number(float64(claim.Health))
		}
		parts = append(parts, health)
	}
	if f := l.Fatigue; f != nil {
		parts = append(parts, "jump "+signed(-f.Loses)+" every "+brief(f.Every)+" s, up to "+count(float64(f.Steps), "time"))
	}
	return strings.Join(parts, " · ")
}
