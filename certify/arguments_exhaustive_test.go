package certify_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/certify/internal/argue"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/skip"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/testenv"
	"github.com/surefoot-pcg/surefoot/internal/testworld"
	"github.com/surefoot-pcg/surefoot/level"
)

// variedToy begins a toy for a player who may have a cut, coyote time or an air jump.
func variedToy(seed int) *toy {
	t := newToy(seed + 3_000_000)
	t.Player.JumpCut = t.of(1, 1, 0)
	t.Player.CoyoteTicks = testworld.Pick(t.random, 0, 0, 2)
	// An air jump makes for many more states.
	if seed >= 20 && t.random.OneIn(5) {
		t.Player.AirJumps = 1
	}
	return t
}

// fieryToy has fires that are low or tall, mild or fierce, and that may move, with heals among them.
func fieryToy(seed int) *cert.File {
	t := variedToy(seed)
	t.Player.AirJumps = 0
	t.Level.Health = &level.Health{Points: 1, Immunity: t.of(0, 0.15, 0.3, 0.5)}
	for range 2 + t.random.IntN(2) {
		width := t.of(4, 8, 24, 48)
		x := t.floor(width+t.of(0, 4, 16), 48)
		fire := t.add("", level.Hazard, x, 48, x+width, t.of(52, 160, 160))
		fire.Damage = testworld.Pick(t.random, 1, 1, 2, 3)
		if t.random.OneIn(3) {
			x += width + t.of(-8, 4, 8)
			t.add("", level.Item, x, 48, x+4, 52).Heals = 1 + t.random.IntN(2)
		}
	}
	return t.finish(48)
}

// cunningToys can be won with two points, but only by taking a hit for the sake of its immunity.
func cunningToys() (toys []*cert.File) {
	for _, heals := range [...]bool{false, true} {
		t := newToy(0)
		t.Level.Health = &level.Health{Points: 1, Immunity: 0.5}
		x := t.floor(104, 48)
		mild := t.add("", level.Hazard, x+4, 48, x+8, 52)
		mild.Damage = 1
		// A tally never counts on touching what moves.
		mild.Motion = shuttle(toyCycle/20.0, 0, 8)
		if heals {
			// The hit is healed before the first fire that is sure to be touched, and there is another far off.
			t.add("", level.Item, x+12, 48, x+14, 52).Heals = 1
			t.add("", level.Hazard, x+36, 48, x+40, 160).Damage = 1
			t.add("", level.Hazard, x+96, 48, x+100, 160).Damage = 1
		} else {
			t.add("", level.Hazard, x+28, 48, x+32, 160).Damage = 3
		}
		toys = append(toys, t.finish(48))
	}
	return toys
}

// pittedToy has pits that a player may or may not get out of, with required things and keys in them or over them.
func pittedToy(seed int) *cert.File {
	t := variedToy(seed)
	var key string
	for range 2 {
		depth := t.of(8, 8, 24, 32)
		x := t.floor(24, depth)
		y := depth + t.of(0, 0, 24)
		thing := t.add("", testworld.Pick(t.random, level.Item, level.Item, level.Target), x+8, y, x+16, y+4)
		switch t.random.IntN(5) {
		case 0:
			key = thing.ID
		case 1:
			thing.Kind = level.Item
			thing.Effect = &level.Effect{JumpSpeed: 80}
		default:
			thing.Required = true
		}
		t.floor(16, 48)
	}
	if key != "" {
		t.add("", level.Door, t.x-8, 48, t.x, 160).Key = key
	}
	f := t.finish(48)
	if t.random.OneIn(2) {
		f.Level.Goals = append(f.Level.Goals, level.Rect{X0: 16, Y0: 8, X1: f.Level.Width, Y1: 12})
	}
	return f
}

// leastTicks returns the ticks of the quickest win, with the adversary's help, or never.
func leastTicks(t *testing.T, f *cert.File) int32 {
	t.Helper()
	return playOut(t, testworld.Build(t, &f.Level, &f.Player)).ticksTo(true, won)[first]
}

func argueAgainst(t *testing.T, f *cert.File) *argue.Found {
	t.Helper()
	return argue.Against(t.Context(), testworld.Build(t, &f.Level, &f.Player), 0)
}

// fired fails unless an argument was made often enough to have been tested.
func fired(t *testing.T, made, of, least int) {
	t.Helper()
	if t.Logf("the argument was made for %d of the %d levels that it could be", made, of); made == 0 || made*100 < of*least {
		t.Errorf("that is under %d%%", least)
	}
}

