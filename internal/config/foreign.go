package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// squeezed spells a name the same whether it was in snake case, camel case or capitals.
func squeezed(name string) string {
	return strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))
}

// synonyms lists, for each of the player's keys, what engines and scripts call the same number.
var synonyms = map[string]string{
	"run_speed":        "speed movespeed movementspeed maxspeed walkspeed topspeed maxrunspeed runvelocity",
	"jump_speed":       "jumpvelocity jumpforce jumppower jumpstrength jumpimpulse jumpvel jump",
	"acceleration":     "accel groundacceleration",
	"braking":          "friction deceleration decel groundfriction",
	"air_acceleration": "airaccel",
	"air_braking":      "airfriction airresistance airdeceleration",
	"gravity":          "defaultgravity jumpgravity",
	"max_fall_speed":   "terminalvelocity maxfall maxfallvelocity maxgravity",
	"jump_cut":         "jumpcutmultiplier",
	"coyote_ticks":     "coyoteframes",
	"air_jumps":        "extrajumps maxairjumps",
	"bounce_speed":     "bouncevelocity bounceforce stompvelocity",
	"tick_rate":        "fps physicsfps physicstickspersecond tickspersecond framerate",
	"max_slope":        "maxslopeangle slopelimit",
}

// timesToApex are the names for how long a jump rises.
var timesToApex = strings.Fields("timetoapex timetopeak jumptimetopeak jumptimetoapex timetojumpapex timetojumppeak apextime jumptime")

// A foreignKey is one that a player does not have, with its table and the stack that it is read in.
type foreignKey struct {
	name  string
	table map[string]float64
	all   Stack
}

// explain improves a fault in decoding a document, if it is in a number that was copied from a game's own code.
func (s Stack) explain(d *tomlfile.Document, err error) error {
	fault, ok := errors.AsType[*level.Error](err)
	if !ok {
		return err
	}
	prefix := ""
	name := fault.Key
	if table, rest, dotted := strings.Cut(fault.Key, "."); dotted {
		prefix = table + "."
		name = rest
	}
	inAnotherTable := prefix != "" && prefix != "player."
	if inAnotherTable || strings.Contains(name, ".") {
		return err
	}
	k := foreignKey{name: squeezed(name), table: numbersBeside(d, prefix), all: s}
	value, isNumber := k.table[k.name]
	if !isNumber || math.IsNaN(value) || math.IsInf(value, 0) {
		return fault
	}
	switch {
	case fault.Key == "player.tick_rate" && 0 < value && value < 1:
		fault.Cause = fmt.Sprintf("player.tick_rate %s is the length of a tick in seconds, and the key counts the ticks in a second", number(value))
		fault.Hint = "write tick_rate = " + number(math.Round(1/value))
	case fault.Key == "player.coyote_ticks" && 0 < value && value < 1:
		fault.Cause = fmt.Sprintf("player.coyote_ticks %s looks like seconds, and the key counts ticks", number(value))
		fault.Hint = "write " + k.coyoteTicks(value)
	// A key of the player's own is only outside its table, which the decoder has said.
	case strings.HasPrefix(fault.Cause, "unknown key") && !s.isNumeric(name):
		if why, remedy := k.translate(value); remedy != "" {
			fault.Cause += ": " + why
			fault.Hint = "write " + remedy
			if prefix == "" {
				fault.Hint = "under [player], " + fault.Hint
			}
		}
	}
	return fault
}

// numbersBeside returns the sizes of the numbers in the player's table, or at the top level, by their squeezed names. True is 1.
func numbersBeside(d *tomlfile.Document, prefix string) map[string]float64 {
	names := d.Names()
	if prefix != "" {
		table, _ := d.Value("player").(map[string]any)
		names = slices.Sorted(maps.Keys(table))
	}
	numbers := map[string]float64{}
	// No player has more keys, and each look-up reads them all.
	const most = 200
	if len(names) > most {
		names = names[:most]
	}
	for _, name := range names {
		if value, ok := d.Number(prefix + name); ok {
			numbers[squeezed(name)] = math.Abs(value)
		}
		switch d.Value(prefix + name) {
		case true:
			numbers[squeezed(name)] = 1
		case false:
			numbers[squeezed(name)] = 0
		}
	}
	return numbers
}

// isOneOf takes squeezed names, with spaces between them.
func (k foreignKey) isOneOf(names string) bool {
	return slices.Contains(strings.Fields(names), k.name)
}

