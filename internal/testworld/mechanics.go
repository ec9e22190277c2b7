package testworld

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// Kinds is a set of kinds of mechanic.
type Kinds uint

// The kinds of mechanic.
const (
	PowerUps Kinds = 1 << iota
	Zones
	Doors
	OneWayPlatforms
	SolidPlatforms
	MovingHazards
	MovingTargets
	Roamers
	TimeLimit
	Health
	Fatigue

	Platforms = OneWayPlatforms | SolidPlatforms
	Moving    = Platforms | MovingHazards | MovingTargets | Roamers
	AllKinds  = Fatigue<<1 - 1
)

// Mechanics says what to add to a level.
type Mechanics struct {
	Kinds Kinds
	// Most is the most things of each kind. Zero is 3.
	Most int
	// Cycle is a number of ticks that every period divides, and that no wait, immunity or step of
	// fatigue exceeds. Zero is 240. No period is under 0.05 s, so it must be 6 or more at 120 Hz.
	Cycle int
}

// Some returns a part of the kinds that is not empty: often one, and often all.
func (s Source) Some(kinds Kinds) Kinds {
	for {
		if some := kinds & Pick(s, AllKinds, 1<<s.IntN(16), Kinds(s.Uint()), Kinds(s.Uint())); some != 0 {
			return some
		}
	}
}

// WorldWith is [Source.World] with mechanics.
func (s Source) WorldWith(tb testing.TB, m Mechanics) (*physics.World, level.Player) {
	tb.Helper()
	for {
		p, l := s.Player(), s.Level()
		if m.Kinds&Moving != 0 && (l.Edges.Left == level.Wrap || l.Edges.Top == level.Wrap) {
			l.Edges = level.DefaultEdges()
		}
		if w := s.Furnish(tb, &l, &p, m); w != nil {
			return w, p
		}
	}
}

// Furnish adds mechanics to a level where random play goes, so that short runs meet them. Nothing
// is to move if it wraps. It returns the world, or nil if the player or the wrapping no longer fits, or the player is too able.
func (s Source) Furnish(tb testing.TB, l *level.Level, p *level.Player, m Mechanics) *physics.World {
	tb.Helper()
	bare := Build(tb, l, p)
	if bare == nil {
		return nil
	}
	f := furnisher{Source: s, l: l, p: p, Mechanics: m}
	if f.Most == 0 {
		f.Most = 3
	}
	if f.Cycle == 0 {
		f.Cycle = 240
	}
	s.Wander(bare, 2*p.TickRate, func(state physics.State, _ physics.Buttons) {
		at := level.Point{X: physics.Pixels(state.X), Y: physics.Pixels(state.Y)}
		if f.visited = append(f.visited, at); state.Grounded() {
			f.stood = append(f.stood, at)
		}
	})
	f.limits()
	// These are in the order of the kinds.
	for i, add := range []func(){
		f.powerUp, f.zone, f.door, func() { f.platform(level.OneWay) }, func() { f.platform(level.Solid) },
		f.movingHazard, f.movingTarget, f.roamer, nil, f.wound, f.tonic,
	} {
		for n := 1 + s.IntN(f.Most); add != nil && m.Kinds&(1<<i) != 0 && n > 0; n-- {
			add()
		}
	}
	if err := l.Validate(); err != nil {
		tb.Fatal(err)
	}
	w, err := physics.NewWorld(l, p)
	if e := (*level.Error)(nil); errors.As(err, &e) && (e.Key == "level.start" || e.Key == "level.edges" || strings.HasPrefix(e.Cause, "the level wraps") || e.Hint == "weaken their effects") {
		return nil
	}
	if err != nil {
		tb.Fatalf("%v\n%+v\n%+v", err, *p, *l)
	}
	return w
}

// Wills chooses what each adversary would like to do next. They tend to keep on, and often ask for more than they may have.
func (s Source) Wills(w *physics.World, state *physics.State, p *physics.Progress) {
	for i := range w.Roamers {
		if speed := w.Roamers[i].Mover.Speed.X; s.OneIn(4) {
			p.Wills[i] = Pick(s, 0, s.Among(-speed, speed), s.Among(-2*speed-1, 2*speed+1), -w.Distance(i, state.X, p.Foes[i]))
		}
	}
}

