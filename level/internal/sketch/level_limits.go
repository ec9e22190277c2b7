package sketch

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

var limitKeys = [...]string{"time_limit", "health.points", "health.immunity", "fatigue.every", "fatigue.loses", "fatigue.steps"}

// NamesLimit reports whether a property of a whole level is its time limit, health or fatigue.
func NamesLimit(p Property) bool {
	for _, key := range limitKeys {
		if _, found := find([]Property{p}, Squash(key)); found {
			return true
		}
	}
	return false
}

// hasHealth reports whether the rules or the level's own properties give the player health.
func (s *Sketch) hasHealth(with *rules.Rules) bool {
	points, found := find(s.Properties, Squash("health.points"))
	return with.Health != nil || found && !points.isOff()
}

// addLimits sets the time limit, health and fatigue from the rules, or else from the level's own properties.
func addLimits(reading *rules.Reading, own []Property, with *rules.Rules) error {
	ruled := map[string]bool{"time_limit": with.TimeLimit != 0, "health": with.Health != nil, "fatigue": with.Fatigue != nil}
	values := map[string]float64{}
	for _, key := range limitKeys {
		table, _, _ := strings.Cut(key, ".")
		p, found := find(own, Squash(key))
		if !found || ruled[table] {
			continue
		}
		value, err := parseLimit(key, p)
		if err != nil {
			return err
		}
		values[key] = value
		if value != 0 {
			reading.Guesses = append(reading.Guesses, rules.Guess{
				Table:   "level",
				Key:     key,
				Meaning: strconv.FormatFloat(value, 'f', -1, 64),
				What:    "its property " + strconv.Quote(p.Name),
			})
		}
	}
	l := &reading.Level
	l.TimeLimit = cmp.Or(with.TimeLimit, values["time_limit"])
	l.Health = with.Health
	health := level.Health{Points: int(values["health.points"]), Immunity: values["health.immunity"]}
	if health != (level.Health{}) {
		l.Health = &health
	}
	l.Fatigue = with.Fatigue
	fatigue := level.Fatigue{Every: values["fatigue.every"], Loses: values["fatigue.loses"], Steps: int(values["fatigue.steps"])}
	if fatigue != (level.Fatigue{}) {
		l.Fatigue = &fatigue
	}
	return nil
}

func parseLimit(key string, p Property) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(p.Value), 64)
	mustBeWhole := key == "health.points" || key == "fatigue.steps"
	isWhole := value == float64(int32(value))
	if err != nil || math.IsNaN(value) || (mustBeWhole && !isWhole) {
		return 0, &level.Error{
			Key:   key,
			Cause: fmt.Sprintf("the level's property %.40q cannot be %.40q", p.Name, p.Value),
			Hint:  "use a number of seconds or px/s, or a whole number of points or steps",
		}
	}
	return value, nil
}
