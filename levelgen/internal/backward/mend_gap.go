package backward

import (
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
)

// mendGap mends a piece that cannot be passed: with a key or a power-up if one will do, else by changing its size, else by leaving it out.
func (m *mender) mendGap(index int) {
	p := m.pieces[index]
	if p.fits {
		key := slices.IndexFunc(m.pieces, func(key *piece) bool { return key.Kind == kindKey && (p.Key == "" || key.Name == p.Key) })
		if key >= 0 {
			moved := m.pieces[key]
			m.pieces = slices.Delete(m.pieces, key, key+1)
			m.insert(index, moved)
			return
		}
		// A player who cannot take a key would only be given one again and again.
		_, takes := pickupSite(p.before, p.before, "", 0)
		if takes && m.add(index, Thing{Kind: kindKey}) {
			return
		}
	}
	if p.rejection == "" && p.isJump() && m.empower(index) {
		return
	}
	m.touch(p.Thing)
	m.pickupRefused = m.pickupRefused || slices.Contains(m.added, p.Thing)
	resized, ok := m.resized(p)
	switch {
	case ok && p.rejection == "":
		*p.Thing = resized
	case p == m.goal():
		p.Kind = kindFlag
		p.Width = 0
		p.Height = 0
		p.rejection = ""
	default:
		m.pieces = slices.DeleteFunc(m.pieces, func(other *piece) bool {
			gone := other.Thing == p.Thing || p.Kind == kindKey && other.key == p
			if gone {
				m.touch(other.Thing)
			}
			return gone
		})
	}
}

// empower strengthens the power-up just before a piece or, if there is none, adds one.
func (m *mender) empower(index int) bool {
	p := m.pieces[index]
	_, takes := pickupSite(p.before, p.before, "", 0)
	var last *piece
	if index > 0 && m.pieces[index-1].Kind == kindPowerUp {
		last = m.pieces[index-1]
	}
	for _, boost := range [...]build.Boost{build.BoostJump, build.BoostSpeed} {
		giver := &piece{Thing: &Thing{Kind: kindPowerUp}}
		held := giver.heldAfter(p.held)
		base := level.Effect{}
		if last != nil {
			// The stronger one takes its place.
			held[slices.Index(held, last)] = &piece{}
			base = last.effect
		}
		steps, ok := build.LeastSteps(boost.Most(&m.Config.Player), func(steps int) bool {
			more := boost.Effect(steps)
			giver.effect = base
			giver.effect.JumpSpeed = base.JumpSpeed + more.JumpSpeed
			giver.effect.RunSpeed = base.RunSpeed + more.RunSpeed
			return m.passes(p, effectsOf(held, nil))
		})
		more := boost.Effect(steps)
		base.JumpSpeed += more.JumpSpeed
		base.RunSpeed += more.RunSpeed
		switch {
		case !ok || steps == 0 || max(base.JumpSpeed, base.RunSpeed) > build.LargestGain:
		case last != nil && base != level.Effect{}:
			m.touch(last.Thing)
			last.Effect, last.Boosts = base, ""
			return true
		case last == nil && takes:
			return m.add(index, Thing{Kind: kindPowerUp, Effect: base})
		}
	}
	return false
}

// add puts a new pickup just before a piece, if the plan may have another.
func (m *mender) add(index int, t Thing) bool {
	pickups := 0
	taken := map[string]bool{}
	for _, p := range m.pieces {
		taken[p.Name] = true
		if p.isPickup() {
			pickups++
		}
	}
	if m.pickupRefused || pickups >= mostPickups || len(m.things)+len(m.added) > mostThings {
		return false
	}
	// Its name is written out, so that no other thing's name comes to mean something else.
	t.Name = freshName(t.Kind+" for "+ThingKind(m.pieces[index].Name), false, taken)
	m.added = append(m.added, &t)
	m.insert(index, &piece{Thing: &t})
	return true
}

// insert puts a pickup as near before a piece as their buffer zones allow, with a little to spare for a wider window.
func (m *mender) insert(index int, pickup *piece) {
	next := m.pieces[index]
	m.touch(pickup.Thing)
	m.pieces = slices.Insert(m.pieces, index, pickup)
	m.measure()
	pickup.x -= pickup.end() - next.begin()
	room := pickup.begin() - m.startRoom()
	if index > 0 {
		room = pickup.begin() - m.pieces[index-1].end()
	}
	pickup.x -= min(max(room, 0), m.Span/4)
	pickup.x = m.placeAt(pickup.x)
}

// resized returns the thing with the nearest size at which the player, as they are there, passes it.
func (s *survey) resized(p *piece) (Thing, bool) {
	thing, trial := *p.Thing, *p
	trial.Thing = &thing
	passes := func() bool {
		_, ok := s.siteOf(&trial, p.before, 0)
		return ok
	}
	_, attacked := plannedAttacks[p.Kind]
	// nearest moves a size by whole pixels: a target's width up, and any other toward 1.
	nearest := func(size *float64) bool {
		from := math.Trunc(*size)
		most := int(math.Abs(*size)) - 1
		direction := math.Copysign(1, -from)
		if attacked && size == &thing.Width {
			direction = 1
			most = int(min(physics.Pixels(s.Span), largestSize-from))
		}
		if from == 0 {
			return false
		}
		steps, ok := build.LeastSteps(most, func(steps int) bool {
			*size = from + direction*float64(steps)
			return passes()
		})
		*size = from + direction*float64(steps)
		if isTerrain := !attacked && (size == &thing.Width || p.Kind != kindSpikes); isTerrain && s.Tile > 0 {
			*size = physics.Pixels(s.cells(*size))
		}
		return ok
	}
	if p.Kind == kindZone {
		return thing, false
	}
	if nearest(&thing.Width) {
		return thing, true
	}
	thing = *p.Thing
	if nearest(&thing.Height) {
		return thing, true
	}
	thing = *p.Thing
	thing.Height = 0
	ok := passes() || nearest(&thing.Width)
	return thing, ok
}
