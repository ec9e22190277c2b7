package sweep

import (
	"context"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/check/claim"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/setting"
	"github.com/surefoot-pcg/surefoot/certify/internal/check/work"
	"github.com/surefoot-pcg/surefoot/internal/physics"
)

// A Sweeper finds closures in one setting.
type Sweeper struct {
	*setting.Setting
	// listsByRules says that a certificate has listed only the ground that the rules reach.
	listsByRules bool
	// atlas is that of the last world that was swept.
	atlas *atlas
}

// New returns a sweeper with a full budget of its own. The margin is in units.
func New(ctx context.Context, w *physics.World, margin int64) *Sweeper {
	return In(setting.New(w, margin, work.New(ctx, w)))
}

// In returns a sweeper that shares a setting, and so its budget.
func In(s *setting.Setting) *Sweeper { return &Sweeper{Setting: s} }

// atlasOf returns the atlas of a world. Stages with the same doors open share their slabs, and so an atlas.
func (sw *Sweeper) atlasOf(w *physics.World) *atlas {
	if sw.atlas == nil || &sw.atlas.slabs[0] != &w.Slabs[0] {
		sw.atlas = newAtlas(w)
	}
	return sw.atlas
}

// A denial is what a sweep must do without: some boosts, the zone with a shape's index, and perhaps what Godot adds to the rules.
type denial struct {
	boosts physics.Stage
	zone   int
	engine bool
	// suddenSpeed denies speed that has had no run-up.
	suddenSpeed bool
	// flings denies the speed that Godot gives under a sloped ceiling.
	flings bool
}

// noZone is the zone of a denial that denies none.
const noZone = -1

// Sweep returns the closure of some states of the setting's world. If enough is not nil it may
// end the sweep early, and then the closure shows only what it has found so far.
func (sw *Sweeper) Sweep(from []physics.Box, enough func(*Closure) bool) (*Closure, error) {
	return sw.sweepAll(from, sw.World.Stage, denial{zone: noZone}, headStart{}, enough)
}

// SweepWithRunUps is [Sweeper.Sweep] of the start, for a player who gains speed no faster than the rules let them. It costs more.
func (sw *Sweeper) SweepWithRunUps(enough func(*Closure) bool) (*Closure, error) {
	sw.World = sw.Root
	return sw.sweepAll([]physics.Box{sw.Root.Start.Box()}, 0, denial{zone: noZone, suddenSpeed: HasRunUps(sw.Root)}, headStart{}, enough)
}

// sweepStage returns the closure of the start for a player who has no boosts but some of a stage's.
func (sw *Sweeper) sweepStage(stage physics.Stage) (*Closure, error) {
	sw.World = sw.Root
	return sw.sweepAll([]physics.Box{sw.Root.Start.Box()}, stage, denial{boosts: ^stage, zone: noZone, engine: sw.listsByRules}, headStart{}, nil)
}

// SweepWithout returns the closure of the start for a player who does without a shape, and is granted the other boosts among some.
func (sw *Sweeper) SweepWithout(shape int, granted setting.Taken, enough func(*Closure) bool) (*Closure, error) {
	return sw.sweepWithout(sw.denying(shape), granted, headStart{}, enough)
}

// denying returns the denial of a shape.
func (sw *Sweeper) denying(shape int) denial { return denial{boosts: sw.BoostOf(shape), zone: shape} }

func (sw *Sweeper) sweepWithout(denied denial, granted setting.Taken, h headStart, enough func(*Closure) bool) (*Closure, error) {
	sw.World = sw.Root
	return sw.sweepAll([]physics.Box{sw.Root.Start.Box()}, sw.Root.StageOf(granted.Has)&^denied.boosts, denied, h, enough)
}

// sweepAll begins again with each boost that it touches, granted from the start, and with each faster fling.
// The last sweep touches none that it did not have, so it covers every order of taking them.
func (sw *Sweeper) sweepAll(from []physics.Box, stage physics.Stage, denied denial, h headStart, enough func(*Closure) bool) (*Closure, error) {
	if err := claim.NeedsBounds(sw.Root, claim.Closed); err != nil {
		return nil, err
	}
	home := sw.World
	defer func() { sw.World = home }()
	if !denied.engine {
		// What Godot adds seldom makes a large sweep half as long again. At this price, a level that fits the budget by the rules still does.
		sw.Work.BeginDiscount()
		defer sw.Work.EndDiscount()
	}
	began := origin{home: home, from: slices.Clone(from), stage: stage, denied: denied}
	var flung int64
	for {
		s := sw.newSweep(stage, denied, from, flung)
		grows := func(cl *Closure) bool { return cl.Boosts&^(stage|denied.boosts) != 0 || s.isOutrun() }
		s.begin(from, home.Stage == stage)
		s.takeHeadStart(h)
		if err := s.run(func(cl *Closure) bool { return grows(cl) || enough != nil && enough(cl) }); err != nil {
			return nil, err
		}
		if !grows(&s.found) {
			// It is a copy, so that it does not keep the sweep's memory.
			found := s.found
			found.origin = began
			found.LacksFlings = denied.flings && s.anyFling() > s.speed
			return &found, nil
		}
		stage |= s.found.Boosts &^ denied.boosts
		if s.isOutrun() {
			// It grows by an eighth at least, so that the sweep does not begin again for each slope of a dome.
			flung = max(s.flung, s.speed+s.speed/8)
		}
	}
}

// Stages yields each set of boosts that a player might have, with the closure of the start for one who has no others.
// whole, if not nil, is the closure of the start, which is also that of the stage that it ended with.
func (sw *Sweeper) Stages(whole *Closure, yield func(*Closure) error) error {
	stages := []physics.Stage{0}
	for i := 0; i < len(stages); i++ {
		if err := sw.Work.Spend(work.Step, len(stages), sw.Root.Start.Box().Bounds()); err != nil {
			return err
		}
		closure := whole
		// One that has been narrowed to the rules still has the boosts that only Godot reaches.
		if closure == nil || closure.World.Stage != stages[i] || sw.listsByRules && len(sw.Root.Boosts) > 0 {
			var err error
			closure, err = sw.sweepStage(stages[i])
			if err != nil {
				return err
			}
		}
		if err := yield(closure); err != nil {
			return err
		}
		for boost := range sw.Root.Boosts {
			if more := stages[i] | closure.Boosts&(1<<boost); !slices.Contains(stages, more) {
				stages = append(stages, more)
			}
		}
	}
	return nil
}
