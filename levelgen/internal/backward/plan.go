package backward

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/nearest"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Plan is a config with a goal, and the things that its designer cares about.
// docs/design.md describes each key.
type Plan struct {
	settings.Config
	// Goal is a flag, or a target that must be landed on. With no X it ends a level of the config's length.
	Goal   Thing   `json:"goal"`
	Things []Thing `json:"thing"`
}

// A Thing is something that a plan fixes. Lengths are pixels, and a size that is zero is fitted to the player.
type Thing struct {
	Kind ThingKind `json:"kind"`
	// Name is for messages and pictures. The default is the kind, with a number if there are several.
	Name string `json:"name,omitempty"`
	// X is where its left side is.
	X     float64 `json:"x"`
	Width float64 `json:"width,omitzero"`
	// Height is how tall it is, how high a target is raised, or how much higher the ground is beyond a pit or a cliff.
	Height float64 `json:"height,omitzero"`
	// Effect is that of a power-up or a zone. If it is zero, the least that will do is worked out.
	level.Effect
	// Boosts says which number that effect changes: "jump", "speed", "gravity" or "air-jump".
	Boosts Boost `json:"boosts,omitempty"`
	// Key is the name of the key that opens a door. The default is the last one before it.
	Key string `json:"key,omitempty"`
}

// A ThingKind is a word such as "pit" or "power-up". docs/design.md lists them.
type ThingKind string

// A Boost is a way to make the player abler.
type Boost string

const (
	kindFlag     ThingKind = "flag"
	kindSpikes   ThingKind = "spikes"
	kindPit      ThingKind = "pit"
	kindBlock    ThingKind = "block"
	kindCliff    ThingKind = "cliff"
	kindEnemy    ThingKind = "enemy"
	kindJewel    ThingKind = "jewel"
	kindPlatform ThingKind = "platform"
	kindPowerUp  ThingKind = "power-up"
	kindZone     ThingKind = "zone"
	kindKey      ThingKind = "key"
	kindDoor     ThingKind = "door"
)

var (
	goalKinds  = []ThingKind{kindFlag, kindJewel, kindEnemy, kindPlatform}
	thingKinds = slices.Concat(
		[]ThingKind{kindSpikes, kindPit, kindBlock, kindCliff, kindEnemy, kindJewel, kindPlatform, kindPowerUp, kindZone, kindKey, kindDoor},
		slices.Sorted(maps.Keys(setPieceKeys)))
	effectKeys = []string{"jump_speed", "run_speed", "gravity_scale", "boosts"}
	// optionalKeys lists what each kind takes besides its name and place.
	optionalKeys = map[ThingKind][]string{
		kindSpikes: {"width", "height"}, kindPit: {"width", "height"}, kindBlock: {"width", "height"}, kindCliff: {"height"},
		kindEnemy: {"width", "height"}, kindJewel: {"width", "height"}, kindPlatform: {"height"},
		kindPowerUp: append([]string{"air_jumps"}, effectKeys...), kindZone: append([]string{"width"}, effectKeys...), kindDoor: {"key"},
	}
)

// Limits on a plan.
const (
	mostThings = 200
	// mostPickups is the most power-ups and keys that a level may have.
	mostPickups = 64
	// furthest leaves room in the longest level for the last buffer zone.
	furthest    = level.MaxSize * 0.9
	largestSize = 16_384
)

// A setting is one key of a thing, with its value.
type setting struct {
	key   string
	value any
}

func (s setting) isSet() bool { return s.value != 0.0 && s.value != "" }

// settings lists a thing's keys in the order that they are written.
func (t *Thing) settings() []setting {
	return []setting{
		{"kind", string(t.Kind)}, {"name", t.Name}, {"x", t.X}, {"width", t.Width}, {"height", t.Height},
		{"jump_speed", t.JumpSpeed}, {"run_speed", t.RunSpeed}, {"gravity_scale", t.GravityScale}, {"air_jumps", float64(t.AirJumps)},
		{"boosts", string(t.Boosts)}, {"key", t.Key},
	}
}

func (t *Thing) isPickup() bool { return t.Kind == kindPowerUp || t.Kind == kindKey }

// IsPlan reports whether a TOML text is a plan, and not just a config.
func IsPlan(text []byte) bool {
	document, err := tomlfile.Read(bytes.NewReader(text), "")
	return err == nil && (document.Sets("goal") || document.Sets("thing"))
}

// ReadPlan reads a TOML plan.
func ReadPlan(r io.Reader, name string) (Plan, error) {
	document, err := tomlfile.Read(r, name)
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	stack := config.Stack{document}
	if err := stack.Decode(&plan, ""); err != nil {
		return Plan{}, err
	}
	return plan, stack.Place(plan.Validate())
}

// Validate returns a [*level.Error] for the first value that makes no sense.
// Things that do not fit together are no error: [Design] reports them as conflicts.
func (p *Plan) Validate() error {
	if err := p.Config.Validate(); err != nil {
		return err
	}
	if err := p.refuseExtras(); err != nil {
		return err
	}
	if len(p.Things) > mostThings {
		return settings.Refuse("thing", fmt.Sprintf("is given %d times, and the most is %d", len(p.Things), mostThings), "split the plan into several levels")
	}
	goal := p.Goal
	goal.Kind = cmp.Or(goal.Kind, kindFlag)
	if err := goal.validate("goal", goalKinds); err != nil {
		return err
	}
	things, pickups := p.named(), 0
	for i := range p.Things {
		t, table := &things[i], tableOf(i)
		if err := t.validate(table, thingKinds); err != nil {
			return err
		}
		if t.isPickup() {
			pickups++
		}
		switch {
		case t.X == 0:
			return settings.Refuse(table+".x", "is missing or 0", "say how many pixels from the left the thing is, such as x = 1200")
		case t.Kind == kindZone && t.Width == 0:
			return settings.Refuse(table+".width", "is missing", "say how wide the zone is, such as width = 600")
		case pickups > mostPickups:
			return settings.Refuse(table, fmt.Sprintf("makes more than %d power-ups and keys", mostPickups), "split the plan into several levels")
		case slices.ContainsFunc(things[i+1:], func(other Thing) bool { return other.Name == t.Name }):
			return settings.Refuse(table+".name", fmt.Sprintf("%q is the name of another thing too", t.Name), "give each its own name")
		case t.Key != "" && !slices.ContainsFunc(things, func(key Thing) bool { return key.Kind == kindKey && key.Name == t.Key }):
			return settings.Refuse(table+".key", fmt.Sprintf("%q is not the name of a key", t.Key), `name a thing of the kind "key", or leave this out for the last one before the door`)
		}
	}
	return nil
}