// Each level is given just enough time, which must not be refuted, and then too little.
func TestTheLeastTimeAgreesWithTheWholeGame(t *testing.T) {
	t.Parallel()
	made, of := 0, 0
	for seed := range testworld.Rounds(int(testenv.Count(1, 8)) * len(toyParts)) {
		f, name := toyLevel(seed)
		f.Level.TimeLimit = 0
		switch seed % 5 {
		case 3:
			f, name = pittedToy(seed), fmt.Sprint(seed, " pits")
		case 4:
			// The wider of these gaps take coyote time.
			gap := variedToy(seed)
			gap.Player.CoyoteTicks = 4
			gap.floor(float64(64-seed/5%4*4), 0)
			f, name = gap.finish(16), fmt.Sprint(seed, " gap")
		}
		least := leastTicks(t, f)
		if least == never {
			continue
		}
		f.Level.TimeLimit = float64(least) / 20
		if found := argueAgainst(t, f); found != nil {
			t.Errorf("%s is won in %d ticks, against %+v", name, least, found.Argument)
		}
		f.Level.TimeLimit = float64(least*4/5) / 20
		of++
		if argueAgainst(t, f) != nil {
			made++
		}
	}
	fired(t, made, of, 50)
}

// Each level is given more health until it can be won. No figure may be as much as that.
func TestTheLeastDamageAgreesWithTheWholeGame(t *testing.T) {
	t.Parallel()
	made, of := 0, 0
	toys := cunningToys()
	for seed := range testworld.Rounds(int(testenv.Count(12, 120))) {
		toys = append(toys, fieryToy(seed))
	}
	for i, f := range toys {
		claimed := 0
		for health := f.Level.Health; health.Points <= 6; health.Points++ {
			found := argueAgainst(t, f)
			if found != nil {
				claimed = max(claimed, found.Damage, health.Points)
			}
			if leastTicks(t, f) != never {
				if claimed >= health.Points {
					t.Errorf("toy %d is won with %d points, against a least damage of %d", i, health.Points, claimed)
				}
				break
			}
			of++
			if found != nil {
				made++
			}
		}
	}
	fired(t, made, of, 40)
}

func TestTheOrderOfThingsAgreesWithTheWholeGame(t *testing.T) {
	t.Parallel()
	made, of := 0, 0
	for seed := range testworld.Rounds(int(testenv.Count(16, 200))) {
		f := pittedToy(seed)
		found := argueAgainst(t, f)
		if leastTicks(t, f) != never {
			if found != nil {
				t.Errorf("seed %d can be won, against %+v", seed, found.Argument)
			}
			continue
		}
		of++
		if found != nil {
			made++
		}
	}
	fired(t, made, of, 50)
}

// winsWithin reports whether some run wins through none but the states that are allowed.
func (g *game) winsWithin(allowed func(*whole) bool) bool {
	moves := len(toyInputs) * g.wills
	seen := map[int32]bool{first: true}
	for queue := []int32{first}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.next[int(queue[0])*moves:][:moves] {
			if next == won {
				return true
			}
			if next != died && !seen[next] && allowed(&g.states[next]) {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

func TestSkipsAgreeWithTheWholeGame(t *testing.T) {
	t.Parallel()
	made := map[string]int{}
	for seed := range testworld.Rounds(int(testenv.Count(27, 180))) {
		// These parts of a toy have a key or a power-up.
		f, _ := toyLevel(seed/3*len(toyParts) + []int{0, 1, 3, 4}[seed/3%4])
		switch seed % 3 {
		case 1:
			f = pittedToy(seed)
		case 2:
			f = fieryToy(seed)
			f.Level.Health.Points = 6
			f.Level.Shapes = slices.DeleteFunc(f.Level.Shapes, func(s level.Shape) bool { return seed%2 == 0 && s.Bounds().Y1 == 160 })
		}
		w := testworld.Build(t, &f.Level, &f.Player)
		g := playOut(t, w)
		if g.ticksTo(true, won)[first] == never {
			continue
		}
		for _, told := range certified(t, f, certify.Options{Items: true}).Skips() {
			kind := "damage"
			without := skip.Unhurt(w)
			doesWithout := func(k *whole) bool { return k.wounds == 0 && k.immune == 0 }
			if told.ID != "" {
				shape := shapeNamed(&f.Level, told.ID)
				kind = "a thing"
				without = skip.Without(w, shape)
				doesWithout = func(k *whole) bool { return k.taken>>shape&1 == 0 }
			}
			made[kind+" "+string(told.Answer)]++
			canBeSkipped := g.winsWithin(doesWithout)
			if told.Answer != certify.SkipUndecided && canBeSkipped != (told.Answer == certify.SkipBypassed) {
				t.Errorf("seed %d: %q is false", seed, told.Message)
			}
			// A search that finds a bypass never asks the checker about a need, which must refuse it all the same.
			for _, argument := range []*cert.Argument{nil, {}} {
				if canBeSkipped && skip.Check(setting.New(without, 0, work.New(t.Context(), w)), argument, "it") == nil {
					t.Errorf("seed %d: the checker grants that %s %s is needed", seed, kind, told.ID)
				}
			}
		}
	}
	t.Log(made)
	for _, claim := range []string{"a thing needed", "a thing bypassed", "damage needed", "damage bypassed"} {
		if made[claim] == 0 {
			t.Errorf("no level made the claim %q", claim)
		}
	}
}
