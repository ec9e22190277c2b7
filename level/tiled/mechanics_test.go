package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
)

// props writes pairs such as "speed=5". A value that begins with # refers to an object.
func props(pairs ...string) string {
	var text strings.Builder
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		kind := "string"
		if id, refers := strings.CutPrefix(value, "#"); refers {
			kind, value = "object", id
		}
		fmt.Fprintf(&text, `<property name=%q type=%q value=%q/>`, name, kind, value)
	}
	return "<properties>" + text.String() + "</properties>"
}

// thing returns a box of 4 by 2 at x 10*id.
func thing(id int, class string, pairs ...string) string {
	return fmt.Sprintf(`<object id="%d" class=%q x="%d" width="4" height="2">%s</object>`, id, class, 10*id, props(pairs...))
}

// line returns a path that goes 6 right and 8 down from x, 1.
func line(id, x int, form string, pairs ...string) string {
	return fmt.Sprintf(`<object id="%d" name="way%[1]d" x="%d" y="1">%s<%s points="0,0 6,0 6,8"/></object>`, id, x, props(pairs...), form)
}

func things(list ...string) string { return tmx(floor, objects("Things", strings.Join(list, ""))) }

const ground = "start 5,10\nsolid 0,10 to 40,20\n"

var mechanics = []struct{ name, text, rules, want string }{
	{"a polyline is followed there and back", things(thing(1, "MovingPlatform", "path=#9", "speed=2"), line(9, 12, "polyline")), "", ground + `solid 10,0 to 14,2 motion {14 0 [{0 0 0} {3 6 0} {7 6 -8} {11 6 0}]}
		may_help: the push of a moving platform`},
	{"a polygon is a loop, and may be named", things(thing(1, "MovingSaw", "path=way9", "period=12", "phase=13"), line(9, 12, "polygon")), "",
		ground + `hazard 10,0 to 14,2 motion {12 1 [{0 0 0} {3 6 0} {7 6 -8}]}`},
	{"a path may name what it carries", things(thing(1, "Slime"), line(9, 12, "polygon", "carries=#1", "speed=2")), "", ground + `hazard 10,0 to 14,2 motion {12 0 [{0 0 0} {3 6 0} {7 6 -8}]}
		may_help: landing on an enemy`},
	{"timing that is not all in the file", things(thing(1, "Platform", "path=#7"), line(7, 12, "polyline"), thing(2, "Lift", "path=#8", "speed=2", "wait=1"), line(8, 22, "polyline"),
		thing(3, "one_way", "path=#9"), line(9, 32, "polyline")), "", ground + `may_help: moving one_way
		may_help: moving platform
		may_help: moving platform with no speed or period`},
	{"a path that begins elsewhere", things(thing(1, "Lift", "path=#9", "speed=2"), line(9, 30, "polygon")), "", ground + "may_help: moving platform"},
	{"a rule vouches for a path, and times it", things(thing(1, "Lift", "path=#9", "period=99"), line(9, 30, "polygon"), thing(2, "Bat", "path=#8"), `<object id="8" x="20" y="-5"/>`),
		"[class]\nLift = 'moving one_way speed=2'\nBat = 'harmful target period=2'", ground + `one_way 10,0 to 14,2 motion {12 0 [{0 0 0} {3 6 0} {7 6 -8}]}
		target 20,0 to 24,2 motion {2 0 [{0 0 0} {1 0 5}]}`},
	{"a line that is its own path", things(line(8, 12, "polygon", "speed=2"), line(9, 22, "polygon", "speed=2")), "[name]\nway8 = 'moving solid 4x2'\nway9 = 'moving solid'",
		ground + `solid 10,0 to 14,2 motion {12 0 [{0 0 0} {3 6 0} {7 6 -8}]}
		may_help: moving platform with no size`},
	{"a level that wraps", things(thing(1, "solid", "move_y=5", "period=2"), thing(2, "hazard", "roams.left=5", "roams.speed=5")), "[edges]\nleft = 'wrap'\nright = 'wrap'",
		ground + `may_help: moving solid in a level that wraps
		unmodelled: moving hazard in a level that wraps`},
	{"a heart in a level with health", things(thing(1, "Heart"), thing(2, "Heart", "heals=1"), thing(3, "Gem")), "health = {points = 3, immunity = 1}", ground + `item 10,0 to 14,2
		item 20,0 to 24,2 heals 1
		item 30,0 to 34,2
		limits 0 &{3 1} <nil>
		may_help: item that may heal`},
	{"a heart in a level with none", things(thing(1, "Heart")), "", ground + "item 10,0 to 14,2"},
	{"doors and keys", things(thing(1, "Key"), thing(2, "Key", "color=Red"), thing(3, "Door", "key=#1"), thing(4, "Gate", "lockedWith=red")), "", ground + `item 10,0 to 14,2
		item 20,0 to 24,2
		door 30,0 to 34,2 key item-2
		door 40,0 to 44,2 key item-3`},
	{"doors whose keys cannot be told", things(thing(1, "Key"), thing(2, "Key"), thing(3, "Door", "key=Key"), thing(4, "Door", "key=#3"), thing(5, "door"), thing(6, "Door", "key=#1", "locked=false")), "",
		ground + `item 10,0 to 14,2
		item 20,0 to 24,2
		door 30,0 to 34,2
		door 40,0 to 44,2
		may_help: door or trigger
		may_help: door or trigger
		may_help: the opening of a door whose key cannot be told
		may_help: the opening of a door whose key cannot be told`},
	{"effects", things(thing(1, "PowerUp", "effect.air_jumps=1"), thing(2, "Water", "Effect Gravity Scale=0.5"), thing(3, "Star", "jump_speed=600"), thing(4, "Boots", "surefoot=power_up", "jump_speed=60"), thing(5, "zone")), "",
		ground + `item 10,0 to 14,2 effect {0 0 1 0}
		zone 20,0 to 24,2 effect {0 0 0 0.5}
		item 30,0 to 34,2
		item 40,0 to 44,2 effect {60 0 0 0}
		may_help: power-up
		may_help: unrecognised object`},
	{"health and fatigue", tmx(props("TimeLimit=90", "health.points=3", "health.immunity=1", "fatigue.every=5", "fatigue.loses=10", "fatigue.steps=2"), floor,
		objects("Things", thing(1, "Spikes", "Damage=2")+thing(2, "Medkit", "heals=1", "restores=true")+thing(3, "Knight", "roams.left=4", "roams.right=6", "speed=30"))), "time_limit = 30",
		ground + `hazard 10,0 to 14,2 damage 2
		item 20,0 to 24,2 heals 1 restores true
		hazard 30,0 to 34,2 roams {4 6 30 0}
		limits 30 &{3 1} &{5 10 2}`},
	{"damage with no health", things(thing(1, "Spikes", "damage=2"), thing(2, "Heart", "heals=1")), "", ground + `hazard 10,0 to 14,2
		item 20,0 to 24,2
		may_help: surviving damage in a level with no health`},
}

