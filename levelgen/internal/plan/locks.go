package plan

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// chooseLocks makes a lock of each gate, and returns the size of a plot, which suits the player at their ablest.
func (p *Plan) chooseLocks(pieces []build.SetPiece) (plot physics.Vec, err error) {
	j := p.Space.Jumper
	var wall int64
	for i := range pieces {
		key := "pieces." + pieces[i].Key
		lock := Lock{Look: "key"}
		reach := j.Reach(j.Rise)
		switch pieces[i].Key {
		case "key_gates":
		case "air_jump_gates":
			lock = Lock{Look: "wings", Effect: &level.Effect{AirJumps: 1}, Height: p.Up(reach.Height() + 4*px)}
		case "jump_gates":
			lock = Lock{Look: "boots", Height: p.Up(reach.Height() + 4*px)}
			lock.Effect = p.leastBoots(j, lock.Height)
		default:
			return plot, settings.Refuse(key, "cannot go in a maze, whose route passes rooms both ways", "set "+key+" to 0, or use another layout")
		}
		if lock.Look != "key" {
			var ok bool
			if lock.Effect != nil {
				j, ok = j.With(*lock.Effect)
			}
			if !ok || j.Body.AirJumps > build.MostAirJumps || !p.climbs(j, lock.Height) {
				return plot, settings.Refuse(key, "cannot be built for this player", "set "+key+" to 0, or use smaller tiles")
			}
		}
		wall = max(wall, lock.Height)
		p.Locks = append(p.Locks, lock)
	}
	ablest := p.PlayerFor(j)
	inside := max(jumpRoom(ablest)+3*p.Step, wall+jumpRoom(ablest))
	return physics.Vec{X: 2*p.Wall() + 2*p.Porch() + max(p.Up(ablest.Span*5/4), 4*ablest.Tread+2*p.Unit, p.Up(ablest.Span*3/5)+3*ablest.Tread), Y: p.Floor() + inside}, nil
}

// HasWalls reports whether any lock takes a power-up.
func (p *Plan) HasWalls() bool {
	return slices.ContainsFunc(p.Locks, func(l Lock) bool { return l.Effect != nil })
}

// climbs reports whether a player's jumps add up to a height, with some to spare.
func (p *Plan) climbs(j *challenges.Jumper, height int64) bool {
	return p.PlayerFor(j).Rise*(82+90*int64(j.Body.AirJumps))/100 >= height
}

// leastBoots returns the least faster jump that climbs a height, or nil.
func (p *Plan) leastBoots(j *challenges.Jumper, height int64) *level.Effect {
	steps, ok := build.LeastSteps(build.BoostJump.Most(p.Numbers), func(steps int) bool {
		boosted, ok := j.With(build.BoostJump.Effect(steps))
		return ok && p.climbs(boosted, height)
	})
	if !ok {
		return nil
	}
	return new(build.BoostJump.Effect(steps))
}
