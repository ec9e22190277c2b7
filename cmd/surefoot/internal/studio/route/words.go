package route

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

func (r *Route) name(s *cert.Segment) string {
	for _, e := range r.World.Level.Encounters {
		if slices.Contains(s.Takes, e.ID) {
			return string(e.Kind)
		}
	}
	if s.Name == "" && s.Kind == cert.Avoid && firstJump(s) < 0 {
		if slices.ContainsFunc(s.Phases, func(p cert.Phase) bool { return strings.ContainsAny(p.Hold, "UD") }) {
			return "climb"
		}
		return "drop"
	}
	return cmp.Or(s.Name, kindNames[s.Kind], string(s.Kind))
}

var kindNames = map[cert.SegmentKind]string{cert.Move: "move", cert.Avoid: "jump", cert.Attack: "landing on a target"}

var buttonNames = map[rune]string{'L': "left", 'R': "right", 'U': "up", 'D': "down", 'J': "jump"}

var strategies = map[cert.Controller]string{
	cert.FixedSpeed: "At the console, keep moving the paddle toward the ball.",
	cert.ByTable:    "At the console, take whichever the certificate's table says is best.",
	cert.Survivor:   "At the console, fetch health packs until you can last the fight. Then strike whatever comes near.",
}

// mostSteps keeps an exact run, which may have thousands of phases, readable.
const mostSteps = 40

// steps says a segment's witness in plain words.
func (r *Route) steps(s *cert.Segment) (steps []string) {
	isBranchOf := func(before cert.Segment) bool { return len(before.To) > 1 && slices.Contains(before.To, s.From) }
	if slices.ContainsFunc(r.Segments, isBranchOf) {
		steps = append(steps, "Go this way only if you have come down here.")
	}
	if s.Approach != (level.Rect{}) {
		steps = append(steps, fmt.Sprintf("Walk to between x %.0f and %.0f, and stop.", s.Entry.X0, s.Entry.X1))
	}
	for i, p := range s.Phases {
		if i == mostSteps {
			return append(steps, fmt.Sprintf("And so on, for %d more steps.", len(s.Phases)-i))
		}
		steps = append(steps, holding(p.Hold)+" "+r.until(&p)+".")
	}
	if len(s.To) > 1 {
		steps = append(steps, fmt.Sprintf("You come down in one of %d places, and each has its own way on.", len(s.To)))
	}
	if s.Kind == cert.Encounter {
		steps = append(steps, strategies[s.Controller])
	}
	return steps
}

func holding(hold string) string {
	var buttons []string
	for _, letter := range hold {
		buttons = append(buttons, buttonNames[letter])
	}
	if buttons == nil {
		return "Let go and wait"
	}
	return "Hold " + strings.Join(buttons, " and ")
}

func (r *Route) until(p *cert.Phase) string {
	rate := float64(r.World.Body.TickRate)
	switch p.Until {
	case cert.XAtLeast, cert.XAtMost:
		return fmt.Sprintf("until you pass x %.0f", p.At)
	case cert.YAtLeast:
		return fmt.Sprintf("until you are up at y %.0f", p.At)
	case cert.YAtMost:
		return fmt.Sprintf("until you are down at y %.0f", p.At)
	case cert.VXAtLeast, cert.VXAtMost:
		return fmt.Sprintf("until your speed is %.0f px/s", math.Abs(p.At))
	case cert.Ticks:
		return fmt.Sprintf("for %.0f ms", 1000*p.At/rate)
	case cert.Grounded:
		return "until you land"
	case cert.Rest:
		return "until you stand still"
	case cert.Goal:
		return "until you reach the goal"
	case cert.Clock:
		return fmt.Sprintf("until the %.1f s cycle is %.1f s in", float64(p.Period)/rate, p.At/rate)
	case cert.DistanceAtLeast, cert.DistanceAtMost:
		if (p.Until == cert.DistanceAtMost) == (p.At >= 0) {
			return fmt.Sprintf("until %s is within %.0f px", p.Of, math.Abs(p.At))
		}
		return fmt.Sprintf("until %s is %.0f px away", p.Of, math.Abs(p.At))
	}
	return "until " + string(p.Until)
}