func TestMechanics(t *testing.T) {
	for _, c := range mechanics {
		t.Run(c.name, func(t *testing.T) { readtest.Expect(t, reader.Must(t, c.text, c.rules), c.want) })
	}
}

func TestMechanicsThatMakeNoSense(t *testing.T) {
	for want, text := range map[string]string{
		`object 1 "hazard" on layer "Things": its damage is "1.5", and must be a whole number from 0 to 1000`: things(thing(1, "hazard", "damage=1.5")),
		`its property "surefoot": "flying" is not a meaning`:                                                  things(thing(1, "Bat", "surefoot=flying hazard")),
		`its gravity_scale is "NaN"`: things(thing(1, "Gem", "effect.gravity_scale=NaN")),
		"has 3 points, so its times must be 4 seconds": things(thing(1, "solid", "path=#9"),
			strings.Replace(line(9, 12, "polygon", "times=0 1 2"), "<object", `<object class="path"`, 1)),
		`the level's property "time_limit" cannot be "2:30"`: tmx(props("time_limit=2:30"), floor),
		`"surefoot.encounters" is broken`:                    tmx(props("surefoot.encounters=[{"), floor),
		"fatigue.every 0 is out of range":                    tmx(props("fatigue.steps=2"), floor),
	} {
		reader.Refuses(t, text, want)
	}
}
