package level

import (
	"fmt"
	"strings"
)

// whyNegative says where a minus sign comes from, for the keys that people copy one into.
var whyNegative = map[string]string{
	"jump_speed":     "as in Godot, whose y points down, but here it is an upward speed",
	"bounce_speed":   "as in Godot, whose y points down, but here it is an upward speed",
	"climb_speed":    "as in Godot, whose y points down, but here it is a speed in any direction",
	"gravity":        "as in Unity, whose y points up, but here it is a downward pull",
	"max_fall_speed": "as in Unity, whose y points up, but here it is a downward speed",
	"braking":        "but it is how fast the speed falls",
}

// reasonForMinus looks a key up in whyNegative by how it ends, so that air_braking is explained as braking is.
func reasonForMinus(name string) (why string, known bool) {
	for name != "" {
		if why, known := whyNegative[name]; known {
			return why, true
		}
		_, name, _ = strings.Cut(name, "_")
	}
	return "", false
}

// misread explains a value that is out of range because of its sign or its units, or else returns nil.
func (p *Player) misread(name string, value, low, high float64) error {
	key := "player." + name
	size := max(value, -value)
	isRate := strings.HasSuffix(name, "gravity") || strings.HasSuffix(name, "acceleration") || strings.HasSuffix(name, "braking")
	why, known := reasonForMinus(name)
	switch {
	case known && value < 0 && low <= size && size <= high:
		return &Error{
			Key:   key,
			Cause: fmt.Sprintf("%s %s is negative, %s", key, number(value), why),
			Hint:  fmt.Sprintf("write %s = %s", name, number(size)),
		}
	case isRate && 0 < size && size < low:
		return &Error{
			Key:   key,
			Cause: fmt.Sprintf("%s %s is out of range for px/s², so it may be in other units", key, number(value)),
			Hint:  p.otherUnits(name, size, low, high),
		}
	}
	return nil
}

// otherUnits lists what a rate that is too small comes to, in each of the units that give one in range.
func (p *Player) otherUnits(name string, size, low, high float64) string {
	const pixelsPerUnit = 100 // Unity's default for a sprite
	rate := float64(p.TickRate)
	hint := "use a value from " + number(low) + " to " + number(high)
	for _, unit := range []struct {
		what   string
		factor float64
	}{
		{"is added to a speed in px/s on each tick", rate},
		{"is in px per tick per tick", rate * rate},
		{fmt.Sprintf("is in metres or Unity's units, of %d px each", pixelsPerUnit), pixelsPerUnit},
	} {
		value := size * unit.factor
		if low <= value && value <= high {
			hint += fmt.Sprintf("; %s = %s if it %s", name, number(value), unit.what)
		}
	}
	return hint
}
