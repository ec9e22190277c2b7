package level

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Player is a box and the numbers of its controller, in pixels and seconds.
type Player struct {
	// Preset names the built-in player that the numbers started from. No rule reads it.
	Preset   string  `json:"preset"`
	TickRate int     `json:"tick_rate"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	RunSpeed float64 `json:"run_speed"`
	// Acceleration acts while a direction is held and Braking while none is. Zero is instant.
	Acceleration    float64 `json:"acceleration"`
	Braking         float64 `json:"braking"`
	AirAcceleration float64 `json:"air_acceleration"`
	AirBraking      float64 `json:"air_braking"`
	JumpSpeed       float64 `json:"jump_speed"`
	Gravity         float64 `json:"gravity"`
	// FallGravity acts once the body has stopped rising. Zero is the same as Gravity.
	FallGravity float64 `json:"fall_gravity"`
	// MaxFallSpeed is zero for no cap.
	MaxFallSpeed float64 `json:"max_fall_speed"`
	// JumpCut multiplies the upward speed when the jump button is let go.
	JumpCut     float64 `json:"jump_cut"`
	CoyoteTicks int     `json:"coyote_ticks"`
	AirJumps    int     `json:"air_jumps"`
	// AirJumpSpeed is the upward speed of an air jump. Zero is the same as JumpSpeed.
	AirJumpSpeed float64 `json:"air_jump_speed,omitzero"`
	// BounceSpeed is the upward speed after landing on a target. Zero is no bounce.
	BounceSpeed float64 `json:"bounce_speed"`
	// ClimbSpeed is the speed on ladders. Zero is half of RunSpeed.
	ClimbSpeed float64 `json:"climb_speed"`
	// MaxSlope is in degrees. Anything steeper is a wall.
	MaxSlope   float64    `json:"max_slope"`
	SlopeSpeed SlopeSpeed `json:"slope_speed"`
	// InheritSlopeSpeed adds the vertical part of running on a slope to a jump.
	InheritSlopeSpeed bool `json:"inherit_slope_speed"`
	GravityOnJumpTick bool `json:"gravity_on_jump_tick"`
	// LeavesOut names the moves that the game has and these numbers do not describe.
	LeavesOut []string `json:"leaves_out,omitempty"`
}

// SlopeSpeed says how a slope changes the running speed.
type SlopeSpeed string

// The rules for running on slopes, by what they do to the horizontal speed v.
const (
	SlopeHorizontal SlopeSpeed = "horizontal" // v
	SlopeAlong      SlopeSpeed = "along"      // v cos, both ways
	SlopeGodot      SlopeSpeed = "godot"      // v cos² uphill, v downhill
)

// DefaultPlayer returns the "godot" player: a CharacterBody2D with the numbers
// of the engine's basic movement template.
func DefaultPlayer() Player {
	return Player{
		Preset: "godot", TickRate: 60, Width: 24, Height: 32, RunSpeed: 300,
		JumpSpeed: 400, Gravity: 980, JumpCut: 1, MaxSlope: 45, SlopeSpeed: SlopeGodot,
	}
}

// retimings are the moves that only spare a well-timed press, so they reach nothing that such a press does not.
var retimings = []string{"jump buffer", "jump buffering", "buffered jump", "input buffer", "input buffering", "jump repeat"}

// MissingMoves returns the entries of LeavesOut that could help the player get somewhere.
// That is every entry but one that names a jump buffer or a jump repeat, and nothing more.
func (p *Player) MissingMoves() []string {
	var missing []string
	for _, move := range p.LeavesOut {
		words := strings.FieldsFunc(strings.ToLower(move), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' })
		if !slices.Contains(retimings, strings.Join(words, " ")) {
			missing = append(missing, move)
		}
	}
	return missing
}

// Validate returns an [*Error] for the first value that is out of range.
func (p *Player) Validate() error {
	const speed, rate = 20_000, 1_000_000
	for _, r := range [...]struct {
		key              string
		value, low, high float64
		zeroAllowed      bool
	}{
		{"tick_rate", float64(p.TickRate), 20, 1000, false},
		{"width", p.Width, 0.5, 1024, false},
		{"height", p.Height, 0.5, 1024, false},
		{"run_speed", p.RunSpeed, 1, speed, false},
		{"acceleration", p.Acceleration, 20, rate, true},
		{"braking", p.Braking, 20, rate, true},
		{"air_acceleration", p.AirAcceleration, 20, rate, true},
		{"air_braking", p.AirBraking, 20, rate, true},
		{"jump_speed", p.JumpSpeed, 0, speed, false},
		{"gravity", p.Gravity, 20, rate, false},
		{"fall_gravity", p.FallGravity, 20, rate, true},
		{"max_fall_speed", p.MaxFallSpeed, 10, speed, true},
		{"jump_cut", p.JumpCut, 0, 1, false},
		{"coyote_ticks", float64(p.CoyoteTicks), 0, 100, false},
		{"air_jumps", float64(p.AirJumps), 0, 8, false},
		{"air_jump_speed", p.AirJumpSpeed, 1, speed, true},
		{"bounce_speed", p.BounceSpeed, 0, speed, false},
		{"climb_speed", p.ClimbSpeed, 1, speed, true},
		{"max_slope", p.MaxSlope, 0, 85, false},
	} {
		if (r.low <= r.value && r.value <= r.high) || (r.zeroAllowed && r.value == 0) {
			continue
		}
		if err := p.misread(r.key, r.value, r.low, r.high); err != nil {
			return err
		}
		return outOfRange("player."+r.key, r.value, r.low, r.high, r.zeroAllowed)
	}
	if s := p.SlopeSpeed; s != SlopeHorizontal && s != SlopeAlong && s != SlopeGodot {
		return &Error{
			Key:   "player.slope_speed",
			Cause: fmt.Sprintf("player.slope_speed %q is not a known rule", s),
			Hint:  `use "horizontal", "along" or "godot"`,
		}
	}
	if err := p.validateLeavesOut(); err != nil {
		return err
	}
	return p.validateRise()
}

// The limits of a player's LeavesOut: how many entries, and how many characters in each.
const (
	MaxLeftOut       = 64
	MaxLeftOutLength = 200
)

func (p *Player) validateLeavesOut() error {
	const key = "player.leaves_out"
	if len(p.LeavesOut) > MaxLeftOut {
		return &Error{
			Key:   key,
			Cause: fmt.Sprintf("%s has %d entries, and the limit is %d", key, len(p.LeavesOut), MaxLeftOut),
			Hint:  "name several moves in one entry",
		}
	}
	for i, move := range p.LeavesOut {
		entry := fmt.Sprintf("entry %d of %s", i+1, key)
		switch length := utf8.RuneCountInString(move); {
		case strings.TrimSpace(move) == "":
			return &Error{Key: key, Cause: entry + " is empty", Hint: `name a move, such as "wall jump", or write leaves_out = [] for none`}
		case length > MaxLeftOutLength:
			return &Error{
				Key:   key,
				Cause: fmt.Sprintf("%s has %d characters, and the limit is %d", entry, length, MaxLeftOutLength),
				Hint:  `name the move in a few words, such as "wall jump"`,
			}
		case strings.ContainsFunc(move, unicode.IsControl):
			return &Error{Key: key, Cause: entry + " has a line break or another control character", Hint: "give each move as one line of text"}
		}
	}
	return nil
}

// validateRise keeps every flight inside the range of the fixed-point arithmetic.
func (p *Player) validateRise() error {
	key, speed := "player.jump_speed", p.JumpSpeed
	if p.AirJumpSpeed > speed {
		key, speed = "player.air_jump_speed", p.AirJumpSpeed
	}
	if p.BounceSpeed > speed {
		key, speed = "player.bounce_speed", p.BounceSpeed
	}
	fastest := math.Floor(math.Sqrt(2 * p.Gravity * maxRise))
	if speed <= fastest {
		return nil
	}
	return &Error{
		Key:   key,
		Cause: fmt.Sprintf("%s %s rises more than %d px under gravity %s", key, number(speed), maxRise, number(p.Gravity)),
		Hint:  fmt.Sprintf("set %s to %s or less, or raise player.gravity", key, number(fastest)),
	}
}

func outOfRange(key string, value, low, high float64, zeroAllowed bool) error {
	cause, hint := "is out of range", "use a value from "+number(low)+" to "+number(high)
	if math.IsNaN(value) {
		cause = "is not a number"
	}
	if zeroAllowed {
		hint += ", or 0"
	}
	return &Error{Key: key, Cause: key + " " + number(value) + " " + cause, Hint: hint}
}