// refuseExtras refuses the parts of a config that a plan would otherwise ignore.
func (p *Plan) refuseExtras() error {
	const hint = "start from hills, caves, ruins or sky, and leave out [pieces], [limits] and [endless]; a [[thing]] places a set piece"
	for _, kind := range settings.PieceKinds {
		if kind.Count(&p.Pieces) > 0 {
			return settings.Refuse("pieces."+kind.Key, "asks for set pieces, but a plan places its own", hint)
		}
	}
	if keys := settings.LimitKeys(&p.Limits); keys != nil {
		return settings.Refuse(keys[0], "cannot be used in a plan", hint)
	}
	if p.Endless.Grades > 0 {
		return settings.Refuse("endless.grades", "cannot be used in a plan", hint)
	}
	return nil
}

func tableOf(index int) string { return fmt.Sprintf("thing[%d]", index) }

func (t *Thing) validate(table string, kinds []ThingKind) error {
	if !slices.Contains(kinds, t.Kind) {
		words := make([]string, len(kinds))
		for i, kind := range kinds {
			words[i] = string(kind)
		}
		hint := "use one of " + strings.Join(words, ", ")
		if t.Kind == "" {
			return settings.Refuse(table+".kind", "is missing", hint)
		}
		return settings.Refuse(table+".kind", fmt.Sprintf("%q is not known", t.Kind), fmt.Sprintf("did you mean %q? Else %s", nearest.Word(string(t.Kind), words), hint))
	}
	allowed := append([]string{"kind", "name", "x"}, optionalKeys[t.Kind]...)
	ranges := map[string][2]float64{
		"x": {1, furthest}, "width": {1, pick(t.Kind == kindZone, furthest-t.X, largestSize)},
		"height":     {pick[float64](t.Kind == kindPit || t.Kind == kindCliff, -largestSize, 1), largestSize},
		"jump_speed": {-build.LargestGain, build.LargestGain}, "run_speed": {-build.LargestGain, build.LargestGain}, "gravity_scale": {0.1, 10}, "air_jumps": {1, build.MostAirJumps},
	}
	for _, s := range t.settings() {
		number, isNumber := s.value.(float64)
		switch r := ranges[s.key]; {
		case !s.isSet():
		case !slices.Contains(allowed, s.key):
			return settings.Refuse(table+"."+s.key, "means nothing for the kind "+string(t.Kind), "remove it: this kind takes "+strings.Join(allowed[1:], ", "))
		case isNumber && !(number >= r[0] && number <= r[1]):
			return settings.Refuse(table+"."+s.key, fmt.Sprintf("%.10g is out of range", number), fmt.Sprintf("use a value from %.10g to %.10g", r[0], r[1]))
		}
	}
	boosts := []build.Boost{build.BoostJump, build.BoostSpeed, build.BoostGravity}
	if t.Kind != kindZone {
		boosts = append(boosts, build.BoostAirJump)
	}
	switch {
	case !slices.Contains(boosts, t.boost()):
		return settings.Refuse(table+".boosts", fmt.Sprintf("%q is not known", t.Boosts), `use "jump", "speed", "gravity" or, for a power-up, "air-jump"`)
	case t.Boosts != "" && t.Effect != level.Effect{}:
		return settings.Refuse(table+".boosts", "is given together with an amount", "remove boosts to keep the amount, or the amount to have it worked out")
	}
	return nil
}

// named returns a copy of the things and then the goal, each with a name.
func (p *Plan) named() []Thing {
	things := append(slices.Clone(p.Things), p.Goal)
	goal := &things[len(p.Things)]
	goal.Kind, goal.Name = cmp.Or(goal.Kind, kindFlag), cmp.Or(goal.Name, "goal")
	unnamed, taken := map[ThingKind]int{}, map[string]bool{}
	for i := range things {
		if taken[things[i].Name] = true; things[i].Name == "" {
			unnamed[things[i].Kind]++
		}
	}
	for i := range things {
		if t := &things[i]; t.Name == "" {
			t.Name = freshName(t.Kind, unnamed[t.Kind] > 1, taken)
		}
	}
	return things
}

// freshName returns the kind, with a number if that is asked for or needed, and marks it as taken.
func freshName(kind ThingKind, numbered bool, taken map[string]bool) string {
	name := string(kind)
	for n := pick(numbered, 1, 2); numbered || taken[name]; n++ {
		name, numbered = fmt.Sprintf("%s %d", kind, n), false
	}
	taken[name] = true
	return name
}

// boost returns the way in which a power-up or a zone helps, if its effect is to be worked out.
func (t *Thing) boost() build.Boost {
	switch {
	case t.Boosts != "":
		return build.Boost(t.Boosts)
	case t.Kind == kindZone:
		return build.BoostGravity
	}
	return build.BoostJump
}
