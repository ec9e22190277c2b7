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

// addLimits sets the time limit, health and fatigue from the rules, or else from the level's own properties.
func addLimits(reading *rules.Reading, own []Property, with *rules.Rules) error {
	var v [len(limitKeys)]float64
	ruled := map[string]bool{"time_limit": with.TimeLimit != 0, "health": with.Health != nil, "fatigue": with.Fatigue != nil}
	for i, key := range limitKeys {
		p, found := find(own, Squash(key))
		if table, _, _ := strings.Cut(key, "."); !found || ruled[table] {
			continue
		}
		var err error
		whole := key == "health.points" || key == "fatigue.steps"
		if v[i], err = strconv.ParseFloat(strings.TrimSpace(p.Value), 64); err != nil || whole && v[i] != float64(int32(v[i])) || math.IsNaN(v[i]) {
			return &level.Error{Key: key, Cause: fmt.Sprintf("the level's property %.40q cannot be %.40q", p.Name, p.Value), Hint: "use a number of seconds or px/s, or a whole number of points or steps"}
		}
		if v[i] != 0 {
			reading.Guesses = append(reading.Guesses, rules.Guess{Table: "level", Key: key, Meaning: strconv.FormatFloat(v[i], 'f', -1, 64), What: "its property " + strconv.Quote(p.Name)})
		}
	}
	l := &reading.Level
	l.TimeLimit, l.Health, l.Fatigue = cmp.Or(with.TimeLimit, v[0]), with.Health, with.Fatigue
	if health := (level.Health{Points: int(v[1]), Immunity: v[2]}); health != (level.Health{}) {
		l.Health = &health
	}
	if fatigue := (level.Fatigue{Every: v[3], Loses: v[4], Steps: int(v[5])}); fatigue != (level.Fatigue{}) {
		l.Fatigue = &fatigue
	}
	return nil
}
