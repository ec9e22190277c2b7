package prove

import (
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/witness"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
)

// landing plays at random from a place until the body has flown and landed. It fails if anything but a plain flight happens.
func landing(random testworld.Source, p *Prover, from *place) (s physics.State, ok bool) {
	s = p.ground.standingAt(from, random.Among(from.X0, from.X1))
	buttons, hasFlown := random.Buttons(), false
	for range 400 {
		if random.OneIn(12) {
			buttons = random.Buttons()
		}
		contact := p.w.Move(&s, buttons&^(physics.Up|physics.Down))
		hasLeftOnFoot := !hasFlown && s.Grounded() && !from.Holds(s.X, s.Y)
		if contact&physics.Glanced != 0 || hasLeftOnFoot || !p.w.Alive.Holds(s.X, s.Y) || !p.w.Home().Holds(s.X, s.Y) {
			return s, false
		}
		if hasFlown && s.Grounded() {
			return s, true
		}
		hasFlown = !s.Grounded()
	}
	return s, false
}

func TestFlightsWithinTheEnvelopeLandInTheirAirspace(t *testing.T) {
	t.Parallel()
	elsewhere := 0
	for seed := range int(testenv.Count(150, 3000)) {
		random := testworld.Seeded(seed)
		w, _ := random.World(t)
		p := New(t.Context(), w, 0, 0, witness.Escaping)
		for i := range p.ground.places {
			from := &p.ground.places[i]
			air := p.airspaceOf(from.Rect, nil)
			for range 10 {
				s, ok := landing(random, p, from)
				if !ok || s.Y < air.bounds.Y0 || !p.mightFly(from.Rect, s.Box().Bounds()) {
					continue
				}
				for _, to := range p.ground.appendPlacesOn(nil, physics.Span{Piece: s.Piece, X0: s.X, X1: s.X}) {
					if !slices.Contains(air.places, to) {
						t.Fatalf("seed %d: a flight from %v lands at %v", seed, from.Pixels(), s.Box().Bounds().Pixels())
					}
					if to != i {
						elsewhere++
					}
				}
			}
		}
	}
	if elsewhere < 100 {
		t.Errorf("only %d flights landed on another place", elsewhere)
	}
}

func TestAimsAreFewHoweverLargeTheLevel(t *testing.T) {
	t.Parallel()
	player := testworld.Acrobat()
	for name, d := range map[string]testworld.Drawing{
		"tower": testworld.Seeded(1).Tower(1000, testworld.Whole),
		"maze":  testworld.Seeded(1).Maze(12, 12, testworld.Whole),
	} {
		l := d.Level(t, "")
		p := New(t.Context(), testworld.Build(t, &l, &player), 0, 0, witness.Winning)
		aims := 0
		for i := range p.ground.places {
			p.offerPlaces(&p.ground.places[i], nil, func(aim) { aims++ })
		}
		if places := len(p.ground.places); aims < places || aims > 25*places {
			t.Errorf("the %s has %d aims from %d places", name, aims, places)
		}
	}
}

func TestALadderBehindAWallLeadsNowhere(t *testing.T) {
	t.Parallel()
	d := testworld.DrawingOf(`
		################
		#.....#.H......#
		#.....#.H.###..#
		#.....#.H......#
		#..S..#.H....G.#
		################`)
	l, player := d.Level(t, ""), testworld.Acrobat()
	p := New(t.Context(), testworld.Build(t, &l, &player), 0, 0, witness.Winning)
	start := p.settle()
	p.offerPlaces(&start.place, p.laddersNear(&start.place), func(to aim) { t.Errorf("%v is offered", to.Pixels()) })
}
