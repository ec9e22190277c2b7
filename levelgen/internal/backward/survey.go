package backward

import (
	"cmp"
	"slices"

	"github.com/surefoot-pcg/surefoot/challenges"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A survey is a plan's pieces from left to right, measured against the player. The last is the goal.
type survey struct {
	// The space is the plain player's, with the room overhead that the ablest one needs.
	*space.Space
	plain  space.Space
	pieces []*piece
	// things holds the plan's things and then its goal.
	things []Thing
	// asked is the length of the level if the goal has no place of its own.
	asked float64
}

func newSurvey(plan *Plan) (*survey, error) {
	s := &survey{things: plan.named(), asked: plan.Level.Length}
	if err := s.setSpace(plan.Config); err != nil {
		return nil, err
	}
	// A zone is cut short, in the order, where the next one begins. The two then overlap like any other pieces.
	order := map[*piece]int64{}
	var zones []*piece
	for i := range plan.Things {
		p := &piece{Thing: &s.things[i], x: s.cells(s.things[i].X)}
		s.pieces = append(s.pieces, p)
		order[p] = 2 * p.x
		if p.Kind == kindZone {
			zones = append(zones, p)
		}
	}
	slices.SortStableFunc(zones, func(a, b *piece) int { return cmp.Compare(a.x, b.x) })
	for i, zone := range zones {
		edge := &piece{Thing: zone.Thing, x: zone.x + s.cells(zone.Width), leaving: true, entry: zone}
		order[edge] = 2 * edge.x
		if i+1 < len(zones) {
			order[zones[i+1]] = max(order[zones[i+1]], order[zone]+2)
			order[edge] = min(order[edge], order[zones[i+1]]-1)
		}
		s.pieces = append(s.pieces, edge)
		order[edge] = max(order[edge], order[zone])
	}
	slices.SortStableFunc(s.pieces, func(a, b *piece) int { return cmp.Compare(order[a], order[b]) })
	s.pieces = append(s.pieces, &piece{Thing: &s.things[len(plan.Things)], x: s.cells(plan.Goal.X)})
	s.measure()
	return s, nil
}

func (s *survey) setSpace(cfg settings.Config) error {
	if s.asked == 0 {
		s.asked = physics.Pixels(space.Measure(&cfg).Length)
	}
	// The goal sets the length, and a level that is too short is a conflict that can be mended.
	cfg.Level.Length = level.MaxSize
	plain, err := space.New(&cfg)
	if err == nil {
		s.Space, s.plain = plain, *plain
	}
	return err
}

func (s *survey) goal() *piece { return s.pieces[len(s.pieces)-1] }

// jumperWith returns the player under some effects, or nil if they then cannot jump.
func (s *survey) jumperWith(effects ...level.Effect) *challenges.Jumper {
	j, jumps := s.plain.Jumper, true
	for _, e := range effects {
		j, jumps = j.With(e)
	}
	if !jumps || j.Body.Run < s.plain.Body.Run/8 || j.Body.AirJumps > build.MostAirJumps {
		return nil
	}
	return j
}

// effectsOf lists the effects of the pieces, but for one.
func effectsOf(held []*piece, but *piece) (effects []level.Effect) {
	for _, p := range held {
		if p != but {
			effects = append(effects, p.effect)
		}
	}
	return effects
}

// heldAfter returns what acts on the player beyond the piece, given what did before it.
func (p *piece) heldAfter(held []*piece) []*piece {
	held = slices.Clone(held)
	zone := slices.IndexFunc(held, func(h *piece) bool { return h.Kind == kindZone })
	switch {
	case p.leaving && zone >= 0:
		return held[:zone]
	case p.leaving || p.Kind != kindPowerUp && p.Kind != kindZone:
		return held
	case zone >= 0:
		return slices.Insert(held, zone, p)
	}
	return append(held, p)
}

// measure follows the player along the pieces, and finds each one's least site.
func (s *survey) measure() {
	room := s.plain
	s.Space = &room
	room.Length = max(s.goal().x, px)
	floats := s.goal().X == 0
	if floats {
		room.Length = s.cells(s.asked)
		s.goal().x = room.Length
	}
	var held, keys []*piece
	j := s.plain.Jumper
	for i, p := range s.pieces {
		p.held = held
		p.before = j
		p.after = j
		p.effect = p.Effect
		p.key = nil
		p.tap = 0
		if p.Kind == kindPowerUp || p.Kind == kindZone {
			if p.effect == (level.Effect{}) && !p.leaving {
				p.effect = s.reward(i)
			}
			held = p.heldAfter(held)
			j = s.jumperWith(effectsOf(held, nil)...)
			p.after = j
		}
		for _, key := range keys {
			if p.Kind == kindDoor && (p.Key == "" || p.Key == key.Name) {
				p.key = key
			}
		}
		zone := len(p.held) - 1
		if p.isPickup() && zone >= 0 && p.held[zone].Kind == kindZone {
			outside := s.jumperWith(effectsOf(p.held[:zone], nil)...)
			if outside != nil {
				p.tap = outside.Body.Tap(int(s.Slack))
			}
		}
		s.chooseSetPiece(i)
		p.site, p.fits = s.siteOf(p, p.before, 0)
		if p.rejection != "" {
			p.fits = false
		}
		if p.Kind == kindKey {
			keys = append(keys, p)
		}
	}
	s.makeHeadroom()
	if floats {
		s.goal().x -= s.goal().end() + s.FinishLength - s.Length
	}
}

// makeHeadroom lowers the space by as much as all the helpful effects together add to a flight.
func (s *survey) makeHeadroom() {
	ablest := s.plain.Body
	best := physics.Effect{Gravity: whole}
	for _, p := range s.pieces {
		e := ablest.NewEffect(&p.effect)
		help := physics.Effect{Jump: max(e.Jump, 0), Run: max(e.Run, 0), Gravity: min(e.Gravity, whole), AirJumps: e.AirJumps}
		if p.Kind == kindPowerUp {
			ablest = ablest.With(&help)
		} else {
			best = physics.Effect{Jump: max(best.Jump, help.Jump), Run: max(best.Run, help.Run), Gravity: min(best.Gravity, help.Gravity)}
		}
	}
	ablest = ablest.With(&best)
	ablest.AirJumps += ablest.ExtraJumps
	ablest.ExtraJumps = 0
	s.MakeRoom(s.Jumper, ablest)
	if low, high := s.heights(0); s.FreeHeight && low+2*s.Rise > high {
		s.Grow(0, low+4*s.Rise-high)
		s.MakeRoom(s.Jumper, ablest)
	}
}

// heights returns the range of heights that the ground may have before a piece, for it and all after it to have room.
func (s *survey) heights(from int) (low, high int64) {
	var ground, lowest, highest int64
	for _, p := range s.pieces[from:] {
		highest = max(highest, ground+s.topOf(&p.site))
		if p.setPiece != nil {
			highest = max(highest, ground+p.setPiece.Stands)
		}
		ground += p.site.Ground.End().Y
		lowest = min(lowest, ground)
		highest = max(highest, ground)
	}
	return s.LowestGround - lowest, s.CellDown(s.HighestStand - highest)
}

// topOf returns the height of the highest thing in a site that can be stood on or bounced from.
func (s *survey) topOf(site *challenges.Site) (top int64) {
	for _, fitted := range site.Shapes {
		if s.CanBear(fitted.Kind) {
			top = max(top, fitted.Points[len(fitted.Points)-1].Y)
		}
	}
	return top
}

// startRoom is the least level ground before the first buffer zone: for a start a tap wide, and the run-up from it.
func (s *survey) startRoom() int64 {
	return s.CellUp(s.RoundUp(s.Body.HalfWidth+px) + s.RoundUp(s.Body.Tap(int(s.Slack))) + s.lead())
}

// lead is how far the player may run from rest before the next segment can begin.
func (s *survey) lead() int64 { return s.RoundUp(s.RunUp() + s.Overrun() + s.Body.HalfWidth) }
