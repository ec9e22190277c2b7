package backward

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Mend is a change to one table of a plan.
type Mend struct {
	// Conflict is the index of the conflict that led to it.
	Conflict int    `json:"conflict"`
	Message  string `json:"message"`
	// Table is "goal", "level", or "thing[N]" counting from 0. It is empty for a thing that is added.
	Table string `json:"table"`
	// Lines is TOML: keys to set in the table, or a whole table to add. It is empty if the table is to be removed.
	Lines string `json:"lines"`
}

// A mender changes a survey's things until they have no conflicts.
type mender struct {
	*survey
	// old is the plan as it was, with its conflicts, and config is its config as mended.
	old       *Plan
	conflicts []Conflict
	config    settings.Config
	// blame holds the conflict that each thing was first changed for, and cause the one being mended.
	blame map[*Thing]int
	cause int
	added []*Thing
	// pickupRefused is set once an added pickup has itself been refused, so that it is not added again and again.
	pickupRefused bool
}

// mostRounds bounds the mending. A round may undo a little of the last, since sizes follow the difficulty where a thing stands.
const mostRounds = 32

func newMender(s *survey, plan *Plan, conflicts []Conflict) *mender {
	return &mender{survey: s, old: plan, conflicts: conflicts, config: plan.Config, blame: map[*Thing]int{}}
}

// mend returns the plan with its conflicts mended, as far as that could be done, and the changes.
func (m *mender) mend() (Plan, []Mend) {
	s, height := m.survey, &m.config.Level.Height
	for i, rounds := 0, 0; i < len(s.pieces) && rounds < mostRounds*mostThings; i++ {
		// Each gap is mended for the player as the mends before it leave them.
		if p := s.pieces[i]; !p.fits || p.isLocked() {
			m.blameOn(p, Gap, Locked)
			m.mendGap(i)
			s.measure()
			i, rounds = -1, rounds+mostRounds/4
		}
	}
	for range mostRounds {
		low, high := s.heights(0)
		if low > high {
			const step = 16
			*height = math.Ceil((*height+physics.Pixels(low-high))/step) * step
			if *height > settings.MaxHeight || s.setSpace(m.config) != nil {
				break
			}
		} else if !m.spreadOut() {
			break
		}
		s.measure()
	}
	return m.write()
}

// blameOn makes the cause a conflict of these kinds that the piece is in, if there is one.
func (m *mender) blameOn(p *piece, kinds ...ConflictKind) {
	if i := slices.IndexFunc(m.conflicts, func(c Conflict) bool { return slices.Contains(kinds, c.Kind) && slices.Contains(c.Things, p.Name) }); i >= 0 {
		m.cause = i
	}
}

