package calibrate

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// TOML returns the profile as a player file, with the error, the margin and the gaps as comments.
func (p *Profile) TOML() []byte {
	var text bytes.Buffer
	comment := func(line string) {
		// A comment may hold no control character, and would end at a line break.
		fmt.Fprintln(&text, "#", strings.Join(strings.FieldsFunc(line, unicode.IsControl), " "))
	}
	comment("Measured in Godot by surefoot calibrate. Units are pixels and seconds.")
	comment(p.Summary())
	for _, gap := range p.Unmodelled {
		comment("Not modelled: " + gap)
	}
	comment("Not measured: bounce_speed and climb_speed. Set them if the game has them.")
	text.WriteString("[player]\n")
	m := &p.Player
	for _, key := range []struct {
		name  string
		value float64
	}{
		{"tick_rate", float64(m.TickRate)}, {"width", m.Width}, {"height", m.Height}, {"run_speed", m.RunSpeed},
		{"acceleration", m.Acceleration}, {"braking", m.Braking}, {"air_acceleration", m.AirAcceleration}, {"air_braking", m.AirBraking},
		{"jump_speed", m.JumpSpeed}, {"gravity", m.Gravity}, {"fall_gravity", m.FallGravity}, {"max_fall_speed", m.MaxFallSpeed},
		{"jump_cut", m.JumpCut}, {"coyote_ticks", float64(m.CoyoteTicks)}, {"air_jumps", float64(m.AirJumps)},
		{"bounce_speed", m.BounceSpeed}, {"climb_speed", m.ClimbSpeed}, {"max_slope", m.MaxSlope},
	} {
		fmt.Fprintf(&text, "%s = %s\n", key.name, strconv.FormatFloat(key.value, 'f', -1, 64))
	}
	fmt.Fprintf(&text, "slope_speed = %q\ninherit_slope_speed = %t\ngravity_on_jump_tick = %t\n", m.SlopeSpeed, m.InheritSlopeSpeed, m.GravityOnJumpTick)
	return text.Bytes()
}

// Summary states the error that remains and the margin that covers it.
func (p *Profile) Summary() string {
	return fmt.Sprintf("The remaining error is %.2f px, in %s. A margin of %g px covers it.", p.Error, p.Worst, p.Margin)
}