type furnisher struct {
	Source
	Mechanics
	l *level.Level
	p *level.Player
	// visited holds where the feet have been in play, and stood those of them on the ground.
	visited, stood []level.Point
}

func (f *furnisher) seconds(ticks int) float64 { return float64(ticks) / float64(f.p.TickRate) }

// while returns a time of up to a cycle.
func (f *furnisher) while() float64 { return f.seconds(int(f.Among(0, int64(f.Cycle)))) }

// spot returns a place that play has been, or one near it.
func (f *furnisher) spot() (x, y float64) {
	at := Pick(f.Source, f.visited...)
	return at.X + Pick(f.Source, 0, f.Between(-60, 60)), at.Y + Pick(f.Source, 0, 0, f.Between(-20, 50))
}

// footing returns a place where play has stood, if it has.
func (f *furnisher) footing() (x, y float64) {
	if len(f.stood) == 0 {
		return f.spot()
	}
	at := Pick(f.Source, f.stood...)
	return at.X, at.Y
}

// thing adds a small box in the way of play.
func (f *furnisher) thing(kind level.Kind) *level.Shape {
	x, y := f.spot()
	return Add(f.l, kind, Box(x-f.Between(1, 20), y, x+f.Between(1, 20), y+f.Between(2, 40))...)
}

// danger adds a hazard a little out of the way of play, so that runs last.
func (f *furnisher) danger() *level.Shape {
	x, y := f.spot()
	x += Pick(f.Source, -1.0, 1) * (f.p.Width/2 + f.Between(20, 120))
	w, h := f.Between(2, 30), f.Between(2, 30)
	hazard := Add(f.l, level.Hazard, Pick(f.Source, Box(x, y, x+w, y+h), Box(x, y, x+w, y+h), Path(x, y, x+w, y, x+w/2, y+h), f.star(x, y+60))...)
	if f.l.Health != nil {
		hazard.Damage = Pick(f.Source, 0, 1, 1, 1, 2, 3)
	}
	return hazard
}

func (f *furnisher) limits() {
	if f.Kinds&TimeLimit != 0 {
		f.l.TimeLimit = f.Between(0.2, 4)
	}
	if f.Kinds&Health != 0 {
		f.l.Health = &level.Health{Points: Pick(f.Source, 1, 2, 3, 5, 20), Immunity: Pick(f.Source, f.while(), f.while()/8)}
	}
	if f.Kinds&Fatigue != 0 {
		every := max(Pick(f.Source, f.while(), f.while()/8), 0.05)
		f.l.Fatigue = &level.Fatigue{Every: every, Loses: f.p.JumpSpeed * f.Between(0, 0.4), Steps: 1 + f.IntN(4)}
	}
}

// effect returns one that helps, hinders or does both. Now and then it takes away more than the player has.
func (f *furnisher) effect() *level.Effect {
	e := &level.Effect{}
	for *e == (level.Effect{}) || f.OneIn(3) {
		switch share := Pick(f.Source, f.Between(0, 0.6), f.Between(0, 0.6), f.Between(-0.6, 0), f.Between(-1.3, 0.6)); f.IntN(4) {
		case 0:
			e.JumpSpeed = f.p.JumpSpeed * share
		case 1:
			e.RunSpeed = f.p.RunSpeed * share
		case 2:
			e.AirJumps = Pick(f.Source, 1, 1, 2, -1, -2)
		default:
			e.GravityScale = Pick(f.Source, 0.5, 2, f.Between(0.3, 3))
		}
	}
	return e
}

func (f *furnisher) powerUp() {
	item := f.thing(level.Item)
	item.Effect, item.Required = f.effect(), f.OneIn(4)
}

// zone adds one, and often a second that overlaps it and may begin at the same x.
func (f *furnisher) zone() {
	x, y := f.footing()
	x -= Pick(f.Source, 0, f.Between(0, 80))
	for range 1 + f.IntN(2) {
		x += Pick(f.Source, 0, f.Between(-30, 30))
		Add(f.l, level.Zone, Box(x, y-Pick(f.Source, 0, f.Between(-20, 40)), x+f.Between(10, 160), y+f.Between(21, 200))...).Effect = f.effect()
	}
}