// translate says what the key is, and how to write it. It returns nothing for a name that it does not know.
func (k foreignKey) translate(value float64) (why, remedy string) {
	for _, key := range tomlfile.Keys(reflect.TypeFor[level.Player](), "") {
		isRespelled := squeezed(key) == k.name && k.all.isNumeric(key)
		if k.isOneOf(synonyms[key]) || isRespelled {
			return "Surefoot calls that " + key, withValue(key, value)
		}
	}
	switch {
	case k.isOneOf("jumpheight maxjumpheight") || slices.Contains(timesToApex, k.name):
		return "a jump is given by its speed and the gravity", k.jump()
	case k.isOneOf("floormaxangle") && value < math.Pi/2:
		return "Surefoot calls that max_slope, and takes it in degrees", "max_slope = " + number(math.Round(value*180/math.Pi))
	case k.isOneOf("floormaxangle"):
		return "Surefoot calls that max_slope", withValue("max_slope", value)
	case k.isOneOf("gravityscale gravitymultiplier"):
		return "the gravity is given whole, in px/s²", "gravity = " + number(value*k.gravity())
	case k.isOneOf("fallmultiplier fallgravitymultiplier fallgravityscale"):
		return "the gravity of a fall is given whole, in px/s²", "fall_gravity = " + number(value*k.gravity())
	case k.isOneOf("coyotetime coyoteduration"):
		return "coyote time is counted in ticks", k.coyoteTicks(value)
	case k.isOneOf("doublejump candoublejump"):
		return "the jumps after the first are counted", "air_jumps = " + number(value)
	case k.isOneOf("maxjumps jumpcount maxjumpcount jumps"):
		return "the jumps after the first are counted", "air_jumps = " + number(max(value-1, 0))
	case k.isOneOf("fixedtimestep fixeddeltatime timestep") && value > 0:
		return "the ticks in a second are counted", "tick_rate = " + number(math.Round(1/value))
	}
	for _, move := range []string{"jump buffer", "wall jump", "wall slide", "dash", "glide"} {
		if strings.Contains(k.name, squeezed(move)) {
			return "the model has no " + move, fmt.Sprintf("leaves_out = [%q] in its place", move)
		}
	}
	return "", ""
}

// withValue sets a key to a value, or says what else to set it to if that is out of range.
func withValue(key string, value float64) string {
	text := key + " = " + number(value)
	player := level.DefaultPlayer()
	setting, _ := tomlfile.Setting("", text) // it has a key
	err := setting.Decode(&player)
	if err == nil {
		err = player.Validate()
	}
	if fault, ok := errors.AsType[*level.Error](err); ok {
		return fmt.Sprintf("%s, for which %s will not do: %s", key, number(value), fault.Hint)
	}
	return text
}

// isNumeric reports whether the built-in player has a number for a key.
func (s Stack) isNumeric(name string) bool {
	_, ok := s[0].Number("player." + name)
	return ok
}

func (k foreignKey) gravity() float64 {
	if gravity, given := k.table["gravity"]; given {
		return gravity
	}
	return k.all.playerValue("gravity")
}

// coyoteTicks rounds down, since a tick too many would prove a jump that the game does not have.
func (k foreignKey) coyoteTicks(seconds float64) string {
	const rounding = 1e-9
	return "coyote_ticks = " + number(math.Floor(seconds*k.all.playerValue("tick_rate")+rounding))
}

// jump works out the numbers for a height, a time to the apex, or both, as scripts do.
func (k foreignKey) jump() string {
	height := max(k.table["jumpheight"], k.table["maxjumpheight"])
	seconds := 0.0
	for _, name := range timesToApex {
		seconds = max(seconds, k.table[name])
	}
	gravity := k.gravity()
	switch {
	case height > 0 && seconds > 0:
		return fmt.Sprintf("jump_speed = %s and gravity = %s in place of the height and the time: 2 × height / time, and that over the time again",
			number(2*height/seconds), number(2*height/seconds/seconds))
	case seconds > 0:
		return fmt.Sprintf("jump_speed = %s, which is the time × gravity %s", number(seconds*gravity), number(gravity))
	}
	// Ticks add half of the first one's move to the rise, or take it off if gravity acts first.
	half := gravity / 2 / max(k.all.playerValue("tick_rate"), 1)
	exact := math.Sqrt(half*half+2*gravity*height) - half
	if k.all.flag("player.gravity_on_jump_tick") {
		exact += 2 * half
	}
	return fmt.Sprintf("jump_speed = %s if the game works it out as the root of 2 × gravity %s × height, or jump_speed = %s to rise just %s px",
		number(math.Sqrt(2*gravity*height)), number(gravity), number(exact), number(height))
}
