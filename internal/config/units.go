package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// number formats a value to five figures, as a person would type it.
func number(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 5, 64), 64) // it has just been formatted
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// playerValue returns the size of one of the player's numbers.
func (s Stack) playerValue(name string) float64 {
	return math.Abs(s.number("player." + name))
}

// A conversion holds the factors that turn lengths, speeds and rates into pixels and seconds.
type conversion struct{ length, speed, rate float64 }

// The bounds by which other units are known. No body in pixels and seconds comes near them.
const (
	// fastestInUnits and strongestInUnits are more than a speed and a pull come to in metres, tiles or px per tick.
	fastestInUnits   = 40
	strongestInUnits = 200
	// largestInUnits is more than a body measures in metres or tiles.
	largestInUnits = 4
	// lowestJump is in pixels, and the rises are in seconds.
	lowestJump  = 8
	longestRise = 3
	endlessRise = 10
)

// checkUnits refuses a jump that cannot be meant in pixels and seconds, and gives the numbers that it comes to.
// The stack is the user's sources, and all has the built-in ones too.
func (s Stack) checkUnits(all Stack) error {
	jump := all.playerValue("jump_speed")
	gravity := all.playerValue("gravity")
	rate := all.playerValue("tick_rate")
	// One odd number may be a trial of the limits, so it takes two.
	hasSecond := s.Sets("player.gravity") || all.playerValue("run_speed") <= fastestInUnits
	if !s.Sets("player.jump_speed") || !hasSecond || jump == 0 || gravity == 0 || rate < 1 {
		return nil
	}
	rise := jump * jump / 2 / gravity
	seconds := jump / gravity
	fault := &level.Error{Key: "player.jump_speed"}
	both := fmt.Sprintf("player.jump_speed %s and player.gravity %s", number(jump), number(gravity))
	// A margin of under a pixel shows that the levels are in the same small units.
	scaleIsMeant := s.Sets("proof.margin") && s.number("proof.margin") < 1
	switch {
	case jump <= fastestInUnits && seconds > longestRise:
		fault.Cause = fmt.Sprintf("%s make a jump that rises for %.0f s: they look like px per tick, and the units are px per second", both, seconds)
		fault.Hint = fmt.Sprintf("at %s ticks a second, write %s", number(rate), s.converted(conversion{length: 1, speed: rate, rate: rate * rate}))
	case seconds >= endlessRise && seconds/rate <= longestRise:
		fault.Cause = fmt.Sprintf("%s make a jump that rises for %.0f s: the gravity looks like what is added on each tick, and its unit is px/s²", both, seconds)
		fault.Key = "player.gravity"
		fault.Hint = fmt.Sprintf("at %s ticks a second, write gravity = %s", number(rate), number(gravity*rate))
	case jump <= fastestInUnits && (gravity <= strongestInUnits || !s.Sets("player.gravity")) && rise < lowestJump && !scaleIsMeant:
		const pixelsPerUnit = 32
		fault.Cause = fmt.Sprintf("%s make a jump of %.1f px: they look like Unity's units or metres, and the units are pixels", both, rise)
		fault.Hint = fmt.Sprintf("multiply by the pixels in one unit; for %d, write %s. If the levels are in these units too, give a proof.margin below 1, such as 0.03",
			pixelsPerUnit, s.converted(conversion{length: pixelsPerUnit, speed: pixelsPerUnit, rate: pixelsPerUnit}))
	default:
		return nil
	}
	return fault
}

// converted lists the user's numbers that a conversion changes. It passes over those that are large enough to be right already.
func (s Stack) converted(c conversion) string {
	var settings []string
	for _, group := range []struct {
		names        []string
		factor, most float64
	}{
		{[]string{"width", "height"}, c.length, largestInUnits},
		{speedKeys(), c.speed, 2 * fastestInUnits},
		{[]string{"gravity", "fall_gravity", "acceleration", "braking", "air_acceleration", "air_braking"}, c.rate, 2 * strongestInUnits},
	} {
		for _, name := range group.names {
			value := s.playerValue(name)
			if value > 0 && value <= group.most && group.factor != 1 {
				settings = append(settings, name+" = "+number(value*group.factor))
			}
		}
	}
	return strings.Join(settings, ", ")
}

// speedKeys returns the player's keys that are in px/s.
func speedKeys() []string {
	keys := tomlfile.Keys(reflect.TypeFor[level.Player](), "")
	return slices.DeleteFunc(keys, func(key string) bool { return !strings.HasSuffix(key, "_speed") || key == "slope_speed" })
}
