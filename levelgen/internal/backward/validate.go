package backward

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/nearest"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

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
	things := p.named()
	pickups := 0
	for i := range p.Things {
		t := &things[i]
		table := tableOf(i)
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
	if layout := p.Level.Layout; layout != "" && layout != settings.Run {
		return settings.Refuse("level.layout", fmt.Sprintf("%q cannot be used in a plan, whose things stand from left to right", layout), `set level.layout to "run"`)
	}
	for _, kind := range settings.PieceKinds {
		if kind.Count(&p.Pieces) > 0 {
			return settings.Refuse("pieces."+kind.Key, "asks for set pieces, but a plan places its own", hint)
		}
	}
	keys := settings.LimitKeys(&p.Limits)
	if keys != nil {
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
	for _, s := range t.settings() {
		number, isNumber := s.value.(float64)
		low, high := t.rangeOf(s.key)
		switch {
		case !s.isSet():
		case !slices.Contains(allowed, s.key):
			return settings.Refuse(table+"."+s.key, "means nothing for the kind "+string(t.Kind), "remove it: this kind takes "+strings.Join(allowed[1:], ", "))
		case isNumber && !(number >= low && number <= high):
			return settings.Refuse(table+"."+s.key, fmt.Sprintf("%.10g is out of range", number), fmt.Sprintf("use a value from %.10g to %.10g", low, high))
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

// rangeOf returns the values that one of a thing's numbers may have.
func (t *Thing) rangeOf(key string) (low, high float64) {
	switch {
	case key == "x":
		return 1, furthest
	case key == "width" && t.Kind == kindZone:
		return 1, furthest - t.X
	case key == "height" && (t.Kind == kindPit || t.Kind == kindCliff):
		return -largestSize, largestSize
	case key == "jump_speed" || key == "run_speed":
		return -build.LargestGain, build.LargestGain
	case key == "gravity_scale":
		return 0.1, 10
	case key == "air_jumps":
		return 1, build.MostAirJumps
	}
	return 1, largestSize
}
