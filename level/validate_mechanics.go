package level

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits on a level's mechanics.
const (
	// maxBoosts is the most power-ups and keys together, so that a set of them is one word.
	maxBoosts = 64
	// maxMoving is the most shapes that move or roam, and the most zones.
	maxMoving   = 10_000
	maxSeconds  = 86_400
	maxPeriod   = 3600
	maxHealth   = 1000
	maxWeakness = 16
)

// A span is a figure with its range.
type span struct {
	key              string
	value, low, high float64
}

func firstOutOfRange(prefix string, spans ...span) error {
	for _, s := range spans {
		if !(s.low <= s.value && s.value <= s.high) {
			return outOfRange(prefix+s.key, s.value, s.low, s.high, false)
		}
	}
	return nil
}

func (l *Level) validateMechanics() error {
	err := firstOutOfRange("level.", span{"time_limit", l.TimeLimit, 0, maxSeconds})
	if h := l.Health; h != nil {
		err = cmp.Or(err, firstOutOfRange("level.health.", span{"points", float64(h.Points), 1, maxHealth}, span{"immunity", h.Immunity, 0, maxPeriod}))
	}
	if f := l.Fatigue; f != nil {
		err = cmp.Or(err, firstOutOfRange("level.fatigue.",
			span{"every", f.Every, 0.05, maxPeriod}, span{"loses", f.Loses, 0, 20_000}, span{"steps", float64(f.Steps), 1, maxWeakness}))
	}
	boosts := map[string]bool{}
	moving := 0
	for i := 0; i < len(l.Shapes) && err == nil; i++ {
		s := &l.Shapes[i]
		if !s.hasMechanics() {
			continue
		}
		key := fmt.Sprintf("level.shapes[%d]", i)
		if cause, hint := l.misplaced(s); cause != "" {
			return &Error{Key: key, Cause: fmt.Sprintf("%s (%q) %s", key, s.ID, cause), Hint: hint}
		}
		err = s.validateFigures(key + ".")
		switch {
		case s.Key != "":
			boosts[s.Key] = true
		case s.Kind == Item && s.Effect != nil:
			boosts[s.ID] = true
		case s.Kind == Zone || s.Motion != nil || s.Roams != nil:
			moving++
		}
	}
	switch {
	case err != nil:
		return err
	case len(boosts) > maxBoosts:
		return &Error{
			Key:   "level.shapes",
			Cause: fmt.Sprintf("the level has more than %d power-ups and keys", maxBoosts),
			Hint:  "split it into several levels",
		}
	case moving > maxMoving:
		return &Error{
			Key:   "level.shapes",
			Cause: fmt.Sprintf("the level has more than %d zones and moving things", maxMoving),
			Hint:  "split it into several levels",
		}
	}
	return nil
}

func (s *Shape) hasMechanics() bool {
	moves := s.Motion != nil || s.Roams != nil
	changesHealth := s.Damage != 0 || s.Heals != 0
	changesPlayer := s.Effect != nil || s.Kind == Zone || s.Restores
	return moves || changesHealth || changesPlayer || s.Key != ""
}

// misplaced says what the shape has that makes no sense for its kind or its level, or nothing.
func (l *Level) misplaced(s *Shape) (cause, hint string) {
	switch {
	case s.Kind == Zone && s.Effect == nil:
		return "is a zone with no effect", `give it an "effect"`
	case s.Effect != nil && s.Kind != Item && s.Kind != Zone:
		return "has an effect but is not an item or a zone", `remove "effect"`
	case s.Key != "" && s.Kind != Door:
		return "has a key but is not a door", `remove "key": a door names the item that opens it`
	case s.Motion != nil && (!slices.Contains([]Kind{Solid, OneWay, Hazard, Target}, s.Kind) || s.Ceiling):
		return "has a motion but is not a platform, a hazard or a target", `remove "motion"`
	case s.Roams != nil && (s.Kind != Hazard || s.Motion != nil):
		return "roams but is not a hazard, or has a motion too", `remove "roams"`
	case (s.Motion != nil || s.Roams != nil) && (l.Edges.Left == Wrap || l.Edges.Top == Wrap):
		return "moves in a level that wraps, which is not modelled", "list it as unmodelled, or change the edges"
	case s.Damage != 0 && (s.Kind != Hazard || l.Health == nil):
		return "has a damage, which needs a hazard in a level with health", `remove "damage", or set level.health`
	case s.Heals != 0 && (s.Kind != Item || l.Health == nil):
		return "heals, which needs an item in a level with health", `remove "heals", or set level.health`
	case s.Restores && (s.Kind != Item || l.Fatigue == nil):
		return "restores the jump, which needs an item in a level with fatigue", `remove "restores", or set level.fatigue`
	case s.Motion != nil && (len(s.Motion.Path) == 0 || len(s.Motion.Path) > maxShapePoints || s.Motion.Path[0].T != 0):
		return "has a path that does not begin at t 0, or is too long", fmt.Sprintf("give it from 1 to %d waypoints, the first at t 0", maxShapePoints)
	}
	return "", ""
}

func (s *Shape) validateFigures(prefix string) error {
	const speed = 20_000
	spans := []span{{"damage", float64(s.Damage), 0, maxHealth}, {"heals", float64(s.Heals), 0, maxHealth}}
	if e := s.Effect; e != nil {
		spans = append(spans, span{"effect.jump_speed", e.JumpSpeed, -speed, speed}, span{"effect.run_speed", e.RunSpeed, -speed, speed},
			span{"effect.air_jumps", float64(e.AirJumps), -8, 8}, span{"effect.gravity_scale", cmp.Or(e.GravityScale, 1), 0.05, 20})
	}
	if r := s.Roams; r != nil {
		spans = append(spans, span{"roams.left", r.Left, 0, MaxSize}, span{"roams.right", r.Right, 0, MaxSize},
			span{"roams.speed", r.Speed, 0, speed}, span{"roams.waits", r.Waits, 0, maxSeconds})
	}
	if m := s.Motion; m != nil {
		spans = append(spans, span{"motion.period", m.Period, 0.05, maxPeriod}, span{"motion.phase", m.Phase, 0, m.Period})
		for i, p := range m.Path {
			spans = append(spans, span{"motion.path.t", p.T, m.Path[max(i-1, 0)].T, m.Period},
				span{"motion.path.x", p.X, -MaxSize, MaxSize}, span{"motion.path.y", p.Y, -MaxSize, MaxSize})
		}
	}
	if err := firstOutOfRange(prefix, spans...); err != nil {
		return err
	}
	track := s.Track()
	for _, corner := range track.Points() {
		if !inRange(corner) && s.Motion != nil {
			return farAway(prefix+"motion.path", corner)
		}
	}
	return nil
}