func (m *mender) touch(t *Thing) {
	if _, known := m.blame[t]; !known {
		m.blame[t] = m.cause
	}
}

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
		if _, takes := pickupSite(p.before, p.before, "", 0); takes && m.add(index, Thing{Kind: kindKey}) {
			return
		}
	}
	if p.rejection == "" && p.isJump() && m.empower(index) {
		return
	}
	m.touch(p.Thing)
	m.pickupRefused = m.pickupRefused || slices.Contains(m.added, p.Thing)
	if resized, ok := m.resized(p); ok && p.rejection == "" {
		*p.Thing = resized
	} else if p == m.goal() {
		p.Kind, p.Width, p.Height, p.rejection = kindFlag, 0, 0, ""
	} else {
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
		held, base := giver.heldAfter(p.held), level.Effect{}
		if last != nil {
			held[slices.Index(held, last)], base = &piece{}, last.effect
		}
		steps, ok := build.LeastSteps(boost.Most(&m.Config.Player), func(steps int) bool {
			more := boost.Effect(steps)
			giver.effect = base
			giver.effect.JumpSpeed, giver.effect.RunSpeed = base.JumpSpeed+more.JumpSpeed, base.RunSpeed+more.RunSpeed
			return m.passes(p, effectsOf(held, nil))
		})
		more := boost.Effect(steps)
		base.JumpSpeed, base.RunSpeed = base.JumpSpeed+more.JumpSpeed, base.RunSpeed+more.RunSpeed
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
	pickups, taken := 0, map[string]bool{}
	for _, p := range m.pieces {
		if taken[p.Name] = true; p.isPickup() {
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
	pickup.x &^= px - 1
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
		from, most := math.Trunc(*size), int(math.Abs(*size))-1
		direction := math.Copysign(1, -from)
		if attacked && size == &thing.Width {
			direction, most = 1, int(min(physics.Pixels(s.Span), largestSize-from))
		}
		if from == 0 {
			return false
		}
		steps, ok := build.LeastSteps(most, func(steps int) bool {
			*size = from + direction*float64(steps)
			return passes()
		})
		*size = from + direction*float64(steps)
		return ok
	}
	for _, try := range [...]func() bool{
		func() bool { return nearest(&thing.Width) },
		func() bool { return nearest(&thing.Height) },
		func() bool { thing.Height = 0; return passes() || nearest(&thing.Width) },
	} {
		if thing = *p.Thing; p.Kind != kindZone && try() {
			return thing, true
		}
	}
	return thing, false
}

// spreadOut works back from the goal, moving each piece left until it is clear of the next. If that leaves no room
// for the start, it moves them right again, the goal last of all. It reports whether anything moved.
func (m *mender) spreadOut() (moved bool) {
	move := func(p *piece, by int64) {
		// Places in a plan are whole pixels.
		p.x, moved = (p.x+by+pick[int64](by > 0, px-1, 0))&^(px-1), true
		m.touch(p.Thing)
	}
	for i := len(m.pieces) - 2; i >= 0; i-- {
		if p, next := m.pieces[i], m.pieces[i+1]; p.end() > next.begin() {
			if cause, ok := m.blame[next.Thing]; ok {
				m.cause = cause
			}
			m.blameOn(p, Overlap)
			move(p, next.begin()-p.end())
		}
	}
	free := m.startRoom()
	for _, p := range m.pieces {
		if p.begin() < free {
			m.blameOn(p, Overlap)
			// A goal that had no place of its own now has one.
			if move(p, free-p.begin()); p.X == 0 && p == m.goal() {
				p.X = physics.Pixels(p.x)
			}
		}
		free = p.end()
	}
	return moved
}

// write puts the pieces back into a plan, and lists how that differs from the old one.
func (m *mender) write() (Plan, []Mend) {
	old, plan := m.old, Plan{Config: m.config}
	var mends []Mend
	kept := map[*Thing]bool{}
	for _, p := range m.pieces {
		_, touched := m.blame[p.Thing]
		switch kept[p.Thing] = true; {
		case touched && p.leaving && p.x != m.units(p.X)+m.units(p.Width):
			p.Width = physics.Pixels(p.x - m.units(p.X))
		case touched && !p.leaving && p.x != m.units(p.X) && (p.X != 0 || p != m.goal()):
			p.X = physics.Pixels(p.x)
		}
	}
	named := old.named()
	for i := range m.things {
		t, table, was := &m.things[i], "goal", old.Goal
		if i < len(old.Things) {
			table, was = tableOf(i), old.Things[i]
		}
		if !kept[t] {
			mends = append(mends, Mend{m.blame[t], fmt.Sprintf("remove %q, which has no proof there", t.Name), table, ""})
			continue
		}
		now := *t
		now.Name, now.Kind = was.Name, pick(t.Kind == named[i].Kind, was.Kind, t.Kind)
		if lines := linesOf(&was, &now); lines != "" {
			mends = append(mends, Mend{m.blame[t], describe(&named[i], t), table, lines})
		}
		if i < len(old.Things) {
			plan.Things = append(plan.Things, now)
		} else {
			plan.Goal = now
		}
	}
	slices.SortStableFunc(m.added, func(a, b *Thing) int { return cmp.Compare(m.blame[a], m.blame[b]) })
	for _, t := range m.added {
		if kept[t] {
			message := fmt.Sprintf("add a %s at x %g", t.Kind, t.X) + pick(t.Kind == kindKey, "", " that gives "+describeEffect(t.Effect))
			plan.Things, mends = append(plan.Things, *t), append(mends, Mend{m.blame[t], message, "", "[[thing]]\n" + linesOf(&Thing{}, t)})
		}
	}
	if height := plan.Level.Height; height != old.Level.Height {
		cause := cmp.Or(slices.IndexFunc(m.conflicts, func(c Conflict) bool { return c.Kind == Cramped })+1, slices.IndexFunc(m.conflicts, func(c Conflict) bool { return c.Kind == Gap })+1, 1) - 1
		mends = append(mends, Mend{cause, fmt.Sprintf("raise level.height from %g to %g", old.Level.Height, height), "level", tomlfile.Line("height", height)})
	}
	slices.SortStableFunc(mends, func(a, b Mend) int { return cmp.Compare(a.Conflict, b.Conflict) })
	return plan, mends
}

// linesOf returns the TOML that turns one thing into another.
func linesOf(was, now *Thing) (lines string) {
	for i, s := range now.settings() {
		if s != was.settings()[i] {
			lines += tomlfile.Line(s.key, s.value)
		}
	}
	return lines
}

func describe(was, now *Thing) string {
	var parts []string
	switch {
	case was.X == 0 && now.X != 0:
		parts = append(parts, fmt.Sprintf("put it at x %g", now.X))
	case now.X != was.X:
		parts = append(parts, fmt.Sprintf("move it %.10g px %s", math.Abs(now.X-was.X), pick(now.X < was.X, "left", "right")))
	}
	size := func(was, now float64, word string) {
		if now == 0 && was != 0 {
			parts = append(parts, "leave it as "+word+" as suits the player")
		} else if now != was {
			parts = append(parts, fmt.Sprintf("make it %g px %s", now, word))
		}
	}
	if now.Kind != was.Kind {
		parts = append(parts, "make it a "+string(now.Kind))
	} else {
		size(was.Width, now.Width, "wide")
		size(was.Height, now.Height, "high")
	}
	if now.Effect != was.Effect {
		parts = append(parts, "let it give "+describeEffect(now.Effect))
	}
	return strings.Replace(strings.Join(parts, " and "), " it ", fmt.Sprintf(" %q ", now.Name), 1)
}

func describeEffect(e level.Effect) string {
	var parts []string
	if e.JumpSpeed != 0 {
		parts = append(parts, fmt.Sprintf("jump_speed %+g", e.JumpSpeed))
	}
	if e.RunSpeed != 0 {
		parts = append(parts, fmt.Sprintf("run_speed %+g", e.RunSpeed))
	}
	if e.AirJumps != 0 {
		parts = append(parts, fmt.Sprintf("air_jumps %+d", e.AirJumps))
	}
	if e.GravityScale != 0 {
		parts = append(parts, fmt.Sprintf("gravity_scale %g", e.GravityScale))
	}
	return strings.Join(parts, ", ")
}

// Apply returns the text of the blueprint's plan with its mends written in, and all else as it was.
// The name is for errors, which are [*level.Error].
func (b *Blueprint) Apply(text []byte, name string) ([]byte, error) {
	if b.Mended == nil {
		return text, nil
	}
	edits, raised := make([]tomlfile.Edit, len(b.Mends)), false
	for i, m := range b.Mends {
		edits[i], raised = tomlfile.Edit{Table: m.Table, Lines: m.Lines}, raised || m.Table == "level"
	}
	edited, err := tomlfile.Apply(text, name, edits)
	if err != nil {
		return nil, err
	}
	plan, err := ReadPlan(bytes.NewReader(edited), name)
	if err != nil || plan.Goal != b.Mended.Goal || !slices.Equal(plan.Things, b.Mended.Things) || raised && plan.Level.Height != b.Mended.Level.Height {
		return nil, &level.Error{File: name, Cause: "is laid out in a way that the mends cannot be written into", Hint: "give each table a heading, such as [[thing]], and each key a line; or make the changes by hand"}
	}
	return edited, nil
}
