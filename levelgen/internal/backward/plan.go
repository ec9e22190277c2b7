package backward

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/config"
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

// named returns a copy of the things and then the goal, each with a name.
func (p *Plan) named() []Thing {
	things := append(slices.Clone(p.Things), p.Goal)
	goal := &things[len(p.Things)]
	goal.Kind = cmp.Or(goal.Kind, kindFlag)
	goal.Name = cmp.Or(goal.Name, "goal")
	unnamed := map[ThingKind]int{}
	taken := map[string]bool{}
	for i := range things {
		taken[things[i].Name] = true
		if things[i].Name == "" {
			unnamed[things[i].Kind]++
		}
	}
	for i := range things {
		t := &things[i]
		if t.Name == "" {
			t.Name = freshName(t.Kind, unnamed[t.Kind] > 1, taken)
		}
	}
	return things
}

// freshName returns the kind, with a number if that is asked for or needed, and marks it as taken.
func freshName(kind ThingKind, numbered bool, taken map[string]bool) string {
	name := string(kind)
	if numbered {
		name = fmt.Sprintf("%s 1", kind)
	}
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s %d", kind, n)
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
