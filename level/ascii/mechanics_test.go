package ascii_test

import (
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/level/ascii"
	"github.com/surefoot-pcg/surefoot/level/internal/readtest"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

const legend = `base = "plain"
	tile_size = 10
	time_limit = 60
	health = {points = 3, immunity = 1}
	fatigue = {every = 5, loses = 10, steps = 2}
	[char]
	k = "key"
	K = "door"
	r = "target key=Deep-Red"
	R = "door key=deep-red"
	b = "power-up jump_speed=80 run-speed=-10"
	"~" = "zone gravity_scale=0.5"
	g = "guard left=20 right=30 speed=60 damage=2"
	"-" = "one_way move_x=30 move_y=40 speed=25"
	t = "hazard damage=1"
	h = "heals=1 restores"
	`

func TestLegendGivesMechanics(t *testing.T) {
	with, err := rules.Read(strings.NewReader(legend), "rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	const floor = "\n##"
	for text, want := range map[string]string{
		".kK.\nSrKR": "item 10,0 to 20,10\ndoor 20,0 to 30,20 key item-1\ntarget 10,10 to 20,20\ndoor 30,10 to 40,20 key target-3",
		"~~--\nSbgh": `zone 0,0 to 20,10 effect {0 0 0 0.5}
			one_way 20,0 to 40,10 motion {4 0 [{0 0 0} {2 30 40}]}
			item 10,10 to 20,20 effect {80 -10 0 0}
			hazard 20,10 to 30,20 roams {20 30 60 0} damage 2
			item 30,10 to 40,20 heals 1 restores true`,
		"tt^\nS": "hazard 0,0 to 20,10 damage 1\nhazard 20,0 to 30,10",
	} {
		reading, err := ascii.Read(strings.NewReader(text+floor), "a.txt", with)
		if err != nil {
			t.Fatal(err)
		}
		readtest.Expect(t, reading, "start 5,20\n"+want+"\nsolid 0,20 to 20,30\nlimits 60 &{3 1} &{5 10 2}")
	}
	for _, text := range []string{"SkkK", "SrK"} {
		reading, err := ascii.Read(strings.NewReader(text+floor), "a.txt", with)
		if err != nil {
			t.Fatal(err)
		}
		if l := reading.Level; len(l.Unmodelled) != 1 || !l.Unmodelled[0].MayHelp || l.Shapes[len(l.Shapes)-2].Key != "" {
			t.Errorf("%s: a door with no one key gives %+v", text, l)
		}
	}
}

func TestLegendThatMakesNoSense(t *testing.T) {
	for rule, want := range map[string]string{
		"zone":                       "has no effect",
		"guard speed=5":              "has no range",
		"guard left=5":               "has no speed",
		"solid period=4":             "has no path",
		"solid move_x=40":            "has no speed or period",
		"solid damage=1":             `only a hazard can have "damage"`,
		"item move_x=1 period=1":     `can be "moving"`,
		"solid key=red":              `can have a "key"`,
		"zone gravity_scale=100":     "from 0.05 to 20",
		"hazard damage=":             "must be a whole number",
		"hazard hurt=1":              `"hurt=1" is not a figure`,
		"rising solid move_x=1":      "cannot slope",
		"guard left=1 speed=1 solid": `only a hazard can be a "guard"`,
	} {
		if _, err := rules.Read(strings.NewReader("[char]\nx = '"+rule+"'"), "rules.toml"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "rules.toml:2") {
			t.Errorf("%q gives %v, not %q", rule, err, want)
		}
	}
}