// door adds a wall or a trapdoor, with its key. Some lie under their key, and so open while they are stood on.
func (f *furnisher) door() {
	key := f.thing(Pick(f.Source, level.Item, level.Item, level.Target))
	if key.Kind == level.Item && f.Kinds&PowerUps != 0 && f.OneIn(4) {
		key.Effect = f.effect()
	}
	x, y := f.footing()
	box := Box(x+f.p.Width/2, y-10, x+f.p.Width/2+f.Between(1, 30), y+f.Between(10, 200))
	if f.OneIn(2) {
		if x, y = f.spot(); f.OneIn(2) {
			x, y = f.l.Start.X, f.l.Start.Y-Pick(f.Source, 0, f.Between(0, 10))
		}
		reach := f.p.Width/2 + f.Between(5, 40)
		box = Box(x-2*reach, y-f.Between(1, 20), x+2*reach, y)
		x += Pick(f.Source, -reach, reach)
		key.Points = Box(x-2, y, x+2, y+10)
	}
	id := key.ID
	Add(f.l, level.Door, box...).Key = Pick(f.Source, id, id, id, id, id, id, "", "lost")
	if f.OneIn(4) {
		f.thing(level.Door).Key = id
	}
}

// motion returns a path that is level, upright or neither, and may pause, leap or never move.
func (f *furnisher) motion() *level.Motion {
	period := f.Cycle
	if part := Pick(f.Source, 1, 1, 2, 3, 4); period%part == 0 && f.seconds(period/part) >= 0.05 {
		period /= part
	}
	m := &level.Motion{Period: f.seconds(period), Phase: Pick(f.Source, 0, f.seconds(int(f.Among(0, int64(period)))))}
	ticks := []int{0}
	for range Pick(f.Source, 0, 1, 1, 1, 2, 3, 5) {
		ticks = append(ticks, Pick(f.Source, period/2, f.IntN(period), f.IntN(period), f.IntN(period), period, ticks[len(ticks)-1]))
	}
	slices.Sort(ticks)
	reach := min(Pick(f.Source, 30.0, 100, 100, 600)*m.Period, 150)
	across, up := Pick(f.Source, 0, reach, reach), Pick(f.Source, 0, reach)
	for i, tick := range ticks {
		at := level.Waypoint{X: math.Round(f.Between(-across, across)), Y: f.Between(-up, up)}
		switch {
		case i == 0 && !f.OneIn(4):
			at = level.Waypoint{}
		case i > 0 && f.OneIn(5):
			at = m.Path[i-1]
		}
		at.T = f.seconds(tick)
		m.Path = append(m.Path, at)
	}
	return m
}

// platform adds one under the start, flush with the ground or in the way. Its path pays no heed to solids.
func (f *furnisher) platform(kind level.Kind) {
	x, y := f.spot()
	switch f.IntN(3) {
	case 0:
		x, y = f.l.Start.X, f.l.Start.Y-Pick(f.Source, 0, f.Between(0, 30))
	case 1:
		x, y = f.footing()
	}
	Add(f.l, kind, Box(x-f.Between(2, 90), y-Pick(f.Source, 8, f.Between(0.1, 40)), x+f.Between(2, 90), y)...).Motion = f.motion()
}

func (f *furnisher) movingHazard() { f.danger().Motion = f.motion() }

func (f *furnisher) movingTarget() {
	target := f.thing(level.Target)
	target.Motion, target.Harmful, target.Required = f.motion(), f.OneIn(3), f.OneIn(4)
}

func (f *furnisher) roamer() {
	reach := func() float64 { return Pick(f.Source, 0, f.Between(0, 40), f.Between(0, 200), Width) }
	f.danger().Roams = &level.Roaming{
		Left: reach(), Right: reach(), Speed: f.p.RunSpeed * Pick(f.Source, 0, f.Between(0, 0.5), f.Between(0, 0.5), f.Between(0, 2)), Waits: Pick(f.Source, 0, f.while()),
	}
}

// wound adds a hazard that can be survived, and a health pack.
func (f *furnisher) wound() {
	f.thing(level.Hazard).Damage = Pick(f.Source, 1, 1, 2)
	f.thing(level.Item).Heals = Pick(f.Source, 1, 2, 30)
}

func (f *furnisher) tonic() { f.thing(level.Item).Restores = true }
